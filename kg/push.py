"""Replacing one named graph in a SPARQL Graph Store Protocol store with a build's graph."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import pyoxigraph

from kg.errors import UsageError
from kg.queries.connection import Connection, StoreError, checked_iri, store_url
from kg.queries.remote import Endpoint, PartialAnswerError
from kg.store import BuildFolder
from kg.store.engine import cell_text
from kg.terms import XSD

TIMEOUT = 600
# How a store's Graph Store URL ends, and how its query URL ends instead.
_QUERY_PATHS = {
    "/store": "/query",
    "/sparql-graph-crud-auth": "/sparql",
    "/sparql-graph-crud": "/sparql",
    "/sparql/gsp": "/sparql",
    "/data": "/query",
    "/rdf-graphs/service": "",
}
_ANY_FAILURE = range(400, 600)
_ROWS_IN_A_PAGE = 50_000
# Stores respell typed literals, so these are compared by value. Virtuoso gives booleans as numbers, fills a
# year out to a day, and keeps 15 places of a decimal and 6 digits of a double.
_VALUES: dict[str, Callable[[str], object]] = {
    f"{XSD}boolean": lambda text: float(text in ("true", "1")),
    f"{XSD}integer": float,
    f"{XSD}decimal": lambda text: float(f"{round(float(text), 12):.14g}"),
    f"{XSD}double": lambda text: float(f"{float(text):.6g}"),
    f"{XSD}gYear": lambda text: text[:4],
    f"{XSD}gYearMonth": lambda text: text[:7],
    f"{XSD}date": lambda text: text[:10],
    f"{XSD}dateTime": lambda text: datetime.fromisoformat(text).replace(microsecond=0),
}


@dataclass(frozen=True)
class _Body:
    """The graph as a request's body, which a retry can read again from its start."""

    build: BuildFolder
    progress: Callable[[int], None]

    def __iter__(self) -> Iterator[bytes]:
        sent = 0
        for chunk in self.build.graph.chunks():
            yield chunk
            sent += len(chunk)
            self.progress(sent)


class Push:
    """One planned push. Making it checks the arguments and opens no connection; `run` does the work."""

    def __init__(
        self,
        build: BuildFolder,
        url: str,
        graph_iri: str | None = None,
        endpoint: str | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        address = store_url(url)
        named = {*address.params.get_list("graph"), *([] if graph_iri is None else [graph_iri])}
        if len(named) > 1 or "default" in address.params:
            raise UsageError(
                "Give the store's URL without ?graph= or ?default, and the graph by --graph-iri."
            )
        self.graph_iri = checked_iri(named.pop() if named else f"{build.base}catalogue")
        self.triples = build.counts["triples"]
        self.size = len(build.graph.ntriples)
        self._build = build
        self._store = Connection(address, timeout)
        self.store_name = self._store.name
        self._endpoint_is_a_guess = endpoint is None
        path = address.path.rstrip("/")
        for ending, instead in _QUERY_PATHS.items():
            if endpoint is None and path.endswith(ending):
                guess = address.copy_remove_param("graph").copy_with(path=path.removesuffix(ending) + instead)
                endpoint = str(guess)
        self._endpoint = None
        if endpoint is not None:
            self._endpoint = Endpoint(endpoint, None, timeout, store_url(endpoint).host == address.host)

    def run(self, progress: Callable[[int], None] = lambda sent: None) -> None:
        """Raises StoreError unless the graph, when it is read back, holds just the build's triples."""
        status = self._send(progress)
        ours = _hashes(_parsed(self._build.graph.chunks()))
        try:
            count, held = self._read_back()
        except StoreError as error:
            raise StoreError(
                f"The store answered {status}, but the load could not be checked. {error} "
                "Name the store's query URL with --endpoint."
            ) from None
        if count != self.triples:
            problem = f"holds {count:,} triples, and the build has {self.triples:,}"
        elif held != ours:
            problem = f"has other content: it lacks {len(ours - held):,} of the build's {count:,} triples"
        else:
            return
        advice = (
            "The store answered 202, so it may still be loading. Wait, and push again to check it."
            if status == 202
            else "Check the login and the store's log, and push again."
        )
        raise StoreError(f"The push failed. <{self.graph_iri}> {problem}. {advice}")

    def _send(self, progress: Callable[[int], None]) -> int:
        """Uploads the graph, and returns the HTTP status."""
        if self._store.awaits_challenge:
            # Learn how to log in from a request with no body, so that the graph is sent only once.
            absent = {"graph": "urn:benchkg:no-such-graph"}
            with self._store.request("GET", absent, also_ok=_ANY_FAILURE) as response:
                if response.status_code == 401:
                    raise StoreError(f"{self._store.refusal(response)} Nothing was sent.")
        headers = {"Content-Type": "application/n-triples", "Content-Length": str(self.size)}
        body = _Body(self._build, progress)
        try:
            with self._store.request("PUT", {"graph": self.graph_iri}, content=body, headers=headers) as sent:
                return sent.status_code
        except StoreError as error:
            advice = " The graph may now be incomplete: push again." if error.may_have_acted else ""
            if error.status == 413:
                advice = (
                    f" Raise the limit on a request's size to {self.size:,} bytes, in the store or its "
                    "proxy, or give graph.nt to the store's bulk loader."
                )
            raise StoreError(f"The push failed. {error}{advice}") from None

    def _read_back(self) -> tuple[int, set[int]]:
        """The number of triples in the store's graph and, unless that is already wrong, their hashes."""
        endpoint, count = self._endpoint, None
        try:
            count = self._count(endpoint) if endpoint else None
        except StoreError:
            if not self._endpoint_is_a_guess:
                raise
        if endpoint is None or count is None:
            return len(held := self._download()), held
        if count != self.triples:
            return count, set()
        # Some stores have no Graph Store GET, and Virtuoso cuts it at its row limit without a word.
        with suppress(StoreError):
            if len(held := self._download()) == count:
                return count, held
        return count, _hashes(_parsed(self._pages(endpoint)))

    def _count(self, endpoint: Endpoint) -> int:
        # GRAPH rather than the protocol's default-graph-uri, which a store is free to ignore.
        answer = endpoint.answer(f"SELECT (COUNT(*) AS ?n) {{ GRAPH <{self.graph_iri}> {{ ?s ?p ?o }} }}")
        counts = [cell_text(term) for row in answer.rows for term in row]
        if len(counts) != 1 or not counts[0].isdecimal():
            raise StoreError("Its answer to a query for the count is not a number.")
        return int(counts[0])

    def _pages(self, endpoint: Endpoint) -> Iterator[bytes]:
        """The statements of each of our predicates, in pages that shrink until they fit the store's limit."""
        size = _ROWS_IN_A_PAGE
        for predicate, count in Counter(p for _, p, _ in self._build.graph.triples()).items():
            # Unsorted pages can overlap. Virtuoso allows a long offset only if the sort is in a subquery.
            pattern = f"GRAPH <{self.graph_iri}> {{ ?s {predicate} ?o }}"
            query, done = f"SELECT ?s ?o {{ {{ SELECT ?s ?o {{ {pattern} }} ORDER BY ?s ?o }} }}", 0
            while done < count:
                try:
                    rows = endpoint.answer(f"{query} LIMIT {size} OFFSET {done}").rows
                except PartialAnswerError:
                    if not (size := size // 3):
                        raise
                    continue
                if any(len(row) != 2 or None in row for row in rows):
                    raise StoreError("Its answer to a query for the triples does not list them all.")
                yield "".join(f"{s} {predicate} {o} .\n" for s, o in rows).encode()
                done += len(rows) or count

    def _download(self) -> set[int]:
        accept = {"Accept": "application/n-triples, text/turtle;q=0.9"}
        with tempfile.TemporaryFile() as copy:
            with self._store.request("GET", {"graph": self.graph_iri}, headers=accept) as response:
                copy.writelines(response.iter_bytes())
            copy.seek(0)
            media_type = response.headers.get("Content-Type", "")
            syntax = pyoxigraph.RdfFormat.from_media_type(media_type) or pyoxigraph.RdfFormat.TURTLE
            try:
                return _hashes(pyoxigraph.parse(copy, syntax))
            except SyntaxError as error:
                raise StoreError(
                    f"The graph that it sent back is not RDF: {self._store.quoted(str(error))}"
                ) from None


def _parsed(chunks: Iterable[bytes]) -> Iterator[pyoxigraph.Quad]:
    for chunk in chunks:
        yield from pyoxigraph.parse(chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)


def _hashes(quads: Iterable[pyoxigraph.Quad]) -> set[int]:
    """A hash for each triple, which is the same however a store spells its value."""
    return {hash((quad.subject, quad.predicate, _value(quad.object))) for quad in quads}


def _value(term: object) -> object:
    if isinstance(term, pyoxigraph.Literal) and (read := _VALUES.get(term.datatype.value)):
        with suppress(ValueError):
            # As text, since Python gives -1.0 and -2.0 one hash.
            value = read(term.value)
            return repr(value) if isinstance(value, float) else value
    return term
