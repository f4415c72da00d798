"""Answering SPARQL over a build, with Oxigraph."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pyoxigraph

from kg.errors import QueryError
from kg.store.folder import BuildFolder
from kg.store.guard import prefixes_for, refuse_unsafe
from kg.store.query_predicates import predicates_of
from kg.terms import Term, Triple, Value, text_of, value_of

Row = tuple[Term | None, ...]
Results = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples


def cell_text(term: Term | None) -> str:
    """An IRI or a literal's text; a blank node or a quoted triple as it is written; nothing if unbound."""
    if term is None or term.startswith(("_:", "<<")):
        return term or ""
    return text_of(term)


def _cell_value(term: Term) -> Value:
    if term.startswith(("_:", "<<")):
        return term
    try:
        return value_of(term)
    except ValueError:  # A query can make a literal that its datatype does not allow.
        return text_of(term)


@dataclass(frozen=True)
class Answer:
    """`variables` and `rows` for SELECT, `boolean` for ASK, or `triples` for CONSTRUCT and DESCRIBE.

    Terms are N-Triples text, and None is unbound.
    """

    variables: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    boolean: bool | None = None
    triples: tuple[Triple, ...] | None = None

    @classmethod
    def of(cls, results: Results) -> "Answer":
        if isinstance(results, pyoxigraph.QueryBoolean):
            return cls(boolean=bool(results))
        if isinstance(results, pyoxigraph.QueryTriples):
            found = {(str(t.subject), str(t.predicate), _written(t.object)) for t in results}
            return cls(triples=tuple(sorted(found)))
        variables = tuple(variable.value for variable in results.variables)
        rows = (tuple([None if term is None else _written(term) for term in row]) for row in results)
        return cls(variables, tuple(rows))

    def dicts(self) -> list[dict[str, Value | None]]:
        """The rows by column name: numbers and booleans as Python's, the rest as text, None if unbound."""
        return [
            {name: term and _cell_value(term) for name, term in zip(self.variables, row, strict=True)}
            for row in self.rows
        ]


def _written(term: object) -> Term:
    return f"<<( {term} )>>" if isinstance(term, pyoxigraph.Triple) else str(term)


class Engine:
    """A build's graph in memory: all of it, or only the statements with `predicates`."""

    def __init__(self, build: BuildFolder, predicates: Collection[Term] | None = None) -> None:
        self.prefixes: Mapping[str, str] = prefixes_for(build.base)
        self._store = pyoxigraph.Store()
        for chunk in build.graph.chunks() if predicates is None else build.graph.chunks_with(predicates):
            # The file has matched its checksum, so its IRIs need no second check.
            self._store.load(chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)

    def results(self, sparql: str) -> Results:
        """Oxigraph's lazy results, for a caller that limits their size. Use them in this thread only."""
        refuse_unsafe(sparql, self.prefixes)
        try:
            return self._store.query(sparql, prefixes=dict(self.prefixes))
        except RuntimeError as error:
            raise QueryError(f"The query could not be answered: {error}.") from None

    def answer(self, sparql: str) -> Answer:
        try:
            return Answer.of(self.results(sparql))
        except RuntimeError as error:
            raise QueryError(f"The query could not be answered: {error}.") from None


def answer_once(build: BuildFolder, sparql: str) -> Answer:
    """Answer one query, loading no more of the graph than it can touch. For many, keep an Engine."""
    prefixes = prefixes_for(build.base)
    refuse_unsafe(sparql, prefixes)
    return Engine(build, predicates_of(sparql, prefixes)).answer(sparql)
