"""Validating some files of a folder, whose links may lead to records that were not read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kg.mapping.iris import Iris
from kg.sources.record_files import read_records
from kg.terms import is_iri, text_of
from kg.validate import Violation

_MISSING_TARGET = ("dangling-lineage", "alias-without-target")
_MISSING_RECORD = (*_MISSING_TARGET, "superseded-without-successor")


def among_named_files(
    violations: Iterable[Violation], files: Sequence[Path], iris: Iris
) -> Iterator[Violation]:
    """Drops "no record has that id" if a file beside these has the record, and else says what was read."""
    named = {file.absolute() for file in files}
    patterns = {(file.parent, f"*{file.suffix}") for file in named}
    others = {
        file.stem: file for folder, pattern in patterns for file in folder.glob(pattern) if file not in named
    }
    for found in violations:
        if others and found.code in _MISSING_RECORD:
            value = found.value if found.code in _MISSING_TARGET else None
            wanted = value and (iris.record_id(value) if is_iri(value) else text_of(value))
            if wanted in others and any(record.id == wanted for record in read_records(others[wanted])):
                continue
            read = "this file was" if len(files) == 1 else "the named files were"
            found = replace(
                found, message=f"{found.message} Only {read} read: validate the folder to be sure."
            )
        yield found
