"""Which benchmarks of a list count something twice. These are the pairs of the query `suite-overlap`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from heapq import merge
from typing import Generic, NamedTuple, TypeVar

from kg.answers.profiles import Profile, Profiles
from kg.answers.relatives import BestRelatives, Rank, Step
from kg.vocab import DCT, SKOS

Item = TypeVar("Item", bound=Hashable)

# More than an audit or a suite ever names.
_MOST_RELATIVES = 5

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


class _Descent:
    """Of some listed benchmarks, those above and below any benchmark. `step` leads upwards."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._places: dict[str, Rank] = {}
        self._below: dict[str, list[str]] = defaultdict(list)
        self._unclimbed: list[str] = []
        self._climbed: set[str] = set()
        self._known: tuple[BestRelatives, BestRelatives] | None = None

    def add(self, record_id: str) -> None:
        self._places.setdefault(record_id, (len(self._places),))
        self._unclimbed.append(record_id)
        self._known = None

    def above(self, record_id: str) -> list[str]:
        """The nearest first."""
        return self._relatives()[0].of(record_id)

    def below(self, record_id: str) -> list[str]:
        """The earliest listed first."""
        return self._relatives()[1].of(record_id)

    def _relatives(self) -> tuple[BestRelatives, BestRelatives]:
        while self._unclimbed:
            if (record_id := self._unclimbed.pop()) not in self._climbed:
                self._climbed.add(record_id)
                for parent in self._step(record_id):
                    self._below[parent].append(record_id)
                    self._unclimbed.append(parent)
        self._known = self._known or (
            BestRelatives(self._step, lambda one: () if one in self._places else None, _MOST_RELATIVES),
            BestRelatives(self._below.__getitem__, self._places.get, _MOST_RELATIVES),
        )
        return self._known


class Overlaps(Generic[Item]):
    """A list of items, each with a benchmark.

    A successor need share no item with its predecessor, so succession counts only `with_succession`.
    """

    def __init__(self, profiles: Profiles, with_succession: bool) -> None:
        self._profiles, self._with_succession = profiles, with_succession
        self._items: list[Item] = []
        self._places: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._known: dict[str, dict[str, list[str]]] = {}
        self._descents = {"under": _Descent(lambda one: profiles[one].parents)}
        if with_succession:
            self._descents["follows"] = _Descent(
                lambda one: profiles[one].parents + profiles[one].predecessors
            )

    def add(self, item: Item, profile: Profile) -> None:
        for mark, things in self._marks(profile).items():
            for thing in things:
                self._places[mark, thing].append(len(self._items))
        self._items.append(item)
        for descent in self._descents.values():
            descent.add(profile.id)

    def of(self, profile: Profile) -> Iterator[Overlap[Item]]:
        """The items that overlap the benchmark, each once. Of a long line of descent, only a few."""
        seen: set[int] = set()
        for own, answer, reason in _ANSWERS:
            descent = self._descents.get(own)
            for thing in descent.above(profile.id) if descent else self._marks(profile).get(own, ()):
                for place in self._places_with(answer, thing):
                    if place not in seen:
                        seen.add(place)
                        yield Overlap(self._items[place], reason.format(thing))

    def _places_with(self, mark: str, thing: str) -> Iterable[int]:
        if descent := self._descents.get(mark):
            return merge(*(self._places["is", one] for one in descent.below(thing)))
        return self._places.get((mark, thing), ())

    def _marks(self, profile: Profile) -> dict[str, list[str]]:
        if profile.id not in self._known:
            places = [self._profiles.build.graph.node(term) for term in profile.locations]
            self._known[profile.id] = {
                "is": [profile.id],
                "child": [*profile.parents, *(profile.predecessors if self._with_succession else ())],
                "sibling": list(profile.siblings),
                "duplicate": list(profile.duplicates),
                "at": [name for place in places for name in place.texts(SKOS.notation)],
                "inside": [name for place in places if (name := place.notation(DCT.isPartOf))],
            }
        return self._known[profile.id]
