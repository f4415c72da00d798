"""What a reader returns, and the checks on the names that go into it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.harnesses.snapshot import Description, Entry

_DATASET_ID = re.compile(r"(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
# The `datasets` library takes these in the place of an id, to load plain files.
_FILE_LOADERS = {"json", "csv", "parquet", "text", "arrow", "imagefolder", "audiofolder"}
_LOCAL_FILE = re.compile(r"^data/|\.(?:py|jsonl?|csv|tsv|txt|parquet)$")


@dataclass(slots=True)
class TaskList:
    entries: dict[str, Entry]
    counts: dict[str, int]
    open_prefixes: set[str] = field(default_factory=set)
    benchmarks: dict[str, Description] = field(default_factory=dict)


def names_in(value: object) -> list[str]:
    """The names in a value that is one name or a list of them."""
    values = value if isinstance(value, list | tuple) else [value]
    return [name for name in values if isinstance(name, str) and name.strip() and name.isprintable()]


def dataset_ids(values: Iterable[object]) -> tuple[str, ...]:
    """Those of `values` that are Hugging Face dataset ids."""
    ids = {value for value in values if isinstance(value, str) and _DATASET_ID.fullmatch(value)}
    return tuple(sorted(name for name in ids - _FILE_LOADERS if not _LOCAL_FILE.search(name)))
