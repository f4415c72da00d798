"""Selects the benchmarks, folds and links that one picture shows, whatever its format."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import networkx as nx

from kg.errors import UsageError, did_you_mean
from kg.lineage.extras import EXTRAS
from kg.lineage.folding import Hidden, fold
from kg.lineage.graph import Lineage, Link
from kg.lineage.scores import BestScore, best_score, score_history
from kg.phrasing import counted

# How many cards are shown before the rest is folded.
_ONE_LINEAGE = 40
_OVERVIEW = 200
_ONE_LINEAGE_IN_OVERVIEW = 15
_UNLINKED = 30

# How a link reads from its child.
PHRASES = {
    "member_of": "member of",
    "succeeds": "succeeds",
    "variant_of": "variant of",
    "sibling_of": "mutual variant of",
    "alias_of": "alias of",
}
# What the child is to its parent.
ROLES = {
    "member_of": "member",
    "succeeds": "successor",
    "variant_of": "variant",
    "sibling_of": "mutual variant",
    "alias_of": "alias",
}
_PATH_NAMES = {"shortest": "Shortest path", "successors": "Along successors"}
_RISKS, _SATURATIONS = ("high", "medium", "low", "unknown"), ("saturated", "watch", "open", "unknown")


@dataclass(frozen=True)
class Options:
    """`depth` limits the steps from the benchmark, and `to` draws the path to another one instead.

    `add` names any of `datasets`, `publishers`, `tasks` and `mentions`. `unfold` hides nothing.
    """

    depth: int | None = None
    to: str | None = None
    add: Collection[str] = ()
    timeline: bool = False
    unfold: bool = False


@dataclass(frozen=True)
class Entry:
    """A benchmark or a placeholder."""

    id: str
    name: str
    placeholder: bool
    kind: str | None = None
    category: str | None = None
    status: str | None = None
    released: str | None = None
    risk: str | None = None
    saturation: str | None = None
    alias_of: str | None = None
    best_score: BestScore | None = None
    score_history: tuple[BestScore, ...] = ()  # Only a timeline reads it.
    extras: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Fold:
    """One card that stands for the hidden `ids`. Its own id starts with `+`, as no record's can.

    `risk` and `saturation` count every hidden id. `dates` are the release dates that are known, in order.
    """

    id: str
    name: str
    anchor: str | None
    ids: list[str]
    risk: dict[str, int]
    saturation: dict[str, int]
    dates: list[str]


@dataclass
class View:
    """`groups` are the linked parts; `rest` is what has no link, and any folds of the whole catalogue.

    `family_notes` has the words after each family's name, which say so if members are left out.
    A link to a fold stands for those of its hidden benchmarks, and has no `stated_by`.
    `paths` has the ids on the `shortest` path to the `goal` and, if it differs, on that along `successors`.
    """

    focus: str | None = None
    goal: str | None = None
    nodes: dict[str, Entry | Fold] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    groups: list[list[str]] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    family_notes: dict[str, str] = field(default_factory=dict)
    summary: str = ""
    paths: dict[str, list[str]] = field(default_factory=dict)
    timeline: bool = False

    @property
    def title(self) -> str:
        if self.focus is None:
            return "Lineage of the catalogue"
        name = self.nodes[self.focus].name
        return f"From {name} to {self.nodes[self.goal].name}" if self.goal else f"Lineage of {name}"

    @property
    def captions(self) -> list[str]:
        """The lines below the title: the summary, then each path."""
        paths = (
            f"{_PATH_NAMES[name]}, {counted(len(ids) - 1, 'step')}: {' → '.join(ids)}"
            for name, ids in self.paths.items()
        )
        return [self.summary, *paths]

    @property
    def entries(self) -> list[Entry]:
        return [node for node in self.nodes.values() if isinstance(node, Entry)]

    @property
    def folds(self) -> list[Fold]:
        return [node for node in self.nodes.values() if isinstance(node, Fold)]

    def order(self, own: str) -> tuple[int, str, str]:
        """Sorts by release, then the undated, placeholders and folds."""
        node = self.nodes[own]
        if isinstance(node, Fold):
            return 3, "", own
        return 2 if node.placeholder else int(node.released is None), node.released or "", own

    def links_by_group(self) -> list[list[Link]]:
        place = {own: number for number, group in enumerate(self.groups) for own in group}
        links: list[list[Link]] = [[] for _ in self.groups]
        for link in self.links:
            links[place[link.child]].append(link)
        return links


def entry_of(lineage: Lineage, own: str, options: Options) -> Entry:
    benchmark = lineage.build.benchmark(own)
    extras = {
        name: list(dict.fromkeys(read(benchmark))) for name, read in EXTRAS.items() if name in options.add
    }
    history = score_history(lineage.build, benchmark) if options.timeline else ()
    facts = lineage.facts[own]
    return Entry(own, **facts, best_score=best_score(benchmark), score_history=history, extras=extras)


def select(lineage: Lineage, focus: str | None, options: Options) -> View:
    """The view of one benchmark's lineage, of a path, or with no `focus` of the catalogue."""
    _check(focus, options)
    builder = _ViewBuilder(lineage, options, View(focus, options.to, timeline=options.timeline))
    remarks = []
    if focus is None:
        ids = list(lineage.facts)
        builder.add_catalogue()
    elif options.to is not None:
        ids = builder.add_paths(focus, options.to)
        steps = [counted(len(path) - 1, "step") for path in builder.view.paths.values()]
        remarks.append(", or ".join(steps) + " along successors" * (len(steps) > 1) or "no path joins them")
    else:
        ids = lineage.related(focus, options.depth)
        builder.add_group(ids, focus, _ONE_LINEAGE)
        if options.depth is not None and len(lineage.related(focus, options.depth + 1)) > len(ids):
            remarks.append(f"more lies beyond depth {options.depth}")
        elif not builder.view.links:
            remarks.append("no lineage is recorded")
    return builder.finish(ids, remarks)


def opened_fold(lineage: Lineage, view: View, fold: Fold, entries: list[Entry]) -> View:
    """The view of some of a fold's benchmarks, with their links and the cards that those lead to."""
    inside = {entry.id: entry for entry in entries}
    ends = ({link.child, link.parent} for link in view.links)
    beside = {own for pair in ends if fold.id in pair for own in pair if isinstance(view.nodes[own], Entry)}
    opened = View(fold.anchor, nodes={**{own: view.nodes[own] for own in sorted(beside)}, **inside})
    opened.links = [link for link in lineage.links(opened.nodes) if not {link.child, link.parent} <= beside]
    graph: nx.Graph[str] = nx.Graph((link.child, link.parent) for link in opened.links)
    opened.groups = sorted(map(sorted, nx.connected_components(graph)))
    opened.rest = [own for own in inside if own not in graph]
    opened.family_notes = {link.parent: " family" for link in opened.links}
    return opened


def _check(focus: str | None, options: Options) -> None:
    for name in options.add:
        if name not in EXTRAS:
            hint = did_you_mean(name, EXTRAS)
            raise UsageError(f"A picture can add {', '.join(EXTRAS)}, but not {name!r}.{hint}")
    if options.depth is not None and options.depth < 0:
        raise UsageError(f"The depth must be 0 or more, not {options.depth}.")
    if focus is None and (options.depth is not None or options.to is not None):
        raise UsageError("A depth or a path starts from one benchmark. Give its id.")
    if options.depth is not None and options.to is not None:
        raise UsageError("A path has no depth. Leave out one of the two.")


@dataclass
class _ViewBuilder:
    lineage: Lineage
    options: Options
    view: View

    def add_catalogue(self) -> None:
        components = self.lineage.components()
        unlinked = [ids[0] for ids in components if len(ids) == 1 and not self.lineage.links(ids)]
        linked = [ids for ids in components if len(ids) > 1 or self.lineage.links(ids)]
        crowded = len(self.lineage.facts) > _OVERVIEW and not self.options.unfold
        room = _OVERVIEW - min(len(unlinked), _UNLINKED)
        for ids in linked:
            if crowded and len(self.view.nodes) >= room:
                break
            self.add_group(ids, self.lineage.hub(ids), _ONE_LINEAGE_IN_OVERVIEW if crowded else _ONE_LINEAGE)
        kept = max(_UNLINKED, _OVERVIEW - len(self.view.nodes)) if crowded else len(unlinked)
        self.add_rest(unlinked[:kept])
        if more := unlinked[kept:]:
            self.view.rest.append(self._add_fold(f"{len(more):,} more with no lineage", None, more))
        if left := linked[len(self.view.groups) :]:
            more = [own for ids in left for own in ids]
            name = f"{len(more):,} more in {counted(len(left), 'other lineage')}"
            self.view.groups.append([self._add_fold(name, None, more)])

    def add_rest(self, ids: Iterable[str]) -> None:
        self.view.rest += self._add_entries(ids)

    def add_paths(self, start: str, end: str) -> list[str]:
        shortest, succession = self.lineage.path(start, end), self.lineage.successor_path(start, end)
        if shortest is None:
            self.add_rest([start, end])
            return [start, end]
        paths = self.view.paths = {"shortest": shortest}
        if succession and succession != shortest:
            paths["successors"] = succession
        ids = list(dict.fromkeys(own for path in paths.values() for own in path))
        steps = {frozenset(step) for path in paths.values() for step in pairwise(path)}
        self.view.links = [link for link in self.lineage.links(ids) if {link.child, link.parent} in steps]
        self.view.groups.append(self._add_entries(ids))
        return ids

    def add_group(self, ids: list[str], start: str, budget: int) -> None:
        links = self.lineage.links(ids)
        shown, hidden = (
            (set(ids), []) if self.options.unfold else fold(self.lineage.facts, links, start, budget)
        )
        group = self._add_entries(sorted(shown))
        card_of = {own: own for own in shown}
        for each in hidden:
            group.append(self._add_fold(_fold_name(each), each.anchor, sorted(each.direct) + each.indirect))
            card_of.update(dict.fromkeys(each.direct + each.indirect, group[-1]))
        # The arrows of a hidden benchmark go to its fold.
        of_folds = set()
        for link in links:
            if link.child in shown and link.parent in shown:
                self.view.links.append(link)
            elif (ends := [card_of[link.child], card_of[link.parent]])[0] != ends[1]:
                child, parent = sorted(ends) if link.relation == "sibling_of" else ends
                of_folds.add(Link(child, link.relation, parent, ()))
        self.view.links += sorted(of_folds)
        self.view.groups.append(group)

    def finish(self, ids: list[str], remarks: list[str]) -> View:
        view = self.view
        view.family_notes = dict(self._family_notes())
        missing = sum(self.lineage.facts[own]["placeholder"] for own in ids)
        hidden = sum(len(each.ids) for each in view.folds)
        whole = counted(len(ids) - missing, "benchmark")
        parts = [f"{whole} and {counted(missing, 'id')} with no record" if missing else whole]
        parts += [f"{hidden:,} of them hidden in folds"] if hidden else []
        parts += ["links here form a cycle"] if any(map(self.lineage.in_cycle, ids)) else []
        view.summary = " · ".join(parts + remarks)
        return view

    def _family_notes(self) -> Iterator[tuple[str, str]]:
        members: dict[str, list[Link]] = {}
        for link in self.view.links:
            if link.relation == "member_of" and link.child != link.parent:
                members.setdefault(link.parent, []).append(link)
        for head, links in members.items():
            size = self.lineage.family_size(head)
            if not all(link.stated_by for link in links):
                yield head, f" family · {counted(size, 'member')}"
            else:
                yield head, " family" + f" · {len(links):,} of {size:,} members" * (len(links) < size)

    def _add_entries(self, ids: Iterable[str]) -> list[str]:
        entries = {own: entry_of(self.lineage, own, self.options) for own in ids}
        self.view.nodes.update(entries)
        return list(entries)

    def _add_fold(self, name: str, anchor: str | None, ids: list[str]) -> str:
        facts = [self.lineage.facts[own] for own in ids]

        def count(key: str, values: tuple[str, ...]) -> dict[str, int]:
            found = Counter(each[key] if each.get(key) in values else "unknown" for each in facts)
            return {value: found[value] for value in values if found[value]}

        own, dates = (
            f"+{len(self.view.nodes)}",
            sorted(each["released"] for each in facts if "released" in each),
        )
        counts = count("risk", _RISKS), count("saturation", _SATURATIONS)
        self.view.nodes[own] = Fold(own, name, anchor, ids, *counts, dates)
        return own


def _fold_name(hidden: Hidden) -> str:
    noun = "relative" if hidden.kind == "peer" else hidden.kind
    indirect = f", and {len(hidden.indirect):,} further off" if hidden.indirect else ""
    return counted(len(hidden.direct), f"more {noun}") + indirect
