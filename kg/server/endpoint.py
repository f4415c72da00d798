"""`/sparql`: the query operation of the SPARQL 1.1 Protocol. A browser gets the query page."""

from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from kg.errors import UsageError, did_you_mean
from kg.server.description import service_description
from kg.server.limits import KB
from kg.server.negotiation import GRAPH_TYPES, HTML, TABLE_TYPES, best_of, negotiate
from kg.server.query_runner import QueryRunner
from kg.server.refusal import Refusal
from kg.server.reloading import ServedBuild
from kg.server.requests import Parameters, parameters_of, wanted_types
from kg.server.responses import document
from kg.server.syntaxes import graph_as


async def sparql(request: Request, served: ServedBuild, runner: QueryRunner, path: str) -> Response:
    limits, posted = runner.limits, request.method == "POST"
    parameters = await parameters_of(request, limits)
    if "update" in parameters:
        raise Refusal(HTTPStatus.FORBIDDEN, "This endpoint only reads. Change the records, and build again.")
    _check_dataset(parameters, served.graph_iri)
    queries = parameters.getlist("query")
    if len(queries) > 1 or (posted and not queries):
        raise UsageError(
            f"The request has {len(queries)} queries. Send one: as the parameter `query`, or as the whole "
            "body with the Content-Type application/sparql-query."
        )
    if queries and len(queries[0].encode()) > limits.max_query_kb * KB:
        raise limits.query_too_long(in_url=not posted)
    accept = wanted_types(request, parameters.getlist("format"))
    if not posted and best_of(accept, [*TABLE_TYPES, *GRAPH_TYPES, HTML]) == HTML:
        typed = parameters.get("query") or await _example(served, parameters.get("example"))
        page = await run_in_threadpool(served.site.sparql_page, path, typed, str(limits))
        return document(request, page, HTML)
    if queries:
        return await runner.answer(request, served, queries[0], accept)
    media_type = negotiate(accept, GRAPH_TYPES, "Without `query`, this is the service description, which")
    description = service_description(str(request.url.replace(query="")), served, limits)
    return document(request, graph_as(description, GRAPH_TYPES[media_type], lambda _: None), media_type)


async def _example(served: ServedBuild, name: str | None) -> str | None:
    if name is None:
        return None
    if file := await run_in_threadpool(served.site.file, f"queries/{name}/example.rq"):
        return file.read().decode()
    raise Refusal(
        HTTPStatus.NOT_FOUND, f"No query is named {name[:80]!r}.{did_you_mean(name, served.queries)}"
    )


def _check_dataset(parameters: Parameters, graph_iri: str) -> None:
    """To answer from another graph than the one that was asked for would be a wrong answer."""
    if any(parameters.getlist("named-graph-uri")):
        raise UsageError("This endpoint has no named graphs to choose from. Leave out named-graph-uri.")
    if any(given not in ("", graph_iri) for given in parameters.getlist("default-graph-uri")):
        raise UsageError(
            f"This endpoint has one graph, and fetches no other. Give {graph_iri} as default-graph-uri, "
            "or leave it out."
        )
