"""The query library: the shipped queries, and a catalogue's own."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kg import resources
from kg.decoding import decode
from kg.errors import InputError, KgError, UsageError, did_you_mean
from kg.queries.query_file import LibraryQuery
from kg.store import BuildFolder

TOPICS = ("Choosing", "Running", "Reporting", "Scores", "Curating", "Listing")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


class _File(NamedTuple):
    path: Path
    read: Callable[[], bytes]


def decode_query(content: bytes, place: str) -> str:
    """A query's text, however an editor saved it. Accents are composed, as in the graph's names."""
    try:
        text = decode(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{place}: Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))


def _files_in(folder: Path) -> dict[str, _File]:
    paths = sorted(folder.glob("*.[rR][qQ]"))
    return {path.stem: _File(path, path.read_bytes) for path in paths if not path.name.startswith(".")}


def _text_of(file: _File) -> str:
    try:
        return decode_query(file.read(), str(file.path))
    except OSError as error:
        raise InputError(f"{file.path}: {error.strerror}.") from None


class Library:
    """Iterating gives the usable queries by topic and name. A file is read when it is first needed."""

    def __init__(self, own: dict[str, _File]) -> None:
        self._shipped = _files_in(resources.QUERIES)
        self._own = own
        self._parsed: dict[str, LibraryQuery] = {}

    @classmethod
    def of(cls, build: BuildFolder | None, folder: Path | None = None) -> "Library":
        """The shipped queries, with those in the build and then those in `folder`, which are newer."""
        own = {}
        if build:
            for name in build.files:
                if name.startswith("queries/") and name.lower().endswith(".rq"):
                    own[Path(name).stem] = _File(build.path / name, partial(build.read, name))
        return cls({**own, **(_files_in(folder) if folder else {})})

    @property
    def names(self) -> list[str]:
        return sorted({*self._shipped, *self._own})

    def __contains__(self, name: str) -> bool:
        return name in self._shipped or name in self._own

    def get(self, name: str) -> LibraryQuery:
        """Raises UsageError for an unknown name, and another KgError for a file that can't be used."""
        if name not in self:
            hint = did_you_mean(name, self.names) or " `kg query` lists them."
            raise UsageError(f"No query is named {name!r}.{hint}")
        if name not in self._parsed:
            file = self._shipped.get(name) or self._own[name]
            if not _NAME.fullmatch(name):
                raise InputError(f"{file.path}: Rename it with ASCII letters, digits, '-' and '_' only.")
            self._parsed[name] = LibraryQuery.parse(name, _text_of(file), str(file.path))
        return self._parsed[name]

    def __iter__(self) -> Iterator[LibraryQuery]:
        usable = []
        for name in self.names:
            try:
                usable.append(self.get(name))
            except KgError:
                continue  # `problems` reports it.
        rank = {topic: place for place, topic in enumerate(TOPICS)}
        return iter(sorted(usable, key=lambda query: (rank.get(query.topic, len(rank)), query.topic)))

    def problems(self, only: str | None = None) -> list[str]:
        """Why files are left out: all of them, or the one with this name."""
        found = []
        for name in [only] if only else self.names:
            try:
                query = self.get(name)
                if name in self._shipped and name in self._own and _text_of(self._own[name]) != query.text:
                    found.append(f"{self._own[name].path}: A shipped query has this name. Rename the file.")
            except KgError as error:
                found.append(str(error))
        return found
