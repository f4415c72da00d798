"""The one `Finding` type, and the registry of its codes."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "info"]


class Code(NamedTuple):
    severity: Severity
    about: str


@cache
def codes() -> dict[str, Code]:
    """Every code, from the tables in `codes/`."""
    tables = sorted((Path(__file__).parent / "codes").glob("*.toml"))
    return {
        name: Code(**row) for table in tables for name, row in tomllib.loads(table.read_text("utf-8")).items()
    }


@dataclass(frozen=True, slots=True)
class Finding:
    """One flaw or suggestion. `pointer` is a JSON Pointer into the record as its file holds it."""

    code: str
    severity: Severity
    file: str | None
    line: int | None
    pointer: str | None
    message: str
    fix: str


class Note(NamedTuple):
    """A finding that knows its field but not yet its file.

    `pointer` is a JSON Pointer into the envelope, such as `/page/dataset/license`.
    """

    code: str
    pointer: str
    message: str
    fix: str

    def at(self, file: str | None, line: int | None, pointer: str | None) -> Finding:
        return Finding(self.code, codes()[self.code].severity, file, line, pointer, self.message, self.fix)
