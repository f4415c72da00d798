"""Which benchmarks of a list count something twice. These are the pairs of the query `suite-overlap`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Generic, NamedTuple, TypeVar

from kg.answers.profiles import Profile, Profiles
from kg.vocab import DCT, SKOS

Item = TypeVar("Item", bound=Hashable)

# Two benchmarks overlap where one has a mark that answers a mark of the other, about the same thing.
# The reasons are said of the first. The surest come first.
_ANSWERS = (
    ("is", "is", "the same benchmark"),
    ("under", "is", "it is a member or a variant of {}"),
    ("is", "under", "a member or a variant of {}"),
    ("sibling", "is", "mutual variants"),
    ("duplicate", "is", "likely the same benchmark under two records"),
    ("child", "child", "both come from {}"),
    ("at", "at", "both take their data from {}"),
    ("inside", "at", "both take their data from {}"),
    ("at", "inside", "both take their data from {}"),
    ("follows", "is", "it descends from {}"),
    ("is", "follows", "a descendant of {}"),
)


class Overlap(NamedTuple, Generic[Item]):
    other: Item
    reason: str


class Overlaps(Generic[Item]):
    """A list of items, each with a benchmark.

    A successor need share no item with its predecessor, so succession counts only `with_succession`.
    """

    def __init__(self, profiles: Profiles, with_succession: bool) -> None:
        self._profiles, self._with_succession = profiles, with_succession
        self._items: dict[tuple[str, str], list[Item]] = defaultdict(list)
        self._known: dict[str, dict[str, list[str]]] = {}

    def add(self, item: Item, profile: Profile) -> None:
        for mark, things in self._marks(profile).items():
            for thing in things:
                self._items[mark, thing].append(item)

    def of(self, profile: Profile) -> Iterator[Overlap[Item]]:
        """The items that overlap the benchmark, each once."""
        seen: set[Item] = set()
        for own, answer, reason in _ANSWERS:
            for thing in self._marks(profile).get(own, ()):
                for item in self._items.get((answer, thing), ()):
                    if item not in seen:
                        seen.add(item)
                        yield Overlap(item, reason.format(thing))

    def _marks(self, profile: Profile) -> dict[str, list[str]]:
        if profile.id not in self._known:
            places = [self._profiles.build.graph.node(term) for term in profile.locations]
            marks = self._known[profile.id] = {
                "is": [profile.id],
                "under": [parent.id for parent in self._profiles.ancestors(profile)],
                "child": list(profile.parents),
                "sibling": list(profile.siblings),
                "duplicate": list(profile.duplicates),
                "at": [name for place in places for name in place.texts(SKOS.notation)],
                "inside": [name for place in places if (name := place.notation(DCT.isPartOf))],
            }
            if self._with_succession:
                earlier = self._profiles.reachable(profile, lambda one: one.parents + one.predecessors)
                marks["follows"] = [one.id for one in earlier]
                marks["child"] += profile.predecessors
        return self._known[profile.id]
