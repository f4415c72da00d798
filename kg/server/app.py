"""The ASGI application: which route answers a request, and what every response has in common."""

from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from kg.errors import QueryError, UsageError, did_you_mean
from kg.server.endpoint import sparql
from kg.server.forms import QUESTIONS
from kg.server.library import library_query
from kg.server.negotiation import HTML, best_of
from kg.server.openapi import openapi_document
from kg.server.query_runner import QueryRunner
from kg.server.questions import question
from kg.server.refusal import Refusal
from kg.server.reloading import Reloader, ServedBuild
from kg.server.requests import accept_of
from kg.server.resources import resource
from kg.server.responses import document, see_other
from kg.server.search import search_route

_ENDPOINT = {"sparql", "sparql/"}
_COMMON_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "*",
    "Cache-Control": "no-cache",  # The next build may come at any moment.
    "Vary": "Accept",
    "X-Content-Type-Options": "nosniff",
}


class App:
    def __init__(self, reloader: Reloader, runner: QueryRunner) -> None:
        self._reloader, self._runner = reloader, runner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with self._reloader.current() as served:
            try:
                response = await self._respond(request, served)
            except ClientDisconnect:
                return
            except Refusal as refusal:
                response = await _error(request, served, refusal)
            except (UsageError, QueryError) as error:
                response = await _error(request, served, Refusal(HTTPStatus.BAD_REQUEST, str(error)))
            response.headers.update(_COMMON_HEADERS)
            await response(scope, receive, send)

    async def _respond(self, request: Request, served: ServedBuild) -> Response:
        paths = _paths_in_site(request.scope["path"], served.build.base)
        methods = ["GET", "HEAD", *(["POST"] if {*_ENDPOINT, "audit"}.intersection(paths) else []), "OPTIONS"]
        allowed = {"Allow": ", ".join(methods)}
        if request.method not in methods:
            message = f"The server only reads. This address takes {allowed['Allow']}."
            raise Refusal(HTTPStatus.METHOD_NOT_ALLOWED, message, allowed)
        if request.method == "OPTIONS":
            preflight = {
                "Access-Control-Allow-Methods": allowed["Allow"],
                "Access-Control-Allow-Headers": request.headers.get("access-control-request-headers", "*"),
                "Access-Control-Max-Age": "86400",
            }
            return Response(None, HTTPStatus.NO_CONTENT, allowed | preflight)
        for path in paths:
            if response := await self._route(request, served, path):
                return response
        if f"/{paths[0]}/" == unquote(base_path := urlsplit(served.build.base).path):
            return see_other(f"./{base_path.split('/')[-2]}/")
        raise Refusal(HTTPStatus.NOT_FOUND, await run_in_threadpool(_not_found, paths[-1], served))

    async def _route(self, request: Request, served: ServedBuild, path: str) -> Response | None:
        if path in _ENDPOINT:
            return await sparql(request, served, self._runner, path)
        if path in QUESTIONS:
            return await question(request, served, self._runner, path)
        if path == "search":
            return await search_route(request, served, self._runner.limits)
        if path == "openapi.json":
            content = await run_in_threadpool(openapi_document, served, self._runner.limits)
            return document(request, content, "application/json")
        kind, _, name = path.removesuffix("/").partition("/")
        if kind == "query" and (query := served.queries.get(name)):
            return await library_query(request, served, self._runner, query, path)
        return await resource(request, served, self._runner, path)


def _paths_in_site(path: str, base: str) -> list[str]:
    """The site is at the root, and again at the base's own path, for a proxy that passes that on."""
    start = unquote(urlsplit(base).path)
    return list(dict.fromkeys([path.removeprefix("/"), path.removeprefix(start).removeprefix("/")]))


def _not_found(path: str, served: ServedBuild) -> str:
    kind, _, name = path.removesuffix("/").partition("/")
    if kind == "query":
        hint = did_you_mean(name, served.queries) or " openapi.json lists them."
        return f"No query is named {name[:80]!r}.{hint}"
    hint = did_you_mean(name, served.build.ids) if kind == "benchmark" else ""
    return f"There is nothing at this address.{hint}"


async def _error(request: Request, served: ServedBuild, refusal: Refusal) -> Response:
    if best_of(accept_of(request), ["text/plain", HTML]) == HTML:
        path, title = request.scope["path"].removeprefix("/"), HTTPStatus(refusal.status).phrase.capitalize()
        page = await run_in_threadpool(served.site.error_page, path, title, str(refusal))
        return Response(page, refusal.status, refusal.headers, HTML)
    return PlainTextResponse(f"{refusal}\n", refusal.status, refusal.headers)
