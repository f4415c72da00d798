"""Where the scores of each benchmark and each model lie in `graph.nt`.

Protocols, runs and scores sort next to each other, so they are one section of the file. In a large build
that section is most of the file, and a command reads only the byte ranges that this index gives it.
"""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.store.graph import SortedGraph
from kg.terms import Term
from kg.vocab import BKG

INDEX_FILE = "scores.index"

_NODE = re.compile(rb"(<[^ ]+> )[^\n]*\n(?:\1[^\n]*\n)*")


class DamagedIndex(Exception):
    """The bytes that a line of the index points to are not those that were indexed."""


def run_section(graph: SortedGraph, base: str) -> tuple[int, int]:
    """The first byte of the protocols, runs and scores, and the byte after their last."""
    return graph.position(f"<{base}protocol/"), graph.position(f"<{base}run0")  # "0" sorts just after "/".


def index_lines(graph: SortedGraph, base: str) -> Iterator[bytes]:
    """Sorted lines: a benchmark's or a model's IRI, a CRC-32 of its nodes, and where each starts and ends."""
    ranges = _ranges(graph, base)
    for term in sorted(ranges):
        bounds = ranges.pop(term)
        joined = _joined(sorted(set(zip(bounds[::2], bounds[1::2], strict=True))))
        checksum = 0
        for start, end in joined:
            checksum = zlib.crc32(graph.ntriples[start:end], checksum)
        yield b"%b %d %b\n" % (term, checksum, b" ".join(b"%d %d" % pair for pair in joined))


def indexed_ntriples(index: SortedGraph, graph: SortedGraph, term: Term) -> bytes:
    """The scores of a benchmark or of a model, with their protocols and runs, sorted."""
    for line in index.lines_from(f"{term} "):
        try:
            checksum, *bounds = map(int, line.split(" ")[1:])
        except ValueError:
            raise DamagedIndex from None
        found = b"".join(graph.pieces(zip(bounds[::2], bounds[1::2], strict=False)))
        if zlib.crc32(found) != checksum:
            raise DamagedIndex
        return found
    return b""


def _ranges(graph: SortedGraph, base: str) -> dict[bytes, "array[int]"]:
    ranges: dict[bytes, array[int]] = defaultdict(lambda: array("q"))
    protocols: dict[bytes, tuple[tuple[int, int], bytes | None]] = {}
    scores: list[tuple[tuple[int, int], bytes]] = []
    benchmark_of, protocol_of, model_of = (
        re.compile(b"> %b (<[^ ]+>) \\.\n" % re.escape(predicate.encode()))
        for predicate in (BKG.scoredBenchmark, BKG.protocol, BKG.evaluatedModel)
    )
    first_run = graph.position(f"<{base}run/")
    for node in _NODE.finditer(graph.ntriples, *run_section(graph, base)):
        if node.start() < first_run:
            benchmark = benchmark_of.search(node[0])
            protocols[node[1][:-1]] = node.span(), benchmark[1] if benchmark else None
        elif protocol := protocol_of.search(node[0]):
            scores.append((node.span(), protocol[1]))
        else:  # A run sorts just after its scores, which are its fragments.
            model, run = model_of.search(node[0]), node.span()
            for score, term in scores:
                protocol_span, scored = protocols[term]
                if scored:
                    ranges[scored].extend((*protocol_span, *score, *run))
                if model:
                    ranges[model[1]].extend((*protocol_span, *score, *run))
            scores.clear()
    return ranges


def _joined(ranges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in ranges:
        if joined and joined[-1][1] == start:
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined
