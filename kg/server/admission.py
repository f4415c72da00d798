"""Limits how many queries run at once, and keeps slow ones from holding up quick ones.

A query starts as soon as a place is free. When slow queries hold every place and another arrives, the newest
is stopped. If it had only just started, it waits for a second try. Second tries leave one place to others.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar

from kg.server.limits import Limits
from kg.server.refusal import Refusal

_Result = TypeVar("_Result")
# Runs a query. Its argument is the function to call if the query turns out to be slow.
Query = Callable[[Callable[[], None]], Awaitable[_Result]]
_LONGEST_QUEUE = 256
_LONGEST_WAIT = 10
# After this long, a query also makes way for a second try, and gets none itself.
_TURN_SECONDS = 2


@dataclass(eq=False)
class _Attempt:
    """It is ended early, waiting or running, by bringing its deadline forward."""

    deadline: asyncio.Timeout
    second: bool
    slow: bool = False
    started: float | None = None
    admitted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seconds(self) -> float:
        return 0 if self.started is None else time.monotonic() - self.started

    def stop(self) -> None:
        if not self.deadline.expired():
            self.deadline.reschedule(0)


class AdmissionControl:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._waiting: list[_Attempt] = []
        self._running: list[_Attempt] = []
        self._closed = False
        # A slow query that was refused is often sent again. It then starts with its second try.
        self._refused: deque[int] = deque(maxlen=_LONGEST_QUEUE)

    async def run(self, query: Query[_Result], key: int) -> _Result:
        """Raises a Refusal with status 503 if no place comes in time, or if the query had to make way."""
        known_slow = key in self._refused
        if known_slow:
            self._refused.remove(key)
        for second in (True,) if known_slow else (False, True):
            if self._closed or len(self._waiting) >= _LONGEST_QUEUE:
                break
            with suppress(TimeoutError):
                async with asyncio.timeout(min(_LONGEST_WAIT, self._limits.timeout / 2)) as deadline:
                    attempt = _Attempt(deadline, second)
                    return await self._try(attempt, query)
            if second:
                self._refused.append(key)
            elif attempt.started is None or attempt.seconds >= _TURN_SECONDS:
                break
        if self._closed:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is shutting down.")
        raise self._limits.busy()

    async def _try(self, attempt: _Attempt, query: Query[_Result]) -> _Result:
        def on_slow() -> None:
            attempt.slow = True
            self._schedule()

        self._waiting.append(attempt)
        try:
            self._schedule()
            await attempt.admitted.wait()
            asyncio.get_running_loop().call_later(_TURN_SECONDS + 0.01, on_slow)
            return await query(on_slow)
        finally:
            (self._waiting if attempt.started is None else self._running).remove(attempt)
            self._schedule()

    def _schedule(self) -> None:
        """Gives free places to waiting queries in order of arrival, and stops a slow query if need be."""
        places = self._limits.max_queries
        long = [attempt for attempt in self._running if attempt.second or attempt.seconds >= _TURN_SECONDS]
        for attempt in list(self._waiting):
            if self._closed or len(self._running) == places:
                break
            if not attempt.deadline.expired() and not (attempt.second and len(long) >= places - 1):
                self._waiting.remove(attempt)
                self._running.append(attempt)
                long += [attempt] if attempt.second else []
                attempt.started = time.monotonic()
                attempt.deadline.reschedule(None)
                attempt.admitted.set()
        retrying = sum(attempt.second for attempt in self._waiting)
        if len(self._waiting) > retrying and sum(a.slow or a.second for a in self._running) == places > 1:
            next(attempt for attempt in reversed(self._running) if not attempt.second).stop()
        elif retrying and len(long) >= max(places - 1, 2) and long[-1].seconds >= _TURN_SECONDS:
            long[-1].stop()

    def close(self) -> None:
        self._closed = True
        for attempt in (*self._waiting, *self._running):
            attempt.stop()
