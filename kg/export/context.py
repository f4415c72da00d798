"""Makes `ontology/context.jsonld` from the ontology and its shapes. Run `python -m kg.export.context`."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyoxigraph

from kg import resources
from kg.export.jsonld import CONTEXT_FILE
from kg.ontology import ontology_triples, predicates
from kg.store import Node, SortedGraph
from kg.terms import XSD, Term, iri, text_of
from kg.vocab import PREFIXES, RDF, RDFS, SCHEMA, SH, SKOS, prefixed

_NATIVE = {iri(f"{XSD}{name}") for name in ("string", "integer", "boolean")}
# A key holds a list unless the shapes allow it one value. These they leave open, for graphs from elsewhere.
_ONE_IN_A_BUILD = {
    *("agent", "arxivId", "correctionReason", "description", "doi", "hadRole", "inScheme", "label"),
    *("notation", "page", "person", "prefLabel", "title", "vocabulary"),
}


def context_document() -> bytes:
    """The JSON-LD context as a file, with one term on each line."""
    lines = [f"    {json.dumps(key)}: {json.dumps(value)}" for key, value in _context().items()]
    return ('{\n  "@context": {\n' + ",\n".join(lines) + "\n  }\n}\n").encode()


def _context() -> dict[str, Any]:
    ontology = SortedGraph.of(ontology_triples())
    rules: dict[Term, list[Node]] = {}
    for rule in _property_shapes():
        rules.setdefault(rule.objects(SH.path)[0], []).append(rule)
    keys = _keys()
    context: dict[str, Any] = {"@version": 1.1, "@vocab": PREFIXES["bkg"], **PREFIXES}
    context |= {"id": "@id", "type": "@type", "value": "@value"}
    taken = {*context, *keys.values()}
    for predicate, key in sorted(keys.items(), key=lambda pair: pair[1]):
        definition: dict[str, Any] = {"@id": prefixed(predicate)}
        own = rules.get(predicate, [])
        definition |= _closed_list(own, ontology, taken) or _coercion(ontology.node(predicate))
        if key not in _ONE_IN_A_BUILD and (not own or _repeats(own)):
            definition["@container"] = "@set"
        context[key] = definition
    return context


def _property_shapes() -> Iterator[Node]:
    turtle = b"\n".join(path.read_bytes() for path in sorted(resources.ONTOLOGY.glob("shapes/*-classes.ttl")))
    quads = pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)
    shapes = SortedGraph.of((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in quads)
    return (shapes.node(rule) for _, _, rule in shapes.triples([SH.property]))


def _repeats(rules: list[Node]) -> bool:
    return any(rule.value(SH.maxCount) != 1 for rule in rules)


def _keys() -> dict[Term, str]:
    """A predicate's local name. Where two share one, another vocabulary's gets its prefix: `dcatRecord`."""
    names = {term: prefixed(term).split(":") for term in predicates() if term != RDF.type}
    reserved = {"id", "type", "value", *PREFIXES}
    uses = Counter([*reserved, *(name for _, name in names.values())])
    return {
        term: name
        if uses[name] == 1 or (prefix == "bkg" and name not in reserved)
        else f"{prefix}{name[0].upper()}{name[1:]}"
        for term, (prefix, name) in names.items()
    }


def _coercion(predicate: Node) -> dict[str, Any]:
    ranges = {*predicate.objects(RDFS.range), *predicate.objects(SCHEMA.rangeIncludes)}
    if not any(XSD in term or term == RDFS.Literal for term in ranges):
        return {"@type": "@id"} if ranges else {}
    return {"@type": prefixed(min(ranges))} if len(ranges) == 1 and not ranges & _NATIVE else {}


def _closed_list(rules: list[Node], ontology: SortedGraph, taken: set[str]) -> dict[str, Any]:
    """Lets `"risk": "high"` mean `bkg:risk-high`, for a predicate whose values all come from one list."""
    values = {value for rule in rules for value in _members(rule.node(getattr(SH, "in")))}
    codes = {value: ontology.node(value).text(SKOS.notation) or "" for value in sorted(values)}
    starts = {re.sub(f"{re.escape(code)}$", "", text_of(value)) for value, code in codes.items()}
    if len(starts) != 1 or not all(codes.values()):
        return {}
    # A code that is also a key would be read as that key's predicate.
    shadowed = {code: prefixed(value) for value, code in codes.items() if code in taken}
    return {"@type": "@vocab", "@context": {"@vocab": starts.pop(), **shadowed}}


def _members(cell: Node) -> Iterator[Term]:
    while cell:
        yield from cell.objects(RDF.first)
        cell = cell.node(RDF.rest)


if __name__ == "__main__":
    CONTEXT_FILE.write_bytes(context_document())
