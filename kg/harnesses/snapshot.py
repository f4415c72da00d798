"""A snapshot: the index of one harness version's tasks and benchmarks, and its JSON file."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from kg.errors import InputError

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent / "snapshots"

Kind = Literal["task", "group", "tag"]
# What a task does or needs beyond a text model. `kg.harnesses.commands` turns each into a flag or a note.
Trait = Literal[
    "runs-code", "code-eval", "sandbox", "base-model", "judge", "judge-config", "images", "audio", "video"
]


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
    traits: tuple[Trait, ...] = ()
    # The pip requirements that it has beyond a plain install, such as `lm-eval[math]`.
    requires: tuple[str, ...] = ()
    # The values that the harness's own runs give each parameter, as pairs of parameter and values.
    choices: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # Why the harness cannot load it. Empty for a task that loads.
    problem: str = ""
    # Its key in `Snapshot.benchmarks`.
    benchmark: str = ""


class Description(NamedTuple):
    """What a harness says about one benchmark, in its own spelling. What it does not say is empty."""

    title: str = ""
    paper_title: str = ""
    paper_url: str = ""
    homepage: str = ""
    category: str = ""
    licence: str = ""
    # Only the subsets that are no tasks of their own, such as an MTEB task's languages.
    subsets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    harness: str
    version: str | None
    entries: dict[str, Entry]
    # How the names begin that the harness makes at run time, which a reading can't confirm or rule out.
    open_prefixes: tuple[str, ...] = ()
    benchmarks: dict[str, Description] = field(default_factory=dict)
    # Format 1 has no traits, problems or benchmarks.
    format_version: int = FORMAT_VERSION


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
    traits: tuple[Trait, ...] = ()
    requires: tuple[_Name, ...] = ()
    choices: tuple[tuple[_Name, tuple[_Name, ...]], ...] = ()
    problem: str = ""
    benchmark: str = ""


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format_version: Literal[1, 2]
    harness: str
    version: _Name | None
    open_prefixes: tuple[_Name, ...] = ()
    tasks: list[_Batch]
    benchmarks: dict[_Name, Description] = {}


def to_bytes(snapshot: Snapshot) -> bytes:
    """The file's content: one batch a line, so that two versions give a readable diff."""
    batches: dict[Entry, dict[str, str]] = defaultdict(dict)
    for name, entry in sorted(snapshot.entries.items()):
        batches[entry._replace(config="")][name] = entry.config
    head = {
        "format_version": FORMAT_VERSION,
        "harness": snapshot.harness,
        "version": snapshot.version,
        "open_prefixes": snapshot.open_prefixes,
    }
    tasks = ",\n".join(_compact({"names": names} | _given(shared)) for shared, names in batches.items())
    benchmarks = ",\n".join(
        f"{_compact(key)}:{_compact(_given(about))}" for key, about in sorted(snapshot.benchmarks.items())
    )
    return f'{json.dumps(head)[:-1]}, "tasks": [\n{tasks}\n], "benchmarks": {{\n{benchmarks}\n}}}}\n'.encode()


def _given(row: Entry | Description) -> dict[str, object]:
    return {key: value for key, value in row._asdict().items() if value != row._field_defaults[key]}


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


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
    shared = attrgetter(*Entry._fields[2:])
    for batch in file.tasks:
        kind, rest = batch.kind, shared(batch)
        for name, config in batch.names.items():
            entries[name] = Entry._make((kind, config, *rest))
    return Snapshot(harness, file.version, entries, file.open_prefixes, file.benchmarks, file.format_version)


def load_harness(harness: str, folders: Sequence[Path] = ()) -> Snapshot:
    """The harness's snapshot from the first of `folders` that has one, or else the shipped one."""
    snapshot = load(snapshot_file(harness, folders), harness)
    return _completed(snapshot, load_harness(harness)) if snapshot.format_version == 1 else snapshot


def _completed(old: Snapshot, shipped: Snapshot) -> Snapshot:
    """A format 1 snapshot, with what the shipped one knows of the tasks that both have."""
    entries = dict(old.entries)
    for name in entries.keys() & shipped.entries.keys():
        known = shipped.entries[name]
        entries[name] = entries[name]._replace(
            traits=known.traits,
            requires=known.requires,
            choices=known.choices,
            benchmark=known.benchmark,
            # Another version may have mended it.
            problem=known.problem if old.version == shipped.version else "",
        )
    return replace(old, entries=entries, benchmarks=shipped.benchmarks)
