"""The pool of worker processes that answer queries on one build."""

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
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from kg.errors import KgError
from kg.server.limits import Limits
from kg.server.refusal import Refusal
from kg.server.workers.messages import END, LOWER_PRIORITY, ORDER, START, Job, Reply, fill, next_reply, packed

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
        self._stderr, their_errors = _socket_pair()
        # If the fork server has gone, `do` finds the channel closed.
        with their_channel, their_errors, suppress(OSError):
            sockets = [their_channel.fileno(), their_errors.fileno()]
            socket.send_fds(orders, [ORDER.pack(START, number)], sockets)

    async def do(self, job: Job, on_slow: Callable[[], None]) -> tuple[Reply, Body]:
        def slow() -> None:
            loop.remove_reader(self._stderr)
            self._order(LOWER_PRIORITY)
            on_slow()

        loop = asyncio.get_running_loop()
        loop.add_reader(self._stderr, slow)  # See `alarm_after_cpu`.
        try:
            await loop.sock_sendall(self._channel, packed(job))
            reply = await next_reply(self._channel)
        finally:
            loop.remove_reader(self._stderr)
        if not reply.size:
            return reply, b""
        # Mapped memory goes back to the system as soon as the response is sent. The heap's may not.
        body = mmap.mmap(-1, reply.size, flags=mmap.MAP_PRIVATE)
        await fill(self._channel, body)
        return reply, body

    def error_output(self) -> str:
        """What a worker that has died wrote to standard error."""
        try:
            return self._stderr.recv(1 << 16).decode(errors="replace").replace(chr(signal.SIGPROF), "")
        except OSError:
            return ""

    def _order(self, action: int) -> None:
        with suppress(OSError):
            self._orders.sendall(ORDER.pack(action, self._number))

    def end(self) -> None:
        self._order(END)
        self._channel.close()
        self._stderr.close()


class Pool:
    """Answers jobs from the build in `source`, which `start` copies to the empty folder `copy`."""

    def __init__(self, source: Path, copy: Path, limits: Limits) -> None:
        self._source, self._copy, self._limits = source, copy, limits
        self._fork_server: subprocess.Popen[bytes] | None = None
        self._loading: asyncio.Task[socket.socket] | None = None
        self._orders: socket.socket | None = None
        self._idle: list[_Worker] = []
        self._numbers = itertools.count(1)

    async def start(self) -> socket.socket:
        """Wait for the graph to be loaded, for the first time or after its fork server was killed."""
        if self._loading is None or (self._loading.done() and self._fork_server_ended()):
            self.close()
            self._loading = asyncio.create_task(self._load())
        return await asyncio.shield(self._loading)

    def _fork_server_ended(self) -> bool:
        return self._fork_server is None or self._fork_server.poll() is not None

    async def _load(self) -> socket.socket:
        self._orders, theirs = _socket_pair()
        with theirs:
            arguments = os.getpid(), theirs.fileno(), self._source, self._copy, json.dumps(vars(self._limits))
            self._fork_server = subprocess.Popen(
                [sys.executable, "-P", "-m", "kg.server.workers.fork_server", *map(str, arguments)],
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

    async def run(self, job: Job, on_slow: Callable[[], None]) -> tuple[Reply, Body]:
        """The whole answer, or a Refusal. Cancelling this kills the worker."""
        worker, reusable = await self._take(), False
        try:
            async with asyncio.timeout(self._limits.timeout):
                reply, body = await worker.do(job, on_slow)
            reusable = not reply.spent
        except TimeoutError:
            raise self._limits.out_of_time() from None
        except (EOFError, ConnectionError):
            raise self._refusal_after_crash(worker.error_output()) from None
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

    def _refusal_after_crash(self, error_output: str) -> Refusal:
        if "memory" in error_output.lower():  # Rust and Python each say so when an allocation fails.
            return self._limits.out_of_memory()
        if error_output:
            _log.warning("A query's process failed:\n%s", error_output)
        return Refusal(
            HTTPStatus.INTERNAL_SERVER_ERROR,
            "The query's process ended without an answer. If this happens again, the query is too intricate "
            "for the engine: shorten its longest chain of operators or patterns.",
        )

    def close(self) -> None:
        """End the fork server and every worker."""
        if self._loading:
            self._loading.cancel()
        if self._fork_server and not self._fork_server_ended():
            os.killpg(self._fork_server.pid, signal.SIGKILL)
            self._fork_server.wait()
        for worker in list(self._idle):
            self._retire(worker)
        if self._orders and self._loading and self._loading.done():
            self._orders.close()
