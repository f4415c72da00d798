"""The lineage of a catalogue as a networkx graph, and the questions that it answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import networkx as nx

from kg.errors import UsageError, did_you_mean
from kg.store import BuildFolder
from kg.terms import text_of
from kg.vocab import BKG, DCT

# A stated predicate: its relation, and whether the record that states it is the child.
_STATEMENTS = {
    BKG.statesFamily: ("member_of", True),
    BKG.statesPredecessor: ("succeeds", True),
    BKG.statesSuccessor: ("succeeds", False),
    BKG.statesVariant: ("variant_of", False),
}
_TEXTS = {DCT.title: "name", DCT.issued: "released"}
_CONCEPTS = {
    BKG.kind: "kind",
    BKG.category: "category",
    BKG.status: "status",
    BKG.risk: "risk",
    BKG.saturation: "saturation",
}
# Relations in which neither end descends from the other.
SAME_GENERATION = ("sibling_of", "alias_of")


@dataclass(frozen=True, order=True)
class Link:
    """One relation between two ids, with every record that states it.

    `sibling_of` joins mutual variants, in the order of their ids. `alias_of` has the alias as its child.
    """

    child: str
    relation: str
    parent: str
    stated_by: tuple[str, ...]


class Lineage:
    """The family, successor, variant and alias links between a catalogue's benchmarks.

    `facts` has, for each record and placeholder, its `name`, `placeholder` and, where known, `kind`,
    `category`, `status`, `released`, `risk`, `saturation` and `alias_of`. Mutual variants are siblings:
    neither is the other's ancestor. An alias shares the lineage of the record that it stands for.
    """

    def __init__(self, graph: "nx.MultiDiGraph[str]", build: BuildFolder) -> None:
        self._graph = graph
        self.facts: Mapping[str, Mapping[str, Any]] = dict(graph.nodes.items())
        self.build = build
        self._succession: nx.DiGraph[str] = nx.DiGraph()
        self._descent: nx.DiGraph[str] = nx.DiGraph()
        self._siblings: nx.Graph[str] = nx.Graph()
        self._aliases: nx.Graph[str] = nx.Graph()
        self._links: dict[str, list[Link]] = {}
        self._members: dict[str, list[str]] = {}
        for link in sorted(_links_in(graph)):
            self._links.setdefault(link.child, []).append(link)
            kept_in = {"sibling_of": self._siblings, "alias_of": self._aliases}
            kept_in.get(link.relation, self._descent).add_edge(link.child, link.parent)
            if link.relation in ("succeeds", "alias_of"):
                self._succession.add_edge(link.child, link.parent)
            if link.relation == "alias_of":
                self._succession.add_edge(link.parent, link.child)
            if link.relation == "member_of" and link.child != link.parent:
                self._members.setdefault(link.parent, []).append(link.child)
        groups = map(sorted, nx.connected_components(self._aliases))
        self._same = {member: group for group in groups for member in group}

    @classmethod
    def of(cls, build: BuildFolder) -> "Lineage":
        """Reads the build's graph, once."""
        nodes: dict[str, dict[str, Any]] = {}
        rows: set[tuple[str, str, str, str]] = set()
        start = f"<{build.base}benchmark/"
        external = {node.term: key for key, node in build.external.items()}
        wanted = [
            DCT.identifier,
            BKG.record,
            BKG.fromCatalogue,
            BKG.aliasOf,
            *_TEXTS,
            *_CONCEPTS,
            *_STATEMENTS,
        ]
        for subject, predicate, value in build.graph.triples(wanted):
            own = external.get(subject) or subject[len(start) : -1]
            if subject not in external and (not subject.startswith(start) or "#" in own):
                continue
            facts = nodes.setdefault(own, {"name": own, "placeholder": True})
            if predicate in _TEXTS:
                facts[_TEXTS[predicate]] = text_of(value)
            elif predicate in _CONCEPTS:
                facts[_CONCEPTS[predicate]] = value[:-1].rpartition("#")[2].partition("-")[2]
            elif predicate in _STATEMENTS:
                relation, is_child = _STATEMENTS[predicate]
                other = build.id_of(value)
                rows.add((own, other, relation, own) if is_child else (other, own, relation, own))
            elif predicate in (BKG.record, BKG.fromCatalogue):
                facts["placeholder"] = False
            elif predicate == BKG.aliasOf:
                facts["alias_of"] = build.id_of(value)
        named = {end for row in rows for end in row[:2]}
        named.update(facts["alias_of"] for facts in nodes.values() if "alias_of" in facts)
        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        for own in sorted(nodes.keys() | named):
            graph.add_node(own, **nodes.get(own, {"name": own, "placeholder": True}))
        for child, parent, relation, stated_by in sorted(rows):
            mutual = relation == "variant_of" and child != parent and (parent, child, relation, child) in rows
            graph.add_edge(child, parent, relation=relation, stated_by=stated_by, mutual=mutual)
        return cls(graph, build)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph[str]":
        """A node for each record and placeholder, and an edge for each row of the `lineage-edges` query.

        Edges lead from child to parent, with `relation`, `stated_by` and `mutual`. It is the caller's own
        copy: changing it changes no other answer and no picture.
        """
        return self._graph.copy()

    def simple_graph(self) -> "nx.DiGraph[str]":
        """A new graph with one edge, child to parent, for each linked pair: the one to use for centrality.

        An edge's `relations` and `stated_by` are text, parted by spaces, so that any format can hold them.
        """
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self._graph.nodes.items())
        pairs: dict[tuple[str, str], list[Link]] = {}
        for link in sorted(self.links(self.facts), key=lambda link: link.relation in SAME_GENERATION):
            ends = (link.child, link.parent)
            if link.relation in SAME_GENERATION and ends[::-1] in pairs:
                ends = ends[::-1]
            if link.child != link.parent:
                pairs.setdefault(ends, []).append(link)
        for ends, links in pairs.items():
            relations = " ".join(sorted({link.relation for link in links}))
            stated_by = " ".join(sorted({record for link in links for record in link.stated_by}))
            graph.add_edge(*ends, relations=relations, stated_by=stated_by)
        return graph

    def ancestors(self, record_id: str, depth: int | None = None) -> list[str]:
        """What it descends from, nearest first. In a cycle, a benchmark is not its own ancestor."""
        return self._reachable(record_id, self._descent.succ, depth)

    def descendants(self, record_id: str, depth: int | None = None) -> list[str]:
        """What descends from it, nearest first."""
        return self._reachable(record_id, self._descent.pred, depth)

    def siblings(self, record_id: str, depth: int | None = None) -> list[str]:
        """Its mutual variants, and theirs."""
        return self._reachable(record_id, self._siblings.adj, depth)

    def related(self, record_id: str, depth: int | None = None) -> list[str]:
        """The sorted ids of its lineage: itself, its aliases, ancestors, descendants and siblings."""
        found = {*self.ancestors(record_id, depth), *self.descendants(record_id, depth)}
        return sorted(found.union(self.siblings(record_id, depth), self._same_as(record_id)))

    def path(self, start: str, end: str) -> list[str] | None:
        """The ids on a shortest path, both ends included; None if no links join the two.

        Links of any kind are followed either way. Of equally short paths, a line of descent is preferred.
        """
        self._check(start)
        self._check(end)
        if not nx.has_path(self._undirected, start, end):
            return None
        shortest = list(nx.shortest_path(self._undirected, start, end))
        descent = _directed_path(self._descent, start, end)
        return descent if descent and len(descent) == len(shortest) else shortest

    def successor_path(self, start: str, end: str) -> list[str] | None:
        """The ids from `start` to `end` along successors or along predecessors, or else None."""
        self._check(start)
        self._check(end)
        return _directed_path(self._succession, start, end)

    def families(self) -> dict[str, list[str]]:
        """Each id that records name as their family, with those records. A family page may have none."""
        pages = {own for own, facts in self.facts.items() if facts.get("kind") == "family"}
        return {head: self.members(head) for head in sorted(pages | self._members.keys())}

    def members(self, record_id: str) -> list[str]:
        """The records that name it as their family."""
        return list(self._members.get(record_id, ()))

    def family_size(self, record_id: str) -> int:
        return len(self._members.get(record_id, ()))

    def hub(self, ids: Iterable[str]) -> str:
        """The one that most statements name as a parent."""
        return max(ids, key=lambda own: self._graph.in_degree(own))

    def components(self) -> list[list[str]]:
        """The groups that links of any kind join, largest first. A record with no link is a group of one."""
        return sorted(
            map(sorted, nx.connected_components(self._undirected)), key=lambda ids: (-len(ids), ids)
        )

    def in_cycle(self, record_id: str) -> bool:
        """Whether the records make it descend from itself."""
        return record_id in self._ids_in_cycles

    def links(self, ids: Iterable[str]) -> list[Link]:
        """The links with both ends among `ids`, sorted."""
        among = set(ids)
        return [link for own in sorted(among) for link in self._links.get(own, ()) if link.parent in among]

    @cached_property
    def _ids_in_cycles(self) -> set[str]:
        cycles = (group for group in nx.strongly_connected_components(self._descent) if len(group) > 1)
        return set(nx.nodes_with_selfloops(self._descent)).union(*cycles)

    @cached_property
    def _undirected(self) -> "nx.Graph[str]":
        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.facts)
        graph.add_edges_from((link.child, link.parent) for links in self._links.values() for link in links)
        return graph

    def _same_as(self, record_id: str) -> list[str]:
        return self._same.get(record_id) or [record_id]

    def _check(self, record_id: str) -> None:
        if record_id not in self.facts:
            raise UsageError(f"No benchmark has the id {record_id!r}.{did_you_mean(record_id, self.facts)}")

    def _reachable(self, record_id: str, steps: Mapping[str, Iterable[str]], depth: int | None) -> list[str]:
        """Breadth first, where a record and its aliases count as one place."""
        self._check(record_id)
        layer = self._same_as(record_id)
        seen, found, taken = set(layer), list[str](), 0
        while layer and (depth is None or taken < depth):
            near = {step for own in layer if own in steps for step in steps[own]} - seen
            layer = sorted({same for own in near for same in self._same_as(own)})
            seen.update(layer)
            found += layer
            taken += 1
        return found


def _directed_path(graph: "nx.DiGraph[str]", start: str, end: str) -> list[str] | None:
    """A shortest path that follows the edges all forwards or all backwards."""
    if start not in graph or end not in graph:
        return None
    ways = (graph, graph.reverse(copy=False))
    paths = [list(nx.shortest_path(way, start, end)) for way in ways if nx.has_path(way, start, end)]
    return min(paths, key=len, default=None)


def _links_in(graph: "nx.MultiDiGraph[str]") -> Iterator[Link]:
    stated: dict[tuple[str, str, str], list[str]] = {}
    for child, parent, facts in graph.edges(data=True):
        key = (child, facts["relation"], parent)
        if facts["mutual"]:
            key = (min(child, parent), "sibling_of", max(child, parent))
        stated.setdefault(key, []).append(facts["stated_by"])
    for key, records in stated.items():
        yield Link(*key, tuple(sorted(records)))
    for own, facts in graph.nodes.items():
        if "alias_of" in facts:
            yield Link(own, "alias_of", facts["alias_of"], (own,))
