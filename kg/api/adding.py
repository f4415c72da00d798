"""Adding to a catalogue from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from kg import importing
from kg.api.building import StrPath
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
