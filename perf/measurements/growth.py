"""The CPU time of each command and library query on each shape of catalogue, at one size and four times it.

Starting Python and importing benchkg are left out, since a fixed cost would flatter the ratio.
To look into one case: `python -m perf.measurements.growth SIZE SHAPE_PATTERN WORK_PATTERN`.
Work is stopped after KG_PERF_LONGEST_SECONDS of CPU time (120), and then counts as over the limit.
"""

import contextlib
import gc
import math
import multiprocessing
import os
import pkgutil
import re
import resource
import shutil
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

import kg
from kg.cli.main import main
from kg.export import FORMATS as EXPORT_FORMATS
from kg.queries import Library
from kg.workers import usable_cores
from perf.catalogue import needed_parameters, record_id
from perf.measuring import Result
from perf.shapes import SHAPES, write_shape, write_table

MOST = 5
ONE, OTHER = record_id(13), record_id(0)
# Each runs in a folder that `write_inputs` has filled, where `build` is built and `out` is free.
COMMANDS = [
    "build --previous older -o out",
    "build half/records --previous build -o out",
    "build renamed/records --previous build -o out",
    f"rename {ONE} new_id --dry-run",
    f"rename {OTHER} new_id --dry-run",
    "add table.csv --dry-run",
    "search bench",
    "search acme bnech --format json",
    "audit claims.txt --cutoff 2025 --commercial",
    "suite",
    f"suite {ONE} --category coding --format json",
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
    "site --sparql -o out",
]
_LONGEST_SECONDS = int(os.environ.get("KG_PERF_LONGEST_SECONDS", 120))


def seconds_in_fork(work, folder):
    """The CPU time of `work()`, with its own processes, in a fork of this one; infinite past the limit."""
    if not (child := os.fork()):
        gc.freeze()  # Or a collection that happened to fall due would walk all that the parent holds.
        os.chdir(folder)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open("errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        resource.setrlimit(resource.RLIMIT_CPU, (_LONGEST_SECONDS, _LONGEST_SECONDS))
        try:
            work()
        except SystemExit as end:
            os._exit(end.code or 0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    _, status, usage = os.wait4(child, 0)
    if os.WIFSIGNALED(status):
        return math.inf
    if status:
        sys.exit(f"A command failed in {folder.name}:\n{(folder / 'errors').read_text()[-2000:]}")
    return usage.ru_utime + usage.ru_stime


def command_seconds(command, folder):
    (folder / "out").unlink() if (folder / "out").is_file() else shutil.rmtree(folder / "out", True)
    return seconds_in_fork(partial(run_command, command), folder)


def run_command(command):
    sys.argv[1:] = command.split()
    main()


def query_seconds(name, values, graphs, folder):
    return seconds_in_fork(lambda: graphs[folder].query(name, **values), folder)


def growth(seconds_of, inputs):
    """The seconds on both inputs. A ratio near the limit is measured again, and the least times count."""
    best = [math.inf] * 2
    for _ in range(3):
        best = [min(seconds, seconds_of(given)) for seconds, given in zip(best, inputs, strict=True)]
        if not 0.9 * MOST < ratio(best) < 2 * MOST:
            break
    return best


def ratio(seconds):
    return math.inf if math.inf in seconds else seconds[1] / seconds[0]


def write_inputs(shape, size, folder):
    """The catalogue, `half` of it, a copy with every id `renamed`, and a claim and a row for each record."""
    pages = write_shape(shape, size, folder)
    write_shape(shape, size // 2, folder / "half")
    write_shape(shape, size, folder / "renamed")
    for file in list(folder.glob("renamed/*/*")):
        text = file.read_text("utf-8")
        file.unlink()
        file.with_name(file.name.replace("_bench", "_set")).write_text(
            text.replace("_bench", "_set"), "utf-8"
        )
    # Every other name is only nearly a record's.
    names = [page["name"] + " Lite" * (place % 2) for place, page in enumerate(pages)]
    (folder / "claims.txt").write_text("".join(f"{name}: 50.5%\n" for name in names), "utf-8")
    write_table(folder / "table.csv", [{"Name": name, "Licence": "MIT", "Size": 100} for name in names])


def measure_shape(shape, size, folder, wanted=""):
    """Yields each piece of work that matches the pattern `wanted`, with its seconds at both sizes."""
    folders = [folder / f"{shape}-{count}" for count in (size, 4 * size)]
    for count, each in zip((size, 4 * size), folders, strict=True):
        write_inputs(shape, count, each)
        if any("older" in command and re.search(wanted, f"kg {command}") for command in COMMANDS):
            command_seconds("build half/records -o older", each)
    yield "kg build", growth(partial(command_seconds, "build"), folders)
    graphs = {each: kg.load(each / "build") for each in folders}
    small, large = ([row["model"] for row in graphs[each].query("model-scores")] for each in folders)
    models = list(filter(set(large).__contains__, small))
    queries = {query.name: needed_parameters(query, models) for query in Library.of(None)}
    commands = [*COMMANDS, *(f"show {model}" for model in models[:1])] + [
        " ".join(["query", name, *(f"--param {n}={v}" for n, v in values.items())])
        for name, values in queries.items()
    ]
    for command in commands:
        if re.search(wanted, f"kg {command}"):
            yield f"kg {command}", growth(partial(command_seconds, command), folders)
    # The server answers from the same engine as Python does, and in a fork too.
    for graph in graphs.values():
        graph.query("model-scores")  # Loads the whole graph.
    for name, values in queries.items():
        if re.search(wanted, f"python {name}"):
            yield f"python {name}", growth(partial(query_seconds, name, values, graphs), folders)
    for each in folders:
        shutil.rmtree(each)


def import_benchkg():
    for module in pkgutil.walk_packages(kg.__path__, "kg."):
        with contextlib.suppress(ImportError):
            import_module(module.name)


def all_seconds(size, folder, shape):
    """Also prints the three that grow most, and any other that is over the limit."""
    seconds = dict(measure_shape(shape, size, folder))
    for place, work in enumerate(sorted(seconds, key=lambda work: -ratio(seconds[work]))):
        if place < 3 or ratio(seconds[work]) > MOST:
            print(line(shape, work, seconds[work]), flush=True)
    return seconds


def run(workspace):
    import_benchkg()
    size, found = workspace.size(quick=100, full=200), {}
    with ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("fork")) as pool:
        measured = list(pool.map(partial(all_seconds, size, workspace.folder), SHAPES))
    for shape, seconds in zip(SHAPES, measured, strict=True):
        found |= {(shape, work): ratio(pair) for work, pair in seconds.items()}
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
