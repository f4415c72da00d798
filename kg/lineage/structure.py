"""The generations and the nested families of one linked group, which every layout follows."""

from collections import Counter

import networkx as nx

from kg.lineage.graph import SAME_GENERATION, Link
from kg.lineage.view import Entry, View

_DEEPEST_NESTING = 5


def generations(view: View, ids: list[str], links: list[Link]) -> dict[str, int]:
    """Numbers from 0, with parents before children, and peers level unless one descends from the other.

    A cycle is cut before its oldest member.
    """
    descent = [
        (k.parent, k.child) for k in links if k.relation not in SAME_GENERATION and k.child != k.parent
    ]
    peers = [(link.parent, link.child) for link in links if link.relation in SAME_GENERATION]
    leader = {own: own for own in ids}
    if peers:
        peer_graph: nx.Graph[str] = nx.Graph(peers)
        for group in nx.connected_components(peer_graph):
            leader.update(dict.fromkeys(group, min(group)))
        merged = [(leader[parent], leader[child]) for parent, child in descent]
        conflicting = {parent for parent, child in merged if parent == child}.union(*_cycles(merged))
        leader = {own: own if head in conflicting else head for own, head in leader.items()}
    steps = [(leader[parent], leader[child]) for parent, child in descent]
    level = _longest_paths(leader, steps)
    if level is None:
        cycle_of = {own: number for number, cycle in enumerate(_cycles(steps)) for own in cycle}
        for place, (parent, child) in enumerate(steps):
            if cycle_of.get(parent, -1) == cycle_of.get(child, -2) and view.order(child) < view.order(parent):
                steps[place] = (child, parent)
        level = _longest_paths(leader, steps) or {}
    return {own: level[leader[own]] for own in ids}


def _cycles(steps: list[tuple[str, str]]) -> list[set[str]]:
    graph: nx.DiGraph[str] = nx.DiGraph(steps)
    return [group for group in nx.strongly_connected_components(graph) if len(group) > 1]


def _longest_paths(leader: dict[str, str], steps: list[tuple[str, str]]) -> dict[str, int] | None:
    """None if the steps hold a cycle."""
    level = dict.fromkeys(leader.values(), 0)
    children: dict[str, list[str]] = {own: [] for own in level}
    waiting = Counter(child for _, child in steps)
    for parent, child in steps:
        children[parent].append(child)
    roots = [own for own in level if not waiting[own]]
    done = list(roots)
    for own in done:
        for child in children[own]:
            level[child] = max(level[child], level[own] + 1)
            waiting[child] -= 1
            if not waiting[child]:
                done.append(child)
    if len(done) < len(level):
        return None
    for root in roots:  # A second parent stands next to its child, not at the far edge.
        level[root] = min((level[child] for child in children[root]), default=1) - 1
    return level


def family_nesting(view: View, links: list[Link], level: dict[str, int]) -> dict[str, tuple[str, ...]]:
    """For each id in a family's cluster, the heads of the clusters around it, outermost first."""
    family = {
        link.child: link.parent
        for link in links
        if link.relation == "member_of" and level[link.parent] < level[link.child]
        if isinstance(view.nodes[link.parent], Entry)
        # A fold can hold members of several families. It stands in the frame of the one that it hangs from.
        if getattr(view.nodes[link.child], "anchor", link.parent) == link.parent
    }
    heads = set(family.values())
    nesting: dict[str, tuple[str, ...]] = {}
    for own in sorted(heads | family.keys(), key=lambda own: (level[own], own)):
        around = nesting[family[own]] if own in family else ()
        nesting[own] = (*around, own) if own in heads and len(around) < _DEEPEST_NESTING else around
    return nesting


def family_caption(view: View, head: str) -> tuple[str, str]:
    """The family's short name, and the words after it."""
    name = view.nodes[head].name
    return name.partition(" (")[0] or name, view.family_notes[head]
