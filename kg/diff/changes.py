"""The result of a comparison."""

import json
from dataclasses import dataclass
from typing import Any

# Values compare as their JSON, since Python holds True equal to 1.
spelling = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode


@dataclass(frozen=True, slots=True)
class Change:
    """One field's whole value in each build, or None where it has none.

    For a field of a record, `path` is its keys in the envelope. For any other fact, it is the kind of
    fact and then the names of what it is about: `("task", "lm_eval", "gsm8k")`.
    """

    path: tuple[str, ...]
    old: Any
    new: Any
    derived: bool = False

    @property
    def pointer(self) -> str:
        return "".join(f"/{step.replace('~', '~0').replace('/', '~1')}" for step in self.path)


@dataclass(frozen=True, slots=True)
class Record:
    """A record that only one of the builds has. `envelope` lacks the `build` block."""

    id: str
    name: str
    envelope: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Edited:
    id: str
    name: str
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class ScoreChange:
    """The scores of one model under one protocol that only the old or only the new build has, as written."""

    model: str | None
    benchmark: str | None
    task: str
    conditions: str
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Relinked:
    """A task whose scores are linked to another record than before. None stands for no record."""

    task: str
    old: str | None
    new: str | None


@dataclass(frozen=True, slots=True)
class Diff:
    """False if nothing changed. `catalogue` holds the changes that belong to no one record."""

    added: tuple[Record, ...]
    removed: tuple[Record, ...]
    changed: tuple[Edited, ...]
    catalogue: tuple[Change, ...]
    scores: tuple[ScoreChange, ...] = ()
    relinked: tuple[Relinked, ...] = ()

    def __bool__(self) -> bool:
        return bool(
            self.added or self.removed or self.changed or self.catalogue or self.scores or self.relinked
        )
