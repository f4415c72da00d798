"""Look-ups in one harness's snapshot. Each table is made when it is first needed."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from kg.errors import near_matches
from kg.harnesses.commands import Invocation, invocation
from kg.harnesses.known import HARNESSES
from kg.harnesses.snapshot import Entry, Snapshot
from kg.resolve.entities import Check, Harness, Location, Task

_NEIGHBOURS = 12
_FAR_NEIGHBOURS = 300
Indexes = Callable[[str], "TaskIndex"]  # By the harness's key.
BIGBENCH_WRAPPER = re.compile(r"bigbench_(.+)_(?:multiple_choice|generate_until)")


def bigbench_through(lm_eval: Snapshot) -> Snapshot:
    """The BIG-bench tasks that lm-eval wraps. Its name for each is what runs it."""
    wrappers = (BIGBENCH_WRAPPER.fullmatch(name) for name in lm_eval.entries if name.startswith("bigbench_"))
    # Sorted so that the multiple-choice form wins where there are both.
    names = sorted((match[1], match[0]) for match in wrappers if match)
    entries = {name: Entry(run=(task,), problem=lm_eval.entries[task].problem) for name, task in names}
    return Snapshot("bigbench", None, entries)


def _folded(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _around(ordered: list[tuple[str, str]], key: str, count: int) -> list[str]:
    at = bisect_left(ordered, (key, ""))
    return [name for _, name in ordered[max(at - count, 0) : at + count]]


class TaskIndex:
    def __init__(self, snapshot: Snapshot, locate_dataset: Callable[[str], Location | None]) -> None:
        known = HARNESSES[snapshot.harness]
        self.key = snapshot.harness
        self.harness = Harness(self.key, known.name, snapshot.version, known.url, known.usage)
        self.entries = snapshot.entries
        self._open_prefixes = snapshot.open_prefixes
        self._locate = locate_dataset
        self.ancestors = cache(self._ancestors)
        self.near_matches = cache(self._near_matches)
        self._data: dict[str, frozenset[tuple[str, str]]] = {}

    @property
    def title(self) -> str:
        return f"{self.harness.name} {self.harness.version or ''}".strip()

    def find(self, name: str) -> str | None:
        """The snapshot's spelling of `name`. Only OpenCompass accepts a name in any case."""
        if name in self.entries:
            return name
        return self._by_folded_name.get(name.casefold()) if self.key == "opencompass" else None

    def loads(self, name: str) -> bool:
        """Whether the harness can load a name of its snapshot."""
        return not self.entries[name].problem

    def check(self, name: str) -> Check:
        if known := self.find(name):
            return "confirmed" if self.loads(known) else "missing"
        sure = HARNESSES[self.key].lists_every_task and not name.startswith(self._open_prefixes)
        return "missing" if sure else "unknown"

    def task(self, name: str) -> Task:
        entry, usual = self.entries[name], self.invocation(name)
        related = entry.groups, entry.adapted_from, entry.superseded_by
        return Task(self.harness, name, entry.kind, usual.line, self.datasets(name), *related, usual.notes)

    def invocation(self, name: str, parameters: str = "", options: Sequence[str] = ()) -> Invocation:
        entry = self.entries[name]
        if self.key == "bigbench":
            return invocation("lm_eval", entry.run[0], entry)
        return invocation(self.key, name, entry, parameters, options)

    def datasets(self, name: str) -> tuple[Location, ...]:
        return tuple(dict.fromkeys(filter(None, map(self._locate, self.entries[name].datasets))))

    def _ancestors(self, name: str) -> frozenset[str]:
        """The groups and tags that run `name`, at any depth."""
        found = [name]
        for member in found:
            found += [group for group in self.entries.get(member, Entry()).groups if group not in found]
        return frozenset(found[1:])

    def members(self, group: str) -> Sequence[str]:
        """The names that a group or tag holds directly."""
        return self._members.get(group, ())

    def data_of(self, name: str) -> frozenset[tuple[str, str]]:
        """Each dataset and config that the name, or any task below it, loads."""
        if name not in self._data:
            entry = self.entries[name]
            # Stored first, which ends a circle of groups.
            own = entry.datasets if entry.kind == "task" else ()
            self._data[name] = frozenset((dataset, entry.config) for dataset in own)
            self._data[name] = self._data[name].union(*map(self.data_of, self.members(name)))
        return self._data[name]

    def has_other_subsets(self, name: str) -> bool:
        """Whether other tasks load configs of the same dataset that this name does not."""
        own = {config for _, config in self.data_of(name)}
        others = (self.entries[other] for place in self.datasets(name) for other in self.loading(place))
        return any(entry.config and entry.config not in own for entry in others)

    def loading(self, location: Location) -> Sequence[str]:
        """The names that load the dataset at `location`."""
        return self._by_dataset.get(location.key, ())

    def _near_matches(self, name: str) -> tuple[str, ...]:
        """Up to three names that load. Only those that begin or end like `name` are compared with it."""
        folded, (forwards, backwards) = _folded(name), self._from_both_ends
        nearby = {*_around(forwards, folded, _NEIGHBOURS), *_around(backwards, folded[::-1], _NEIGHBOURS)}
        wider = sorted(nearby.union(_around(forwards, folded, _FAR_NEIGHBOURS)), key=lambda n: (len(n), n))
        # The same letters: another case, other joints, or the words in another order.
        respelt = [n for n in wider if abs(len(n) - len(name)) < 4 and sorted(_folded(n)) == sorted(folded)]
        longer = [known for known in wider if known.startswith((f"{name}_", f"{name}-"))]
        return tuple(dict.fromkeys([*respelt, *longer[:2], *near_matches(name, nearby)]))[:3]

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        rank = {"tag": 0, "group": 1, "task": 2}
        ordered = sorted(self.entries, key=lambda name: (rank[self.entries[name].kind], name))
        return {name.casefold(): name for name in ordered}

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for name, entry in self.entries.items():
            for group in entry.groups:
                members[group].append(name)
        return members

    @cached_property
    def _from_both_ends(self) -> tuple[list[tuple[str, str]], ...]:
        forwards = sorted((_folded(name), name) for name in self.entries if self.loads(name))
        return forwards, sorted((plain[::-1], name) for plain, name in forwards)

    @cached_property
    def _by_dataset(self) -> dict[str, list[str]]:
        by_key = defaultdict(list)
        for name, entry in self.entries.items():
            for dataset in () if entry.problem else entry.datasets:
                if location := self._locate(dataset):
                    by_key[location.key].append(name)
        return by_key
