"""Reading a graph straight from sorted N-Triples.

A subject's statements are found by binary search, so opening a graph costs nothing and memory stays flat.
"""

import mmap
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from operator import methodcaller
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from kg.terms import Term, Triple, Value, line_of, text_of, triple_of, value_of
from kg.vocab import RDF, RDFS, SKOS

_CHUNK_BYTES = 1 << 22


def _any_of(texts: Collection[str]) -> str:
    """A pattern that spells each common start once. `re` would try every whole IRI in turn."""
    common = commonprefix(list(texts))  # noqa: RUF071 (these are no paths)
    rests: dict[str, list[str]] = {}
    for text in sorted(texts):
        rests.setdefault(text[len(common) : len(common) + 1], []).append(text[len(common) :])
    return re.escape(common) + (f"(?:{'|'.join(map(_any_of, rests.values()))})" if len(rests) > 1 else "")


def _triples_in(chunks: Iterable[bytes]) -> Iterator[Triple]:
    for chunk in chunks:
        yield from map(triple_of, chunk.decode().split("\n")[:-1])


class Node:
    """One subject's statements. A node with none is false and answers "nothing", so look-ups chain."""

    __slots__ = ("_graph", "statements", "term")

    def __init__(self, graph: "SortedGraph", term: Term, statements: dict[Term, list[Term]]) -> None:
        self._graph = graph
        self.term = term
        self.statements = statements

    def __bool__(self) -> bool:
        return bool(self.statements)

    @property
    def iri(self) -> str:
        return self.term[1:-1]

    @property
    def label(self) -> str:
        return self.text(RDFS.label) or self.text(SKOS.prefLabel) or self.iri

    def is_a(self, kind: Term) -> bool:
        return kind in self.objects(RDF.type)

    def objects(self, predicate: Term) -> list[Term]:
        return self.statements.get(predicate, [])

    def triples(self, predicates: Iterable[Term] | None = None) -> list[Triple]:
        """Its statements, or those with these predicates."""
        wanted = self.statements if predicates is None else predicates
        return [(self.term, predicate, value) for predicate in wanted for value in self.objects(predicate)]

    def text(self, predicate: Term) -> str | None:
        objects = self.statements.get(predicate)
        return text_of(objects[0]) if objects else None

    def texts(self, predicate: Term) -> list[str]:
        return [text_of(term) for term in self.objects(predicate)]

    def value(self, predicate: Term) -> Value | None:
        objects = self.statements.get(predicate)
        return value_of(objects[0]) if objects else None

    def node(self, predicate: Term) -> "Node":
        objects = self.statements.get(predicate)
        return self._graph.node(objects[0]) if objects else Node(self._graph, "<>", {})

    def nodes(self, predicate: Term) -> list["Node"]:
        return [self._graph.node(term) for term in self.objects(predicate)]

    def in_order(self, predicate: Term, position: Term) -> list["Node"]:
        return sorted(self.nodes(predicate), key=lambda node: int(node.text(position) or 0))

    def notation(self, predicate: Term) -> str | None:
        """The short code of the concept that `predicate` points to, such as `high`."""
        return self.node(predicate).text(SKOS.notation)


class RunSection(NamedTuple):
    """The bytes of a large graph that hold its runs, scores and protocols, and the terms that those use.

    Opening a build leaves them unread, so a scan calls `verify` before it reads them.
    """

    start: int
    end: int
    terms: frozenset[Term]
    verify: Callable[[], None]


class SortedGraph:
    def __init__(self, ntriples: bytes | mmap.mmap) -> None:
        self.ntriples = ntriples
        self.runs: RunSection | None = None

    @cached_property
    def node(self) -> Callable[[Term], Node]:
        """A subject's node, by its term. Recent ones are kept."""
        return lru_cache(maxsize=4096)(self._find)

    @classmethod
    def open(cls, path: Path) -> "SortedGraph":
        """The graph keeps reading this very file, even after a new build has replaced it."""
        with path.open("rb") as stream:
            empty = os.fstat(stream.fileno()).st_size == 0
            return cls(b"" if empty else mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))

    @classmethod
    def of(cls, triples: Iterable[Triple]) -> "SortedGraph":
        return cls(b"".join(sorted({line_of(triple).encode() for triple in triples})))

    def chunks(self, with_runs: bool = True) -> Iterator[bytes]:
        """The N-Triples text, in pieces of whole lines. A graph with few runs always includes them."""
        if self.runs and not with_runs:
            yield from self.chunks_between(0, self.runs.start)
            yield from self.chunks_between(self.runs.end, len(self.ntriples))
            return
        if self.runs:
            self.runs.verify()
        yield from self.chunks_between(0, len(self.ntriples))

    def chunks_between(self, start: int, stop: int) -> Iterator[bytes]:
        return (self.ntriples[first:end] for first, end in self._spans(start, stop))

    def _spans(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        while start < stop:
            end = self.ntriples.find(b"\n", min(start + _CHUNK_BYTES, stop - 1)) + 1 or stop
            yield start, end
            self.release(start, end)
            start = end

    def pieces(self, ranges: Iterable[tuple[int, int]]) -> Iterator[bytes]:
        """The text of byte ranges that lie in order, however far apart."""
        released = 0
        for start, end in ranges:
            yield self.ntriples[start:end]
            if released + _CHUNK_BYTES < start < len(self.ntriples):
                self.release(released, start)
                released = start

    def release(self, start: int, end: int) -> None:
        """Gives back the memory of a part that was read, or the whole file would come to be resident."""
        if isinstance(self.ntriples, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            page = start - start % mmap.PAGESIZE
            self.ntriples.madvise(mmap.MADV_DONTNEED, page, end - page)

    def chunks_with(self, patterns: Collection[str], with_runs: bool = True) -> Iterator[bytes]:
        """The same, cut down to the statements with these predicates, or predicates and objects."""
        if not patterns:
            return
        # A match that starts at the predicate is several times quicker to find than one at `^`.
        wanted = re.compile(f" {_any_of(patterns)} ".encode())
        run_terms = self.runs.terms | {RDF.type} if self.runs else frozenset()
        for chunk in self.chunks(with_runs and any(run_terms.issuperset(p.split(" ")) for p in patterns)):
            lines = []
            for match in wanted.finditer(chunk):
                start = chunk.rfind(b"\n", 0, match.start()) + 1
                if chunk.find(b" ", start) == match.start():  # Not an object, or words inside a literal.
                    lines.append(chunk[start : chunk.find(b"\n", match.end()) + 1 or len(chunk)])
            yield b"".join(lines)

    def triples(self, predicates: Collection[Term] | None = None) -> Iterator[Triple]:
        """Every statement, or those with these predicates, in order. Each call scans the file."""
        return _triples_in(self.chunks() if predicates is None else self.chunks_with(predicates))

    def statements_under(self, start: str, predicates: Collection[Term]) -> Iterator[list[str]]:
        """For IRIs that begin with `start`: the rest of the IRI, one of these predicates, and its object.

        Where much of the graph is wanted, this is twice as quick as `triples`. It is not for runs.
        """
        wanted = re.compile(rf"\n<{re.escape(start)}([^>]*+)>( {_any_of(predicates)} .*) \.".encode())
        after = start[:-1] + chr(ord(start[-1]) + 1)
        for first, end in self._spans(self.position(f"<{start}"), self.position(f"<{after}")):
            # The pattern starts at the line feed before a statement, which the first line lacks.
            text = self.ntriples if first else b"\n" + self.ntriples[:end]
            found = wanted.findall(text, max(first - 1, 0), end + (not first))
            lines = b"\n".join(map(b"".join, found)).decode().split("\n") if found else []
            yield from map(methodcaller("split", " ", 2), lines)

    def nodes(self, prefix: str = "<") -> Iterator[Node]:
        """Every subject whose term begins with `prefix`, in order."""
        if self.runs:
            self.runs.verify()
        after = prefix[:-1] + chr(ord(prefix[-1]) + 1)
        return self.nodes_in(self.chunks_between(self.position(prefix), self.position(after)))

    def nodes_in(self, chunks: Iterable[bytes]) -> Iterator[Node]:
        """The subjects in some of this graph's lines."""
        node = None
        for subject, predicate, value in _triples_in(chunks):
            if node is None or subject != node.term:
                if node is not None:
                    yield node
                node = Node(self, subject, {})
            node.statements.setdefault(predicate, []).append(value)
        if node is not None:
            yield node

    def instances(self, kind: Term) -> Iterator[Node]:
        return (self.node(subject) for subject, _, _ in self.triples([f"{RDF.type} {kind}"]))

    def document(self, term: Term) -> list[Triple]:
        """The statements about an IRI and about its fragments, such as a benchmark's `#dataset`."""
        lines = [*self.lines_from(f"{term} "), *self.lines_from(f"{term[:-1]}#")]
        return [triple_of(line) for line in lines]

    def _find(self, term: Term) -> Node:
        statements: dict[Term, list[Term]] = {}
        skip = len(term) + 1
        for line in self.lines_from(f"{term} "):
            predicate, _, value = line[skip:-2].partition(" ")
            statements.setdefault(predicate, []).append(value)
        return Node(self, term, statements)

    def position(self, prefix: str) -> int:
        """Where the first line starts that does not sort before `prefix`."""
        data, key = self.ntriples, prefix.encode()
        low, high, width = 0, len(data), len(key)
        while low < high:
            middle = (low + high) // 2
            start = data.rfind(b"\n", 0, middle) + 1
            if data[start : start + width] < key:
                low = data.find(b"\n", middle) + 1 or high
            else:
                high = start
        return low

    def lines_from(self, prefix: str) -> Iterator[str]:
        """The lines that begin with `prefix`."""
        data, key, low = self.ntriples, prefix.encode(), self.position(prefix)
        while data[low : low + len(key)] == key:
            end = data.find(b"\n", low)
            yield data[low:end].decode()
            low = end + 1
