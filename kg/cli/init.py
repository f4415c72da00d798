import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.starter import WORKFLOW, new_catalogue


def command(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to make it.")] = Path(),
    install_from: Annotated[
        str | None,
        typer.Option(
            metavar="SOURCE",
            help="What the GitHub workflow installs benchkg from, such as a git+https URL. "
            "Default: the repository variable BENCHKG_SOURCE.",
        ),
    ] = None,
) -> None:
    """Make a new catalogue: kg.toml, the starter records and a GitHub workflow. Overwrites nothing."""
    count = new_catalogue(folder, install_from)
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    print(f"Wrote kg.toml, {count} records and {WORKFLOW} in {folder}.", file=sys.stderr)
    print(f"Next: {enter}kg build && kg query benchmarks", file=sys.stderr)
