"""Chooses which benchmarks of a large lineage get a card, and gathers the others into folds."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any

from kg.lineage.graph import SAME_GENERATION, Link

# Up to this many neighbours of one kind are all shown, if the whole lineage is within its budget.
_MOST_NEIGHBOURS = 20
# What a neighbour can be to a benchmark, most important first.
_KINDS = ("predecessor", "successor", "parent", "peer", "member", "variant")
_SUCCESSION = _KINDS[:2]
# For each id, its neighbours and the links to each.
_Neighbours = dict[str, dict[str, list[Link]]]


@dataclass
class Hidden:
    """The `direct` neighbours of one kind of a shown benchmark, and what is reached only through them."""

    anchor: str
    kind: str
    direct: list[str] = field(default_factory=list)
    indirect: list[str] = field(default_factory=list)


def fold(
    facts: Mapping[str, Mapping[str, Any]], links: list[Link], start: str, budget: int
) -> tuple[set[str], list[Hidden]]:
    """The ids to show, outwards from `start`, in about `budget` cards. Every other id is in one fold."""
    neighbours: _Neighbours = {start: {}}
    for link in links:
        if link.child != link.parent:
            neighbours.setdefault(link.child, {}).setdefault(link.parent, []).append(link)
            neighbours.setdefault(link.parent, {}).setdefault(link.child, []).append(link)
    shown = _choose(facts, neighbours, start, budget)
    folds = _gather(neighbours, shown)
    # A fold of one takes as much room as the card that it hides.
    singles = {hidden.direct[0] for hidden in folds if len(hidden.direct) + len(hidden.indirect) == 1}
    return {*shown, *singles}, [hidden for hidden in folds if hidden.direct[0] not in singles]


def _kind_of_neighbour(own: str, links: list[Link]) -> str:
    def kind(link: Link) -> str:
        if link.relation in SAME_GENERATION:
            return "peer"
        if link.relation == "succeeds":
            return "predecessor" if link.child == own else "successor"
        return "parent" if link.child == own else "member" if link.relation == "member_of" else "variant"

    return min(map(kind, links), key=_KINDS.index)


def _choose(
    facts: Mapping[str, Mapping[str, Any]], neighbours: _Neighbours, start: str, budget: int
) -> dict[str, None]:
    """Nearest first, but a card's successors and predecessors come before its other neighbours."""

    def interest(own: str) -> tuple[bool, bool, bool, int, str]:
        links = [link for found in neighbours[own].values() for link in found]
        in_succession = any(link.relation == "succeeds" for link in links)
        is_subset = facts[own].get("kind") == "subset"
        return not in_succession, facts[own]["placeholder"], is_subset, -len(links), own

    crowded, room = len(neighbours) > budget, budget
    shown: dict[str, None] = {}
    waiting = [(0.0, 0, 0, 0, start)]
    while waiting and room > 0:
        *_, distance, own = heappop(waiting)
        if own in shown:
            continue
        shown[own] = None
        room -= 2 if crowded and len(neighbours[own]) > 1 else 1  # It may need a fold of its own.
        by_kind: dict[str, list[str]] = {}
        for other, links in neighbours[own].items():
            if other not in shown:
                by_kind.setdefault(_kind_of_neighbour(own, links), []).append(other)
        for kind, others in by_kind.items():
            first = kind in _SUCCESSION
            if crowded and distance >= budget // 8 + first:
                continue
            kept = len(others)
            if kept > _MOST_NEIGHBOURS or (crowded and not (first and own == start)):
                kept = budget // 4 if own == start else budget // 10 + 1
            for place, other in enumerate(sorted(others, key=interest)[:kept]):
                heappush(
                    waiting, (distance + 1 - 1.5 * first, _KINDS.index(kind), place, distance + 1, other)
                )
    return shown


def _gather(neighbours: _Neighbours, shown: dict[str, None]) -> list[Hidden]:
    folds: dict[tuple[str, str], Hidden] = {}
    fold_of: dict[str, Hidden] = {}
    for own in shown:
        for other, links in neighbours[own].items():
            if other not in shown and other not in fold_of:
                kind = _kind_of_neighbour(own, links)
                fold_of[other] = folds.setdefault((own, kind), Hidden(own, kind))
                fold_of[other].direct.append(other)
    queue = deque(fold_of)
    while queue:
        own = queue.popleft()
        for other in neighbours[own]:
            if other not in shown and other not in fold_of:
                fold_of[other] = fold_of[own]
                fold_of[own].indirect.append(other)
                queue.append(other)
    return list(folds.values())
