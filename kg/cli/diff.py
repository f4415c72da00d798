"""`kg diff`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.opening import open_and_warn
from kg.diff import compare, render


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier build folder.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later build folder.")],
    format: Annotated[
        Literal["text", "markdown", "json"],
        typer.Option(help="markdown fits a comment on a pull request; json holds every value whole."),
    ] = "text",
) -> None:
    """Say what changed between two builds. The exit code is 0 whatever changed.

    \b
    kg diff old-build build
    kg diff old-build build --format markdown > comment.md
    """
    sys.stdout.write(render(compare(open_and_warn(old), open_and_warn(new)), format))
