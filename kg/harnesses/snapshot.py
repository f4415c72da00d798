"""A snapshot: the names that one version of a harness can run, and its JSON file."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from kg.errors import InputError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "snapshots"

Kind = Literal["task", "group", "tag"]


class Entry(NamedTuple):
    """What a harness says about one name. `datasets` are Hugging Face ids, as the harness spells them."""

    kind: Kind = "task"
    # The part of the dataset that it loads.
    config: str = ""
    datasets: tuple[str, ...] = ()
    # The groups and tags that hold it directly.
    groups: tuple[str, ...] = ()
    # The command-line arguments that select it, where its name alone does not.
    run: tuple[str, ...] = ()
    adapted_from: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    harness: str
    version: str | None
    entries: dict[str, Entry]
    # How the names begin that the harness makes at run time, which a reading can't confirm or rule out.
    open_prefixes: tuple[str, ...] = ()


_Name = Annotated[str, StringConstraints(min_length=1)]


class _Batch(BaseModel):
    """Names that differ only in their config, which keeps the file small."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    names: dict[_Name, str]
    kind: Kind = "task"
    datasets: tuple[_Name, ...] = ()
    groups: tuple[_Name, ...] = ()
    run: tuple[_Name, ...] = ()
    adapted_from: tuple[_Name, ...] = ()
    superseded_by: tuple[_Name, ...] = ()


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format_version: Literal[1]
    harness: str
    version: _Name | None
    open_prefixes: tuple[_Name, ...] = ()
    tasks: list[_Batch]


def to_bytes(snapshot: Snapshot) -> bytes:
    """The file's content: one batch a line, so that two versions give a readable diff."""
    batches: dict[Entry, dict[str, str]] = defaultdict(dict)
    for name, entry in sorted(snapshot.entries.items()):
        batches[entry._replace(config="")][name] = entry.config
    defaults = Entry()._asdict()
    rows = (
        {"names": names} | {key: value for key, value in shared._asdict().items() if value != defaults[key]}
        for shared, names in batches.items()
    )
    head = {
        "format_version": FORMAT_VERSION,
        "harness": snapshot.harness,
        "version": snapshot.version,
        "open_prefixes": snapshot.open_prefixes,
    }
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    return f'{json.dumps(head)[:-1]}, "tasks": [\n{lines}\n]}}\n'.encode()


def snapshot_file(harness: str, folders: Sequence[Path]) -> Path:
    """The harness's file in the first of `folders` that has one, or else the shipped one."""
    own = (folder / f"{harness}.json" for folder in folders)
    return next((path for path in own if path.exists() or path.is_symlink()), SHIPPED / f"{harness}.json")


def load(path: Path, harness: str) -> Snapshot:
    fix = f"Write it again with `kg import {harness} SOURCE`, or delete it to use the shipped snapshot."
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        file = _File.model_validate_json(content)
    except OSError as error:
        raise InputError(f"Could not read the snapshot {path}: {error.strerror}. {fix}") from error
    except ValidationError as error:
        flaws = error.errors()
        for flaw in flaws:
            stated = flaw["input"]
            if flaw["loc"] == ("format_version",) and isinstance(stated, int) and stated > FORMAT_VERSION:
                raise InputError(
                    f"{path} has snapshot format {stated}, which is newer than this benchkg reads "
                    f"({FORMAT_VERSION}). Upgrade benchkg. Or: {fix}"
                ) from error
        place = "".join(f"/{part}" for part in flaws[0]["loc"])
        where = f" at {place}" if place else ""
        raise InputError(f"{path} is a damaged snapshot{where}: {flaws[0]['msg']}. {fix}") from error
    if file.harness != harness:
        raise InputError(f"{path} is a snapshot of {file.harness!r}, not of {harness}. {fix}")
    entries = {}
    for batch in file.tasks:
        kind = batch.kind
        rest = (batch.datasets, batch.groups, batch.run, batch.adapted_from, batch.superseded_by)
        for name, config in batch.names.items():
            entries[name] = Entry._make((kind, config, *rest))
    return Snapshot(harness, file.version, entries, file.open_prefixes)
