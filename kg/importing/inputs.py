"""Reads the files and folders that `kg add` is given, each with the source that recognises it."""

import os
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from kg.errors import InputError, UsageError
from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.sources.draft import Draft
from kg.sources.file import SourceFile, TableOptions
from kg.sources.imports.table import ScoreTable
from kg.sources.registry import IMPORT_SOURCES, Source, source_of
from kg.sources.tables.table import ColumnReport

Item = Draft | ScoreTable | ColumnReport | Finding


def what_is_read() -> str:
    kinds = "; ".join(import_module(name).WHAT for name in IMPORT_SOURCES)
    return f"`kg add` reads {kinds}; and a harness's tasks with --harness NAME."


def read_inputs(paths: Sequence[Path], options: TableOptions, skipped: list[str]) -> Iterator[list[Item]]:
    """The items of each file. A file that was named must be read; one in a folder may be `skipped`."""
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise UsageError(f"{path} does not exist. {what_is_read()}")
        files = list(_files_under(path)) if path.is_dir() else [path]
        found = 0
        for each in files:
            with SourceFile(each, options) as file:
                try:
                    items = _read(file)
                except Unreadable as fault:
                    if each is path:
                        place = f"{file.name}:{fault.line}" if fault.line else file.name
                        also = f" {what_is_read()}" if fault.code in ("not-a-table", "not-a-record") else ""
                        raise InputError(f"{place}: {fault.message} {fault.fix}{also}") from None
                    items = [file.finding(fault.code, fault.message, fault.fix, fault.line)]
            if items is None:
                skipped.append(file.name)
            else:
                found += 1
                yield items
        if not found:
            what = "holds no file that can be added" if path.is_dir() else "is in no format that can be added"
            hint = (
                "Result files of harnesses and model cards need no adding: give them to `kg build --results`."
            )
            raise UsageError(f"{path} {what}. {what_is_read()} {hint}")


def _read(file: SourceFile) -> list[Item] | None:
    try:
        source: Source[Item] | None = source_of(file, IMPORT_SOURCES)
        return list(source.read(file)) if source else None
    except OSError as error:
        raise file.cannot_open(error) from None


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, paths)
