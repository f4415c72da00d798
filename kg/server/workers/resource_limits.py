"""The operating system's limits on a worker's memory, time and files, which hold whatever its query does."""

import ctypes
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_POLL_SECONDS = 0.01


def end_with(parent: int, by: signal.Signals) -> None:
    """On Linux, get this signal when the parent ends. Elsewhere the fork server notices its closed socket."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(by))
    if os.getppid() != parent:
        signal.raise_signal(by)


def confine(memory: int) -> None:
    """Let this process grow by `memory` bytes and no more."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        inherited, _ = resource.getrlimit(resource.RLIMIT_AS)
        cap = size + memory if inherited == resource.RLIM_INFINITY else min(size + memory, inherited)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        with suppress(OSError):  # If the machine runs out first, a worker is the process to lose.
            Path("/proc/self/oom_score_adj").write_text("1000")
    else:
        threading.Thread(target=_watch_memory, args=(peak_memory() + memory,), daemon=True).start()


def peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _watch_memory(cap: int) -> None:
    """macOS does not enforce RLIMIT_AS."""
    while peak_memory() <= cap:
        time.sleep(_POLL_SECONDS)
    os.write(2, b"out of memory")
    os._exit(1)


@contextmanager
def fatal_after(seconds: float) -> Iterator[None]:
    """The server stops a late worker itself. This is for when it can't, as after Ctrl-Z."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def alarm_after_cpu(seconds: float) -> bool:
    """Writes a byte to standard error after so much CPU time; 0 cancels. Returns whether the last one rang.

    No Python code runs while Oxigraph works, but the C half of a signal handler does, and it writes the byte.
    """
    os.set_blocking(2, False)
    signal.set_wakeup_fd(2)
    signal.signal(signal.SIGPROF, lambda *_: None)
    return not signal.setitimer(signal.ITIMER_PROF, seconds)[0]


@contextmanager
def nothing_opens() -> Iterator[None]:
    """No file or socket can be opened in this block. It backs up the guard's refusal of SERVICE."""
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
