"""The site's files, and each IRI in the format that its client prefers."""

import re
import time
from pathlib import Path

import pyoxigraph
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from kg.server.limits import MB
from kg.server.negotiation import GRAPH_TYPES, HTML, negotiate
from kg.server.query_runner import QueryRunner
from kg.server.reloading import ServedBuild
from kg.server.requests import accept_of
from kg.server.responses import document, see_other, warning_header
from kg.server.syntaxes import graph_as
from kg.server.workers.messages import Job
from kg.site import SiteFile

# These hold a query's answer, so a worker makes them, within the limits.
_WITH_AN_ANSWER = re.compile(r"queries/([^/]+)/(?:index\.html|answer\.csv)")
_STATIC_FORMATS = {"turtle": "text/turtle", "json": "application/ld+json"}
_SECONDS_WORTH_KEEPING = 0.1
_MOST_KEPT = 128 * MB


async def resource(request: Request, served: ServedBuild, runner: QueryRunner, path: str) -> Response | None:
    """None if the site has nothing at this path."""
    in_folder = path == "" or path.endswith("/")
    folder = path.removesuffix("/")
    name, page = folder.rpartition("/")[2], f"{folder}/index.html".removeprefix("/")
    headers = {}
    if files := served.site.representations(folder):
        media_type = negotiate(accept_of(request), [HTML, *GRAPH_TYPES], "This resource")
        if media_type != HTML:
            return await _statements(request, served, files, media_type, "../" * path.count("/"))
        links = (
            f'<{"../" * page.count("/")}{files[t]}>; rel="alternate"; type="{t}"'
            for t in _STATIC_FORMATS.values()
        )
        headers["Link"] = ", ".join(links)
    elif not in_folder and (file := await _file(request, served, runner, path)):
        return _response(request, file, {})
    if (files and not in_folder) or (file := await _file(request, served, runner, page)):
        # A page's links are relative to its folder.
        return _response(request, file, headers) if in_folder and file else see_other(f"./{name}/")
    return None


async def _statements(
    request: Request, served: ServedBuild, files: dict[str, str], media_type: str, root: str
) -> Response | None:
    format = GRAPH_TYPES[media_type]
    path = files[_STATIC_FORMATS.get(format, "text/turtle")]
    if (rdf_file := await _rendered(served, path)) is None:
        return None
    warnings = list(served.build.rebuild_warnings)
    if format in _STATIC_FORMATS:
        headers = {"Content-Location": root + path, **warning_header(warnings)}
        return document(request, rdf_file.read(), media_type, headers)

    def converted() -> bytes:
        triples = pyoxigraph.parse(rdf_file.read(), pyoxigraph.RdfFormat.TURTLE, lenient=True)
        ntriples = pyoxigraph.serialize(triples, format=pyoxigraph.RdfFormat.N_TRIPLES)
        return graph_as(ntriples or b"", format, warnings.append)

    return document(request, await run_in_threadpool(converted), media_type, warning_header(warnings))


async def _file(request: Request, served: ServedBuild, runner: QueryRunner, path: str) -> SiteFile | None:
    if not (match := _WITH_AN_ANSWER.fullmatch(path)):
        return await _rendered(served, path)
    if match[1] not in served.queries:
        return None
    if not (file := served.slow_files.get(path)):
        reply, body = await runner.run(request, served, Job(library=True, path=path))
        _keep(served, path, file := SiteFile(body[:], reply.media_type))
    return file


async def _rendered(served: ServedBuild, path: str) -> SiteFile | None:
    def timed() -> tuple[SiteFile | None, float]:
        start = time.thread_time()
        return served.site.file(path), time.thread_time() - start

    if path in served.slow_files:
        return served.slow_files[path]
    file, seconds = await run_in_threadpool(timed)
    if file and seconds > _SECONDS_WORTH_KEEPING:
        _keep(served, path, file)
    return file


def _keep(served: ServedBuild, path: str, file: SiteFile) -> None:
    kept = served.slow_files
    if isinstance(file.content, bytes):
        kept[path] = file
        while sum(len(other.read()) for other in kept.values()) > _MOST_KEPT:
            del kept[next(iter(kept))]


def _response(request: Request, file: SiteFile, headers: dict[str, str]) -> Response:
    if isinstance(file.content, Path):
        return FileResponse(file.content, media_type=file.media_type)
    return document(request, file.content, file.media_type, headers)
