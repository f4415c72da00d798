"""The graph in compressed parts, so that the engine in a browser loads no more than a library query reads.

A part holds the statements whose predicates are read by the same library queries.
"""

import hashlib
import zlib
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from kg.site.contents import Contents, library, once
from kg.site.files import Files
from kg.store.engine import ontology_nquads
from kg.store.guard import prefixes_for
from kg.store.query_predicates import predicates_of
from kg.terms import Term

# Above this, loading the whole graph takes a browser long, and a phone may run out of memory.
MOST_TRIPLES = 500_000
_GZIP = 31  # zlib's `wbits` for a gzip header with no date in it.


class _Part(NamedTuple):
    path: str
    predicates: list[Term]
    readers: frozenset[str]


def size_warnings(triples: int) -> list[str]:
    if triples <= MOST_TRIPLES:
        return []
    return [
        f"The graph has {triples:,} triples. Above {MOST_TRIPLES:,}, a browser is slow to load it and may "
        "run out of memory. Answer its queries with `kg serve`, or put it in a store with `kg push`."
    ]


@once
def _parts(contents: Contents) -> list[_Part]:
    """The last part has all that no library query names, and the ontology."""
    readers: dict[Term, set[str]] = defaultdict(set)
    for query in library(contents):
        for predicate in predicates_of(query.text, prefixes_for(contents.base)) or ():
            readers[predicate].add(query.name)
    groups: dict[frozenset[str], list[Term]] = defaultdict(list)
    for predicate in sorted(readers):
        groups[frozenset(readers[predicate])].append(predicate)
    groups[frozenset()] = []
    # A page from before a new build then finds no parts, rather than a mix of old and new ones.
    version = hashlib.sha256(repr([contents.build.files, *groups.values()]).encode()).hexdigest()[:8]
    return [
        _Part(f"sparql/graph/{version}-{number}.nq.gz", predicates, names)
        for number, (names, predicates) in enumerate(groups.items())
    ]


def part_paths(contents: Contents, query_name: str | None = None) -> list[str]:
    """The parts that a library query reads; all of them for a query that may read anything."""
    parts = _parts(contents) if contents.with_engine else []
    return [part.path for part in [part for part in parts if query_name in part.readers] or parts]


def files(contents: Contents) -> Files:
    return {path: partial(_content, contents, path) for path in part_paths(contents)}


def _content(contents: Contents, path: str) -> bytes:
    return _packed(contents)[path]


@once
def _packed(contents: Contents) -> dict[str, bytes]:
    parts = _parts(contents)
    rest = parts[-1].path
    path_of = {predicate.encode(): part.path for part in parts for predicate in part.predicates}
    packers = {part.path: zlib.compressobj(wbits=_GZIP) for part in parts}
    packed = {part.path: bytearray() for part in parts}
    packed[rest] += packers[rest].compress(ontology_nquads(contents.build))
    for chunk in contents.graph.chunks():
        lines: dict[str, list[bytes]] = defaultdict(list)
        for line in chunk.splitlines(keepends=True):
            lines[path_of.get(line.split(b" ", 2)[1], rest)].append(line)
        for path, own in lines.items():
            packed[path] += packers[path].compress(b"".join(own))
    return {path: bytes(packed[path]) + packer.flush() for path, packer in packers.items()}
