"""`/search`: what `kg search --format json` prints."""

import json

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from kg.answers.search import search
from kg.errors import UsageError
from kg.server.limits import Limits
from kg.server.reloading import ServedBuild
from kg.server.requests import parameters_of
from kg.server.responses import document, warning_header


async def search_route(request: Request, served: ServedBuild, limits: Limits) -> Response:
    parameters = await parameters_of(request, limits)
    if "q" not in parameters or parameters.keys() - {"q", "limit"}:
        raise UsageError("A search takes the parameter q, and perhaps limit, as in search?q=medical&limit=5.")
    limit = parameters.get("limit") or None
    if limit and not (limit.isdecimal() and len(limit) < 10):
        raise UsageError(f"The limit must be a whole number, not {limit[:80]!r}.")
    words, most = " ".join(parameters.getlist("q")), int(limit) if limit else None
    found = await run_in_threadpool(lambda: search(served.site.profiles.search_index, words, most))
    content = json.dumps(found.to_dict(), ensure_ascii=False).encode()
    return document(request, content, "application/json", warning_header(served.build.rebuild_warnings))
