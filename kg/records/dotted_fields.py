"""A record's fields by their dotted names, such as `dataset.license`, as tables and flags name them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from kg.records.layout import Slot, slots
from kg.records.models import Block, Envelope

# Scores, and the catalogue build that exported a record, are no values that people edit.
_NOT_EDITED = ("build", "models_covered", "verified_results", "cited_results")


@cache
def dotted_fields() -> dict[str, tuple[tuple[str, ...], Slot]]:
    """Each field's keys from the envelope down, and its type, in the order of the format."""
    return {".".join(keys).removeprefix("page."): (keys, slot) for keys, slot in _leaves(Envelope, ())}


def _leaves(block: type[Block], above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Slot]]:
    for key, slot in slots(block).items():
        if key not in _NOT_EDITED:
            is_block = slot.block and not slot.is_list
            yield from (
                _leaves(slot.block, (*above, key)) if slot.block and is_block else [((*above, key), slot)]
            )


def flattened(envelope: Mapping[str, Any]) -> dict[str, Any]:
    fields = {}
    for name, (keys, _) in dotted_fields().items():
        value: Any = envelope
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            fields[name] = value
    return fields


def nested(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The envelope that has these fields."""
    envelope: dict[str, Any] = {}
    for name, ((*blocks, key), _) in dotted_fields().items():
        if name in fields:
            place = envelope
            for block in blocks:
                place = place.setdefault(block, {})
            place[key] = fields[name]
    return envelope
