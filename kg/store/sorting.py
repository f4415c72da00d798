"""An external merge sort of N-Triples: sorted runs are written to disk, and merged a block at a time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kg.store.graph import SortedGraph
from kg.terms import Triple, line_of

_BYTES_IN_MEMORY = 1 << 25
# Each block that is used up costs a look at every run, so small blocks make a large merge quadratic.
_SMALLEST_BLOCK = 1 << 18


def sorted_ntriples(triples: Iterable[Triple]) -> bytes:
    # Code points sort as their UTF-8 bytes do, so this is the order of `LC_ALL=C sort`.
    lines = sorted([f"{subject} {predicate} {value} .\n" for subject, predicate, value in triples])
    return "".join(dict.fromkeys(lines)).encode()


def insert_triples(triples: Sequence[Triple], file: Path) -> int:
    """Adds triples that a sorted file lacks, each at its place, and returns their number."""
    if not triples:
        return 0
    graph, lines = SortedGraph.open(file), sorted(set(map(line_of, triples)))
    start, longer = 0, file.with_name(f"{file.name}.new")
    with longer.open("wb") as stream:
        for line in lines:
            end = graph.position(line)
            stream.writelines(graph.chunks_between(start, end))
            stream.write(line.encode())
            start = end
        stream.writelines(graph.chunks_between(start, len(graph.ntriples)))
    del graph  # Windows can't replace a file that is mapped.
    longer.replace(file)
    return len(lines)


def _blocks(run: Path, size: int) -> Iterator[list[bytes]]:
    # The file is opened for each block, since there can be more runs than a process may hold open.
    offset = 0
    while True:
        with run.open("rb") as stream:
            stream.seek(offset)
            lines = stream.readlines(size)
            offset = stream.tell()
        if not lines:
            return
        yield lines


def merge_runs(runs: Sequence[Path], target: Path) -> int:
    """Writes each line of the runs once, in order, and returns their number."""
    size = max(_BYTES_IN_MEMORY // len(runs), _SMALLEST_BLOCK)
    readers = (_blocks(run, size) for run in runs)
    heads = [(block, reader) for reader in readers if (block := next(reader, []))]
    count = 0
    with target.open("wb") as stream:
        while heads:
            # No unread line can sort before the least of the blocks' last lines.
            bound = min(block[-1] for block, _ in heads)
            ready: list[bytes] = []
            for block, reader in heads:
                if block[0] <= bound:
                    cut = bisect_right(block, bound)
                    ready += block[:cut]
                    block[:] = block[cut:] or next(reader, [])
            heads = [head for head in heads if head[0]]
            ready.sort()
            distinct = dict.fromkeys(ready)
            stream.write(b"".join(distinct))
            count += len(distinct)
    return count
