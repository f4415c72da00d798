import os
from importlib.util import find_spec

from kg.cli.options import (
    BUILD,
    GraphOption,
    MaxMemoryOption,
    MaxQueriesOption,
    MaxQueryOption,
    MaxResultOption,
    TimeoutOption,
)
from kg.errors import UsageError
from kg.server.limits import Limits


def command(
    graph: GraphOption = BUILD,
    timeout: TimeoutOption = Limits.timeout,
    max_query_kb: MaxQueryOption = Limits.max_query_kb,
    max_memory_mb: MaxMemoryOption = Limits.max_memory_mb,
    max_result_mb: MaxResultOption = Limits.max_result_mb,
    max_queries: MaxQueriesOption = Limits.max_queries,
) -> None:
    """Offer search, audit, suite and queries to an assistant, as an MCP server.

    The assistant's client starts it, and talks to it over standard input and output. It only reads.
    """
    limits = Limits(max_query_kb, timeout, max_memory_mb, max_result_mb, max_queries)
    if not hasattr(os, "fork"):
        raise UsageError("kg mcp needs Linux or macOS. On Windows run it in WSL.")
    if find_spec("mcp") is None:
        raise UsageError("kg mcp needs the MCP SDK. Install it with: pip install 'mcp>=2.4,<3'")
    import asyncio

    from kg.server.mcp_tools import serve_tools

    asyncio.run(serve_tools(graph, limits))
