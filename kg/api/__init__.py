"""What `import kg` offers."""

from kg.answers.audit import Audit
from kg.answers.search import SearchResult
from kg.answers.suite import Suite
from kg.api.adding import add, rename
from kg.api.building import build, check, init
from kg.api.graph import KnowledgeGraph, load
from kg.api.rows import Rows
from kg.errors import InputError, KgError, OutputError, QueryError, UsageError
from kg.findings import Finding
from kg.importing import AddReport
from kg.lineage import Lineage
from kg.pipeline import BuildReport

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
