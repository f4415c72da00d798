"""Reading the records of one file."""

import os
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from kg.findings import Finding, Note, codes
from kg.records import raw
from kg.records.fields import FieldReader
from kg.records.forms import SKIP_HINT, FrontMatter, has_json_form, split_page
from kg.records.json_form import json_records
from kg.records.layout import slots
from kg.records.models import Envelope, Page
from kg.records.origin import Origin, Span, packed
from kg.records.raw import Unreadable
from kg.records.text import Window, with_line_feeds
from kg.records.yaml_form import cut_value_note, yaml_records

_WHAT_A_RECORD_IS = f"A record is a map with `id`, `name` and `category`, or with `page`. {SKIP_HINT}"
_MOST_FAULTS_IN_A_ROW = 1000


@dataclass(frozen=True, slots=True)
class ParsedRecord:
    """One record and all that reading it found. `record` is None where a finding is an error."""

    record: Envelope | None
    id: str | None
    findings: list[Finding]
    origin: Origin


def read_records(path: Path) -> Generator[ParsedRecord, None, None]:
    """The records of a file, one at a time. Whatever is wrong with the file comes as a finding."""
    file = os.fsencode(path).decode(errors="backslashreplace")
    try:
        with path.open("rb") as stream:
            window = Window(stream)
            is_json = has_json_form(window.text, window.position, path.suffix.lower())
            faults = 0
            for reading in (_read_json if is_json else _read_yaml)(window, path, file):
                yield reading
                faults = 0 if reading.id else faults + 1
                if faults == _MOST_FAULTS_IN_A_ROW:
                    message = f"{faults:,} entries in a row are no records, so the rest is not read."
                    raise Unreadable("over-limit", message, _WHAT_A_RECORD_IS, reading.origin.line)
    except Unreadable as fault:
        yield _failed(fault, Origin(file))
    except OSError as error:
        yield _failed(_cannot_open(path, error), Origin(file))


def _cannot_open(path: Path, error: OSError) -> Unreadable:
    cause, fix = error.strerror or str(error), "Make it readable, or move it away."
    if not isinstance(error, PermissionError) and os.path.islink(path):  # noqa: PTH114 (never raises)
        cause = (
            "it is a link to nothing" if isinstance(error, FileNotFoundError) else f"{cause} (a link loop)"
        )
        fix = "Point the link at a real file, or remove it."
    return Unreadable("unreadable-file", f"Could not read it: {cause}.", fix)


def _failed(fault: Unreadable, origin: Origin) -> ParsedRecord:
    note = Note(fault.code, "", fault.message, fault.fix)
    return ParsedRecord(
        None, None, [note.at(origin.file, fault.line or origin.line, origin.pointer or None)], origin
    )


def _read_json(window: Window, path: Path, file: str) -> Iterator[ParsedRecord]:
    for entry in json_records(window):
        if isinstance(entry, Unreadable):
            yield _failed(entry, Origin(file, entry.line))
        else:
            span = Span(str(path), *entry.span, window.encoding, is_json=True) if entry.span else None
            yield _read(entry.value, Origin(file, entry.line, entry.pointer, _is_envelope(entry.value), span))


def _read_yaml(window: Window, path: Path, file: str) -> Iterator[ParsedRecord]:
    if len(window.text) - window.position > raw.MAX_CHARACTERS:
        raise raw.too_long(1)
    window.check_encoding(len(window.text))
    text, start = with_line_feeds(window.text[window.position :]), window.offset
    window.skip_to(len(window.text))
    if not text or text.isspace():
        raise Unreadable("not-a-record", "The file is empty.", "Write the record, or remove the file.", 1)
    page = split_page(text, path.suffix.lower())
    fields, line = (page.text, page.line) if page else (text, 1)
    entries = yaml_records(fields, line, with_lines=not page)
    first = next(entries, None)
    if first is None:
        raise Unreadable("not-a-record", "The file holds no fields.", _WHAT_A_RECORD_IS, 1)
    if page:
        if first.pointer or next(entries, None):
            raise Unreadable("not-a-record", "The front matter is not one map.", _WHAT_A_RECORD_IS, line)
        span = Span(str(path), start, window.offset, window.encoding, is_json=False)
        origin = Origin(file, first.line, "", _is_envelope(first.value), span, page.body_line)
        yield _read(first.value, origin, first.cut_values, page)
        return
    for entry in chain([first], entries):
        # An entry may lean on anchors anywhere before it, so it can't be read again alone.
        origin = Origin(file, entry.line, entry.pointer, _is_envelope(entry.value), packed(entry.lines))
        yield _read(entry.value, origin, entry.cut_values)


def _is_envelope(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    if "id" in value:
        return isinstance(value.get("page"), dict)
    return "page" in value or (
        value.keys().isdisjoint(slots(Page)) and not value.keys().isdisjoint(slots(Envelope))
    )


def _read(
    value: Any, origin: Origin, cut_values: Sequence[str] = (), page: FrontMatter | None = None
) -> ParsedRecord:
    reader = FieldReader()
    try:
        stated = reader.envelope(_as_envelope(value, origin, page))
    except Unreadable as fault:
        return _failed(fault, origin)
    prefix = "" if origin.is_envelope else "/page"
    notes = [cut_value_note(prefix + pointer) for pointer in cut_values] + reader.notes
    if reader.moved:
        origin = replace(origin, moved=reader.moved)
    findings = origin.place(list(dict.fromkeys(notes)))
    findings.sort(key=lambda finding: finding.line or 0)
    is_sound = not any(codes()[note.code].severity == "error" for note in notes)
    record = Envelope.model_validate(stated) if is_sound else None
    return ParsedRecord(record, stated.get("page", {}).get("id"), findings, origin)


def _as_envelope(value: Any, origin: Origin, page: FrontMatter | None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable(
            "not-a-record", f"Found {raw.shown(value)} where a record is due.", _WHAT_A_RECORD_IS
        )
    if not origin.is_envelope and not any(key.strip().lower() in slots(Page) for key in value):
        keys = ", ".join(map(raw.shown, list(value)[:3])) or "none"
        message = f"The map has neither `page` nor `id`. Its first keys: {keys}."
        raise Unreadable("not-a-record", message, _WHAT_A_RECORD_IS)
    envelope = value if origin.is_envelope else {"page": value}
    if page and page.body.strip():
        raw.put(envelope, "body", page.body)
    return envelope
