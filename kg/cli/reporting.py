"""What `kg build` and `kg validate` both say about a run."""

import os
import sys
from typing import TextIO

from kg.phrasing import counted
from kg.pipeline import BuildReport


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def print_skipped(report: BuildReport, verbose: bool) -> None:
    if report.skipped:
        names = report.skipped if verbose else report.skipped[:3]
        more = ", …" if len(names) < len(report.skipped) else ""
        skipped = counted(len(report.skipped), "path")
        print(f"Skipped {skipped} with no record: {', '.join(names)}{more}", file=sys.stderr)
