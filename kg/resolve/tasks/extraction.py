"""Decides which words of a record's harness text are tasks that it names as present, and by which rule.

A name that leads a harness's own field is taken at its word. Anywhere else a word needs evidence: the
snapshot has it or a cue announces it, and it is about this benchmark.
"""

from dataclasses import dataclass, field, replace

from kg.records.models import Page
from kg.resolve.entities import Location
from kg.resolve.rules import Rule, TaskRule
from kg.resolve.tasks import wording
from kg.resolve.tasks.candidates import Candidate, Listing, listings_in
from kg.resolve.tasks.index import BIGBENCH_WRAPPER, Indexes, TaskIndex
from kg.resolve.tasks.names import Name, harness_of, names_in
from kg.resolve.tasks.subject import Subject, pieces
from kg.resolve.tasks.wording import PATTERNS

FIELDS = ("lm_eval", "inspect_evals", "helm", "opencompass", "bigbench", "lighteval", "mteb")
# Most records leave these two fields out and state their tasks under `other`, so an empty one says nothing.
_USUALLY_UNDER_OTHER = ("lighteval", "mteb")
_ANNOUNCING = ("task", "group", "task_or_part")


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
    rule: Rule = TaskRule.NAMED


def stated_tasks(page: Page, index: Indexes, location: Location | None) -> list[Stated]:
    """The tasks of every harness, from their own fields and then from `other`."""
    subject, disowned = Subject(page), set[str]()
    dataset = location if location and subject.is_all_of(location.name) else None
    harnesses: dict[str, _Harness] = {}

    def harness(key: str) -> _Harness:
        if key not in harnesses:
            harnesses[key] = _Harness(index(key), subject, dataset, disowned)
        return harnesses[key]

    fields = {key: listings_in(getattr(page.harness, key) or "") for key in FIELDS}
    for key, listings in fields.items():
        for listing in listings:
            if listing.leads and not listing.denied and key in (listing.harnesses or (key,)):
                harness(key).take_leading(listing, is_first=listing is listings[0])
    for source, listings in fields.items():
        for listing in listings:
            for key in (source,) if listing.harnesses is None else listing.harnesses:
                harness(key).take(listing, source)
    affirmed = {key for key, listings in fields.items() if listings and not listings[0].after_denial}
    for listing in listings_in(page.harness.other or ""):
        for candidate in listing.candidates:
            if owner := harness_of(candidate.word):
                harness(owner).take(replace(listing, cue="task", candidates=[candidate]), "other")
        for key in listing.harnesses or ():
            harness(key).take(listing, "other")
        if listing.harnesses is None:
            # A sentence that names no harness goes on about the one in which the record has such tasks.
            in_use = [each for key, each in harnesses.items() if each.tasks or key in affirmed]
            having = [each for each in in_use if each.knows(listing)] or in_use * (listing.cue == "group")
            if len(having) == 1:
                having[0].take(listing, "other", is_named=False)
    return [task for each in harnesses.values() for task in each.tasks.values()]


def _is_setting(name: str) -> bool:
    return bool(PATTERNS.class_or_version.fullmatch(name)) or wording.is_a("setting", name)


class _Harness:
    """The tasks that a record names for one harness, by the snapshot's spelling."""

    def __init__(
        self, index: TaskIndex, subject: Subject, dataset: Location | None, disowned: set[str]
    ) -> None:
        self.tasks: dict[str, Stated] = {}
        self._index, self._subject, self._dataset = index, subject, dataset
        # The tasks that the text gives to another benchmark, in any harness, and their datasets.
        self._disowned = disowned
        # Of the tasks found so far: the groups above them, how their names begin, and what they load.
        self._above: set[str] = set()
        self._first_pieces: set[str] = set()
        self._datasets: set[str] = set()

    def knows(self, listing: Listing) -> bool:
        return any(name.text in self._index.entries for name, _ in self._names(listing, stated=False))

    def take_leading(self, listing: Listing, is_first: bool) -> None:
        """Takes the names that open a clause of the harness's own field."""
        for name, candidate in self._names(listing, stated=True):
            text, known = name.text, self._index.find(name.text)
            opens = is_first and candidate is listing.candidates[0]
            is_no_name = not known and text.casefold() in wording.words("no_name")
            if is_no_name or (_is_setting(text) and not (opens and (known or "_" in text))):
                continue
            if candidate.alone or candidate.quoted:
                is_bare = is_first and listing.cue is None and (opens or listing.candidates[-1].alone)
                is_name = known or is_bare or PATTERNS.unlike_prose.search(text) or self._subject.begins(text)
            else:
                is_labelled = candidate.labelled and self._subject.begins(text)
                is_name = is_first and (text in self._index.entries or "_" in text or is_labelled)
            if is_name and (is_first or self._is_one_more(text, known, listing)):
                self._add(name, candidate, self._index.key, TaskRule.LEADS_FIELD)

    def _is_one_more(self, name: str, known: str | None, listing: Listing) -> bool:
        """Whether a name that opens a later clause is one more task, and no remark on the first."""
        if listing.after_denial or listing.cue in ("group", "task_or_part"):
            return bool(known and self._subject.is_in(name) and not self._only_describes(known))
        if known:
            return not self._only_describes(known)
        return self._is_alike(name) or self._subject.begins(name)

    def take(self, listing: Listing, source: str, is_named: bool = True) -> None:
        """Takes the names that some rule accepts. `is_named`: the field or the sentence names the harness."""
        index = self._index
        is_no_task = listing.cue == "other" or (listing.cue == "dataset" and index.key != "opencompass")
        # A wrapper's name can be nothing else, whatever the text calls it.
        if listing.denied or (is_no_task and not BIGBENCH_WRAPPER.fullmatch(listing.candidates[0].word)):
            return
        for candidate in listing.candidates:
            entry = index.entries.get(candidate.word)
            if entry and (candidate.retracted or wording.sets_apart(candidate.remark)):
                self._disowned.update((candidate.word, *entry.datasets))
        names = self._names(listing, stated=False)
        in_company = sum(name.text in index.entries for name, _ in names) > 1
        rules: list[Rule | None] = []
        for name, candidate in names:
            meant = name.text in index.entries and (in_company or _looks_like_name(name, candidate, listing))
            rules.append(self._rule(name, candidate, listing, source, is_named) if meant else None)
        any_taken = any(rules)
        for at, ((name, candidate), rule) in enumerate(zip(names, rules, strict=True)):
            if (is_named or listing.cue == "group") and not index.find(name.text):
                is_between = 0 < at < len(names) - 1 and rules[at - 1] and rules[at + 1]
                is_announced = is_between or self._is_announced(name.text, candidate, listing, any_taken)
                if is_announced and not wording.sets_apart(candidate.remark):
                    rule = TaskRule.NOT_IN_SNAPSHOT
            if rule:
                self._add(name, candidate, source, rule)
            if index.key == "opencompass" and name.text in index.entries:
                for folder in self.tasks.keys() & index.entries[name.text].groups:
                    self.tasks[folder].configs[name.text] = None

    def _rule(
        self, name: Name, candidate: Candidate, listing: Listing, source: str, is_named: bool
    ) -> Rule | None:
        """The first rule by which a name that the snapshot has is a task of this benchmark."""
        text, index, subject = name.text, self._index, self._subject
        entry, wrapper = index.entries[text], BIGBENCH_WRAPPER.fullmatch(text)
        in_own_field, is_set_apart = source == index.key, wording.sets_apart(candidate.remark)
        shares_data = not self._datasets.isdisjoint(entry.datasets)
        loads_dataset = self._dataset in index.datasets(text)
        is_aside = not in_own_field and index.key not in _USUALLY_UNDER_OTHER
        if text in self.tasks:
            is_another_way = in_own_field or subject.is_in(name.parameters)
            return self.tasks[text].rule if is_another_way and not is_set_apart else None
        if self._only_describes(text) or (_is_setting(text) and not subject.begins(text)):
            return None
        if not index.ancestors(text).isdisjoint(self.tasks):
            return TaskRule.PART_OF_GROUP
        # A record that leaves a harness's field empty, and explains a task of it, is warning of a namesake.
        is_explained = is_aside and not self.tasks and wording.starts_with("explanation", candidate.remark)
        if is_set_apart or (is_explained and not wrapper and not loads_dataset):
            return None
        if self._disowned & {*entry.datasets, *index.ancestors(text)} and not shares_data:
            return None
        if (wrapper or index.key == "bigbench") and not subject.begins("bigbench"):
            # Each BIG-bench task is a benchmark of its own, so `physics_questions` is no part of `physics`.
            return TaskRule.BIG_BENCH if subject.is_called(wrapper[1] if wrapper else text) else None
        if not in_own_field and entry.datasets and self._datasets and not shares_data:
            return None  # `gsm8k_platinum`, on the page of `gsm8k`, is another benchmark's task.
        if listing.is_label and not self.tasks:
            return TaskRule.LABEL
        if is_aside and listing.cue == "harness" and subject.begins(text):
            # "HELM's `imdb_ptbr`" is as often a relative as a variant, so a like name is too little.
            if subject.is_called(PATTERNS.config.sub("", text)):
                return TaskRule.BENCHMARK_NAME
            return TaskRule.SAME_DATA if shares_data or loads_dataset else None
        if self._has_benchmarks_name(text, shares_data, is_named):
            return TaskRule.BENCHMARK_NAME
        if is_named and subject.is_in(name.parameters):
            return TaskRule.PARAMETER
        if is_named and loads_dataset:
            return TaskRule.SAME_DATA
        if in_own_field:
            is_cued = listing.cue == "also" or (listing.cue in _ANNOUNCING and not self.tasks)
        else:
            is_cued = listing.cue in ("task", "harness") and (not is_aside or subject.is_shortened_in(text))
        return TaskRule.ANNOUNCED if is_named and is_cued and not listing.after_denial else None

    def _has_benchmarks_name(self, name: str, shares_data: bool, is_named: bool) -> bool:
        subject, entry = self._subject, self._index.entries[name]
        # The OpenCompass folder `levalcoursera` shows its suite only in its config, `leval_coursera_gen`.
        config = "".join(entry.run[:1]) if self._index.key == "opencompass" else ""
        is_filed_under_it = subject.is_spread_over(name) or subject.is_called(entry.benchmark)
        if subject.begins(name) or subject.begins(config) or (shares_data and is_filed_under_it):
            return True
        is_wrapped = is_named and subject.is_wrapped_in(name)
        return subject.is_in(name) and (self._is_alike(name) or shares_data or is_wrapped)

    def _is_announced(self, name: str, candidate: Candidate, listing: Listing, in_company: bool) -> bool:
        """Whether a name that the snapshot lacks is still clearly given as a task of this benchmark."""
        key = self._index.key
        if key == "bigbench" or _is_setting(name):
            return False
        if key == "opencompass":
            # Its texts are full of Python names, so the name must also have the shape of one that it runs.
            is_computed = listing.cue == "task" and self._index.check(name) == "unknown"
            return bool(is_computed or PATTERNS.config.search(name)) and self._subject.begins(name)
        if key in _USUALLY_UNDER_OTHER and listing.cue == "task" and not listing.after_denial:
            is_name = "_" in name or candidate.quoted or self._subject.is_in(name)
            return candidate.alone and is_name and bool(PATTERNS.unlike_prose.search(name))
        is_cued = listing.cue == "task" or listing.is_label or (listing.cue == "group" and key == "lm_eval")
        return "_" in name and (is_cued or in_company) and self._subject.begins(name)

    def _names(self, listing: Listing, stated: bool) -> list[tuple[Name, Candidate]]:
        names: list[tuple[Name, Candidate]] = []
        for candidate in listing.candidates:
            if not candidate.retracted:
                previous = names[-1][0].text if names else None
                spelt = names_in(candidate.word, self._index, previous, stated)
                names += [(name, candidate) for name in spelt]
        return names

    def _is_alike(self, name: str) -> bool:
        return not self._first_pieces.isdisjoint(pieces(name)[:1])

    def _only_describes(self, name: str) -> bool:
        """Whether a known name just says where a stated task sits."""
        is_above = name in self._above and name not in self.tasks
        return is_above and (self._index.key == "opencompass" or not self._subject.is_in(name))

    def _add(self, name: Name, candidate: Candidate, source: str, rule: Rule) -> None:
        index = self._index
        known = index.find(name.text) or name.text
        stated = Stated(index.key, name.text, f"/page/harness/{source}", candidate.evidence, rule=rule)
        self.tasks.setdefault(known, stated).ways[name.parameters, candidate.options] = None
        self._above |= index.ancestors(known)
        self._first_pieces.update(pieces(known)[:1])
        if known in index.entries:
            self._datasets.update(index.entries[known].datasets)
        if source == index.key and not name.parameters:
            self._subject.add_task(name.text)


def _looks_like_name(name: Name, candidate: Candidate, listing: Listing) -> bool:
    """Whether a word that a snapshot has is meant as a name, as `drop` is not in "scores drop sharply"."""
    is_marked = candidate.quoted or candidate.labelled or listing.is_label
    if is_marked or name.parameters or {"_", ":"} & set(name.text):
        return True
    if listing.cue == "harness":
        return candidate.alone or (listing.leads and candidate is listing.candidates[-1])
    return listing.cue is not None or (candidate.alone and bool(PATTERNS.unlike_prose.search(name.text)))
