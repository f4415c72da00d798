"""Choosing which benchmarks of a large lineage to show, and folding the rest."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kg.lineage.graph import PEERAGE, Link

# Up to this many neighbours of one kind are all shown, if the whole lineage is within its budget.
_MOST_NEIGHBOURS = 20
_SIDES = ("parents", "peers", "members", "children")


@dataclass
class Hidden:
    """The `direct` neighbours on one side of a shown benchmark, and what is reached only through them."""

    anchor: str
    side: str
    relations: set[str] = field(default_factory=set)
    direct: list[str] = field(default_factory=list)
    beyond: list[str] = field(default_factory=list)


def fold(
    facts: Mapping[str, Mapping[str, Any]], links: list[Link], start: str, budget: int
) -> tuple[set[str], list[Hidden]]:
    """The ids to show, outwards from `start`, in about `budget` cards; and every other id, in one fold."""
    near: dict[str, dict[str, list[Link]]] = {start: {}}
    for link in links:
        if link.child != link.parent:
            near.setdefault(link.child, {}).setdefault(link.parent, []).append(link)
            near.setdefault(link.parent, {}).setdefault(link.child, []).append(link)
    shown = _choose(facts, near, start, budget)
    folds = _gather(near, shown)
    # A fold of one takes as much room as the card that it hides.
    singles = {hidden.direct[0] for hidden in folds if len(hidden.direct) + len(hidden.beyond) == 1}
    return {*shown, *singles}, [hidden for hidden in folds if hidden.direct[0] not in singles]


def _side(own: str, links: list[Link]) -> str:
    descent = [link for link in links if link.relation not in PEERAGE]
    if not descent:
        return "peers"
    if all(link.child == own for link in descent):
        return "parents"
    return "members" if any(k.relation == "member_of" and k.parent == own for k in descent) else "children"


def _choose(
    facts: Mapping[str, Mapping[str, Any]], near: dict[str, dict[str, list[Link]]], start: str, budget: int
) -> dict[str, int]:
    def interest(own: str) -> tuple[bool, bool, int, str]:
        links = sum(map(len, near[own].values()))
        return facts[own]["placeholder"], facts[own].get("kind") == "subset", -links, own

    crowded = len(near) > budget
    shown, queue, room = {start: 0}, deque([start]), budget - 1  # Each id, and its distance.
    while queue and room > 0:
        own = queue.popleft()
        if crowded and shown[own] >= budget // 8:
            break
        sides: dict[str, list[str]] = {side: [] for side in _SIDES}
        for other, links in near[own].items():
            if other not in shown:
                sides[_side(own, links)].append(other)
        for others in sides.values():
            kept = len(others)
            if crowded or kept > _MOST_NEIGHBOURS:
                kept = budget // 4 if own == start else budget // 10 + 1
            for other in sorted(others, key=interest)[:kept]:
                if room > 0:
                    shown[other] = shown[own] + 1
                    queue.append(other)
                    room -= 2 if crowded and len(near[other]) > 1 else 1  # It may need a fold of its own.
    return shown


def _gather(near: dict[str, dict[str, list[Link]]], shown: dict[str, int]) -> list[Hidden]:
    folds: dict[tuple[str, str], Hidden] = {}
    holder: dict[str, Hidden] = {}
    for own in shown:
        for other, links in near[own].items():
            if other not in shown and other not in holder:
                side = _side(own, links)
                hidden = holder[other] = folds.setdefault((own, side), Hidden(own, side))
                hidden.direct.append(other)
                alike = {side} if side in ("parents", "peers") else {"members", "children"}
                hidden.relations.update(link.relation for link in links if _side(own, [link]) in alike)
    queue = deque(holder)
    while queue:
        own = queue.popleft()
        for other in near[own]:
            if other not in shown and other not in holder:
                holder[other] = holder[own]
                holder[own].beyond.append(other)
                queue.append(other)
    return list(folds.values())
