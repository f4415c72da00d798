"""The process that holds a build's graph in memory and forks the workers. The pool runs it as a program.

It must not parse or run a query. That would seed Oxigraph's random numbers, and every worker would then
give the same RAND() and UUID().
"""

import fcntl
import gc
import json
import os
import shutil
import signal
import socket
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from kg.errors import KgError
from kg.ontology import ontology_triples
from kg.queries import Engine
from kg.server.limits import Limits
from kg.server.snapshot import copy_build, open_copy
from kg.server.workers.messages import LOWER_PRIORITY, ORDER, START, Reply, packed
from kg.server.workers.resource_limits import end_with
from kg.server.workers.worker import work
from kg.store import BuildFolder
from kg.store.folder import MANIFEST

_SLOW_NICENESS = 10


class _ForkServer:
    def __init__(self, orders: socket.socket, build: BuildFolder, limits: Limits) -> None:
        self._orders, self._build, self._limits = orders, build, limits
        self._engine = Engine(build)
        self._engine.load_runs()  # Once, for all workers.
        # A worker stays a zombie until it is ended here, so its id can't pass to another process.
        self._workers: dict[int, int] = {}
        self._killed: set[int] = set()
        signal.signal(signal.SIGCHLD, self._reap)

    def run(self) -> None:
        while True:
            order, sockets, _, _ = socket.recv_fds(self._orders, ORDER.size, 2)
            if not order:
                return
            action, number = ORDER.unpack(order)
            if action == START:
                self._start(number, *sockets)
            elif action == LOWER_PRIORITY and number in self._workers:
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, self._workers[number], os.nice(0) + _SLOW_NICENESS)
            elif worker := self._workers.pop(number, None):
                os.kill(worker, signal.SIGKILL)
                self._killed.add(worker)
                self._reap()

    def _reap(self, *_: object) -> None:
        """Never waits: a large worker is slow to give back its memory, and the next must start at once."""
        for worker in list(self._killed):
            with suppress(ChildProcessError):  # The call from SIGCHLD has just reaped it.
                if os.waitpid(worker, os.WNOHANG)[0]:
                    self._killed.discard(worker)

    def _start(self, number: int, channel: int, stderr: int) -> None:
        parent = os.getpid()
        with suppress(OSError):  # With no process to be had, the server finds the channel closed.
            self._workers[number] = os.fork() or self._become_worker(parent, channel, stderr)
        os.close(channel)
        os.close(stderr)

    def _become_worker(self, parent: int, channel: int, stderr: int) -> NoReturn:
        try:
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            end_with(parent, signal.SIGKILL)
            self._orders.close()
            os.dup2(stderr, 2)
            work(socket.socket(fileno=channel), self._build, self._engine, self._limits)
        except MemoryError:
            os.write(2, b"out of memory")
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)


def main(server: str, descriptor: str, source: str, copy: str, limits: str) -> None:
    def clean_up(*_: object) -> None:
        """The server has gone without tidying up, so remove its copy and end all its processes."""
        shutil.rmtree(copy, ignore_errors=True)
        os.killpg(0, signal.SIGKILL)

    signal.signal(signal.SIGHUP, clean_up)
    end_with(int(server), signal.SIGHUP)
    orders = socket.socket(fileno=int(descriptor))
    try:
        with suppress(OSError):  # systemd's cleaner of old temporary files spares a locked folder.
            fcntl.flock(os.open(copy, os.O_RDONLY), fcntl.LOCK_SH)
        if not Path(copy, MANIFEST).exists():
            copy_build(Path(source), Path(copy))
        fork_server = _ForkServer(orders, open_copy(Path(copy)), Limits(**json.loads(limits)))
    except (KgError, OSError, SyntaxError) as error:
        cause = f"{source} could not be loaded: {error}. Run `kg build` again."
        orders.sendall(packed(Reply(500, str(error) if isinstance(error, KgError) else cause)))
        return
    ontology_triples()  # Read once here, for every worker's advice.
    gc.freeze()  # Or a worker's collector would copy every page that holds an object.
    with suppress(ConnectionError):
        orders.sendall(packed(Reply()))
        fork_server.run()
    clean_up()


if __name__ == "__main__":
    main(*sys.argv[1:])
