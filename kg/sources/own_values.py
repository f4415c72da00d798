"""Reads the values of a catalogue's own fields out of a record, and drops those of its private fields."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kg.errors import near_matches
from kg.findings import Finding
from kg.records import raw
from kg.records.fields import FieldReader
from kg.records.own_fields import OwnField, folded
from kg.sources.parsed_record import ParsedRecord, typed_record

_Written = list[tuple[str, Any]]  # each place that gives a field, as a pointer, with its value there


def with_own_fields(parsed: ParsedRecord, fields: Sequence[OwnField]) -> ParsedRecord:
    """The record is read again without these fields, so that no finding can quote a private value."""
    if not fields or parsed.written is None:
        return parsed
    envelope, notes = parsed.written
    written: dict[OwnField, _Written] = {field: [] for field in fields}
    for field, places in written.items():
        envelope = _without(envelope, ("page", *field.path), "", places)
    if any(written.values()):
        hidden = tuple(f"{at}/" for field in fields if field.private for at, _ in written[field])
        notes = [note for note in notes if not f"{note.pointer}/".startswith(hidden)]
        reader = FieldReader()
        values = {field: _value(field, written[field], reader) for field in fields if not field.private}
        parsed = typed_record(envelope or {}, [*notes, *reader.notes], parsed.origin)
        parsed = replace(parsed, own={field: value for field, value in values.items() if value is not None})
    return replace(parsed, findings=[_with_hint(finding, fields) for finding in parsed.findings])


def _without(value: Any, path: tuple[str, ...], pointer: str, taken: _Written) -> Any:
    """A copy that lacks what `path` leads to. It is not changed in place, since YAML anchors share maps."""
    if isinstance(value, raw.Repeated):
        return raw.Repeated(*(_without(each, path, pointer, taken) for each in value.values))
    if isinstance(value, list):
        return [_without(each, path, raw.below(pointer, index), taken) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, inner in value.items():
        if folded(key) != folded(path[0]):
            kept[key] = inner
        elif len(path) == 1:
            taken.append((raw.below(pointer, key), inner))
        elif (rest := _without(inner, path[1:], raw.below(pointer, key), taken)) != {}:
            kept[key] = rest
    return kept


def _value(field: OwnField, places: _Written, reader: FieldReader) -> Any:
    if not places:
        return None
    pointer, value = places[0]
    is_list = isinstance(value, list)
    if len(places) > 1:
        value = raw.Repeated(*(each for _, each in places))
    return reader.read_field(field.slot(is_list), value, pointer)


def _with_hint(finding: Finding, fields: Sequence[OwnField]) -> Finding:
    if finding.code != "unknown-key":
        return finding
    by_name = {field.path[-1]: field for field in fields}
    near = near_matches((finding.pointer or "").rpartition("/")[2][:100], by_name, 1)
    if not near:
        return finding
    field = by_name[near[0]]
    risk = " That field is private; under this key, the value is published." if field.private else ""
    return replace(finding, fix=f"Did you mean `{field.key()}`?{risk}")
