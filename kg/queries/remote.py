"""Running queries at another store's SPARQL endpoint."""

from functools import cached_property
from pathlib import Path

from kg import terms
from kg.errors import UsageError
from kg.queries.connection import Connection, StoreError, checked_iri, store_url
from kg.queries.query_file import in_sparql
from kg.queries.remote_answers import answer_from
from kg.store import BuildFolder, SortedGraph
from kg.store.engine import Answer, cell_text
from kg.store.guard import prefixes_for, refuse_unsafe
from kg.store.tokens import tokens_of
from kg.vocab import DEFAULT_BASE, PREFIXES

TIMEOUT = 300
_ROWS = "application/sparql-results+json, application/sparql-results+xml;q=0.5"
_TRIPLES = "application/n-triples, text/turtle;q=0.9"
_CATALOGUE = f"?c void:uriSpace ?base ; void:vocabulary <{PREFIXES['bkg'].removesuffix('#')}>"
_NAMES = """SELECT ?b ?p ?o {{
  {{
    ?b dct:identifier ?id ; ?p ?o .
    FILTER(?p IN (dct:identifier, dct:title, skos:altLabel, bkg:record, dct:isReplacedBy)) {}
  }} UNION {{ ?b a bkg:FormerIri ; ?p ?o . FILTER(!CONTAINS(STR(?b), "#")) }}
}}"""


class PartialAnswerError(StoreError):
    """The store said that all was well, and sent only part of the answer."""


class Endpoint:
    """One graph at a SPARQL endpoint: the named one, or else the store's default graph."""

    def __init__(
        self, url: str, graph_iri: str | None = None, timeout: float = TIMEOUT, with_credentials: bool = True
    ) -> None:
        self._connection = Connection(store_url(url), timeout, with_credentials)
        self.graph_iri = None if graph_iri is None else checked_iri(graph_iri)

    def answer(self, sparql: str) -> Answer:
        refuse_unsafe(sparql)
        needed = _undeclared_prefixes(sparql)
        known = prefixes_for((self.base or DEFAULT_BASE) if "benchmark" in needed else DEFAULT_BASE)
        # On the first line, so that a store's line numbers are those of the user's text.
        fields = {"query": "".join(f"PREFIX {prefix}: <{known[prefix]}> " for prefix in needed) + sparql}
        if self.graph_iri:
            fields["default-graph-uri"] = self.graph_iri
        accept = _TRIPLES if _gives_triples(sparql) else _ROWS
        response = self._connection.post_form(fields, accept)
        body, headers, name = response.content, response.headers, self._connection.name
        if response.status_code == 206 or headers.get("X-SQL-State") == "S1TAT":
            raise PartialAnswerError(
                f"{name} ran out of time and sent a partial answer. Raise its time limit."
            )
        try:
            answer = answer_from(body, headers.get("Content-Type", ""))
        except ValueError as error:
            cause = self._connection.quoted(str(error))
            raise StoreError(f"The answer from {name} is cut short or unreadable: {cause}") from None
        # Some versions of Virtuoso send the header with every answer, others only with a cut one.
        limit = headers.get("X-SPARQL-MaxRows", "")
        if limit.isdecimal() and len(answer.triples or answer.rows) >= int(limit):
            raise PartialAnswerError(
                f"{name} cut the answer at its limit of {limit} rows. Narrow the query, or raise the limit "
                "(ResultSetMaxRows in virtuoso.ini)."
            )
        if answer.triples and "virtuoso" in headers.get("Server", "").lower():
            # It cuts triples at the same limit and sends no header, so see whether as many rows would be cut.
            self.answer(f"SELECT ?s {{ ?s ?p ?o . ?a ?b ?c }} LIMIT {len(answer.triples)}")
        return answer

    @cached_property
    def base(self) -> str | None:
        """The base of the catalogue in this graph; None if the graph holds none."""
        found = self._column(f"SELECT ?base {{ {_CATALOGUE} }} LIMIT 1")
        return checked_iri(found[0]) if found else None

    def find_catalogue(self) -> None:
        """Make sure that this graph holds a catalogue. With no graph named, settle on the only one that does.

        Some stores keep named graphs out of the default graph, and others pour them all into it.
        """
        if self.graph_iri and self.base:
            return
        whole = Endpoint(str(self._connection.url))
        graphs = whole._column(f"SELECT DISTINCT ?g {{ GRAPH ?g {{ {_CATALOGUE} }} }} ORDER BY ?g LIMIT 20")
        if not self.graph_iri and len(graphs) < 2 and self.base:
            return
        if not self.graph_iri and len(graphs) == 1:
            self.graph_iri = graphs[0]
            del self.base
            return
        name = self._connection.name
        if not graphs:
            raise UsageError(f"{name} holds no catalogue{self._where()}. Load one with `kg push`.")
        problem = f"holds no catalogue{self._where()}" if self.graph_iri else "holds several catalogues"
        raise UsageError(f"{name} {problem}. Give --graph-iri one of: {', '.join(graphs)}")

    def find_id(self, wanted: str) -> str:
        """As `BuildFolder.find_id`, over the names in the store."""
        text = in_sparql(terms.string(wanted.strip()))
        if self.answer(f"ASK {{ ?b dct:identifier {text} }}").boolean:
            return wanted.strip()
        try:
            names = self.answer(_NAMES.format(""))
        except PartialAnswerError:
            names = self.answer(_NAMES.format(f"FILTER(LCASE(STR(?o)) = LCASE({text}))"))
        graph = SortedGraph.of((b or "", p or "", o or "") for b, p, o in names.rows)
        return BuildFolder(Path(), self.base or DEFAULT_BASE, {}, {}, graph).find_id(wanted)

    def _column(self, sparql: str) -> list[str]:
        return [cell_text(row[0]) for row in self.answer(sparql).rows if row]

    def _where(self) -> str:
        return f" in the graph <{self.graph_iri}>" if self.graph_iri else ""


def _undeclared_prefixes(sparql: str) -> list[str]:
    used: set[str] = set()
    declared: set[str] = set()
    previous = ""
    for token in tokens_of(sparql):
        if token.kind == "name":
            (declared if previous.upper() == "PREFIX" else used).add(token.text.partition(":")[0])
        previous = token.text
    return sorted((used - declared) & prefixes_for(DEFAULT_BASE).keys())


def _gives_triples(sparql: str) -> bool:
    return any(t.kind == "word" and t.text.upper() in ("CONSTRUCT", "DESCRIBE") for t in tokens_of(sparql))
