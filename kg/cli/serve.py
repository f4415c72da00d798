import logging
import sys
from typing import Annotated

import typer

from kg.cli.options import (
    BUILD,
    RECORDS,
    GraphOption,
    MaxMemoryOption,
    MaxQueriesOption,
    MaxQueryOption,
    MaxResultOption,
    TimeoutOption,
)
from kg.server.limits import Limits
from kg.store.folder import MANIFEST


def command(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
    graph: GraphOption = BUILD,
    timeout: TimeoutOption = Limits.timeout,
    max_query_kb: MaxQueryOption = Limits.max_query_kb,
    max_memory_mb: MaxMemoryOption = Limits.max_memory_mb,
    max_result_mb: MaxResultOption = Limits.max_result_mb,
    max_queries: MaxQueriesOption = Limits.max_queries,
) -> None:
    """Serve the site and a read-only SPARQL endpoint.

    It builds records/ first if there is no build, and picks up each new build by itself. It prints its
    URL once it is ready. Ctrl-C stops it.
    """
    from kg.server.lifecycle import listen, serve

    limits = Limits(max_query_kb, timeout, max_memory_mb, max_result_mb, max_queries)
    with listen(host, port) as listener:
        if not (graph / MANIFEST).exists() and RECORDS.is_dir():
            from kg.cli import build

            print(f"There is no build in {graph}, so {RECORDS} is built first.", file=sys.stderr)
            build.command(output=graph)
        logging.basicConfig(format="%(message)s")
        logging.getLogger("kg").setLevel(logging.INFO)

        def ready(url: str) -> None:
            print(f"{limits}\nThe endpoint is {url}sparql. Ctrl-C stops the server.", file=sys.stderr)
            print(url, flush=True)

        serve(graph, listener, limits, ready)
