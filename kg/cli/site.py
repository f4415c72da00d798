import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, GraphOption
from kg.cli.progress import progress_bar
from kg.site import write_site
from kg.workers import usable_cores


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The site's folder.")] = Path(
        "site"
    ),
    graph: GraphOption = BUILD,
) -> None:
    """Write a static linked-data site.

    It works on any static host, under any sub-path, and from disk. For its IRIs to resolve, publish it
    at the base that the graph was built with.
    """
    build = open_and_warn(graph)
    with progress_bar() as progress:
        count = write_site(build, output, progress, usable_cores())
    print(
        f"Wrote {output}: {count:,} files, for {build.base}. Open {output / 'index.html'}.", file=sys.stderr
    )
