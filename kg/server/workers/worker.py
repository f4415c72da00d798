"""A worker process: it answers one query after another, until the server ends it."""

import socket
from dataclasses import replace
from http import HTTPStatus

from kg.errors import KgError
from kg.queries import Engine, warnings_for
from kg.server.forms import answer_form
from kg.server.limits import MB, Limits
from kg.server.refusal import Refusal
from kg.server.workers.answers import answer
from kg.server.workers.messages import Job, Reply, next_job, packed
from kg.server.workers.resource_limits import (
    alarm_after_cpu,
    confine,
    fatal_after,
    nothing_opens,
    peak_memory,
)
from kg.site import Site
from kg.store import BuildFolder

# A process seldom hands back memory that it has used, so one that has grown this much is replaced.
_GROWTH_WORTH_A_NEW_WORKER = 64 * MB
_SECONDS_OF_GRACE = 5
# After so much CPU time a query counts as slow. A library query gets longer, since it is no runaway.
_QUICK_SECONDS, _QUICK_LIBRARY_SECONDS = 0.1, 1


def work(channel: socket.socket, build: BuildFolder, engine: Engine, limits: Limits) -> None:
    confine(limits.max_memory_mb * MB)
    at_birth, site = peak_memory(), Site(build, live=True)
    while job := next_job(channel):
        alarm_after_cpu(_QUICK_LIBRARY_SECONDS if job.library else _QUICK_SECONDS)
        try:
            with fatal_after(limits.timeout + _SECONDS_OF_GRACE):
                reply, body = _page(job, site) if job.path else _query(job, build, engine, limits)
            if len(body) > limits.max_result_mb * MB:
                raise limits.result_too_large()
        except KgError as error:
            status = error.status if isinstance(error, Refusal) else HTTPStatus.BAD_REQUEST
            reply, body = Reply(status, str(error)), b""
        # A slow query's worker has had its priority lowered, which can't be undone.
        spent = alarm_after_cpu(0) or peak_memory() - at_birth > _GROWTH_WORTH_A_NEW_WORKER
        channel.sendall(packed(replace(reply, size=len(body), spent=spent)))
        channel.sendall(body)
        del body


def _query(job: Job, build: BuildFolder, engine: Engine, limits: Limits) -> tuple[Reply, bytes]:
    warnings: list[str] = []
    with nothing_opens():
        media_type, body = answer(engine, job.sparql, job.accept, limits, warnings.append)
    if job.advice:
        warnings += warnings_for(job.sparql, build)
    return Reply(media_type=media_type, warnings=warnings), body


def _page(job: Job, site: Site) -> tuple[Reply, bytes]:
    if job.form is not None:
        return Reply(media_type=job.accept), answer_form(site, job.path, job.form, job.accept)
    if file := site.file(job.path):
        return Reply(media_type=file.media_type), file.read()
    raise Refusal(HTTPStatus.NOT_FOUND, "This query has no such file.")
