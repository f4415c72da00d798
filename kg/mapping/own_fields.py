"""A catalogue's own fields as triples, and their values back from a build."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kg import terms
from kg.mapping.iris import Iris, part
from kg.mapping.stated import StatedRecord
from kg.records.own_fields import OwnField, as_iri
from kg.store import BuildFolder, Node
from kg.terms import Term, Triple, digest, slug, string
from kg.vocab import BKG, RDF, RDFS, prefixed


class OwnValues(NamedTuple):
    """One field of one benchmark. `stated` is as in the record, and `objects` as in the graph."""

    key: str
    label: str
    stated: Any
    property: Term
    objects: list[Term]

    def texts(self) -> list[str]:
        return [str(value) for value in (self.stated if isinstance(self.stated, list) else [self.stated])]


def _node(field: OwnField, iris: Iris) -> Term:
    # Two catalogues of one build may use one key for different properties.
    identity = digest(f"{field.key()} {field.property} {field.label} {field.type}")
    return part(iris.catalogue, f"field-{slug(field.key())}-{identity}")


def declaration_triples(fields: Iterable[OwnField], iris: Iris) -> Iterator[Triple]:
    for field in fields:
        if field.private:
            continue
        node = _node(field, iris)
        yield iris.catalogue, BKG.declaresField, node
        yield node, RDF.type, BKG.OwnField
        yield node, RDFS.label, string(field.label)
        yield node, BKG.fieldKey, string(field.key())
        yield node, BKG.fieldType, string(field.type)
        yield node, BKG.fieldProperty, field.property
        if prefixed(field.property) == field.property:  # A term of a known vocabulary keeps its own label.
            yield field.property, RDF.type, RDF.Property
            yield field.property, RDFS.label, string(field.label)


def value_triples(
    values: Mapping[OwnField, Any], stated: StatedRecord, iris: Iris, organization: Callable[[str], Term]
) -> Iterator[Triple]:
    """Each value under its field's property, and beside that as JSON, which keeps a list's order."""
    encoders: dict[str, Callable[[Any], Term | None]] = {
        "text": string,
        "date": terms.date,
        "number": terms.decimal,
        "iri": as_iri,
        "organisation": organization,
    }
    for field, value in values.items():
        objects = map(encoders[field.type], value if isinstance(value, list) else [value])
        yield from ((stated.benchmark, field.property, term) for term in objects if term)
        node = part(stated.benchmark, f"field-{digest(field.pointer(), 12)}")
        yield stated.record, BKG.ownValue, node
        yield node, RDF.type, BKG.OwnValue
        yield node, BKG.ownField, _node(field, iris)
        yield node, BKG.pointer, string(field.pointer())
        yield node, BKG.json, string(json.dumps(value, ensure_ascii=False))


def own_values(benchmark: Node) -> list[OwnValues]:
    """Sorted by key."""
    found = []
    for value in benchmark.node(BKG.record).nodes(BKG.ownValue):
        field = value.node(BKG.ownField)
        for predicate in field.objects(BKG.fieldProperty):
            key, stated = field.text(BKG.fieldKey) or "", json.loads(value.text(BKG.json) or "null")
            found.append(OwnValues(key, field.label, stated, predicate, list(benchmark.objects(predicate))))
    return sorted(found, key=lambda values: values.key)


def declared_keys(build: BuildFolder) -> list[str]:
    return sorted({field.text(BKG.fieldKey) or "" for field in build.catalogue.nodes(BKG.declaresField)})
