"""What one picture holds, whatever its format."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from kg.errors import UsageError, did_you_mean
from kg.lineage.extras import EXTRAS
from kg.lineage.folding import Hidden, fold
from kg.lineage.graph import Lineage, Link
from kg.phrasing import counted

# Budgets, in cards.
_ONE_LINEAGE = 40
_OVERVIEW = 200
_ONE_OF_MANY = 15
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
    extras: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Fold:
    """Stands for the hidden `ids`. Its own id starts with `+`, as no record's can."""

    id: str
    name: str
    note: str
    anchor: str | None
    ids: list[str]


@dataclass
class View:
    """`groups` are the linked parts; `rest` is what has no link, and any folds of the whole catalogue.

    `family_notes` has the words after each family's name, which say so if members are left out.
    A link to a fold is stated by nobody.
    """

    focus: str | None = None
    goal: str | None = None
    nodes: dict[str, Entry | Fold] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    groups: list[list[str]] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    family_notes: dict[str, str] = field(default_factory=dict)
    summary: str = ""
    timeline: bool = False

    @property
    def title(self) -> str:
        if self.focus is None:
            return "Lineage of the catalogue"
        name = self.nodes[self.focus].name
        return f"From {name} to {self.nodes[self.goal].name}" if self.goal else f"Lineage of {name}"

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


def entry_of(lineage: Lineage, own: str, add: Collection[str] = ()) -> Entry:
    extras = {
        name: sorted(set(read(lineage.build.benchmark(own)))) for name, read in EXTRAS.items() if name in add
    }
    return Entry(own, **lineage.graph.nodes[own], extras=extras)


def select(lineage: Lineage, focus: str | None, options: Options) -> View:
    """The view of one benchmark's lineage, of a path, or with no `focus` of the catalogue."""
    _check(focus, options)
    view = _Selection(lineage, options, View(focus, options.to, timeline=options.timeline))
    remarks = []
    if focus is None:
        ids = list(lineage.graph)
        view.add_catalogue()
    elif options.to is not None:
        path = lineage.path(focus, options.to)
        ids = path or [focus, options.to]
        if path:
            view.add_group(ids, focus, None)
        else:
            view.add_rest(ids)
        remarks.append(counted(len(ids) - 1, "step") if path else "no path joins them")
    else:
        ids = lineage.related(focus, options.depth)
        view.add_group(ids, focus, _ONE_LINEAGE)
        if options.depth is not None and len(lineage.related(focus, options.depth + 1)) > len(ids):
            remarks.append(f"more lies beyond depth {options.depth}")
        elif not view.view.links:
            remarks.append("no lineage is recorded")
    return view.finish(ids, remarks)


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
class _Selection:
    lineage: Lineage
    options: Options
    view: View

    def add_catalogue(self) -> None:
        components = self.lineage.components()
        unlinked = [ids[0] for ids in components if len(ids) == 1 and not self.lineage.links(ids)]
        linked = [ids for ids in components if len(ids) > 1 or self.lineage.links(ids)]
        crowded = len(self.lineage.graph) > _OVERVIEW and not self.options.unfold
        room = _OVERVIEW - min(len(unlinked), _UNLINKED)
        for ids in linked:
            if crowded and len(self.view.nodes) >= room:
                break
            hub = max(ids, key=lambda own: self.lineage.graph.in_degree(own))
            self.add_group(ids, hub, _ONE_OF_MANY if crowded else _ONE_LINEAGE)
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

    def add_group(self, ids: list[str], start: str, budget: int | None) -> None:
        links, folds = self.lineage.links(ids), list[Hidden]()
        if budget is not None and not self.options.unfold:
            shown, folds = fold(self.lineage.graph.nodes, links, start, budget)
            ids = sorted(shown)
            links = [link for link in links if link.child in shown and link.parent in shown]
        self.view.links += links
        self.view.groups.append([*self._add_entries(ids), *map(self._add_hidden, folds)])

    def finish(self, ids: list[str], remarks: list[str]) -> View:
        view = self.view
        view.family_notes = dict(self._family_notes())
        missing = sum(self.lineage.graph.nodes[own]["placeholder"] for own in ids)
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
            size = len(self.lineage.members(head))
            if not all(link.stated_by for link in links):
                yield head, f" family · {counted(size, 'member')}"
            else:
                yield head, " family" + f" · {len(links):,} of {size:,} members" * (len(links) < size)

    def _add_entries(self, ids: Iterable[str]) -> list[str]:
        entries = {own: entry_of(self.lineage, own, self.options.add) for own in ids}
        self.view.nodes.update(entries)
        return list(entries)

    def _add_hidden(self, hidden: Hidden) -> str:
        number = len(hidden.direct)
        noun = {"members": "member", "parents": "parent"}.get(hidden.side, "relative")
        if hidden.side != "parents" and len(hidden.relations) == 1:
            noun = ROLES[min(hidden.relations)].replace("alias", "other id")
        name = counted(number, f"more {noun}") + (f", {len(hidden.beyond):,} beyond" if hidden.beyond else "")
        own = self._add_fold(name, hidden.anchor, sorted(hidden.direct) + hidden.beyond)
        child, parent = (hidden.anchor, own) if hidden.side == "parents" else (own, hidden.anchor)
        self.view.links += [Link(child, relation, parent, ()) for relation in sorted(hidden.relations)]
        return own

    def _add_fold(self, name: str, anchor: str | None, ids: list[str]) -> str:
        risks = Counter(self.lineage.graph.nodes[own].get("risk", "unknown") for own in ids)
        # Folding must not make a family look safer than it is.
        told = [risk for risk in ("high", "medium", "unknown") if risks[risk]] or ["low"]
        note = "risk: " + ", ".join(f"{risks[risk]:,} {risk}" for risk in told)
        own = f"+{len(self.view.nodes)}"
        self.view.nodes[own] = Fold(own, name, note, anchor, ids)
        return own
