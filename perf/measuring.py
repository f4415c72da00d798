"""The time and peak memory of a command with all its processes, and the rows of the results table."""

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


class Result(NamedTuple):
    """One row of the results table."""

    work: str
    measured: str
    target: str
    met: bool


def times_faster(work, ours, theirs, target):
    """Compares two Costs by the clock, and gives the ratio of their CPU times beside it."""
    ratio, by_cpu = theirs.seconds / ours.seconds, theirs.cpu_seconds / ours.cpu_seconds
    return Result(work, f"{ratio:.1f}× as fast ({by_cpu:.1f}× by CPU time)", f"{target}×", ratio >= target)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.megabytes:,.0f} MB"


def resident_bytes(pid):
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
            peak = max(peak, resident_bytes(process.pid))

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
    """The Cost of the run of median time. A command that fails ends the program."""
    return sorted(_once(command) for _ in range(runs))[runs // 2]


def measure_script(name, *arguments, python=sys.executable, runs=1):
    """The same for a script in perf/peers."""
    return measure(python, "-m", f"perf.peers.{name}", *arguments, runs=runs)


def self_timed(cost):
    """The Cost of a script whose output ends with the seconds and CPU seconds of the part that counts."""
    *_, seconds, cpu_seconds = cost.output.split()
    return cost._replace(seconds=float(seconds), cpu_seconds=float(cpu_seconds))
