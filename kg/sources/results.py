"""Finds result files, and reads the runs in them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import UsageError
from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import Run
from kg.sources.file import SourceFile
from kg.sources.registry import SCORE_SOURCES, Source, source_of
from kg.sources.scores import eval_results
from kg.sources.scores.documents import COPY_AGAIN, parse_json
from kg.sources.scores.side_files import is_side_file, is_side_file_by_name, is_side_folder

_FORMATS = (
    "lm-evaluation-harness, Inspect, HELM, lighteval, MTEB, Every Eval Ever, model cards and tables of scores"
)


def find_result_files(paths: Sequence[Path]) -> list[Path]:
    """The files under `paths` that may hold results, sorted, and each once."""
    found: dict[str, Path] = {}
    seen_folders: set[str] = set()
    for path in map(Path, paths):
        if not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise UsageError(f"{path} does not exist. Give a result file, or a folder of them.")
        for file in _files_under(path, seen_folders) if path.is_dir() else [path]:
            # By folder, since a model's download cache links each of its files to a nameless blob.
            found.setdefault(f"{os.path.realpath(file.parent)}/{file.name}", file)
    return sorted(found.values(), key=str)


def _files_under(root: Path, seen_folders: set[str]) -> Iterator[Path]:
    folders = [root]
    while folders:
        folder = folders.pop()
        if (real := os.path.realpath(folder)) in seen_folders:
            continue
        seen_folders.add(real)
        try:
            names = sorted(os.listdir(folder), reverse=True)  # noqa: PTH208
        except OSError:
            yield folder  # Reading it reports the cause.
            continue
        if "graph.nt" in names and "manifest.json" in names:  # a build folder
            continue
        for name in names:
            path = folder / name
            if name.startswith(".") and name != eval_results.FOLDER:
                continue
            if os.path.isdir(path):  # noqa: PTH112
                folders += [] if is_side_folder(path) else [path]
            # A pipe could block for ever. A link to nothing is listed, so that reading reports it.
            elif not is_side_file_by_name(path) and (os.path.isfile(path) or not os.path.exists(path)):  # noqa: PTH110, PTH113
                yield path


def read_results(path: Path) -> Iterator[Run | Finding]:
    """The runs of one file. Whatever is wrong with the file comes as a finding."""
    with SourceFile(path) as file:
        try:
            try:
                source: Source[Run | Finding] | None = source_of(file, SCORE_SOURCES)
                if source:
                    yield from source.read(file)
                elif not is_side_file(file):
                    raise _why_unknown(file)
            except OSError as error:
                raise file.cannot_open(error) from None
        except Unreadable as fault:
            yield file.finding(fault.code, fault.message, fault.fix, fault.line)


def _why_unknown(file: SourceFile) -> Unreadable:
    if not file.head.strip():
        return Unreadable("unknown-result-file", "The file is empty.", COPY_AGAIN)
    if file.head_bytes.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd")):
        message = "The file is an archive, and no Inspect log or workbook."
        return Unreadable("unknown-result-file", message, "Unpack it, and give its folder.")
    if file.suffix == ".json" and file.path.stat().st_size == len(file.head_bytes):
        parse_json(file.head_bytes)  # It may be cut off before anything that tells its format.
    message = f"The file is in none of the formats that are read: {_FORMATS}."
    return Unreadable("unknown-result-file", message, "Move it away, or put its scores in a table.")
