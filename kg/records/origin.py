"""Where a record came from, kept small: lines are looked up again only when a finding needs one."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kg.findings import Finding, Note
from kg.records.forms import split_page
from kg.records.json_form import json_lines
from kg.records.raw import Unreadable
from kg.records.text import with_line_feeds
from kg.records.yaml_form import yaml_records


@dataclass(frozen=True, slots=True)
class Span:
    """The bytes of a file that hold one record."""

    path: str
    start: int
    end: int
    encoding: str
    is_json: bool

    def lines(self, first_line: int) -> dict[str, int]:
        path = Path(self.path)
        try:
            if not path.is_file():  # A pipe can't be read twice.
                return {}
            with path.open("rb") as stream:
                stream.seek(self.start)
                text = stream.read(self.end - self.start).decode(self.encoding)
            if self.is_json:
                return json_lines(text, first_line)
            text = with_line_feeds(text)
            page = split_page(text, path.suffix.lower())
            return next(yaml_records(page.text if page else text, page.line if page else 1, True)).lines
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
    is_envelope: bool = True
    lines: Span | bytes | None = None  # where to find them, or the packed table; None for a single line
    body_line: int | None = None  # of a page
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
