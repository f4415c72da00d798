"""The fields of each block, as the models declare them, in the shape that reading and the schema need."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from kg.records.kinds import Kind
from kg.records.models import Block, Envelope, Mark
from kg.records.scalars import READERS, ScalarReader, choice_reader

# The catalogue's internal keys, which are no part of a record. `slug_aliases` keeps old IRIs alive.
INTERNAL_KEYS = ("slug_aliases", "owner_id")


@dataclass(frozen=True, slots=True)
class Slot:
    required: bool
    is_list: bool
    block: type[Block] | None
    kind: Kind | None
    choices: tuple[str, ...]
    marks: frozenset[Mark]
    read: ScalarReader | None


@cache
def slots(block: type[Block]) -> dict[str, Slot]:
    return {name: _slot(field) for name, field in block.model_fields.items()}


def slot_at(keys: Iterable[str]) -> Slot | None:
    """The field that the keys lead to from the envelope, such as `page`, `dataset`, `size`."""
    slot: Slot | None = None
    block: type[Block] | None = Envelope
    for key in keys:
        if not (slot and slot.is_list and key.isdecimal()):
            slot = slots(block).get(key) if block else None
            block = slot.block if slot else None
    return slot


def _slot(field: FieldInfo) -> Slot:
    types: tuple[Any, ...] = (field.annotation, *get_args(field.annotation))
    kind = next((entry for entry in field.metadata if isinstance(entry, Kind)), None)
    choices = next((get_args(entry) for entry in types if get_origin(entry) is Literal), ())
    classes = [entry for entry in types if isinstance(entry, type)]
    return Slot(
        required=field.is_required(),
        is_list=get_origin(field.annotation) is list,
        block=next((entry for entry in classes if issubclass(entry, Block)), None),
        kind=kind,
        choices=choices,
        marks=frozenset(entry for entry in field.metadata if isinstance(entry, Mark)),
        read=choice_reader(choices) if choices else READERS[kind or Kind.TEXT],
    )
