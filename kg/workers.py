"""A pool of forked processes that runs tasks on several cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from kg.errors import KgError

_Shared = TypeVar("_Shared")
_Result = TypeVar("_Result")
_MOST_WORKERS = 8

# A forked worker inherits this instead of unpickling it for each task.
_shared: object = None


def usable_cores() -> int:
    """The number of cores to use; 1 on systems where forking isn't safe."""
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if sys.platform == "linux" else 1


class Workers(Generic[_Shared]):
    """Runs `task(shared, *arguments)` in a pool, or at once if there is none."""

    def __init__(self, shared: _Shared, pool: ProcessPoolExecutor | None) -> None:
        self._shared, self._pool = shared, pool

    def start(self, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
        """Returns the function that waits for the result."""
        if self._pool is None:
            return lambda: task(self._shared, *arguments)
        future: Future[_Result] = self._pool.submit(_in_worker, task, *arguments)
        return future.result


@contextmanager
def workers(shared: _Shared, count: int) -> Iterator[Workers[_Shared]]:
    if count < 2:
        yield Workers(shared, None)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _begin, (shared,))
    try:
        yield Workers(shared, pool)
    except BaseException as error:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        # While this end of the pipe is open, the pool would wait for ever for the rest of a half-sent result.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        if isinstance(error, BrokenProcessPool):
            raise KgError("A worker process was killed, most likely for lack of memory.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(shared: object) -> None:
    global _shared
    _shared = shared
    gc.freeze()  # Or the collector would walk, and so copy, all that the worker inherited.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends the workers.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _in_worker(task: Callable[..., _Result], *arguments: Any) -> _Result:
    return task(_shared, *arguments)
