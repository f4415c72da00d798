"""Limits how many queries run at once. The rest queue, and slow ones cannot keep out all the others."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from kg.server.limits import Limits
from kg.server.refusal import Refusal

_LONGEST_QUEUE = 256
_LONGEST_WAIT = 10
_SECONDS_UNTIL_SLOW = 2


class AdmissionControl:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places = asyncio.Semaphore(limits.max_queries)
        # A slot is ended early by bringing its timeout forward. Running ones are kept with their start.
        self._waiting: set[asyncio.Timeout] = set()
        self._running: dict[asyncio.Timeout, float] = {}
        self._closed = False

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Raises a Refusal with status 503 if no slot comes in time, or if this one has to make way."""
        if self._closed or len(self._waiting) >= _LONGEST_QUEUE:
            raise self._refusal()
        try:
            async with asyncio.timeout(min(_LONGEST_WAIT, self._limits.timeout / 2)) as slot:
                self._waiting.add(slot)
                try:
                    self._make_way()
                    await self._places.acquire()
                finally:
                    self._waiting.remove(slot)
                self._running[slot] = time.monotonic()
                check = asyncio.get_running_loop().call_later(_SECONDS_UNTIL_SLOW + 0.01, self._make_way)
                try:
                    slot.reschedule(0 if self._closed else None)
                    yield
                finally:
                    check.cancel()
                    del self._running[slot]
                    self._places.release()
        except TimeoutError:
            raise self._refusal() from None

    def _make_way(self) -> None:
        """If slow queries hold every place and another waits, stop the one that has the least to lose."""
        if self._waiting and len(self._running) == self._limits.max_queries > 1:
            newest, start = next(reversed(self._running.items()))
            if time.monotonic() - start >= _SECONDS_UNTIL_SLOW:
                _end(newest)

    def _refusal(self) -> Refusal:
        if self._closed:
            return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is shutting down.")
        return self._limits.busy()

    def close(self) -> None:
        self._closed = True
        for slot in (*self._waiting, *self._running):
            _end(slot)


def _end(slot: asyncio.Timeout) -> None:
    if not slot.expired():
        slot.reschedule(0)
