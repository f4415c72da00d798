"""`kg push`: replace a named graph in another store with the build's graph."""

from typing import Annotated

import typer

from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, GraphOption
from kg.cli.progress import progress_bar
from kg.push import TIMEOUT, Push


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The store's Graph Store Protocol URL.")],
    graph_iri: Annotated[
        str | None,
        typer.Option(metavar="IRI", help="The named graph to replace. Default: the base, then `catalogue`."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be sent, and open no connection.")
    ] = False,
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The store's query URL, for the check. Default: found from URL."),
    ] = None,
    timeout: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, max=1_000_000, help="How long to wait for the store.")
    ] = TIMEOUT,
    graph: GraphOption = BUILD,
) -> None:
    """Replace one named graph in a SPARQL store with the build's graph, then read it back and compare.

    Credentials come from KG_STORE_USER and KG_STORE_PASSWORD (basic or digest), or KG_STORE_TOKEN (bearer).

    \b
    kg push http://localhost:7878/store
    """
    push = Push(open_and_warn(graph), url, graph_iri, endpoint, timeout)
    target = f"<{push.graph_iri}> at {push.store_name}"
    if dry_run:
        print(f"Would replace {target} with {push.triples:,} triples. Nothing was sent.")
        return
    with progress_bar() as show:
        push.run(lambda sent: show("Pushing", sent, push.size))
    print(f"Replaced {target}. It holds all {push.triples:,} triples.")
