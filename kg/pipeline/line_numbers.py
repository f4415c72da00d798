"""Giving a file and line to flaws that show only once the records are no longer in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kg.findings import Finding, Note
from kg.mapping.iris import Iris
from kg.mapping.stated import StatedRecord
from kg.pipeline.catalogues import Catalogue
from kg.records.own_fields import OwnField
from kg.sources.file import display_name
from kg.sources.parsed_record import ParsedRecord
from kg.sources.record_files import read_records
from kg.validate import Violation

Flaw = Note | Violation


def unplaced(violation: Violation, file: str | None) -> Finding:
    return Finding(violation.code, violation.severity, file, None, None, violation.message, violation.fix)


def place(
    flaws: Iterable[tuple[str | None, Flaw]],
    files_by_id: Mapping[str, Sequence[str]],
    catalogue_of: Callable[[str], Catalogue],
    iris: Iris,
) -> Iterator[tuple[Finding, Flaw]]:
    """Reads again just the files that have such flaws. Each flaw comes with its record's id, if any."""
    by_file: dict[str, dict[str, list[Flaw]]] = defaultdict(lambda: defaultdict(list))
    for record_id, flaw in flaws:
        if record_id is not None and record_id in files_by_id:
            for file in set(files_by_id[record_id]):
                by_file[file][record_id].append(flaw)
        else:
            yield _in_file(flaw, None), flaw
    for file, by_id in by_file.items():
        placed, fields = set(), catalogue_of(file).fields
        for reading in read_records(Path(file), fields):
            if reading.id in by_id:
                placed.add(reading.id)
                yield from _in_record(by_id[reading.id], reading, fields, iris)
        for record_id in by_id.keys() - placed:  # The file was edited while the build ran.
            yield from ((_in_file(flaw, display_name(file)), flaw) for flaw in by_id[record_id])


def _in_file(flaw: Flaw, file: str | None) -> Finding:
    return flaw.at(file, None, None) if isinstance(flaw, Note) else unplaced(flaw, file)


def _in_record(
    flaws: list[Flaw], reading: ParsedRecord, fields: Sequence[OwnField], iris: Iris
) -> Iterator[tuple[Finding, Flaw]]:
    stated = StatedRecord(reading.record, iris) if reading.record else None

    def note(flaw: Flaw) -> Note:
        if isinstance(flaw, Note):
            return flaw
        predicate = flaw.about or flaw.path
        pointer = next((field.pointer() for field in fields if field.property == predicate), None)
        pointer = pointer or (stated.pointer(flaw.focus, predicate, flaw.value) if stated else "/page/id")
        return Note(flaw.code, pointer, flaw.message, flaw.fix)

    for finding, flaw in zip(reading.origin.locate(map(note, flaws)), flaws, strict=True):
        yield (finding if isinstance(flaw, Note) else replace(finding, severity=flaw.severity)), flaw
