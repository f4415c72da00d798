import sys
from typing import Annotated, Literal

import typer

from kg.answers.audit import audit, names_or_files
from kg.answers.profiles import Profiles
from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, CommercialOption, CutoffOption, GraphOption
from kg.decoding import decode
from kg.phrasing import printable

_MOST_NOTES = 10


def command(
    claims: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME|FILE...",
            help="Names, or files of them: lists, tables, model cards, result files. - is standard input.",
        ),
    ],
    cutoff: CutoffOption = None,
    commercial: CommercialOption = False,
    format: Annotated[
        Literal["text", "markdown", "csv", "json"], typer.Option(help="markdown is for a review.")
    ] = "text",
    graph: GraphOption = BUILD,
) -> None:
    """Say which of these benchmark claims to distrust, and why."""
    profiles = Profiles(open_and_warn(graph))
    given = [
        decode(sys.stdin.buffer.read(), "replace") if one == "-" else one
        for one in names_or_files(profiles, claims)
    ]
    found = audit(profiles, given, cutoff=cutoff, commercial=commercial)
    sys.stdout.write(found.render(format))
    for note in found.notes[:_MOST_NOTES]:
        print(f"Note: {printable(note)}", file=sys.stderr)
    if more := found.notes[_MOST_NOTES:]:
        print(f"Note: --format json lists {len(more):,} more.", file=sys.stderr)
