"""Replacing one named graph in a SPARQL Graph Store Protocol store with a build's graph."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import pyoxigraph

from kg.errors import UsageError
from kg.queries.connection import Connection, StoreError, checked_iri, store_url
from kg.queries.remote import Endpoint
from kg.store import BuildFolder
from kg.store.engine import cell_text

TIMEOUT = 600
# How a store's Graph Store URL ends, and how its query URL ends instead.
_QUERY_PATHS = {
    "/store": "/query",
    "/sparql-graph-crud-auth": "/sparql",
    "/sparql-graph-crud": "/sparql",
    "/data": "/query",
    "/rdf-graphs/service": "",
}
_ANY_FAILURE = range(400, 600)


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
        """Raises StoreError unless the graph then holds as many triples as the build."""
        graph = {"graph": self.graph_iri}
        if self._store.awaits_challenge:
            # Learn how to log in from a request with no body, so that the graph is sent only once.
            absent = {"graph": "urn:benchkg:no-such-graph"}
            with self._store.request("GET", absent, also_ok=_ANY_FAILURE) as response:
                if response.status_code == 401:
                    raise StoreError(f"{self._store.refusal(response)} Nothing was sent.")
        headers = {"Content-Type": "application/n-triples", "Content-Length": str(self.size)}
        try:
            with self._store.request("PUT", graph, content=_Body(self._build, progress), headers=headers):
                pass
        except StoreError as error:
            doubt = " The graph may now be incomplete: push again." if error.may_have_acted else ""
            raise StoreError(f"The push failed. {error}{doubt}") from None
        try:
            held = self._count()
        except StoreError as error:
            raise StoreError(
                f"The store took the graph, but the load could not be checked. {error} "
                "Name the store's query URL with --endpoint."
            ) from None
        if held != self.triples:
            raise StoreError(
                f"The push failed. <{self.graph_iri}> holds {held:,} triples, and the build has "
                f"{self.triples:,}. Look at the store's log, and push again."
            )

    def _count(self) -> int:
        if self._endpoint and not self._endpoint_is_a_guess:
            return self._count_by_query(self._endpoint)
        if self._endpoint:
            with suppress(StoreError):
                return self._count_by_query(self._endpoint)
        return self._count_by_reading()

    def _count_by_query(self, endpoint: Endpoint) -> int:
        # GRAPH rather than the protocol's default-graph-uri, which a store is free to ignore.
        answer = endpoint.answer(
            f"SELECT (COUNT(*) AS ?n) WHERE {{ GRAPH <{self.graph_iri}> {{ ?s ?p ?o }} }}"
        )
        counts = [cell_text(term) for row in answer.rows for term in row]
        if len(counts) != 1 or not counts[0].isdecimal():
            raise StoreError("Its answer to a query for the count is not a number.")
        return int(counts[0])

    def _count_by_reading(self) -> int:
        accept = {"Accept": "application/n-triples, text/turtle;q=0.9"}
        with tempfile.TemporaryFile() as copy:
            with self._store.request("GET", {"graph": self.graph_iri}, headers=accept) as response:
                copy.writelines(response.iter_bytes())
            copy.seek(0)
            media_type = response.headers.get("Content-Type", "")
            syntax = pyoxigraph.RdfFormat.from_media_type(media_type) or pyoxigraph.RdfFormat.TURTLE
            try:
                return len({hash(quad.triple) for quad in pyoxigraph.parse(copy, syntax)})
            except SyntaxError as error:
                raise StoreError(
                    f"The graph that it sent back is not RDF: {self._store.quoted(str(error))}"
                ) from None
