import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, GraphOption
from kg.cli.progress import progress_bar
from kg.site import write_site
from kg.site.graph_parts import size_warnings
from kg.workers import usable_cores


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The site's folder.")] = Path(
        "site"
    ),
    graph: GraphOption = BUILD,
    sparql: Annotated[
        bool, typer.Option("--sparql", help="Add an engine that answers forms and SPARQL in the browser.")
    ] = False,
) -> None:
    """Write a static linked-data site.

    It works on any static host, under any sub-path, and from disk. For its IRIs to resolve, publish it
    at the base that the graph was built with.
    """
    build = open_and_warn(graph)
    for warning in size_warnings(build.counts["triples"]) if sparql else ():
        print(f"Warning: {warning}", file=sys.stderr)
    with progress_bar() as progress:
        count = write_site(build, output, progress, usable_cores(), with_engine=sparql)
    step = f"Open {output / 'index.html'}."
    if sparql:
        step = f"Its engine needs a web server, such as: python -m http.server -d {shlex.quote(str(output))}"
    print(f"Wrote {output}: {count:,} files, for {build.base}. {step}", file=sys.stderr)
