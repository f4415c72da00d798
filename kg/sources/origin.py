"""The file and lines that a record came from. Lines are looked up only when a finding needs one."""

import json
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from kg.findings import Finding, Note
from kg.records.raw import Unreadable


@dataclass(frozen=True, slots=True)
class Span:
    """The bytes of a file that hold one record, and the function that finds its fields' lines in them."""

    path: Path
    start: int
    end: int
    find_lines: Callable[[str, int], dict[str, int]]

    def lines(self, first_line: int) -> dict[str, int]:
        try:
            if not self.path.is_file():  # A pipe can't be read twice.
                return {}
            with self.path.open("rb") as stream:
                head = stream.read(4)
                encoding = json.detect_encoding(head)
                stream.seek(self.start)
                text = (head[: len("".encode(encoding))] + stream.read(self.end - self.start)).decode(
                    encoding
                )
            return self.find_lines(text, first_line)
        except (OSError, ValueError, IndexError, StopIteration, Unreadable):
            return {}  # The file has changed since it was read.


def packed(lines: dict[str, int]) -> bytes:
    return zlib.compress(json.dumps(lines).encode(), 1)


@dataclass(frozen=True, slots=True)
class Origin:
    """Turns pointers into the envelope into places in the record's file."""

    file: str
    line: int | None = None
    pointer: str = ""  # of the record, in a file that is an array
    lines: Span | bytes | None = None  # where to find them, or the packed table; None for a single line
    body_line: int | None = None  # of a page
    is_envelope: bool = True
    moved: dict[str, list[int]] | None = None  # for a list that lost entries, the file's index of each left

    def locate(self, notes: Iterable[Note]) -> list[Finding]:
        """Findings for notes whose pointers lead into the record as read."""
        return self.place([note._replace(pointer=self._as_written(note.pointer)) for note in notes])

    def place(self, notes: list[Note]) -> list[Finding]:
        """Findings for notes whose list indices are the file's own."""
        if not notes:
            return []
        lines: dict[str, int] = {}
        if isinstance(self.lines, bytes):
            lines = json.loads(zlib.decompress(self.lines))
        elif self.lines and any(note.pointer != "/body" or not self.body_line for note in notes):
            lines = self.lines.lines(self.line or 1)
        if self.body_line and self.is_envelope:
            lines.setdefault("/body", self.body_line)
        return [self._finding(note, lines) for note in notes]

    def _finding(self, note: Note, lines: dict[str, int]) -> Finding:
        pointer = note.pointer
        if not self.is_envelope:
            if pointer == "/body" and self.body_line:
                return note.at(self.file, self.body_line, pointer)
            if pointer == "/page" or pointer.startswith("/page/"):
                pointer = pointer.removeprefix("/page")
        enclosing = pointer
        while enclosing and enclosing not in lines:
            enclosing = enclosing.rpartition("/")[0]
        shown = (self.pointer + pointer).encode(errors="backslashreplace").decode()
        return note.at(self.file, lines.get(enclosing, self.line), shown)

    def _as_written(self, pointer: str) -> str:
        for listing, indices in (self.moved or {}).items():
            if pointer.startswith(listing + "/"):
                index, slash, rest = pointer[len(listing) + 1 :].partition("/")
                if not indices:  # The file gives one value, not a list.
                    return listing + slash + rest
                if index.isdecimal() and int(index) < len(indices):
                    return f"{listing}/{indices[int(index)]}{slash}{rest}"
        return pointer
