"""Facts that follow from lineage at any remove: which links are circular, and which mentions are of kin.

A SPARQL path would walk the lineage again from every benchmark, which is quadratic on a long chain.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kg.mapping.iris import Iris
from kg.terms import Term, Triple, boolean, integer, text_of
from kg.vocab import BKG


class Ancestry:
    """Collects the links between benchmarks from their triples, and then derives its own."""

    def __init__(self) -> None:
        read = BKG.hasChild, BKG.aliasOf, BKG.siblingOf, BKG.mention, BKG.mentionedId
        self._links: dict[Term, dict[Term, set[Term]]] = {predicate: defaultdict(set) for predicate in read}

    def read(self, triples: list[Triple]) -> None:
        for subject, predicate, value in triples:
            if predicate in self._links:
                self._links[predicate][subject].add(value)

    def circles(self, catalogue: Term) -> list[Triple]:
        children = self._links[BKG.hasChild]
        found = [
            (child, BKG.circularParent, parent)
            for members in strong_components(children)
            for parent in members
            for child in children[parent] & members
        ]
        return [*found, (catalogue, BKG.circularLinks, integer(len(found)))]

    def kinship(self, iris: Iris) -> Iterator[Triple]:
        """For each mention, whether it names an ancestor, a descendant, a mutual variant or an alias."""
        mentions = {
            mention: (benchmark, iris.benchmark(text_of(target)))
            for benchmark, nodes in self._links[BKG.mention].items()
            for mention in nodes
            for target in self._links[BKG.mentionedId][mention]
        }
        below = defaultdict(set, {node: set(nodes) for node, nodes in self._links[BKG.hasChild].items()})
        for alias, canonicals in self._links[BKG.aliasOf].items():
            for canonical in canonicals:
                below[alias].add(canonical)
                below[canonical].add(alias)
        asked = defaultdict(set)
        for one, other in mentions.values():
            asked[one].add(other)
            asked[other].add(one)
        descents, siblings = set(_descents(below, asked)), self._links[BKG.siblingOf]
        for mention, (one, other) in mentions.items():
            kin = (one, other) in descents or (other, one) in descents or other in siblings.get(one, ())
            yield mention, BKG.withinLineage, boolean(kin)


def _descents(
    below: Mapping[Term, set[Term]], asked: Mapping[Term, set[Term]]
) -> Iterator[tuple[Term, Term]]:
    """Each node with those that are `asked` of it and are its ancestors. Sets of ancestors are bit masks."""
    bits = {node: place for place, node in enumerate(asked.keys() & below.keys())}
    links = {node: below.get(node, set()) for node in (*below, *asked)}
    inherited: dict[Term, int] = {}
    for members in reversed(list(strong_components(links))):
        mask = 0
        for node in members:
            mask |= inherited.pop(node, 0) | (1 << bits[node] if node in bits else 0)
        for node in members:
            for other in asked.get(node, ()):
                if other in bits and mask >> bits[other] & 1:
                    yield node, other
            for child in links[node] - members:
                if child in links:
                    inherited[child] = inherited[child] | mask if child in inherited else mask


def strong_components(links: Mapping[Term, set[Term]]) -> Iterator[set[Term]]:
    """The strongly connected components of the keys of `links`, each after all those that it leads to.

    This is Gabow's path-based search, without recursion. Importing networkx would cost more than all of it.
    """
    place: dict[Term, int] = {}
    done: set[Term] = set()
    stack: list[Term] = []
    bounds: list[int] = []
    walk: list[tuple[Term | None, Iterator[Term]]] = [(None, iter(links))]
    while walk:
        node, onward = walk[-1]
        for end in onward:
            if end in done or end not in links:
                continue
            if end in place:
                while bounds[-1] > place[end]:
                    bounds.pop()
                continue
            place[end] = len(stack)
            bounds.append(len(stack))
            stack.append(end)
            walk.append((end, iter(links[end])))
            break
        else:
            walk.pop()
            if node is not None and bounds[-1] == place[node]:
                members = set(stack[bounds.pop() :])
                del stack[place[node] :]
                done |= members
                yield members
