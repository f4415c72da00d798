"""Measures benchkg, side by side with other tools, and prints one table of the results.

To add a measurement, write perf/measurements/NAME.py with a function `run(workspace)` that yields
`Result`s, and add NAME to MEASUREMENTS. What `run` prints appears above the table, as detail.
"""

import argparse
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from perf.workspace import Workspace

MEASUREMENTS = [
    "growth",
    "build",
    "queries",
    "mapping",
    "runaways",
    "startup",
    "answers",
    "browser",
    "adding",
    "releases",
    "install",
    "result_files",
]
ONLY_WHEN_NAMED = ["huge", "scores"]


def main():
    known = MEASUREMENTS + ONLY_WHEN_NAMED
    parser = argparse.ArgumentParser(prog="./dev perf", description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"Only these, of: {', '.join(known)}.")
    parser.add_argument("--quick", action="store_true", help="Use smaller inputs.")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no measurement {unknown[0]!r}. Choose from: {', '.join(known)}.")
    os.environ.pop(
        "PYTHONDONTWRITEBYTECODE", None
    )  # An installed package is compiled once, not at each start.
    sys.stdout.reconfigure(line_buffering=True)
    results, start = [], time.perf_counter()
    with tempfile.TemporaryDirectory(prefix="kg-perf-") as folder:
        workspace = Workspace(Path(folder), options.quick)
        for name in options.names or MEASUREMENTS:
            print(f"\n## {name}")
            results += import_module(f"perf.measurements.{name}").run(workspace)
    print(f"\n## Results, after {(time.perf_counter() - start) / 60:.0f} minutes\n")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for result in results:
        print(
            f"| {result.work} | {result.measured} | {result.target} | {'yes' if result.met else '**no**'} |"
        )
    sys.exit(0 if all(result.met for result in results) else 1)


main()
