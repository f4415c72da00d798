"""The graph back to envelopes: the field table, read the other way."""

import json
from collections import Counter
from typing import Any

from kg.mapping.fields import ENVELOPE, Fields, Group, Part, Reference, Rows, Value
from kg.store import Node
from kg.terms import iri, text_of, web_iri
from kg.vocab import BKG


def envelope_of(benchmark: Node) -> dict[str, Any]:
    """The record of a benchmark, from its stated triples alone."""
    record = benchmark.node(BKG.record)
    return _with_extras(_block(record, ENVELOPE, {"benchmark": benchmark, "record": record}), record)


def _block(node: Node, fields: Fields, owners: dict[str, Node]) -> dict[str, Any]:
    block: dict[str, Any] = {}
    for field in fields:
        value: Any
        match field:
            case Value() | Reference():
                decode = field.decode if isinstance(field, Value) else _id_of
                values = [decode(term) for term in node.objects(field.predicate)]
                value = sorted(values) if field.many or not values else values[0]
            case Group():
                value = _block(owners[field.on] if field.on else node, field.fields, owners)
            case Part():
                value = _block(node.node(field.predicate), field.fields, owners)
            case Rows():
                rows = owners[field.on].in_order(field.predicate, BKG.position)
                value = [_with_extras(_block(row, field.fields, owners), row) for row in rows]
                if field.bare:
                    value = [text for row in value for text in row.values()]
        if value not in ([], {}):
            block[field.key] = value
    return block


def _id_of(benchmark: str) -> str:
    return text_of(benchmark).removesuffix("index.html").rstrip("/").rpartition("/")[2]


def _with_extras(block: dict[str, Any], owner: Node) -> dict[str, Any]:
    for extra in (*owner.nodes(BKG.extraField), *owner.nodes(BKG.ownValue)):
        steps = (extra.text(BKG.pointer) or "").split("/")[1:]
        *parents, key = (step.replace("~1", "/").replace("~0", "~") for step in steps)
        place = block
        for parent in parents:
            place = place.setdefault(parent, {})
        value = json.loads(extra.text(BKG.json) or "null")
        if isinstance(place.get(key), list):
            # Lineage targets: the ids came from their own statements, and so did each one written as an IRI.
            as_iris = Counter(_id_of(iri(address)) for address in map(web_iri, value) if address)
            value = [*(Counter(place[key]) - as_iris).elements(), *value]
        place[key] = value
    return block
