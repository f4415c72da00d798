"""Decides which words of a record's harness text are tasks that it names as present.

A name that leads a harness's own field is taken at its word. Anywhere else a word needs evidence: the
snapshot has it or a cue announces it, and it is about this benchmark.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from kg.records import Page
from kg.resolve.entities import Location
from kg.resolve.tasks import wording
from kg.resolve.tasks.candidates import Listing, Spot, listings_in
from kg.resolve.tasks.index import BIGBENCH_WRAPPER, TaskIndex
from kg.resolve.tasks.names import Name, harness_of, names_in
from kg.resolve.tasks.subject import Subject, pieces

FIELDS = ("lm_eval", "inspect_evals", "helm", "opencompass", "bigbench", "lighteval", "mteb")
_CODE_LIKE = re.compile(r"[_:]")
_UNLIKE_PROSE = re.compile(r"[_:]|[a-z][A-Z]|[A-Za-z]\d")
_CONFIG = re.compile(r"_(?:gen|ppl|ll)(?:_[0-9a-f]{6})?$")


@dataclass(slots=True)
class Stated:
    """A task that the record names. Each of `ways` is the parameters and options of one mention."""

    harness: str
    name: str
    pointer: str
    evidence: str
    ways: dict[tuple[str, tuple[str, ...]], None] = field(default_factory=dict)
    # For an OpenCompass folder, the configs that the text gives for it.
    configs: dict[str, None] = field(default_factory=dict)


@dataclass(slots=True)
class _Found:
    """One harness's stated tasks, by the snapshot's spelling, and the groups above them."""

    tasks: dict[str, Stated] = field(default_factory=dict)
    above: set[str] = field(default_factory=set)
    first_pieces: set[str] = field(default_factory=set)
    datasets: set[str] = field(default_factory=set)


def _is_setting(name: str) -> bool:
    return bool(wording.SETTING.fullmatch(name.casefold()) or wording.PYTHON_CLASS.fullmatch(name))


def _is_set_apart(spot: Spot) -> bool:
    remark = wording.END_OF_REMARK.split(spot.remark.casefold(), maxsplit=1)[0]
    inside, closes, _ = remark.partition(")")
    return bool(wording.SET_APART.search(inside if closes and "(" not in inside else remark))


class Extraction:
    def __init__(self, page: Page, index: Callable[[str], TaskIndex], location: Location | None) -> None:
        self._page = page
        self._index = index
        self._subject = Subject(page)
        self._dataset = location if location and self._subject.is_all_of(location.name) else None
        self._found: dict[str, _Found] = {}
        # The tasks that the text gives to another benchmark, and their datasets.
        self._disowned: set[str] = set()

    def stated(self) -> list[Stated]:
        fields = {
            key: listings_in(text) for key in FIELDS if (text := getattr(self._page.harness, key, None))
        }
        for key, listings in fields.items():
            for listing in listings:
                if listing.leads and not listing.denied and key in (listing.harnesses or (key,)):
                    self._take_leading(listing, self._index(key), first=listing is listings[0])
        for key, listings in fields.items():
            for listing in listings:
                for harness in (key,) if listing.harnesses is None else listing.harnesses:
                    self._take_evidenced(listing, harness, key, named=True)
        affirmed = [key for key, listings in fields.items() if listings and not listings[0].after_denial]
        for listing in listings_in(getattr(self._page.harness, "other", None) or ""):
            self._take_other(listing, list(dict.fromkeys([*affirmed, *self._found])))
        return [task for found in self._found.values() for task in found.tasks.values()]

    def _take_leading(self, listing: Listing, index: TaskIndex, first: bool) -> None:
        previous = None
        for spot in listing.spots:
            for name in [] if spot.retracted else names_in(spot.word, index, previous, stated=True):
                opens = first and spot is listing.spots[0]
                if self._is_plainly_stated(name.text, spot, listing, index, first, opens):
                    self._add(index, name, spot, index.key)
                    previous = name.text

    def _is_plainly_stated(
        self, name: str, spot: Spot, listing: Listing, index: TaskIndex, first: bool, opens: bool
    ) -> bool:
        known, low = index.find(name), name.casefold()
        if (not known and low in wording.NO_NAMES) or (
            _is_setting(name) and not (opens and (known or "_" in name))
        ):
            return False
        if not first and not self._may_follow(known, name, listing, index):
            return False
        if spot.alone or spot.quoted:
            bare = listing.cue is None and (opens or (first and listing.spots[-1].alone))
            return bool(known or bare or _UNLIKE_PROSE.search(name) or self._subject.begins(name))
        if not first:
            return False
        return name in index.entries or "_" in name or (spot.labelled and self._subject.begins(name))

    def _may_follow(self, known: str | None, name: str, listing: Listing, index: TaskIndex) -> bool:
        """Whether a name that opens a later clause is one more task, and no remark on the first."""
        if known and self._only_describes(known, index):
            return False
        if listing.after_denial or listing.cue in ("group", "loose"):
            return bool(known) and self._subject.is_in(name)
        alike = self._found.get(index.key, _Found()).first_pieces.intersection(pieces(name)[:1])
        return bool(known or alike) or self._subject.begins(name)

    def _take_other(self, listing: Listing, in_use: list[str]) -> None:
        """`in_use` is the harnesses that the record has so far said run it."""
        for spot in listing.spots:
            if (harness := harness_of(spot.word)) and not listing.denied:
                alone = Listing("task", False, (harness,), False, listing.after_denial, [spot])
                self._take_evidenced(alone, harness, "other", named=True)
        if listing.harnesses is not None:
            for harness in listing.harnesses:
                self._take_evidenced(listing, harness, "other", named=True)
            return
        # A sentence that names no harness goes on about the one in which the record has such tasks.
        having = [key for key in in_use if any(self._knows(key, spot) for spot in listing.spots)]
        if not having and listing.cue == "group":
            having = in_use
        if len(having) == 1:
            self._take_evidenced(listing, having[0], "other", named=False)

    def _knows(self, harness: str, spot: Spot) -> bool:
        index = self._index(harness)
        return any(name.text in index.entries for name in names_in(spot.word, index, None, stated=False))

    def _take_evidenced(self, listing: Listing, harness: str, source: str, named: bool) -> None:
        """`source` is the field, and `named` says that the field or the sentence names the harness."""
        is_no_task = listing.cue == "other" or (listing.cue == "dataset" and harness != "opencompass")
        # A wrapper's name can be nothing else, whatever the text calls it.
        if listing.denied or (is_no_task and not BIGBENCH_WRAPPER.fullmatch(listing.spots[0].word)):
            return
        index = self._index(harness)
        names: list[tuple[Name, Spot]] = []
        for spot in listing.spots:
            if spot.word in index.entries and (spot.retracted or _is_set_apart(spot)):
                self._disowned.update((spot.word, *index.entries[spot.word].datasets))
            if not spot.retracted:
                previous = names[-1][0].text if names else None
                names += [(name, spot) for name in names_in(spot.word, index, previous, stated=False)]
        in_company = sum(name.text in index.entries for name, _ in names) > 1
        taken = [
            name.text in index.entries
            and (in_company or self._looks_like_name(name, spot, listing))
            and self._is_about_record(name, listing, index, source, named)
            and not self._is_told_apart(name.text, spot, index, source)
            for name, spot in names
        ]
        any_taken = any(taken)
        for at, (name, spot) in enumerate(names):
            if (named or listing.cue == "group") and not index.find(name.text):
                between = 0 < at < len(names) - 1 and taken[at - 1] and taken[at + 1]
                wanted = between or self._is_announced(name, spot, listing, harness, any_taken)
                wanted = wanted and not _is_set_apart(spot)
            else:
                wanted = taken[at]
            if wanted:
                self._add(index, name, spot, source)
            if harness == "opencompass" and name.text in index.entries:
                self._note_config(name.text, index)

    def _looks_like_name(self, name: Name, spot: Spot, listing: Listing) -> bool:
        if spot.quoted or spot.labelled or name.parameters or _CODE_LIKE.search(name.text):
            return True
        if listing.cue == "harness":
            return spot.alone or (listing.leads and spot is listing.spots[-1])
        return listing.cue is not None or (spot.alone and bool(_UNLIKE_PROSE.search(name.text)))

    def _is_about_record(
        self, name: Name, listing: Listing, index: TaskIndex, source: str, named: bool
    ) -> bool:
        text, subject = name.text, self._subject
        found = self._found.get(index.key, _Found())
        if text in found.tasks:
            return source == index.key or subject.is_in(name.parameters)
        if self._only_describes(text, index) or _is_setting(text):
            return False
        entry = index.entries[text]
        datasets = set(entry.datasets)
        shares_data = bool(datasets & found.datasets)
        if self._is_stated_part(text, index):
            return True
        if self._disowned & (datasets | index.ancestors(text)) and not shares_data:
            return False
        wrapper = BIGBENCH_WRAPPER.fullmatch(text)
        if (wrapper or index.key == "bigbench") and not subject.begins("bigbench"):
            # Each BIG-bench task is a benchmark of its own, so `physics_questions` is no part of `physics`.
            task = wrapper[1] if wrapper else text
            return subject.is_called(task) or task in self._found.get("bigbench", _Found()).tasks
        if source != index.key and datasets and found.datasets and not shares_data:
            return False  # `gsm8k_platinum`, on the page of `gsm8k`, is another benchmark's task.
        if named and listing.outright and not found.tasks and not listing.after_denial:
            return True
        if (
            source != index.key
            and index.key in FIELDS[:5]
            and listing.cue == "harness"
            and subject.begins(text)
        ):
            # "HELM's `imdb_ptbr`" is as often a relative as a variant, so a like name is too little.
            is_called = subject.is_called(_CONFIG.sub("", text))
            return is_called or shares_data or self._dataset in index.datasets(text)
        if shares_data and subject.is_spread_over(text):
            return True
        # The OpenCompass folder `levalcoursera` shows its suite only in its config, `leval_coursera_gen`.
        if subject.begins(text) or (index.key == "opencompass" and subject.begins("".join(entry.run[:1]))):
            return True
        if subject.is_in(text):
            alike = found.first_pieces.intersection(pieces(text)[:1]) or shares_data
            if alike or (named and subject.is_wrapped_in(text)):
                return True
        if not named:
            return False
        if subject.is_in(name.parameters) or self._dataset in index.datasets(text):
            return True
        if source == index.key:
            announced = listing.cue == "also" or (
                listing.cue in ("task", "group", "loose") and not found.tasks
            )
            return announced and not listing.after_denial
        # lighteval and MTEB have no field of their own, so `other` is where a record states their tasks.
        announced = listing.cue in ("task", "harness") and not listing.after_denial
        return announced and (index.key not in FIELDS[:5] or subject.is_shortened_in(text))

    def _is_told_apart(self, name: str, spot: Spot, index: TaskIndex, source: str) -> bool:
        if self._is_stated_part(name, index):
            return False
        # A record that leaves a harness's field empty, and explains a task of it, is warning of a namesake.
        is_left_empty = source != index.key and index.key in FIELDS[:5] and index.key not in self._found
        if is_left_empty and wording.EXPLAINED.match(spot.remark) and not BIGBENCH_WRAPPER.fullmatch(name):
            return self._dataset not in index.datasets(name) or _is_set_apart(spot)
        return _is_set_apart(spot)

    def _is_stated_part(self, name: str, index: TaskIndex) -> bool:
        return not index.ancestors(name).isdisjoint(self._found.get(index.key, _Found()).tasks)

    def _only_describes(self, name: str, index: TaskIndex) -> bool:
        """Whether a known name just says where a stated task sits."""
        found = self._found.get(index.key)
        if found is None or name in found.tasks:
            return False
        return name in found.above and (index.key == "opencompass" or not self._subject.is_in(name))

    def _is_announced(self, name: Name, spot: Spot, listing: Listing, harness: str, in_company: bool) -> bool:
        """Whether a name that the snapshot lacks is still clearly given as a task of this benchmark."""
        if harness == "bigbench" or _is_setting(name.text):
            return False
        if harness == "opencompass":
            # Its texts are full of Python names, so the name must also have the shape of one that it runs.
            is_computed = listing.cue == "task" and self._index(harness).check(name.text) == "unknown"
            return bool(is_computed or _CONFIG.search(name.text)) and self._subject.begins(name.text)
        if not _UNLIKE_PROSE.search(name.text):
            return False
        if harness not in FIELDS[:5] and listing.cue == "task" and not listing.after_denial:
            return spot.alone and ("_" in name.text or spot.quoted or self._subject.is_in(name.text))
        cued = listing.cue == "task" or (listing.cue == "group" and harness == "lm_eval")
        return "_" in name.text and (cued or in_company) and self._subject.begins(name.text)

    def _note_config(self, name: str, index: TaskIndex) -> None:
        tasks = self._found.get(index.key, _Found()).tasks
        for holder in index.entries[name].groups:
            if holder in tasks:
                tasks[holder].configs[name] = None

    def _add(self, index: TaskIndex, name: Name, spot: Spot, source: str) -> None:
        known = index.find(name.text) or name.text
        found = self._found.setdefault(index.key, _Found())
        stated = Stated(index.key, name.text, f"/page/harness/{source}", spot.evidence)
        found.tasks.setdefault(known, stated).ways[name.parameters, spot.options] = None
        found.above |= index.ancestors(known)
        found.first_pieces.update(pieces(known)[:1])
        if known in index.entries:
            found.datasets.update(index.entries[known].datasets)
        if source == index.key and not name.parameters:
            self._subject.add_task(name.text)
