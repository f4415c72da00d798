"""A user's file, as it is handed to a source."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from kg.decoding import decode
from kg.findings import Finding, Note
from kg.records.raw import Unreadable
from kg.sources.syntax.window import Window

HEAD_BYTES = 65_536


def display_name(path: Path | str) -> str:
    """A path as findings show it, whatever the locale. It may not be fit to open the file with."""
    return os.fsencode(path).decode(errors="backslashreplace")


@dataclass(frozen=True)
class TableOptions:
    """What the user says about a table, with `--map`, `--set` and `--as`."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a heading by field
    constants: Mapping[str, str] = field(default_factory=dict)  # a value for every row, by field
    kind: Literal["records", "scores"] | None = None


class SourceFile:
    """Opens the file on first use and only once, so that a pipe can be read too."""

    def __init__(self, path: Path, options: TableOptions | None = None) -> None:
        self.path = path
        self.options = options or TableOptions()
        self.suffix = path.suffix.lower()
        self.name = display_name(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if "stream" in self.__dict__:
            self.stream.close()

    @cached_property
    def stream(self) -> io.BufferedReader:
        return io.BufferedReader(io.FileIO(self.path), HEAD_BYTES)

    @cached_property
    def head_bytes(self) -> bytes:
        """The start of the file. Looking at it consumes nothing."""
        return self.stream.peek(HEAD_BYTES)

    @cached_property
    def head(self) -> str:
        """The start of the file as text."""
        return decode(self.head_bytes, "replace").lstrip("\ufeff")

    @cached_property
    def window(self) -> Window:
        """The file's text, a part at a time, for files that may hold very many records."""
        _ = self.head_bytes  # It can't be looked at once the stream has moved on.
        return Window(self.stream)

    def read_bytes(self, limit: int) -> bytes:
        """The whole file. One of more than `limit` bytes is refused."""
        _ = self.head_bytes
        content = b"" if self.path.stat().st_size > limit else self.stream.read(limit + 1)
        if len(content) > limit or (self.head_bytes and not content):
            message = f"The file is larger than the limit of {limit / 1e6:,.0f} MB for its format."
            raise Unreadable("over-limit", message, "Split it, or leave it out.")
        return content

    def finding(self, code: str, message: str, fix: str, line: int | None = None) -> Finding:
        return Note(code, "", message, fix).at(self.name, line, None)

    def cannot_open(self, error: OSError) -> Unreadable:
        cause, fix = error.strerror or str(error), "Make it readable, or move it away."
        if not isinstance(error, PermissionError) and os.path.islink(self.path):  # noqa: PTH114 (never raises)
            is_dangling = isinstance(error, FileNotFoundError)
            cause = "it is a link to nothing" if is_dangling else f"{cause} (a link loop)"
            fix = "Point the link at a real file, or remove it."
        return Unreadable("unreadable-file", f"Could not read it: {cause}.", fix)
