"""Turns the maps and lists that a source read into a typed record, with findings for what is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kg.findings import Finding, Note, codes
from kg.records import raw
from kg.records.fields import FieldReader
from kg.records.kinds import Kind
from kg.records.layout import slot_at, slots
from kg.records.models import Envelope, Page
from kg.records.own_fields import OwnField
from kg.records.raw import Unreadable
from kg.sources.origin import Origin
from kg.sources.syntax.front_matter import SKIP_HINT

WHAT_A_RECORD_IS = f"A record is a map with `id`, `name` and `category`, or with `page`. {SKIP_HINT}"


@dataclass(frozen=True, slots=True)
class ParsedRecord:
    """One record and all that reading it found. `record` is None where a finding is an error.

    `written` has the envelope as the source gave it, and the notes on its syntax. `own` has the values of the
    catalogue's own fields.
    """

    record: Envelope | None
    id: str | None
    findings: list[Finding]
    origin: Origin
    slug_aliases: tuple[str, ...] = ()
    written: tuple[dict[str, Any], list[Note]] | None = None
    own: Mapping[OwnField, Any] = field(default_factory=dict)


def failed(fault: Unreadable, origin: Origin) -> ParsedRecord:
    note = Note(fault.code, "", fault.message, fault.fix)
    return ParsedRecord(
        None, None, [note.at(origin.file, fault.line or origin.line, origin.pointer or None)], origin
    )


def _is_envelope(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    if "id" in value:
        return isinstance(value.get("page"), dict)
    return "page" in value or (
        value.keys().isdisjoint(slots(Page)) and not value.keys().isdisjoint(slots(Envelope))
    )


def parse_record(
    value: Any, origin: Origin, syntax_notes: Sequence[Note] = (), body: str = ""
) -> ParsedRecord:
    """`value` holds a record's fields, or an envelope with `page`. `syntax_notes` point into it."""
    origin = replace(origin, is_envelope=_is_envelope(value))
    try:
        envelope = _as_envelope(value, origin, body)
    except Unreadable as fault:
        return failed(fault, origin)
    prefix = "" if origin.is_envelope else "/page"
    notes = [note._replace(pointer=prefix + note.pointer) for note in syntax_notes]
    return typed_record(envelope, [note for note in notes if not _is_harmless_comment(note)], origin)


def typed_record(envelope: dict[str, Any], earlier_notes: list[Note], origin: Origin) -> ParsedRecord:
    reader = FieldReader()
    try:
        stated = reader.envelope(envelope)
    except Unreadable as fault:
        return failed(fault, origin)
    notes = earlier_notes + reader.notes
    if reader.moved:
        origin = replace(origin, moved=reader.moved)
    findings = origin.place(list(dict.fromkeys(notes)))
    findings.sort(key=lambda finding: finding.line or 0)
    is_sound = not any(codes()[note.code].severity == "error" for note in notes)
    record = Envelope.model_validate(stated) if is_sound else None
    slugs, written = tuple(dict.fromkeys(reader.slug_aliases)), (envelope, earlier_notes)
    return ParsedRecord(record, stated.get("page", {}).get("id"), findings, origin, slugs, written)


def _is_harmless_comment(note: Note) -> bool:
    """Only free text can go on after a "#". A number, a date, an id or a value of a closed list can't."""
    slot = slot_at(note.pointer.split("/")[1:]) if note.code == "unquoted-hash" else None
    return bool(slot and slot.kind not in (Kind.TEXT, Kind.LISTING, Kind.LABEL))


def _as_envelope(value: Any, origin: Origin, body: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable("not-a-record", f"Found {raw.shown(value)} where a record is due.", WHAT_A_RECORD_IS)
    if not origin.is_envelope and not any(key.strip().lower() in slots(Page) for key in value):
        keys = ", ".join(map(raw.shown, list(value)[:3])) or "none"
        message = f"The map has neither `page` nor `id`. Its first keys: {keys}."
        raise Unreadable("not-a-record", message, WHAT_A_RECORD_IS)
    envelope = value if origin.is_envelope else {"page": value}
    if body.strip():
        raw.put(envelope, "body", body)
    return envelope
