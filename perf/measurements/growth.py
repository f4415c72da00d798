"""The CPU time of each command and library query on each shape of catalogue, at one size and four times it.

Starting Python and importing benchkg are left out, since a fixed cost would flatter the ratio.
To look into one case: `python -m perf.measurements.growth SIZE SHAPE_PATTERN WORK_PATTERN`.
"""

import contextlib
import os
import pkgutil
import re
import shutil
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import kg
from kg.cli.main import make_app
from kg.export import FORMATS as EXPORT_FORMATS
from kg.queries import Library
from perf.catalogue import needed_parameters, record_id
from perf.measuring import Result
from perf.shapes import SHAPES, write_shape

MOST = 5
ONE, OTHER = record_id(13), record_id(0)
# Each runs in a folder with `records`, their `build`, and the `older` build of half as many. `out` is free.
COMMANDS = [
    "build",
    "validate --fail-on never",
    f"show {ONE}",
    f"show {OTHER}",
    "lineage --format svg",
    f"lineage {OTHER}",
    f"lineage {ONE} --format svg",
    f"lineage {ONE} --format html",
    *(f"export {name} -o out" for name in EXPORT_FORMATS),
    "records -o out",
    "diff older build",
    "site -o out",
]
# Below this, a ratio shows the clock and the processor's caches more than the work.
_SHORTEST_SECONDS = 0.02


def command_seconds(command, folder):
    """Runs `kg COMMAND` in a fork of this process, which has imported all of benchkg."""
    (folder / "out").unlink() if (folder / "out").is_file() else shutil.rmtree(folder / "out", True)
    if not (child := os.fork()):
        os.chdir(folder)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open("errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        try:
            make_app(command.split()[0])(command.split())
        except BaseException as end:
            os._exit(end.code if isinstance(end, SystemExit) else print(repr(end), file=sys.stderr) or 1)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"kg {command} failed in {folder.name}:\n{(folder / 'errors').read_text()[-2000:]}")
    return usage.ru_utime + usage.ru_stime


def query_seconds(query, graph):
    start = time.thread_time()
    graph.query(query.name, **needed_parameters(query))
    return time.thread_time() - start


def growth(seconds_of, inputs):
    """The seconds on both inputs. A ratio near the limit is measured again, and the least times count."""
    best = [float("inf")] * 2
    for _ in range(3):
        best = [min(seconds, seconds_of(given)) for seconds, given in zip(best, inputs, strict=True)]
        if not 0.9 * MOST < ratio(best) < 2 * MOST:
            break
    return best


def ratio(seconds):
    return seconds[1] / max(seconds[0], _SHORTEST_SECONDS / 4)


def measure_shape(shape, size, folder, wanted=""):
    """Yields each piece of work that matches the pattern `wanted`, with its seconds at both sizes."""
    folders = [folder / f"{shape}-{count}" for count in (size, 4 * size)]
    for count, each in zip((size, 4 * size), folders, strict=True):
        write_shape(shape, count, each / "records")
        if re.search(wanted, "kg diff"):
            write_shape(shape, count // 2, each / "half")
            command_seconds("build half -o older", each)
    queries = list(Library.of(None))
    commands = COMMANDS + [
        " ".join(["query", query.name, *(f"--param {n}={v}" for n, v in needed_parameters(query).items())])
        for query in queries
    ]
    for command in commands:
        if command == "build" or re.search(wanted, f"kg {command}"):
            yield f"kg {command}", growth(lambda each: command_seconds(command, each), folders)  # noqa: B023
    # The server answers from the same engine as Python does.
    graphs = [kg.load(each / "build") for each in folders]
    for query in queries:
        if re.search(wanted, f"python {query.name}"):
            for graph in graphs:
                graph.ask("ASK {}")  # Loads the graph.
            yield f"python {query.name}", growth(lambda graph: query_seconds(query, graph), graphs)  # noqa: B023
    for each in folders:
        shutil.rmtree(each)


def import_benchkg():
    for module in pkgutil.walk_packages(kg.__path__, "kg."):
        with contextlib.suppress(ImportError):
            import_module(module.name)


def run(workspace):
    import_benchkg()
    size, found = workspace.size(quick=250, full=1000), {}
    for shape in SHAPES:
        seconds = dict(measure_shape(shape, size, workspace.folder))
        found |= {(shape, work): ratio(pair) for work, pair in seconds.items()}
        for place, work in enumerate(sorted(seconds, key=lambda work: -found[shape, work])):
            if place < 3 or found[shape, work] > MOST:
                print(line(shape, work, seconds[work]))
    (shape, work), most = max(found.items(), key=lambda item: item[1])
    over = sum(value > MOST for value in found.values())
    yield Result(
        f"Any command or library query, on any shape: CPU time for {4 * size:,} records, against {size:,}",
        f"up to {most:.1f}× (`{work}`, {shape}); {over} of {len(found)} cases are over",
        f"{MOST}× or less",
        not over,
    )


def line(shape, work, seconds):
    return f"{shape:18}{work[:44]:45}{seconds[0]:8.3f} s{seconds[1]:8.3f} s{ratio(seconds):6.1f}×"


if __name__ == "__main__":
    import_benchkg()
    with tempfile.TemporaryDirectory(prefix="kg-perf-") as scratch:
        for name in filter(re.compile(sys.argv[2]).search, SHAPES):
            for work, seconds in measure_shape(name, int(sys.argv[1]), Path(scratch), sys.argv[3]):
                print(line(name, work, seconds), flush=True)
