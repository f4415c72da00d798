"""The record's JSON Schema, for editors. `python -m kg.records.schema` prints it.

It describes the standard spelling of each field. The reader accepts more, and says when it does.
"""

import json
from typing import Any

from kg.records.kinds import ID_PATTERN, Kind
from kg.records.layout import INTERNAL_KEYS, Slot, slots
from kg.records.models import Block, Envelope, Page

_DATE = r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?"
_TIME = r"T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})?"
# An editor's YAML parser reads an unquoted year or version as a number.
_TYPES_AND_PATTERNS: dict[Kind, tuple[list[str], str | None]] = {
    Kind.TEXT: (["string"], None),
    Kind.LISTING: (["string"], None),
    Kind.LABEL: (["string", "number"], None),
    Kind.ID: (["string"], ID_PATTERN),
    Kind.REFERENCE: (["string"], ID_PATTERN),
    Kind.URL: (["string"], r"(https?|ftp)://\S+"),
    Kind.ARXIV: (["string"], r"[0-9]{4}\.[0-9]{4,5}|[a-z-]+(\.[A-Z]{2})?/[0-9]{7}"),
    Kind.DATE: (["string", "integer"], _DATE),
    Kind.MOMENT: (["string", "integer"], f"{_DATE}({_TIME})?"),
    Kind.YEAR: (["integer"], None),
    Kind.COUNT: (["integer"], None),
    Kind.NUMBER: (["number"], None),
    Kind.BOOLEAN: (["boolean"], None),
}


def json_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    record = {
        "type": "object",
        "if": {"required": ["page"]},
        "then": _block(Envelope, definitions),
        "else": _block(Page, definitions),
    }
    one = {"$ref": "#/definitions/Record"}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Benchmark record",
        "description": "An envelope, the fields of a page alone, or an array of either.",
        "if": {"type": "array"},
        "then": {"items": one},
        "else": one,
        "definitions": {"Record": record, **definitions},
    }


def _block(block: type[Block], definitions: dict[str, Any]) -> dict[str, Any]:
    if block.__name__ not in definitions:
        required = [name for name, slot in slots(block).items() if slot.required]
        definition: dict[str, Any] = {
            "description": block.__doc__,
            "type": "object" if required else ["object", "null"],
            **({"required": required} if required else {}),
        }
        definitions[block.__name__] = definition
        properties = {name: _field(slot, definitions) for name, slot in slots(block).items()}
        if block is Page:
            properties |= {
                key: {"description": "Internal: `kg records` does not give it back."} for key in INTERNAL_KEYS
            }
        definition["properties"] = properties
    return {"$ref": f"#/definitions/{block.__name__}"}


def _field(slot: Slot, definitions: dict[str, Any]) -> dict[str, Any]:
    value = _block(slot.block, definitions) if slot.block else _scalar(slot)
    return {"type": ["array", "null"], "items": value} if slot.is_list else value


def _scalar(slot: Slot) -> dict[str, Any]:
    if slot.choices:
        return {"enum": [*slot.choices, *(() if slot.required else ("", None))]}
    types, pattern = _TYPES_AND_PATTERNS[slot.kind or Kind.TEXT]
    if slot.required:
        return {"type": types, "pattern": f"^({pattern})$" if pattern else r"\S"}
    if "string" not in types:
        return {"type": [*types, "string", "null"], "maxLength": 0}
    return {"type": [*types, "null"], **({"pattern": f"^({pattern})?$"} if pattern else {})}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
