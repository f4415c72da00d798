"""What one record states, as triples: a walk over the field table."""

import calendar
import json
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from kg import terms
from kg.mapping.fields import ENVELOPE, Fields, Group, Part, Reference, Rows, Value
from kg.mapping.iris import Iris, is_id, part
from kg.records.models import Block, Envelope
from kg.terms import Term, Triple
from kg.vocab import BKG, RDF

# A row's IRI depends on its statements, so they are first gathered under this subject.
_UNNAMED = "<>"


class Place(NamedTuple):
    """Where a block or row of the record went. `row` is a block, or a bare string."""

    node: Term
    pointer: str
    row: Any
    fields: Fields


@lru_cache(maxsize=4096)
def day_bounds(date: str) -> tuple[Term, Term]:
    """The first and last day that a year, a month, a day or a timestamp can mean."""
    first = f"{date}-01-01"[:10]
    if len(date) == len("YYYY-MM"):
        last = f"{date}-{calendar.monthrange(int(date[:4]), int(date[5:]))[1]}"
    else:
        last = f"{date}-12-31"[:10]
    return terms.date(first), terms.date(last)


class StatedRecord:
    """`triples` are the statements. `parts` and `rows` give the nodes that were made, by predicate."""

    def __init__(self, record: Envelope, iris: Iris) -> None:
        self._iris = iris
        self.benchmark = iris.benchmark(record.page.id)
        self.record = part(self.benchmark, "record")
        self.triples: list[Triple] = [(self.benchmark, BKG.record, self.record)]
        self.parts: dict[Term, Term] = {}
        self.rows: dict[Term, list[Place]] = {}
        self._places: list[Place] = []
        self._entry_pointers: dict[str, dict[Term | None, str]] = {}
        extras: dict[str, Any] = {}
        self._walk(record, ENVELOPE, self.record, "", self.triples, extras)
        self._add_extras(self.record, "extra", extras)

    def pointer(self, node: Term, predicate: Term | None, value: Term | None) -> str:
        """The field that a statement came from, or the nearest that can be told."""
        places = self._places_by_node.get(node, [])
        for place in places:
            for field in place.fields:
                if isinstance(field, Group) or field.predicate != predicate or isinstance(place.row, str):
                    continue
                pointer = f"{place.pointer}/{field.key}"
                if isinstance(field, Value | Reference) and field.many:
                    encode = field.encode if isinstance(field, Value) else self._relative
                    if pointer not in self._entry_pointers:
                        entries = reversed(list(enumerate(getattr(place.row, field.key))))
                        self._entry_pointers[pointer] = {
                            encode(one): f"{pointer}/{at}" for at, one in entries
                        }
                    return self._entry_pointers[pointer].get(value, pointer)
                return pointer
        return places[0].pointer if places and node not in (self.benchmark, self.record) else "/page/id"

    @cached_property
    def _places_by_node(self) -> dict[Term, list[Place]]:
        found: dict[Term, list[Place]] = {}
        for place in chain(self._places, *self.rows.values()):
            found.setdefault(place.node, []).append(place)
        return found

    def _relative(self, written: str) -> Term:
        return self._iris.benchmark(self._iris.relative(written) or "")

    def _walk(
        self,
        block: Block,
        fields: Fields,
        node: Term,
        pointer: str,
        out: list[Triple],
        extras: dict[str, Any],
    ) -> None:
        if node != _UNNAMED:
            self._places.append(Place(node, pointer, block, fields))
        values = block.__dict__
        for field in fields:
            value = values[field.key]
            if value is None:
                continue
            if type(field) is Value:
                if field.many:
                    out += [(node, field.predicate, field.encode(entry)) for entry in value]
                    continue
                out.append((node, field.predicate, field.encode(value)))
                if field.bounds:
                    first, last = day_bounds(value)
                    out += ((node, field.bounds[0], first), (node, field.bounds[1], last))
            elif type(field) is Group:
                subject = getattr(self, field.on) if field.on else node
                self._walk(value, field.fields, subject, f"{pointer}/{field.key}", out, extras)
            elif type(field) is Part:
                self._add_part(value, field, node, f"{pointer}/{field.key}", extras)
            elif type(field) is Rows and value:
                self._add_rows(value, field, f"{pointer}/{field.key}")
            elif type(field) is Reference:
                targets = value if field.many else [value]
                keys = filter(None, map(self._iris.relative, targets))
                out += [(node, field.predicate, self._iris.benchmark(key)) for key in keys]
                if prose := sorted(target for target in targets if not is_id(target)):
                    extras[f"{pointer}/{field.key}"] = prose if field.many else value
        if block.__pydantic_extra__:
            for key, value in block.__pydantic_extra__.items():
                extras[f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"] = value

    def _add_part(self, block: Block, field: Part, owner: Term, pointer: str, extras: dict[str, Any]) -> None:
        node, before = part(owner, field.key), len(self.triples)
        self._walk(block, field.fields, node, pointer, self.triples, extras)
        if len(self.triples) > before:
            self.parts[field.predicate] = node
            self.triples.append((owner, field.predicate, node))
            self.triples += [(node, RDF.type, kind) for kind in field.types]

    def _add_rows(self, rows: list[Any], field: Rows, pointer: str) -> None:
        owner, out = getattr(self, field.on), self.triples
        places = self.rows[field.predicate] = []
        seen: dict[str, int] = {}
        for index, row in enumerate(rows):
            said: list[Triple] = []
            extras: dict[str, Any] = {}
            if field.bare and field.ordered_by:
                said.append((_UNNAMED, field.ordered_by, terms.string(row)))
            else:
                self._walk(row, field.fields, _UNNAMED, "", said, extras)
            fragment = f"{field.fragment}-{terms.digest(_identity(field, said, extras))}"
            seen[fragment] = seen.get(fragment, 0) + 1
            if seen[fragment] > 1:
                fragment += f"-{seen[fragment]}"
            node = f"{self.benchmark[:-1]}#{fragment}>"
            places.append(Place(node, f"{pointer}/{index}", row, field.fields))
            out.append((owner, field.predicate, node))
            out += [(node, RDF.type, kind) for kind in field.types]
            out += [(node, predicate, value) for _, predicate, value in said]
            if field.ordered_by:
                out.append((node, BKG.position, terms.integer(index + 1)))
            if extras:
                self._add_extras(node, f"{fragment}-extra", extras)

    def _add_extras(self, owner: Term, fragment: str, extras: dict[str, Any]) -> None:
        for pointer, value in extras.items():
            node = part(owner, f"{fragment}-{terms.digest(pointer, 12)}")
            self.triples += (
                (owner, BKG.extraField, node),
                (node, RDF.type, BKG.ExtraField),
                (node, BKG.pointer, terms.string(pointer)),
                (node, BKG.json, terms.string(_canonical_json(value))),
            )


def _identity(field: Rows, said: list[Triple], extras: dict[str, Any]) -> str:
    if field.ordered_by:
        return "".join([value for _, predicate, value in said if predicate == field.ordered_by])
    statements = "".join(sorted([predicate + value for _, predicate, value in said]))
    return statements + _canonical_json(extras) if extras else statements


def _canonical_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
