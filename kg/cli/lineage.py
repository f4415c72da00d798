"""`kg lineage`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import BUILD, GraphOption
from kg.errors import UsageError
from kg.output import replace_file

Format = Literal["text", "svg", "png", "pdf", "dot", "mermaid", "html", "json"]
Listing = Literal["ancestors", "descendants", "families", "components"]


def command(
    benchmark: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="An id, name or alias. Default: the whole catalogue.")
    ] = None,
    depth: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Follow at most N links from ID. Default: all.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="Default: what the extension of FILE means, or else text.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write this file, not standard output."),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT", help="Also show datasets, publishers, tasks or mentions; commas join them."
        ),
    ] = None,
    timeline: Annotated[bool, typer.Option("--timeline", help="Lay benchmarks out by release date.")] = False,
    unfold: Annotated[bool, typer.Option("--unfold", help="Show every benchmark, however many.")] = False,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="Show the shortest path to this benchmark, and the path along successors."
        ),
    ] = None,
    listing: Annotated[
        Listing | None, typer.Option("--list", help="List ids, as text or JSON, in place of a picture.")
    ] = None,
    graph: GraphOption = BUILD,
) -> None:
    """Draw a benchmark's lineage, or an overview of the catalogue's.

    \b
    kg lineage mmlu
    kg lineage mmlu -o mmlu.svg --add publishers,tasks
    kg lineage -o catalogue.html
    kg lineage swe_bench_pro --list ancestors
    """
    from kg.lineage import BINARY_FORMATS, FORMATS, Lineage, Options, draw, format_of
    from kg.lineage.listing import listed
    from kg.store import BuildFolder

    chosen = format or (format_of(output) if output and output.suffix else "text")
    if chosen is None:
        raise UsageError(
            f"The name {output} tells no format. Add --format with one of: {', '.join(FORMATS)}."
        )
    if chosen in BINARY_FORMATS and output is None and sys.stdout.isatty():
        raise UsageError(f"A {chosen.upper()} can't be shown in a terminal. Add -o lineage.{chosen}.")
    if listing and (add or timeline or unfold or to):
        raise UsageError("--list draws no picture, so it takes none of --add, --timeline, --unfold and --to.")
    build = BuildFolder.open(graph)
    own, goal = (None if name is None else build.find_id(name) for name in (benchmark, to))
    lineage = Lineage.of(build)
    if listing:
        content = listed(lineage, listing, own, depth, chosen)
    else:
        extras = [name.strip() for names in add or () for name in names.split(",")]
        options = Options(depth=depth, to=goal, add=extras, timeline=timeline, unfold=unfold)
        content = draw(lineage, own, chosen, options, lambda note: print(f"kg: {note}", file=sys.stderr))
    if output is None:
        sys.stdout.buffer.write(content)
        if not content:
            print(f"There are no {listing}.", file=sys.stderr)
    else:
        with replace_file(output) as stream:
            stream.write(content)
        print(f"Wrote {output}.", file=sys.stderr)
