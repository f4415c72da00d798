"""Runs a request's query in a worker, within the limits, and stops it if the client disconnects."""

import asyncio
import mmap
import weakref
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kg.queries import rebuild_warnings
from kg.server.admission import AdmissionControl
from kg.server.limits import MB, Limits
from kg.server.reloading import ServedBuild
from kg.server.responses import WholeResponse, warning_header
from kg.server.workers.messages import Job, Reply
from kg.server.workers.pool import Body

_LARGE_ANSWER = 1 * MB
_UNSENT_ANSWERS_PER_QUERY = 4


class QueryRunner:
    """One for the server, so that the limits hold across an old and a new build."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.admission = limits, AdmissionControl(limits)
        self._unsent: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()

    async def answer(
        self, request: Request, served: ServedBuild, sparql: str, accept: str, library: bool = False
    ) -> Response:
        advice = "advice" in request.headers.get("prefer", "")
        reply, body = await self.run(request, served, Job(sparql, accept, advice, library))
        warnings = (*rebuild_warnings(sparql, served.build), *reply.warnings)
        return WholeResponse(body, reply.media_type, warning_header(warnings))

    async def run(self, request: Request, served: ServedBuild, job: Job) -> tuple[Reply, Body]:
        try:
            async with asyncio.timeout(None) as deadline:
                watch = asyncio.create_task(_stop_on_disconnect(request, deadline))
                try:
                    reply, body = await self.admission.run(partial(served.pool.run, job), hash(job))
                finally:
                    watch.cancel()
        except TimeoutError:
            raise ClientDisconnect from None
        self._limit_unsent(body)
        return reply, body

    def _limit_unsent(self, body: Body) -> None:
        """Clients that read slowly must not fill the memory with their answers."""
        if isinstance(body, mmap.mmap) and len(body) > _LARGE_ANSWER:
            room = _UNSENT_ANSWERS_PER_QUERY * self.limits.max_queries * self.limits.max_result_mb * MB
            if sum(map(len, self._unsent)) + len(body) > room:
                raise self.limits.busy()
            self._unsent.add(body)


async def _stop_on_disconnect(request: Request, deadline: asyncio.Timeout) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    deadline.reschedule(0)
