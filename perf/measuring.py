"""Timing a whole process, with the peak memory of it and its children together."""

import contextlib
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

KG = Path(sys.executable).with_name("kg")
_SECONDS_BETWEEN_SAMPLES = 0.05


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.megabytes:,.0f} MB"


def _resident(pid):
    """Resident memory, summed; pages that forked workers share count once for each."""
    total = 0
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def _children_cpu():
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def _once(command):
    peak, ended = 0, threading.Event()

    def sample():
        nonlocal peak
        while not ended.wait(_SECONDS_BETWEEN_SAMPLES):
            peak = max(peak, _resident(process.pid))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        cpu, start = _children_cpu(), time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
        sampler = threading.Thread(target=sample)
        sampler.start()
        code = process.wait()
        seconds = time.perf_counter() - start
        ended.set()
        sampler.join()
        output.seek(0)
        errors.seek(0)
        if code:
            sys.exit(f"{' '.join(map(str, command))} exited with {code}:\n{errors.read()[-2000:]}")
        return Cost(seconds, _children_cpu() - cpu, peak / 1e6, output.read(100_000))


def measure(*command, runs=1):
    """The run of median time."""
    return sorted(_once(command) for _ in range(runs))[runs // 2]
