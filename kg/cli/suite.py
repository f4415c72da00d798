import sys
from typing import Annotated, Literal

import typer

from kg.answers.profiles import Profiles
from kg.answers.suite import DEFAULT_SIZE, suite
from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, CommercialOption, CutoffOption, GraphOption
from kg.phrasing import printable


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="Benchmarks to keep, and to add to.", show_default=False),
    ] = None,
    topic: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="A topic, such as medical; may be repeated.")
    ] = None,
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A category, such as coding; may be repeated.")
    ] = None,
    harness: Annotated[str | None, typer.Option(metavar="NAME", help="The harness that must run it.")] = None,
    commercial: CommercialOption = False,
    cutoff: CutoffOption = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many benchmarks. Default: {DEFAULT_SIZE}.")
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "latex", "csv", "json", "shell"],
        typer.Option(help="shell is a script that runs it. markdown and latex are a table for a paper."),
    ] = "text",
    graph: GraphOption = BUILD,
) -> None:
    """Pick a small set of sound benchmarks to run, and say why."""
    picked = suite(
        Profiles(open_and_warn(graph)),
        ids or (),
        topics=topic or (),
        categories=category or (),
        harness=harness,
        commercial=commercial,
        cutoff=cutoff,
        size=size,
    )
    sys.stdout.write(picked.render(format))
    for note in picked.notes if format != "text" else ():
        print(f"Note: {printable(note)}", file=sys.stderr)
