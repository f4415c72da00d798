"""`/audit` and `/suite`: a form for a browser, and the command's formats for a program."""

from http import HTTPStatus
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from kg.answers.tabular import check_format
from kg.server.forms import MEDIA_TYPES, QUESTIONS, check_parameters, form_values
from kg.server.limits import KB
from kg.server.negotiation import HTML, negotiate
from kg.server.query_runner import QueryRunner
from kg.server.refusal import Refusal
from kg.server.reloading import ServedBuild
from kg.server.requests import accept_of, parameters_of
from kg.server.responses import WholeResponse, document, warning_header
from kg.server.workers.messages import Job

_SUFFIXES = {"markdown": "md", "text": "txt", "latex": "tex", "shell": "sh"}


async def question(request: Request, served: ServedBuild, runner: QueryRunner, name: str) -> Response:
    asked, limits = QUESTIONS[name], runner.limits
    given = await parameters_of(request, limits, asked.bodies)
    check_parameters(asked, given)
    if sum(len(value.encode()) for _, value in given.multi_items()) > limits.max_query_kb * KB:
        raise limits.query_too_long(in_url=request.method != "POST")
    headers = warning_header(served.build.rebuild_warnings)
    if format := given.get("format"):
        check_format(format, asked.formats)
        media_type = MEDIA_TYPES[format]
        headers["Content-Disposition"] = f'inline; filename="{name}.{_SUFFIXES.get(format, format)}"'
    else:
        offers = [media_type for format, media_type in MEDIA_TYPES.items() if format in asked.formats]
        media_type = negotiate(accept_of(request), [*offers, HTML], f"The {name}")
    if media_type == HTML and not given:
        return document(request, (await run_in_threadpool(served.site.form, name, {}, None)).read(), HTML)
    form = urlencode([(key, value) for key, value in given.multi_items() if value.strip()])
    try:
        _, body = await runner.run(
            request, served, Job(accept=media_type, library=True, path=name, form=form)
        )
    except Refusal as refusal:
        if media_type != HTML or refusal.status != HTTPStatus.BAD_REQUEST:
            raise
        page = await run_in_threadpool(served.site.form, name, form_values(given), str(refusal))
        return Response(page.read(), refusal.status, media_type=HTML)
    return WholeResponse(body, media_type, headers)
