"""Starting the server, and stopping it cleanly."""

import asyncio
import errno
import logging
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

from kg.errors import UsageError
from kg.server.app import App
from kg.server.limits import MB, Limits
from kg.server.query_runner import QueryRunner
from kg.server.reloading import Reloader
from kg.server.requests import longest_encoding

_SECONDS_TO_FINISH = 3


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    if not hasattr(os, "fork"):
        raise UsageError("The server needs Linux or macOS. On Windows run it in WSL, or use `kg site`.")
    try:
        # A name such as localhost has an address in each family, and more clients reach the IPv4 one.
        family, *_, address = min(socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM))
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            cause = f"Port {port} of {host} is in use. Give another with --port; --port 0 takes a free one."
        elif number == errno.EACCES:
            cause = f"You may not listen on port {port}. Give one above 1023 with --port."
        else:
            cause = f"Can't listen on {host!r}. Give --host an address of this machine, such as 127.0.0.1."
        raise UsageError(cause) from None
    # Connections inherit this. Without it, a small response waits 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(folder: Path, listener: socket.socket, limits: Limits, ready: Callable[[str], None]) -> None:
    """Serve the build in `folder` until SIGINT or SIGTERM. `ready` gets the URL once the graph is loaded."""
    asyncio.run(_serve(folder, listener, limits, ready))


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would wait for running queries, and then die of the signal."""
        yield


async def _serve(folder: Path, listener: socket.socket, limits: Limits, ready: Callable[[str], None]) -> None:
    reloader, runner = Reloader(folder, limits), QueryRunner(limits)
    server = _Server(
        uvicorn.Config(
            App(reloader, runner),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            h11_max_incomplete_event_size=longest_encoding(limits) + MB,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
    )
    loading = asyncio.create_task(reloader.load())

    def stop() -> None:
        server.should_exit = True
        loading.cancel()
        runner.admission.close()
        logging.getLogger("uvicorn.error").disabled = True  # A download that is cut off now is no fault.

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    try:
        with suppress(asyncio.CancelledError):
            await loading
        if not server.should_exit:
            host, port, *_ = listener.getsockname()
            ready(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
            loading = asyncio.create_task(reloader.follow())
            await server.serve([listener])
            await asyncio.wait([loading])
    finally:
        reloader.close()
