"""Writing a build's N-Triples again as Turtle and JSON-LD."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import pyoxigraph

from kg.store.graph import SortedGraph
from kg.terms import Term
from kg.vocab import PREFIXES, RDF, prefixed


def transcribe(ntriples: Path, target: Path) -> None:
    if target.suffix == ".jsonld":
        with target.open("w", encoding="utf-8", newline="") as text:
            text.writelines(_flat_jsonld(SortedGraph.open(ntriples)))
        return
    # Parser to serialiser: a `Store` in between would rewrite literals.
    triples = pyoxigraph.parse(path=ntriples, format=pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    with target.open("wb") as stream:
        pyoxigraph.serialize(triples, stream, pyoxigraph.RdfFormat.TURTLE, prefixes=PREFIXES)


def _flat_jsonld(graph: SortedGraph) -> Iterator[str]:
    """A node a line, with prefixed names. Oxigraph writes only the expanded form, at twice the size."""
    yield f'{{"@context":{json.dumps(PREFIXES, separators=(",", ":"))},\n"@graph":['
    comma = ""
    lines = (line[:-2].split(" ", 2) for chunk in graph.chunks() for line in chunk.decode().split("\n")[:-1])
    for subject, statements in groupby(lines, itemgetter(0)):
        node, before = [f'{comma}\n{{"@id":"{subject[1:-1]}"'], ""
        for _, predicate, value in statements:
            node.append("," if predicate == before else _key(predicate, bool(before)))
            # The escapes in our N-Triples are all JSON's too.
            node.append(
                _name(value) if predicate == RDF.type else value if value[-1] == '"' else _object(value)
            )
            before = predicate
        yield "".join(node) + "]}"
        comma = ","
    yield "\n]}\n"


@lru_cache(maxsize=1024)
def _key(predicate: Term, follows_another: bool) -> str:
    key = '"@type"' if predicate == RDF.type else _name(predicate)
    return f"{']' if follows_another else ''},{key}:["


@lru_cache(maxsize=1024)
def _name(term: Term) -> str:
    return f'"{prefixed(term).strip("<>")}"'


def _object(term: Term) -> str:
    if term[0] == "<":
        return f'{{"@id":"{term[1:-1]}"}}'
    text, _, datatype = term.rpartition("^^")
    return f'{{"@value":{text},"@type":{_name(datatype)}}}'
