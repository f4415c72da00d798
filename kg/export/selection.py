"""Selecting the benchmarks to export: by lineage, by category or from a query's answer."""

from collections.abc import Collection

from kg.errors import UsageError, did_you_mean
from kg.ontology import ontology_triples
from kg.store import BuildFolder
from kg.store.engine import Answer, cell_text
from kg.terms import Term
from kg.vocab import BKG, DCT, concept


def in_lineage(build: BuildFolder, benchmark: str, depth: int | None = None) -> set[str]:
    """The ids that `kg lineage` shows for the benchmark."""
    from kg.lineage.graph import Lineage

    return set(Lineage.of(build).related(build.find_id(benchmark), depth))


def in_categories(build: BuildFolder, categories: Collection[str]) -> set[str]:
    start = concept("category", "")[:-1]
    known = sorted({term[len(start) : -1] for term, _, _ in ontology_triples() if term.startswith(start)})
    names = [name.strip().lower() for name in categories]
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f" Use one of: {', '.join(known)}."
            raise UsageError(f"There is no category {name!r}.{hint}")
    wanted = {concept("category", name) for name in names}
    return {
        build.id_of(subject) for subject, _, value in build.graph.triples([BKG.category]) if value in wanted
    }


def in_answer(build: BuildFolder, answer: Answer) -> tuple[set[str], set[str]]:
    """The ids in the column `id` or `benchmark`; else the benchmarks' IRIs; else the columns of ids alone.

    The order matters, since a category or a task may be spelt like an id. The second set holds
    the other values of that column, which name no record.
    """
    if answer.boolean is not None:
        raise UsageError("An ASK query names no benchmarks. Use SELECT.")
    start = f"<{build.base}benchmark/"
    known = {cell_text(value) for _, _, value in build.graph.triples([DCT.identifier])}

    def ids_in(cells: set[Term]) -> set[str]:
        return {build.id_of(cell) if cell.startswith(start) else cell_text(cell) for cell in cells}

    if answer.triples is not None:
        return ids_in(
            {subject for subject, _, _ in answer.triples if subject.startswith(start)}
        ) & known, set()
    columns = {
        name: {cell for row in answer.rows if (cell := row[index])}
        for index, name in enumerate(answer.variables)
    }
    for cells in (
        columns.get("id", set()),
        columns.get("benchmark", set()),
        {cell for column in columns.values() for cell in column if cell.startswith(start)},
        {cell for column in columns.values() if ids_in(column) <= known for cell in column},
    ):
        if (found := ids_in(cells)) & known:
            return found & known, found - set(build.ids)
    if answer.rows:
        raise UsageError(
            f"No column of the answer ({', '.join(columns)}) holds benchmarks. Select their ids as ?id."
        )
    return set(), set()
