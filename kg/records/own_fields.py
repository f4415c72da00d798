"""The fields that a catalogue declares for itself under `[fields]` in `kg.toml`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kg.errors import did_you_mean
from kg.ontology import predicates
from kg.records.kinds import Kind
from kg.records.layout import INTERNAL_KEYS, Slot, slots
from kg.records.models import Block, Page
from kg.records.scalars import READERS
from kg.records.value_problems import Refused
from kg.terms import Term, iri, web_iri
from kg.vocab import PREFIXES, RDF, RDFS, prefixed

_KINDS = {
    "text": Kind.LABEL,
    "date": Kind.DATE,
    "number": Kind.NUMBER,
    "iri": Kind.URL,
    "organisation": Kind.TEXT,
}
_SETTINGS = {"property": str, "label": str, "type": str, "private": bool}
_KEY = re.compile(r"\w[\w -]{0,80}")
_OTHER_IRI = re.compile(r"(?:urn|mailto|tag|info|doi):[A-Za-z0-9._~:/@!$&'()*+,;=-]+")


class BadDeclaration(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"The field {key!r} {problem}")
        self.key = key


@dataclass(frozen=True, order=True)
class OwnField:
    """`path` has the keys that lead to the field in a record. A private field needs no `property`."""

    path: tuple[str, ...]
    label: str
    type: str
    private: bool
    property: Term

    def key(self) -> str:
        return ".".join(self.path)

    def pointer(self) -> str:
        return "/page/" + "/".join(self.path)

    def slot(self, is_list: bool) -> Slot:
        kind = _KINDS[self.type]
        read = _read_iri if self.type == "iri" else READERS[kind]
        return Slot(False, is_list, None, kind, (), frozenset(), read)


def folded(key: str) -> str:
    """A key without the differences that typing makes: letter case, and spaces or hyphens for underscores."""
    return re.sub(r"[ -]", "_", key.strip().casefold())


def as_iri(text: str) -> Term | None:
    address = text if _OTHER_IRI.fullmatch(text) else web_iri(text)
    return iri(address) if address else None


def _read_iri(text: str) -> str:
    if not as_iri(text):
        raise Refused(
            "wrong-type", "which is not an IRI", "Write one address, such as https://example.org/a."
        )
    return text


def declared_fields(table: Mapping[str, Any]) -> tuple[OwnField, ...]:
    """Raises `BadDeclaration` for a field that is wrongly declared, or clashes with another."""
    fields: list[OwnField] = []
    for field in _fields_in(table, ()):
        path = tuple(map(folded, field.path))
        for other in fields:
            if all(step == folded(its) for step, its in zip(path, other.path, strict=False)):
                raise BadDeclaration(field.key(), f"overlaps the field {other.key()!r}. Keep one of them.")
            if field.property and field.property == other.property:
                raise BadDeclaration(field.key(), f"has the property of {other.key()!r}. Give each its own.")
        fields.append(field)
    return tuple(fields)


def _fields_in(table: Mapping[str, Any], above: tuple[str, ...]) -> Iterator[OwnField]:
    for written, settings in table.items():
        path = (*above, *written.split("."))
        if not isinstance(settings, dict) or not settings:
            key = ".".join(path)
            raise BadDeclaration(
                key, f"has no settings. Write [fields.{key}], with property, label and type."
            )
        if all(isinstance(value, dict) for value in settings.values()):
            yield from _fields_in(settings, path)
        else:
            yield _field(path, settings)


def _field(path: tuple[str, ...], settings: Mapping[str, Any]) -> OwnField:
    key = ".".join(path)
    _check_path(path)
    for name, value in settings.items():
        if name not in _SETTINGS:
            hint = did_you_mean(name, _SETTINGS) or f" Its settings are {', '.join(_SETTINGS)}."
            raise BadDeclaration(key, f"has no setting {name!r}.{hint}")
        if not isinstance(value, _SETTINGS[name]):
            due = "true or false" if name == "private" else "text in quotes"
            raise BadDeclaration(key, f"has {name} = {value!r}. Write {due}.")
    kind = settings.get("type", "text").strip().lower().replace("organization", "organisation")
    if kind not in _KINDS:
        raise BadDeclaration(key, f"has the type {kind!r}. Write one of: {', '.join(_KINDS)}.")
    private = settings.get("private", False)
    label = settings.get("label", "").strip() or path[-1].replace("_", " ").capitalize()
    predicate = "" if private else _property(key, settings.get("property", "").strip())
    return OwnField(path, label, kind, private, predicate)


def _check_path(path: tuple[str, ...]) -> None:
    key = ".".join(path)
    if not all(map(_KEY.fullmatch, path)):
        raise BadDeclaration(key, "has no plain name. Use letters, digits and underscores.")
    block: type[Block] | None = Page
    for position, step in enumerate(map(folded, path), 1):
        slot = slots(block).get(step) if block else None
        is_taken = slot and (position == len(path) or slot.is_list or not slot.block)
        if is_taken or (position == 1 and step in (*INTERNAL_KEYS, "page")):
            ours = ".".join(path[:position])
            raise BadDeclaration(key, f"clashes with benchkg's own field {ours!r}. Give it another name.")
        block = slot.block if slot else None


def _property(key: str, written: str) -> Term:
    prefix, _, name = written.partition(":")
    term = as_iri(PREFIXES[prefix] + name if prefix in PREFIXES else written)
    if not term:
        has = f"has the property {written!r}, which is no IRI" if written else "has no property"
        example = 'property = "https://example.org/terms/steward"'
        raise BadDeclaration(key, f"{has}. Write one such as {example}, or private = true.")
    if term in {*predicates(), RDF.type, RDFS.label} or term.startswith(PREFIXES["bkg"], 1):
        raise BadDeclaration(
            key, f"has the property {prefixed(term)}, which benchkg uses itself. Give an IRI of your own."
        )
    return term
