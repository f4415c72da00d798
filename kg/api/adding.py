"""Adding records to a catalogue, and renaming them, from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from kg import importing
from kg.api.building import StrPath
from kg.editing import renaming
from kg.errors import UsageError
from kg.importing import AddReport
from kg.sources.file import TableOptions


def add(
    *sources: StrPath,
    output: StrPath = "records",
    columns: Mapping[str, str] | None = None,
    values: Mapping[str, str] | None = None,
    harness: str | Sequence[str] = (),
    kind: Literal["records", "scores"] | None = None,
    overwrite: bool = False,
    dry_run: bool = False,
) -> AddReport:
    """Makes records, as `kg add` does. `columns`, `values` and `kind` are its `--map`, `--set` and `--as`."""
    if kind not in (None, "records", "scores"):
        raise UsageError(f"kind is {kind!r}. Give records or scores.")
    options = TableOptions(columns or {}, {name: str(value) for name, value in (values or {}).items()}, kind)
    harnesses = [harness] if isinstance(harness, str) else harness
    return importing.add(
        [Path(each) for each in sources], Path(output), options, harnesses, overwrite, dry_run
    )


def rename(
    old: str, new: str, path: StrPath = "records", *, config: StrPath | None = None, dry_run: bool = False
) -> list[Path]:
    """Gives a record a new id, as `kg rename` does, and returns the files that it writes."""
    return list(renaming.rename(old, new, Path(path), None if config is None else Path(config), dry_run))
