"""Compact JSON-LD that reads as plain JSON: short keys, and parts nested in the node that they belong to."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, BinaryIO, NamedTuple

from kg import resources
from kg.export.json_text import json_of
from kg.export.source import Source
from kg.store import Node, SortedGraph
from kg.terms import FALSE, TRUE, XSD, Term, Triple, datatype_of, iri, text_of
from kg.vocab import BKG, DCT, DQV, PREFIXES, RDF, RDFS, prefixed

CONTEXT_FILE = resources.ONTOLOGY / "context.jsonld"

_FIRST = {term: rank for rank, term in enumerate((RDF.type, DCT.identifier, DCT.title, RDFS.label))}
# Parts that these reach are nested under the more telling key that reaches them too.
_SUMMARIES = {DQV.hasQualityAnnotation, BKG.result, DCT.publisher, DCT.creator}
_LARGEST_EXACT = 2**53


class _Key(NamedTuple):
    """How a predicate is written as a JSON key. `codes` is the common prefix of a closed list's IRIs."""

    name: str
    coerced: str | None = None
    codes: str | None = None
    many: bool = False


@cache
def _context() -> dict[str, Any]:
    return dict(json.loads(CONTEXT_FILE.read_bytes())["@context"])


@cache
def _keys() -> dict[Term, _Key]:
    def expanded(name: str) -> str:
        prefix, _, rest = name.partition(":")
        return PREFIXES[prefix] + rest if prefix in PREFIXES else name

    return {
        iri(expanded(term["@id"])): _Key(
            name,
            expanded(term["@type"]) if "@type" in term else None,
            term.get("@context", {}).get("@vocab"),
            "@container" in term,
        )
        for name, term in _context().items()
        if isinstance(term, dict)
    }


def write(source: Source, stream: BinaryIO) -> None:
    terms = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in _context().items())
    stream.write(f'{{"@context": {{\n{terms}\n}},\n"@graph": ['.encode())
    for index, tree in enumerate(_trees(source.build.graph)):
        stream.write(f"{',' if index else ''}\n{_laid_out(tree)}".encode())
    stream.write(b"\n]}\n")


def compact_jsonld(triples: Iterable[Triple]) -> bytes:
    """One document. Its context is inline, and holds only the terms that it uses."""
    distinct = set(triples)
    trees = list(_trees(SortedGraph.of(distinct)))
    used = {key.name for _, predicate, _ in distinct if (key := _keys().get(predicate))}
    laid_out = ",\n".join(map(_laid_out, trees))
    body = laid_out if len(trees) == 1 else f'{{\n "@graph": [\n{laid_out}\n]}}'
    terms = {name: term for name, term in _context().items() if name in used or not isinstance(term, dict)}
    text = json.dumps(terms) + body
    terms = {name: term for name, term in terms.items() if name not in PREFIXES or f'"{name}:' in text}
    return f'{{\n "@context": {json.dumps(terms)},{body[1:]}\n'.encode()


def _laid_out(tree: dict[str, Any]) -> str:
    """A key a line, and a line for each row of a list. `json`'s own indenting is several times slower."""
    lines = []
    for key, value in tree.items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            lines.append(f' "{key}": [\n  ' + ",\n  ".join(map(json_of, value)) + "\n ]")
        else:
            lines.append(f' "{key}": {json_of(value)}')
    return "{\n" + ",\n".join(lines) + "\n}"


def _trees(graph: SortedGraph) -> Iterator[dict[str, Any]]:
    # In sorted N-Triples a document's fragments come before the node that they are parts of.
    waiting: dict[str, dict[Term, Node]] = {}
    for node in graph.nodes():
        document, mark, _ = node.iri.partition("#")
        if mark:
            waiting.setdefault(document, {})[node.term] = node
            continue
        parts = waiting.pop(document, {})
        yield _tree(node, parts)
        yield from _unreached(parts)
    for parts in waiting.values():
        yield from _unreached(parts)


def _unreached(parts: dict[Term, Node]) -> Iterator[dict[str, Any]]:
    return (_tree(node, {}) for node in parts.values())


def _tree(node: Node, parts: dict[Term, Node]) -> dict[str, Any]:
    """A node with its parts nested in it. They are removed from `parts`, so that each is written once."""
    tree: dict[str, Any] = {"id": node.iri}
    for predicate, key in _in_order(tuple(node.statements)):
        terms = node.statements[predicate]
        if predicate == RDF.type:
            tree["type"] = sorted(map(_class_name, terms))
            continue
        if len(terms) > 1 and terms[0] in parts and BKG.position in parts[terms[0]].statements:
            terms = sorted(terms, key=lambda term: _position(parts.get(term)))
        values = [
            _tree(parts.pop(t), parts) if t in parts and not key.codes else _value(t, key) for t in terms
        ]
        tree[key.name] = values if key.many or len(values) > 1 else values[0]
    return tree


def _position(row: Node | None) -> int:
    return int(row.text(BKG.position) or 0) if row else 0


@lru_cache(maxsize=4096)
def _in_order(predicates: tuple[Term, ...]) -> list[tuple[Term, _Key]]:
    pairs = [(predicate, _keys().get(predicate) or _Key(predicate[1:-1])) for predicate in predicates]
    return sorted(
        pairs, key=lambda pair: (_FIRST.get(pair[0], len(_FIRST)), pair[0] in _SUMMARIES, pair[1].name)
    )


@cache
def _class_name(term: Term) -> str:
    short = prefixed(term)
    return term[1:-1] if short == term else short.removeprefix("bkg:")


def _value(term: Term, key: _Key) -> Any:
    text = text_of(term)
    if term[0] == "<":
        if key.codes and text.startswith(key.codes):
            return text.removeprefix(key.codes)
        return text if key.coerced == "@id" else {"id": text}
    datatype = datatype_of(term)
    if datatype == key.coerced:
        return text
    if datatype is None:
        return {"value": text}
    # A JSON number with a fraction would come back as a double, so only these two are native.
    if key.coerced is None and term in (TRUE, FALSE):
        return term == TRUE
    if key.coerced is None and datatype == f"{XSD}integer" and abs(int(text)) < _LARGEST_EXACT:
        return int(text)
    return {"type": datatype.replace(XSD, "xsd:"), "value": text}
