"""The verdicts and the lineage of every record, read in one scan of the graph."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from kg.answers.relatives import BestRelatives
from kg.answers.search_index import SearchIndex
from kg.redirects import chain_ends
from kg.store import BuildFolder, Node
from kg.terms import Term
from kg.vocab import BKG, DCAT, DCT, SKOS

if TYPE_CHECKING:
    from kg.answers.names import Names

UNKNOWN = "unknown"
ENGLISH = "en"
_SCANNED = (
    *(BKG.kind, BKG.category, BKG.status, BKG.disposition, BKG.risk, BKG.saturation, BKG.commercialUse),
    *(BKG.memberOf, BKG.variantOf, BKG.succeeds, BKG.succeededBy, BKG.siblingOf, BKG.possibleDuplicateOf),
    *(BKG.aliasOf, BKG.location, BKG.subcategory, DCAT.keyword, DCAT.theme, DCT.issued, DCT.language),
    # These are for matching names.
    *(DCT.title, SKOS.altLabel, DCT.isReplacedBy, BKG.statesFamily, BKG.statesVariant, BKG.taskClaim),
    *(BKG.harness, BKG.taskName, BKG.check, BKG.programmingLanguage),
    *(BKG.measure, BKG.unit, BKG.direction, BKG.minScore, BKG.maxScore, BKG.size),
)


@dataclass(frozen=True)
class Profile:
    """A benchmark under its canonical id, with the links of its aliases too. A placeholder has only links."""

    id: str
    kind: str | None
    category: str
    status: str
    disposition: str | None
    risk: str
    saturation: str
    commercial_use: str
    released: str | None
    tags: frozenset[str]
    languages: frozenset[str]  # of its data, as codes
    parents: tuple[str, ...]  # its families, and what it is a variant of
    predecessors: tuple[str, ...]
    successors: tuple[str, ...]
    siblings: tuple[str, ...]
    duplicates: tuple[str, ...]
    locations: tuple[Term, ...]

    @property
    def has_record(self) -> bool:
        return self.kind is not None

    @property
    def release_number(self) -> int:
        """The release date for ordering: 20240300 for March 2024, and 0 for none."""
        return int((self.released or "").replace("-", "").ljust(8, "0")[:8])


class Profiles:
    """Keep one for a build: it reads the graph when first asked, and remembers what it has read."""

    def __init__(self, build: BuildFolder) -> None:
        self.build = build
        self._profiles: dict[str, Profile] = {}
        self._notation = cache(lambda term: build.graph.node(term).text(SKOS.notation) or "")
        self._risky_ancestors = self._ancestors_that(lambda one: one.risk == "high")
        self._saturated_ancestors = self._ancestors_that(lambda one: one.saturation == "saturated")

    def __getitem__(self, record_id: str) -> Profile:
        record_id = self.canonical.get(record_id, record_id)
        if record_id not in self._profiles:
            self._profiles[record_id] = self._read(record_id)
        return self._profiles[record_id]

    @cached_property
    def ids(self) -> list[str]:
        """The build's ids, with no scan of their own."""
        return sorted(
            name for name, node in self._nodes.items() if "#" not in name and node.objects(BKG.kind)
        )

    @cached_property
    def all(self) -> list[Profile]:
        """Every record but the aliases, in the order of the ids."""
        return [self[record_id] for record_id in self.ids if record_id not in self.canonical]

    @cached_property
    def canonical(self) -> dict[str, str]:
        """For an alias or a former id, the record that it stands for."""
        steps = {
            name: self.build.id_of(other)
            for name, node in self._nodes.items()
            for other in node.objects(DCT.isReplacedBy) + node.objects(BKG.aliasOf)
            if "#" not in name
        }
        return chain_ends(steps)

    @cached_property
    def names(self) -> "Names":
        from kg.answers.names import Names

        return Names(self)

    @cached_property
    def search_index(self) -> SearchIndex:
        return SearchIndex.of(self.build)

    @cached_property
    def references(self) -> Counter[str]:
        """How much other records, harness tasks and results refer to each benchmark.

        Each kind counts by its logarithm, so that fifty subtasks do not outweigh all the rest.
        """
        counted = (BKG.hasChild, BKG.taskClaim, BKG.result, BKG.bestScore, BKG.mentions)
        counts = Counter(
            (self.build.id_of(other if link == BKG.mentions else own), link)
            for own, link, other in self.build.graph.triples(counted)
        )
        total: Counter[str] = Counter()
        for (record_id, _), count in counts.items():
            total[self.canonical.get(record_id, record_id)] += count.bit_length()
        return total

    def node(self, name: str) -> Node:
        """What the scan found of `mmlu`, or of a part such as `mmlu#dataset`."""
        return self._nodes.get(name) or self.build.external.get(name) or Node(self.build.graph, "<>", {})

    def ids_of(self, record_id: str) -> list[str]:
        """A canonical id, and then those of its aliases."""
        return [record_id, *self._aliases.get(record_id, ())]

    def risky_ancestor(self, profile: Profile) -> Profile | None:
        """The nearest of high risk, among its families and what it is a variant of, at any remove."""
        return next(map(self.__getitem__, self._risky_ancestors.of(profile.id)), None)

    def has_saturated_ancestor(self, profile: Profile) -> bool:
        return bool(self._saturated_ancestors.of(profile.id))

    def _ancestors_that(self, fit: Callable[[Profile], bool]) -> BestRelatives:
        return BestRelatives(lambda one: self[one].parents, lambda one: () if fit(self[one]) else None)

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        graph, start = self.build.graph, f"{self.build.base}benchmark/"
        found: dict[str, dict[Term, list[Term]]] = defaultdict(dict)
        for name, predicate, value in graph.statements_under(start, _SCANNED):
            found[name].setdefault(predicate, []).append(value)
        return {name: Node(graph, f"<{start}{name}>", statements) for name, statements in found.items()}

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        aliases: dict[str, list[str]] = {}
        for alias, canonical in self.canonical.items():
            aliases.setdefault(canonical, []).append(alias)
        return aliases

    def _read(self, record_id: str) -> Profile:
        node, ids = self.node(record_id), self.ids_of(record_id)

        def linked(*predicates: Term) -> tuple[str, ...]:
            terms = [term for one in ids for link in predicates for term in self.node(one).objects(link)]
            found = {self.canonical.get(other, other) for other in map(self.build.id_of, terms)}
            return tuple(sorted(found - {record_id}))

        themes = [theme.label for theme in node.nodes(DCAT.theme)]
        tags = (*node.texts(DCAT.keyword), *node.texts(BKG.subcategory), *themes)
        return Profile(
            id=record_id,
            kind=node.notation(BKG.kind),
            category=node.notation(BKG.category) or UNKNOWN,
            status=node.notation(BKG.status) or UNKNOWN,
            disposition=self.node(f"{record_id}#record").notation(BKG.disposition),
            risk=node.notation(BKG.risk) or UNKNOWN,
            saturation=node.notation(BKG.saturation) or UNKNOWN,
            commercial_use=self.node(f"{record_id}#dataset").notation(BKG.commercialUse) or "needs-reading",
            released=node.text(DCT.issued),
            tags=frozenset(tag.casefold().replace("-", " ").replace("_", " ") for tag in tags),
            languages=frozenset(map(self._notation, self.node(f"{record_id}#dataset").objects(DCT.language))),
            parents=linked(BKG.memberOf, BKG.variantOf),
            predecessors=linked(BKG.succeeds),
            successors=linked(BKG.succeededBy),
            siblings=linked(BKG.siblingOf),
            duplicates=linked(BKG.possibleDuplicateOf),
            locations=tuple(
                place for one in ids for place in self.node(f"{one}#dataset").objects(BKG.location)
            ),
        )
