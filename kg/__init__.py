"""A checked, queryable knowledge graph of AI benchmarks.

The names in `__all__` are the public API. The subpackages are not, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.api import (
        AddReport,
        Audit,
        BuildReport,
        Finding,
        InputError,
        KgError,
        KnowledgeGraph,
        Lineage,
        OutputError,
        QueryError,
        Rows,
        SearchResult,
        Suite,
        UsageError,
        add,
        build,
        check,
        init,
        load,
        rename,
    )
else:
    # Loaded on first use, since every command imports this package and most need little of it.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'kg' has no attribute {name!r}")
        return getattr(import_module("kg.api"), name)

    def __dir__():
        return list(__all__)


__all__ = [
    "AddReport",
    "Audit",
    "BuildReport",
    "Finding",
    "InputError",
    "KgError",
    "KnowledgeGraph",
    "Lineage",
    "OutputError",
    "QueryError",
    "Rows",
    "SearchResult",
    "Suite",
    "UsageError",
    "add",
    "build",
    "check",
    "init",
    "load",
    "rename",
]
