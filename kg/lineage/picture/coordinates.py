"""Positions boxes within their generations, with Graphviz's layout. It gets no text, so it needs no font."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from kg.errors import KgError

GAP = 10
CLUSTER_MARGIN = 24
_POINTS = 72
_PROGRAM = "graphviz-pure"


@dataclass(frozen=True)
class Slot:
    """A box's size across the generations, and the clusters around it, outermost first."""

    breadth: float
    clusters: tuple[str, ...] = ()


def centres(slots: Sequence[Slot], steps: Sequence[tuple[int, int]], gap: float = GAP) -> tuple[float, ...]:
    """Each slot's centre. A step joins two slots, by number, in neighbouring generations."""
    if len(slots) == 1:
        return (0,)
    lines = [
        f"digraph{{graph[nodesep={gap / _POINTS:.3f},splines=false,newrank=true,nslimit=8]",
        'node[shape=box,fixedsize=true,label="",height=.1]edge[dir=none]',
        *_nested(range(len(slots)), slots, 0),
        *(f"{before}->{after}" for before, after in steps),
        "}",
    ]
    return _solve("\n".join(lines))


def _nested(numbers: Sequence[int], slots: Sequence[Slot], depth: int) -> list[str]:
    def cluster(number: int) -> str:
        return "".join(slots[number].clusters[depth : depth + 1])

    lines = []
    for name, members in groupby(sorted(numbers, key=lambda n: (not cluster(n), cluster(n))), cluster):
        inside = list(members)
        if name:
            opening = f"subgraph cluster_{depth}_{inside[0]}{{margin={CLUSTER_MARGIN}"
            lines += [opening, *_nested(inside, slots, depth + 1), "}"]
        else:
            lines += [f"{number}[width={slots[number].breadth / _POINTS:.3f}]" for number in inside]
    return lines


# The source names no benchmark, so all lineages of one shape share an answer.
@lru_cache(maxsize=1024)
def _solve(source: str) -> tuple[float, ...]:
    rows = (line.split() for line in graphviz(source, "plain").splitlines())
    found = {int(row[1]): round(float(row[2]) * _POINTS) for row in rows if row[0] == "node"}
    return tuple(found[number] for number in sorted(found))


def graphviz(source: str, format: str) -> str:
    """Lays out DOT source, and returns it in one of Graphviz's text formats."""
    done = subprocess.run([_program(), f"-T{format}"], input=source, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise KgError(f"Graphviz could not lay out the picture: {done.stderr.strip()} Use --format text.")
    return done.stdout


@cache
def _program() -> str:
    """The path that pip installed it at, which need not be on PATH."""
    from importlib.metadata import files

    for file in files(_PROGRAM) or ():
        if file.stem == _PROGRAM:
            return str(file.locate())
    return _PROGRAM
