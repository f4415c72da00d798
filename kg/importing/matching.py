"""Finds the record of the benchmark that a draft describes. Relatives and namesakes stay apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from kg.importing.outside_ids import outside_ids
from kg.resolve.benchmark_names import name_key, words_of
from kg.resolve.locations import Locations
from kg.resolve.papers import identify
from kg.sources.draft import Draft

OutsideId = tuple[str, str]

# An id or a name that more records share than this tells nothing, and comparing them all would be slow.
_LARGEST_GROUP = 100
# One paper or repository often presents several benchmarks. An id of these kinds names just one.
_IDENTIFYING = ("same", "dataset")
_PAPERS = ("arxiv", "doi", "acl", "openreview")
_SMALL_WORDS = frozenset(("the", "of", "for", "and", "a", "in", "on", "benchmark", "dataset"))


@dataclass(eq=False, slots=True)
class Entry:
    """A record of the folder, or one that this run adds, with its values by dotted field."""

    id: str
    fields: dict[str, Any]
    path: Path | None = None  # None for a new record
    line: int | None = None
    envelope: dict[str, Any] | None = None  # as it was read
    made_from: str | None = None  # the file that a new record came from
    ids: set[OutsideId] = field(default_factory=set)

    @property
    def own_names(self) -> list[str]:
        """Without the aliases, which may be the names of parts or of the whole."""
        return [self.fields["name"], self.id, self.fields["name"].partition(" (")[0]]

    @property
    def names(self) -> list[str]:
        return [self.fields["name"], self.id, *self.fields.get("aliases", ())]


class Match(NamedTuple):
    """`entry` is the same benchmark. Without one, `doubts` may be, for the `reason` given."""

    entry: Entry | None = None
    doubts: Sequence[Entry] = ()
    reason: str = ""
    is_one_of_them: bool = False


class Catalogue:
    def __init__(self, locations: Locations) -> None:
        self.entries: dict[str, Entry] = {}
        self._locations = locations
        self._index: defaultdict[tuple[str, str], dict[Entry, None]] = defaultdict(dict)

    def add(self, entry: Entry, tasks: Iterable[OutsideId] = ()) -> None:
        """Indexes a record, or indexes it again after a change."""
        self.entries[entry.id] = entry
        entry.ids |= {*outside_ids(entry.fields, self._locations), *tasks}
        name, record_id, *aliases = entry.names
        keys = [("name", name_key(name)), ("name", name_key(record_id))]
        keys += [("alias", name_key(each)) for each in (*aliases, *_both_names(name))]
        if not any(kind in _PAPERS for kind, _ in entry.ids):
            keys += _cited_papers(entry.fields)
        for key in (*keys, *entry.ids):
            self._index[key][entry] = None

    def ids_of(self, draft: Draft) -> set[OutsideId]:
        ids = outside_ids(draft.fields, self._locations) | {("task", task) for task in draft.tasks}
        if draft.dataset and "dataset.url" not in draft.fields:
            ids |= outside_ids(
                {"dataset.url": f"https://huggingface.co/datasets/{draft.dataset}"}, self._locations
            )
        return ids

    def named(self, name: str) -> Entry | None:
        found = self._holding([("name", name_key(name))]) or self._holding([("alias", name_key(name))])
        return self.entries.get(name) or (found[0] if len(found) == 1 else None)

    def match(self, draft: Draft, ids: set[OutsideId], holders: Counter[OutsideId]) -> Match:
        """`holders` counts the drafts of the same source that have each id."""
        stated_id = draft.fields.get("id")
        if stated_id in self.entries or (draft.is_export and stated_id):
            return Match(self.entries.get(str(stated_id)))
        name = draft.fields.get("name") or str(stated_id)
        own_names = [name, *(each for each in draft.other_names if not _are_relatives(name, each))]
        evidence = ids | _cited_papers(draft.fields)
        for kind, names in (("name", own_names), ("alias", own_names), ("name", _both_names(name))):
            if found := self._holding((kind, name_key(each)) for each in names):
                if "harness.mteb" in draft.fields and all(_is_recast(entry, ids) for entry in found):
                    return Match(None, found, "has the same name, but is no embedding task")
                return _by_name(found, own_names, ids, evidence)
        if found := self._holding(each for each in ids if each[0] == "task"):
            return _by_task(found, [name, *draft.other_names])
        # Two rows of one source with different names are two benchmarks, whatever they share.
        sharing = [entry for entry in self._holding(evidence) if entry.made_from != draft.file]
        # A card describes its whole dataset, which the Hub may have renamed, as hendrycks_test to mmlu.
        renamed = [key.rpartition("/")[2] for kind, key in ids if kind == "dataset" and draft.dataset]
        renamed = [each for each in renamed if not _are_relatives(name, each)]
        names = [*own_names, *draft.fields.get("aliases", ()), *renamed]
        return _by_outside_ids(sharing, names, evidence, holders)

    def _holding(self, keys: Iterable[tuple[str, str]]) -> list[Entry]:
        groups = (self._index.get(key, {}) for key in keys if key[1])
        found = (
            self._canonical(entry) for group in groups if len(group) <= _LARGEST_GROUP for entry in group
        )
        return sorted(set(found), key=lambda entry: entry.id)

    def _canonical(self, entry: Entry) -> Entry:
        return self.entries.get(entry.fields.get("disposition.canonical_id", ""), entry)


def _cited_papers(fields: dict[str, Any]) -> set[OutsideId]:
    """A row's source is often its paper. That may confirm a match, and never speaks against one."""
    papers = filter(None, (identify(each.get("url", "")) for each in fields.get("sources", ())))
    return {(paper.key.partition("-")[0], paper.key) for paper in papers}


def _by_name(found: list[Entry], names: list[str], ids: set[OutsideId], evidence: set[OutsideId]) -> Match:
    fitting = [entry for entry in found if not _is_namesake(entry, ids, evidence)]
    if not fitting:
        return Match(None, found, "has the same name, but another paper or other data")
    keys = set(map(name_key, names))
    fitting = [entry for entry in fitting if entry.ids & evidence] or fitting
    fitting = [entry for entry in fitting if name_key(entry.id) in keys] or fitting
    return Match(fitting[0]) if len(fitting) == 1 else Match(None, fitting, "has the same name", True)


def _is_recast(entry: Entry, ids: set[OutsideId]) -> bool:
    """Whether an MTEB task is only made from this benchmark, as its FEVER retrieval task is from FEVER."""
    lists_task = any(kind == "task" for kind, _ in entry.ids & ids)
    return entry.fields.get("category") not in ("embedding", "unknown") and not lists_task


def _is_namesake(entry: Entry, ids: set[OutsideId], evidence: set[OutsideId]) -> bool:
    """Other data alone tells nothing, since a dataset often has copies."""
    differing = {kind for kind, _ in ids} & {kind for kind, _ in entry.ids}
    is_other = not differing.isdisjoint((*_PAPERS, "same")) or {"dataset", "repository"} <= differing
    return is_other and entry.ids.isdisjoint(evidence)


def _by_task(found: list[Entry], names: list[str]) -> Match:
    """A record that the same task runs leaves no room for a second one, whatever its name."""
    same = [entry for entry in found if _is_respelled(entry, names)]
    same = same or [entry for entry in found if not _are_relatives(names[0], entry.fields["name"])]
    return (
        Match(same[0]) if len(same) == 1 else Match(None, found, "has another name, but the same task", True)
    )


def _by_outside_ids(
    found: list[Entry], names: list[str], ids: set[OutsideId], holders: Counter[OutsideId]
) -> Match:
    same = [entry for entry in found if _is_respelled(entry, names)]
    if len(same) == 1:
        return Match(same[0])
    only_here = {each for each in ids if holders[each] <= 1}
    wholes = [entry for entry in found if entry.fields.get("page_kind") != "subset"]
    if any(_are_relatives(names[0], name) for entry in found for name in entry.own_names):
        wholes = [entry for entry in wholes if any(kind == "same" for kind, _ in entry.ids & only_here)]
        return Match(None, wholes, "has the same outside id, but the name of a relative")
    sure = [entry for entry in wholes if any(kind in _IDENTIFYING for kind, _ in entry.ids & only_here)]
    if len(sure) == 1:
        return Match(sure[0])
    doubts = same or sure or [entry for entry in wholes if entry.ids & only_here]
    return Match(None, doubts, "has another name, but the same paper, repository or dataset")


def _both_names(name: str) -> list[str]:
    """The two names in `BIG-Bench Hard (BBH)`. `MMLU (Anatomy)` has only one."""
    match = re.fullmatch(r"([^()]+)\(([^()]+)\)", name) if name.endswith(")") else None
    return [match[1], match[2]] if match and _abbreviates(match[1], match[2]) else []


def _words(name: str) -> list[str]:
    return [word for word in words_of(name) if word not in _SMALL_WORDS]


def _abbreviates(one: str, other: str) -> bool:
    """Whether either is made of the other's initials, as GSM8K is of Grade School Math 8K."""

    def initials(name: str) -> str:
        return "".join(word if word[0].isdigit() else word[0] for word in _words(name))

    return any(
        len(_words(long)) > 1 and initials(long) == name_key(short)
        for long, short in ((one, other), (other, one))
    )


def _is_respelled(entry: Entry, names: Collection[str]) -> bool:
    """Whether a name is the record's own: abbreviated, reordered, or as its dataset is called."""
    own = [set(_words(name)) for name in entry.own_names[:2]]
    datasets = [set(_words(key.rpartition("/")[2])) for kind, key in entry.ids if kind == "dataset"]
    # GPQA Diamond lies in the dataset gpqa, and is not called so. ARC lies in ai2_arc, and is.
    spellings = [*own, *(words for words in datasets if any(each <= words for each in own))]
    return any(
        set(_words(name)) in spellings or any(_abbreviates(name, each) for each in entry.own_names[:2])
        for name in names
    )


def _are_relatives(one: str, other: str) -> bool:
    """Whether one name extends the other, or they share most of their words."""
    first, second = sorted((name_key(one), name_key(other)), key=len)
    if first == second or _abbreviates(one, other):
        return False
    words = set(_words(one)), set(_words(other))
    return first in second or 2 * len(words[0] & words[1]) >= max(1, min(map(len, words)))
