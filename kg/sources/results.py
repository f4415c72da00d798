"""Finds result files, and reads the runs in them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import UsageError
from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import Run
from kg.sources.file import SourceFile
from kg.sources.registry import SCORE_SOURCES, Source, source_of


def find_result_files(paths: Sequence[Path]) -> list[Path]:
    """Every file under `paths`, sorted."""
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist. Give a result file, or a folder of them.")
    found = {file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])}
    return sorted(file for file in found if file.is_file())


def read_results(path: Path) -> Iterator[Run | Finding]:
    """The runs of one file. Whatever is wrong with the file comes as a finding."""
    with SourceFile(path) as file:
        try:
            try:
                source: Source[Run | Finding] | None = source_of(file, SCORE_SOURCES)
                if source:
                    yield from source.read(file)
            except OSError as error:
                raise file.cannot_open(error) from None
        except Unreadable as fault:
            yield file.finding(fault.code, fault.message, fault.fix, fault.line)
