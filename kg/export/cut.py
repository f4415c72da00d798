"""A build cut down to some of its benchmarks."""

from collections.abc import Collection
from dataclasses import replace

from kg.store import BuildFolder, SortedGraph
from kg.terms import Term, Triple
from kg.vocab import BKG, DCT, RDF, RDFS


def cut(build: BuildFolder, ids: Collection[str]) -> BuildFolder:
    """The benchmarks whole, the shared nodes that they use, and the catalogue's own description.

    Another benchmark that they refer to keeps its id and label. It has no type, so it is not counted
    as one of the cut's; a placeholder stays marked as one.
    """
    graph, start = build.graph, f"<{build.base}benchmark/"
    chosen = {build.find_id(record_id) for record_id in ids}
    kept: list[Triple] = []
    for record_id in chosen:
        kept += graph.document(build.benchmark(record_id).term)
    seen: set[Term] = set()
    waiting = [build.catalogue.term, *{value for _, _, value in kept if value[0] == "<"}]
    while waiting:
        if (term := waiting.pop()) in seen:
            continue
        seen.add(term)
        if not term.startswith(start):
            for predicate, values in graph.node(term).statements.items():
                values = [v for v in values if not v.startswith(start) or build.id_of(v) in chosen]
                kept += [(term, predicate, value) for value in values]
                waiting += [value for value in values if value[0] == "<"]
        elif build.id_of(term) not in chosen:
            other = graph.node(term)
            needed = (DCT.identifier, RDFS.label, *([RDF.type] if other.is_a(BKG.Placeholder) else []))
            kept += [(term, predicate, value) for predicate in needed for value in other.objects(predicate)]
    return replace(build, graph=SortedGraph.of(kept))
