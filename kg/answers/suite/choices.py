"""A benchmark that a suite holds, and one that it leaves out."""

from dataclasses import dataclass

from kg.answers.flags import Flag


@dataclass(frozen=True)
class Pick:
    """`given` is true if the user named it. `citation` is its paper's key in `kg export bibtex`."""

    benchmark: str
    name: str
    category: str
    risk: str
    saturation: str
    flags: tuple[Flag, ...]
    why: str
    given: bool
    released: str | None
    items: int | None
    metric: str | None
    licence: str | None  # the data's SPDX id
    citation: str | None
    harness: str | None
    command: str | None
    runs_model_code: bool
    command_notes: tuple[str, ...]


@dataclass(frozen=True)
class LeftOut:
    """A well-known benchmark that was asked for. `flags` are what ruled it out."""

    benchmark: str
    name: str
    flags: tuple[Flag, ...]
