"""Finds the files that hold records, and reads them."""

import errno
import json
import os
import re
import stat
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kg.errors import UsageError, did_you_mean
from kg.output import MARKER
from kg.records.kinds import ID_PATTERN
from kg.records.own_fields import OwnField
from kg.records.raw import Unreadable
from kg.sources.file import SourceFile
from kg.sources.origin import Origin
from kg.sources.own_values import with_own_fields
from kg.sources.parsed_record import WHAT_A_RECORD_IS, ParsedRecord, failed
from kg.sources.records import yaml_records
from kg.sources.registry import RECORD_SOURCES, Source, source_of
from kg.sources.syntax.front_matter import JSON_SUFFIXES, PAGE_SUFFIXES, looks_like_a_record

_OTHER_FOLDERS = frozenset(("harnesses", "queries", "node_modules"))
_OTHER_FILES = re.compile(
    r"(?:readme|index|authoring|contributing|changelog|notice|notes|todo|licen[cs]e|copying|code_of_conduct)"
    r"(?:\.[a-z]{2})?(?:\.(?:md|markdown|txt|rst))?|licen[cs]e-.*"
    r"|(?:index|catalogue|build|package|package-lock|.*\.schema)\.json|kg\.toml|corrections\.ya?ml"
)
# What editors and merges leave behind.
_LITTER = re.compile(r"#.*#|~\$.*|.*(?:~|\.(?:bak|orig|rej|swp|tmp|old))", re.DOTALL)
_ID = re.compile(ID_PATTERN)
_MOST_FAULTS_IN_A_ROW = 1000


@dataclass(frozen=True, slots=True)
class RecordFiles:
    """`skipped` lists a skipped folder once, without its contents."""

    files: list[Path]
    skipped: list[Path]


def find_record_files(paths: Sequence[Path]) -> RecordFiles:
    """The files under `paths` to read. One that can't be opened is listed, so that reading reports it."""
    search = _Search()
    for path in paths:
        search.add(Path(path))
    files = sorted(search.files.values(), key=str)
    return RecordFiles(files, sorted(search.skipped.difference(files), key=str))


def read_records(path: Path, own_fields: Sequence[OwnField] = ()) -> Generator[ParsedRecord, None, None]:
    """The records of a file, one at a time. Whatever is wrong with the file comes as a finding."""
    with SourceFile(path) as file:
        try:
            # The YAML source says what is wrong with a file that no source recognises.
            source: Source[ParsedRecord] = source_of(file, RECORD_SOURCES) or yaml_records
            faults = 0
            for parsed in source.read(file):
                yield with_own_fields(parsed, own_fields)
                faults = 0 if parsed.id else faults + 1
                if faults == _MOST_FAULTS_IN_A_ROW:
                    message = f"{faults:,} entries in a row are no records, so the rest is not read."
                    raise Unreadable("over-limit", message, WHAT_A_RECORD_IS, parsed.origin.line)
        except Unreadable as fault:
            yield failed(fault, Origin(file.name))
        except OSError as error:
            yield failed(file.cannot_open(error), Origin(file.name))


class _Search:
    def __init__(self) -> None:
        self.files: dict[str, Path] = {}  # by real path
        self.skipped: set[Path] = set()
        self._seen_folders: set[str] = set()

    def add(self, path: Path) -> None:
        try:
            mode = path.stat().st_mode
        except (OSError, ValueError) as error:
            raise UsageError(_why_missing(path, error)) from None
        if stat.S_ISDIR(mode):
            self._walk(path)
        elif stat.S_ISREG(mode) and _OTHER_FILES.fullmatch(path.name.lower()) and not any(_first_ids(path)):
            self.skipped.add(path)  # `records/*` names README.md too.
        else:
            self.files.setdefault(os.path.realpath(path), path)

    def _walk(self, root: Path) -> None:
        # Links come last, so that a file is listed under its own name where it has one here.
        folders, links = [root], list[Path]()
        while folders or links:
            path = (folders or links).pop()
            real = os.path.realpath(path)
            if not os.path.isdir(real):  # noqa: PTH112 (never raises)
                self.files.setdefault(real, path)
            elif real in self._seen_folders or _is_our_output(path):
                if path != root or real not in self._seen_folders:
                    self.skipped.add(path)
            else:
                self._seen_folders.add(real)
                self._scan(path, real, folders, links)

    def _scan(self, folder: Path, real: str, folders: list[Path], links: list[Path]) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name, reverse=True)
        except OSError:
            self.files.setdefault(real, folder)
            return
        for entry in entries:
            path = folder / entry.name
            if not _is_wanted(entry, path):
                self.skipped.add(path)
            elif entry.is_symlink():
                links.append(path)
            elif entry.is_dir():
                folders.append(path)
            else:
                self.files.setdefault(f"{real.rstrip(os.sep)}{os.sep}{entry.name}", path)


def _is_wanted(entry: os.DirEntry[str], path: Path) -> bool:
    name, suffix = entry.name.lower(), path.suffix.lower()
    if name.startswith((".", "_")):
        return False
    try:
        if entry.is_dir():
            return name not in _OTHER_FOLDERS
        if _LITTER.fullmatch(name):
            return False
        if not entry.is_file() and path.exists():  # A pipe or a device, which could block for ever.
            return False
        if _OTHER_FILES.fullmatch(name):
            # `kg records` writes the record whose id is `index` as index.json.
            return bool(_ID.fullmatch(path.stem)) and _is_record_of_its_name(path)
        with SourceFile(path) as file:
            # From the end of the list, where most records are told by their name alone.
            return source_of(file, RECORD_SOURCES[::-1]) is not None
    except OSError as error:
        return error.errno == errno.ELOOP or suffix in PAGE_SUFFIXES or suffix == ".txt"


def _is_record_of_its_name(path: Path) -> bool:
    if path.suffix.lower() in JSON_SUFFIXES:
        return _first_ids(path) == [path.stem]
    with SourceFile(path) as file:
        head = file.head  # Told without parsing, so that a broken page is reported.
    states_id = re.search(rf"""^ *id: *["']?{path.stem}\b""", head, re.MULTILINE)
    return bool(states_id) and looks_like_a_record(head)


def _first_ids(path: Path) -> list[str | None]:
    with closing(read_records(path)) as readings:
        return [reading.id for reading in islice(readings, 2)]


def _is_our_output(folder: Path) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (folder / "manifest.json").is_file() and (folder / "graph.nt").is_file():
            return True
        return bool(json.loads((folder / MARKER).read_bytes())["command"] != "records")
    return False


def _why_missing(path: Path, error: Exception) -> str:
    if not isinstance(error, FileNotFoundError):
        if isinstance(error, OSError) and error.errno == errno.ELOOP:
            return f"{path} is a loop of symbolic links. Point the link at a real file or folder."
        return (
            f"Could not open {path}: {getattr(error, 'strerror', error)}. Give a file or a folder of records."
        )
    hint = ""
    with suppress(OSError):
        hint = did_you_mean(path.name, [entry.name for entry in islice(path.parent.iterdir(), 5000)])
    if path.is_symlink():
        return f"{path} is a link to nothing. Point it at a real file or folder."
    return f"{path} does not exist.{hint} Give a file or a folder of records."
