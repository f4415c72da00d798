"""A query's whole answer as bytes, given up as soon as it passes the result limit."""

import io
from collections.abc import Callable
from typing import Any

import pyoxigraph

from kg.errors import QueryError
from kg.queries import Answer, Engine, render
from kg.server.limits import MB, Limits
from kg.server.negotiation import GRAPH_TYPES, TABLE_TYPES, negotiate
from kg.server.syntaxes import graph_as
from kg.store.engine import Results


class _Bounded(io.BytesIO):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._room, self.overflowed = limits.max_result_mb * MB, False

    def write(self, chunk: Any) -> int:
        if self.tell() + len(chunk) > self._room:
            self.overflowed = True
            raise OSError
        return super().write(chunk)


def answer(
    engine: Engine, sparql: str, accept: str, limits: Limits, warn: Callable[[str], None]
) -> tuple[str, bytes]:
    """The media type and the content."""
    results = engine.results(sparql)
    if isinstance(results, pyoxigraph.QueryTriples):
        media_type = negotiate(accept, GRAPH_TYPES, "The answer to CONSTRUCT or DESCRIBE")
        ntriples = _written(results, pyoxigraph.RdfFormat.N_TRIPLES, limits)
        return media_type, graph_as(ntriples, GRAPH_TYPES[media_type], warn)
    media_type = negotiate(accept, TABLE_TYPES, "The answer to SELECT or ASK")
    if TABLE_TYPES[media_type] == "json":
        return media_type, _written(results, pyoxigraph.QueryResultsFormat.JSON, limits)
    # Oxigraph's own XML can be malformed, and its CSV and TSV can hold formulas.
    tsv = _written(results, pyoxigraph.QueryResultsFormat.TSV, limits)
    whole = Answer.of(pyoxigraph.parse_query_results(tsv, pyoxigraph.QueryResultsFormat.TSV))
    return media_type, render(whole, TABLE_TYPES[media_type], warn=warn).encode()


def _written(results: Results, syntax: Any, limits: Limits) -> bytes:
    output = _Bounded(limits)
    try:
        results.serialize(output, syntax)
    except OSError:
        if not output.overflowed:
            raise
    except RuntimeError as error:
        raise QueryError(f"The query could not be answered: {error}.") from None
    if output.overflowed:
        raise limits.result_too_large()
    return output.getvalue()
