"""The server's end of a build's holder and workers."""

import asyncio
import itertools
import json
import logging
import mmap
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from kg.errors import KgError
from kg.server.limits import Limits
from kg.server.refusal import Refusal
from kg.server.workers.messages import ORDER, Job, Reply, fill, next_reply, packed

Body = bytes | mmap.mmap

_IDLE_SECONDS = 2
_log = logging.getLogger(__name__)


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    return ours, theirs


class _Worker:
    def __init__(self, orders: socket.socket, number: int) -> None:
        self._orders, self._number = orders, number
        self.expiry: asyncio.TimerHandle | None = None
        self._channel, their_channel = _socket_pair()
        self._last_words, their_errors = _socket_pair()
        # If the holder has gone, `do` finds the channel closed.
        with their_channel, their_errors, suppress(OSError):
            socket.send_fds(orders, [ORDER.pack(number)], [their_channel.fileno(), their_errors.fileno()])

    async def do(self, job: Job) -> tuple[Reply, Body]:
        await asyncio.get_running_loop().sock_sendall(self._channel, packed(job))
        reply = await next_reply(self._channel)
        if not reply.size:
            return reply, b""
        # Mapped memory goes back to the system as soon as the response is sent. The heap's may not.
        body = mmap.mmap(-1, reply.size, flags=mmap.MAP_PRIVATE)
        await fill(self._channel, body)
        return reply, body

    def last_words(self) -> str:
        """What a worker that has died wrote to standard error."""
        try:
            return self._last_words.recv(1 << 16).decode(errors="replace")
        except OSError:
            return ""

    def end(self) -> None:
        with suppress(OSError):
            self._orders.sendall(ORDER.pack(-self._number))
        self._channel.close()
        self._last_words.close()


class Pool:
    """Answers jobs from the build in `source`, which `start` copies to the empty folder `copy`."""

    def __init__(self, source: Path, copy: Path, limits: Limits) -> None:
        self._source, self._copy, self._limits = source, copy, limits
        self._holder: subprocess.Popen[bytes] | None = None
        self._loading: asyncio.Task[socket.socket] | None = None
        self._orders: socket.socket | None = None
        self._idle: list[_Worker] = []
        self._numbers = itertools.count(1)

    async def start(self) -> socket.socket:
        """Wait for the graph to be loaded, for the first time or after its holder was killed."""
        if self._loading is None or (self._loading.done() and self._lost_holder()):
            self.close()
            self._loading = asyncio.create_task(self._load())
        return await asyncio.shield(self._loading)

    def _lost_holder(self) -> bool:
        return self._holder is None or self._holder.poll() is not None

    async def _load(self) -> socket.socket:
        self._orders, theirs = _socket_pair()
        with theirs:
            arguments = os.getpid(), theirs.fileno(), self._source, self._copy, json.dumps(vars(self._limits))
            self._holder = subprocess.Popen(
                [sys.executable, "-P", "-m", "kg.server.workers.holder", *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is the server's to answer, and one signal ends the whole group.
            )
        try:
            reply = await next_reply(self._orders)
        except (EOFError, ConnectionError):
            raise KgError(f"Loading {self._source} was cut short, most likely for lack of memory.") from None
        if reply.message:
            raise KgError(reply.message)
        return self._orders

    async def run(self, job: Job) -> tuple[Reply, Body]:
        """The whole answer, or a Refusal. Cancelling this kills the worker."""
        worker, reusable = await self._take(), False
        try:
            async with asyncio.timeout(self._limits.timeout):
                reply, body = await worker.do(job)
            reusable = not reply.spent
        except TimeoutError:
            raise self._limits.out_of_time() from None
        except (EOFError, ConnectionError):
            raise self._cause_of_death(worker.last_words()) from None
        finally:
            if reusable:
                self._idle.append(worker)
                worker.expiry = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._retire, worker)
            else:
                worker.end()
        if reply.status != HTTPStatus.OK:
            raise Refusal(reply.status, reply.message)
        return reply, body

    async def _take(self) -> _Worker:
        try:
            orders = await self.start()
        except KgError as error:
            _log.warning("%s", error)
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The graph is not loaded. Try again.") from None
        worker = self._idle.pop() if self._idle else _Worker(orders, next(self._numbers))
        if worker.expiry:
            worker.expiry.cancel()
        return worker

    def _retire(self, worker: _Worker) -> None:
        if worker in self._idle:
            self._idle.remove(worker)
            worker.end()

    def _cause_of_death(self, last_words: str) -> Refusal:
        if "memory" in last_words.lower():  # Rust and Python each say so when an allocation fails.
            return self._limits.out_of_memory()
        if last_words:
            _log.warning("A query's process failed:\n%s", last_words)
        return Refusal(
            HTTPStatus.INTERNAL_SERVER_ERROR,
            "The query's process ended without an answer. If this happens again, the query is too intricate "
            "for the engine: shorten its longest chain of operators or patterns.",
        )

    def close(self) -> None:
        """End the holder and every worker."""
        if self._loading:
            self._loading.cancel()
        if self._holder and not self._lost_holder():
            os.killpg(self._holder.pid, signal.SIGKILL)
            self._holder.wait()
        for worker in list(self._idle):
            self._retire(worker)
        if self._orders and self._loading and self._loading.done():
            self._orders.close()
