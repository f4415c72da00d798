"""Answering SPARQL over a build, with Oxigraph."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pyoxigraph

from kg.errors import QueryError
from kg.store.folder import BuildFolder
from kg.store.graph import SortedGraph
from kg.store.guard import prefixes_for, refuse_unsafe
from kg.store.query_predicates import predicates_of
from kg.store.query_runs import reads_runs, scored_subjects
from kg.terms import Term, Triple, Value, text_of, value_of
from kg.vocab import PREFIXES

Row = tuple[Term | None, ...]
Results = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples


def cell_text(term: Term | None) -> str:
    """An IRI or a literal's text; a blank node or a quoted triple as it is written; nothing if unbound."""
    if term is None or term.startswith(("_:", "<<")):
        return term or ""
    return text_of(term)


def _cell_value(term: Term) -> Value:
    if term[-1] == '"':
        return text_of(term)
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
        values = {term: term and _cell_value(term) for term in set().union(*self.rows)}
        return [dict(zip(self.variables, map(values.get, row), strict=True)) for row in self.rows]


def _written(term: object) -> Term:
    return f"<<( {term} )>>" if isinstance(term, pyoxigraph.Triple) else str(term)


class Engine:
    """A build's graph in memory: all of it, or only the statements with `predicates`.

    The runs of a build with many scores are loaded when a query first needs them. A query about one
    benchmark's or model's scores is answered from those alone.
    """

    def __init__(self, build: BuildFolder, predicates: Collection[Term] | None = None) -> None:
        self.prefixes: Mapping[str, str] = prefixes_for(build.base)
        self._build, self._predicates, self._store = build, predicates, pyoxigraph.Store()
        self._lacks_runs = build.graph.runs is not None
        _load(self._store, build.graph, predicates, with_runs=False)
        if predicates is None:  # A query with GRAPH may touch any predicate, so it always comes this way.
            self._store.load(ontology_nquads(build), pyoxigraph.RdfFormat.N_QUADS)

    def load_runs(self) -> None:
        if self._lacks_runs:
            _load(self._store, self._build.graph, self._predicates, with_runs=True)
            self._lacks_runs = False

    def _store_for(self, sparql: str) -> pyoxigraph.Store:
        build = self._build
        if build.graph.runs and (subjects := scored_subjects(build, sparql)):
            store, predicates = pyoxigraph.Store(), predicates_of(sparql, self.prefixes)
            _load(store, build.graph, predicates, with_runs=False)
            for subject in subjects:
                _load(store, SortedGraph(build.scores_of(subject)), predicates, with_runs=True)
            return store
        if self._lacks_runs and reads_runs(build, sparql, self.prefixes):
            self.load_runs()
        return self._store

    def results(self, sparql: str) -> Results:
        """Oxigraph's lazy results, for a caller that limits their size. Use them in this thread only."""
        refuse_unsafe(sparql, self.prefixes)
        try:
            return self._store_for(sparql).query(sparql, prefixes=dict(self.prefixes))
        except RuntimeError as error:
            raise QueryError(f"The query could not be answered: {error}.") from None

    def answer(self, sparql: str) -> Answer:
        try:
            return Answer.of(self.results(sparql))
        except RuntimeError as error:
            raise QueryError(f"The query could not be answered: {error}.") from None


def ontology_nquads(build: BuildFolder) -> bytes:
    """The build's ontology in the named graph `bkg:`, where it changes no answer about the catalogue."""
    name = pyoxigraph.NamedNode(PREFIXES["bkg"])
    triples = pyoxigraph.parse(build.read("ontology.ttl"), pyoxigraph.RdfFormat.TURTLE)
    quads = (pyoxigraph.Quad(one.subject, one.predicate, one.object, name) for one in triples)
    return pyoxigraph.serialize(quads, format=pyoxigraph.RdfFormat.N_QUADS) or b""


def _load(
    store: pyoxigraph.Store, graph: SortedGraph, predicates: Collection[Term] | None, with_runs: bool
) -> None:
    for chunk in graph.chunks(with_runs) if predicates is None else graph.chunks_with(predicates, with_runs):
        # The file has matched its checksum, so its IRIs need no second check.
        store.load(chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)


def answer_once(build: BuildFolder, sparql: str) -> Answer:
    """Answer one query, loading no more of the graph than it can touch. For many, keep an Engine."""
    prefixes = prefixes_for(build.base)
    refuse_unsafe(sparql, prefixes)
    has_own_store = build.graph.runs and scored_subjects(build, sparql)
    return Engine(build, () if has_own_store else predicates_of(sparql, prefixes)).answer(sparql)
