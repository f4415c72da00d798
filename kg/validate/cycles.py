"""Finding cycles in lineage links.

A SHACL engine follows the links from every node, which takes quadratic time on a long chain. So it is given
only the tangles: the strongly connected components that hold a cycle.
"""

from collections import deque

from kg.mapping.ancestry import strong_components
from kg.terms import Term
from kg.validate.paths import PropertyPath, steps
from kg.validate.statements import Statements

Links = dict[Term, list[Term]]


def tangles(data: Statements, link: PropertyPath) -> list[Links]:
    """Each strongly connected component that has a cycle, with the links inside it."""
    links: dict[Term, set[Term]] = {}
    for predicate, backwards in steps(link):
        for subject, values in data.by_subject(predicate).items():
            for value in values:
                start, end = (value, subject) if backwards else (subject, value)
                links.setdefault(start, set()).add(end)
    return [
        {node: sorted(links[node] & members) for node in sorted(members)}
        for members in strong_components(links)
        if len(members) > 1 or any(node in links[node] for node in members)
    ]


def shortest_cycle(tangle: Links, start: Term) -> list[Term]:
    """The shortest path from `start` back to `start`, with both ends."""
    came_from: dict[Term, Term] = {}
    queue = deque([start])
    while start not in came_from:
        node = queue.popleft()
        for end in tangle[node]:
            if end not in came_from:
                came_from[end] = node
                queue.append(end)
    cycle = [start, came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
