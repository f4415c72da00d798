"""Links a score to the most specific record, and says whether it covers all of that benchmark.

The order is: a correction, an id that the source states, a harness task that a record lists, an exact
name, a group that holds the task, and last the dataset. A relative is linked to nothing.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kg.records.models import Envelope
from kg.resolve.benchmark_names import (
    BenchmarkNames,
    NamedBenchmark,
    NameMatch,
    Scope,
    name_key,
    vocabulary,
    words_of,
)
from kg.resolve.entities import Location, RecordLinks, Task
from kg.resolve.scales import Scoring
from kg.runs import Score

FindTask = Callable[[str, str], Task | None]

_ALL_ITEMS = (None, "", "default", "all", "main", "overall")
_TASK_PREFIX = re.compile(r"^(?:inspect_evals/|[\w-]+\|(?!\d+$))")
_TASK_PARAMETERS = re.compile(r"\|\d+$|:\w+=.*")
_OLD_MMLU = re.compile(r"^hendrycksTest-")
# A record's size may count training items too, so only a handful of items shows a trial run.
_MOST_TRIAL_ITEMS, _LEAST_SIZE_RATIO = 50, 10


class ScoredRecord(NamedTuple):
    """The little of a record that linking scores needs. `tasks` are pairs of a harness and a task."""

    names: NamedBenchmark
    is_family: bool
    families: tuple[str, ...]
    variants: tuple[str, ...]
    tasks: tuple[tuple[str, str], ...]
    dataset: str | None
    scoring: Scoring
    size: int | None = None

    @classmethod
    def of(cls, record: Envelope, links: RecordLinks, former_ids: tuple[str, ...] = ()) -> "ScoredRecord":
        page, location = record.page, links.location
        languages = (
            *(name for language in links.languages for name in (language.code, language.label)),
            *(name for language in links.programming_languages for name in (language.key, language.label)),
        )
        return cls(
            NamedBenchmark(
                page.id, page.name, (*page.aliases, *former_ids), languages, record.disposition.canonical_id
            ),
            page.page_kind == "family",
            (page.lineage.family,) if page.lineage.family else (),
            tuple(page.lineage.variants),
            tuple((claim.harness.key, claim.name) for claim in links.claims if claim.check != "missing"),
            (location.inside or location).key if location and location.kind == "huggingface" else None,
            Scoring.of(page.metric, links),
            page.dataset.size,
        )


class ScoreLink(NamedTuple):
    """`basis` says what the link rests on. `shots` and `remarks` are what the task's name says."""

    benchmark: str | None = None
    scope: Scope = "whole"
    basis: str | None = None
    shots: int | None = None
    remarks: tuple[str, ...] = ()
    is_limited_run: bool = False  # A part only because some items were left out.


class ScoreLinker:
    def __init__(
        self,
        records: Iterable[ScoredRecord],
        find_task: FindTask,
        locate: Callable[[str], Location | None],
        corrected: Mapping[str, ScoreLink],
    ) -> None:
        self.records = {record.names.id: record for record in records}
        self._find_task, self._locate, self._corrected = find_task, locate, corrected
        self.names = BenchmarkNames(record.names for record in self.records.values())
        self._by_task: dict[tuple[str, str], set[str]] = {}
        self._by_dataset: dict[str, set[str]] = {}
        for record_id, record in self.records.items():
            for task in record.tasks:
                self._by_task.setdefault(task, set()).add(self.names.canonical(record_id))
            if record.dataset:
                self._by_dataset.setdefault(record.dataset, set()).add(self.names.canonical(record_id))

    def link(self, score: Score, harness: str | None) -> ScoreLink:
        """`harness` is the id of the harness whose task the score names, if there is one."""
        link = self._link_task(score, harness)
        if (score.subset or "").casefold() not in _ALL_ITEMS:
            link = self._narrowed(link, score.subset or "")
        if score.is_limited or (link.scope == "whole" and self._is_trial(score, link.benchmark)):
            return link._replace(scope="part", is_limited_run=link.scope == "whole")
        return link

    def _is_trial(self, score: Score, benchmark: str | None) -> bool:
        """Whether the task itself had far fewer items than the record, as with stand-in data."""
        size = (self.records[benchmark].size or 0) if benchmark else 0
        return 0 < (score.items or 0) <= min(_MOST_TRIAL_ITEMS, size / _LEAST_SIZE_RATIO)

    def corrected(self, task: str) -> ScoreLink | None:
        link = self._corrected.get(task)
        return link if link and (link.benchmark is None or link.benchmark in self.records) else None

    def listed(self, harness: str, task: str) -> ScoreLink | None:
        """The link of a task that some record lists for the harness."""
        return self._by_harness(harness, task) if (harness, task) in self._by_task else None

    def _link_task(self, score: Score, harness: str | None) -> ScoreLink:
        if corrected := self.corrected(score.task):
            return corrected
        if score.benchmark_id in self.records:
            return ScoreLink(self.names.canonical(score.benchmark_id or ""), basis="id")
        task = _OLD_MMLU.sub("mmlu_", _TASK_PARAMETERS.sub("", _TASK_PREFIX.sub("", score.task)))
        match = self.names.match(task)
        for link in self._candidates(score, harness, task, match):
            if not (harness and link.benchmark and self._is_namesake(harness, task, link)):
                return link._replace(shots=match.shots)
        return ScoreLink(shots=match.shots)

    def _candidates(
        self, score: Score, harness: str | None, task: str, match: NameMatch
    ) -> Iterator[ScoreLink]:
        if harness and (link := self._by_harness(harness, task)):
            yield link
        elif match.benchmark:
            yield ScoreLink(match.benchmark, match.scope, "name", remarks=match.remarks)
        if harness and (holder := self._by_groups(harness, {*score.groups, *self._groups(harness, task)})):
            yield ScoreLink(holder, "part", "group")
        link = ScoreLink(remarks=match.remarks)
        # A model card's "MTEB HotpotQA" is a retrieval task that is made from the dataset.
        if score.dataset and not (match.relative_of or match.candidates or task.startswith("MTEB ")):
            link = self._with_dataset(link, score.dataset, score.dataset_config)
        yield link

    def _is_namesake(self, harness: str, task: str, link: ScoreLink) -> bool:
        """Whether the harness shows one of its tasks to be another benchmark than the record it resembles."""
        record_id, shipped = link.benchmark or "", self._find_task(harness, task)
        record = self.records[record_id]
        listed = {name for key, name in record.tasks if key == harness}
        if not shipped or task in listed:
            return False
        if harness == "mteb":  # Its HellaSwag is a retrieval task that is made from the benchmark.
            return bool(record.tasks) and not listed
        if link.basis == "dataset":  # Such as a perturbed run, or a tag that also holds other tasks.
            return shipped.kind != "task" or any(key in name_key(task) for key in self._spellings(record_id))
        own = {*listed, record_id}
        if set(words_of(record_id)) <= set(words_of(task)) or own & set(self._groups(harness, task)):
            return False
        # `m_mmlu` is spelt like MMMLU, and loads other data than the task `mmmlu` does.
        tasks = filter(None, (self._find_task(harness, name) for name in own))
        usual = {_repository(place) for one in tasks for place in one.datasets}
        loaded = set(map(_repository, shipped.datasets))
        is_records_data = record.dataset in {place.key for place in shipped.datasets}
        return bool(usual and loaded) and loaded.isdisjoint(usual) and not is_records_data

    def _by_harness(self, harness: str, task: str) -> ScoreLink | None:
        """By the records that list the task, or are named like it. Empty if several fit, None if none do."""
        listing = self._by_task.get((harness, task), set())
        named = self.names.named(task) or self.names.named(_without_protocol(task))
        # A family lists the tasks of its members too, and the member with the task's name is more specific.
        fitting = [one for one in named if not listing or any(self._related(one, two) for two in listing)]
        if len(fitting) == 1 and not any(self._is_under(other, fitting[0]) for other in listing - {*named}):
            # `longbench_fewshot` is one category of the group `longbench`, and no way of running it.
            group = self._find_task(harness, fitting[0]) if harness == "lm_eval" else None
            is_inside = group and group.kind == "group" and group.name in self._groups(harness, task)
            basis = "task" if fitting[0] in listing else "name"
            return ScoreLink(fitting[0], "part" if is_inside else "whole", basis)
        if len(fitting) == 1 and name_key(task) == name_key(fitting[0]):
            return ScoreLink(fitting[0], basis="task")
        if specific := self._most_specific(listing):
            return ScoreLink(specific, self._scope(harness, task, specific), "task")
        return ScoreLink() if listing else None

    def _by_groups(self, harness: str, groups: Iterable[str]) -> str | None:
        links = (self._by_harness(harness, group) for group in groups)
        return self._most_specific({link.benchmark for link in links if link and link.benchmark})

    def _most_specific(self, ids: set[str]) -> str | None:
        specific = [one for one in ids if not any(self._is_under(other, one) for other in ids)]
        return specific[0] if len(specific) == 1 else None

    def _scope(self, harness: str, task: str, record_id: str) -> Scope:
        """A record lists tasks that run all of it beside tasks that run one subject or language."""
        record = self.records[record_id]
        listed = {name for key, name in record.tasks if key == harness} - {task}
        above = [
            group
            for group in self._groups(harness, task)
            if group in listed or self.names.named(group) == (record_id,)
        ]
        if any((found := self._find_task(harness, group)) and found.kind == "group" for group in above):
            return "part"
        if not above and all(task in self._groups(harness, other) for other in listed):
            return "whole"
        own = {word for name in (record_id, record.names.name) for word in words_of(name)}
        return "whole" if own.issuperset(words_of(_without_protocol(task))) else "part"

    def _groups(self, harness: str | None, task: str) -> list[str]:
        """The groups and tags that hold the task in the harness's snapshot, at any depth."""
        names = [task]
        for name in names:
            found = self._find_task(harness, name) if harness else None
            names += [group for group in (found.groups if found else ()) if group not in names]
        return names[1:]

    def _is_under(self, child: str, parent: str) -> bool:
        mutual = parent in self.records[child].variants
        is_variant = child in self.records[parent].variants and not mutual
        return child != parent and (parent in self.records[child].families or is_variant)

    def _related(self, one: str, other: str) -> bool:
        first, second = self.records[one], self.records[other]
        same_data = first.dataset is not None and first.dataset == second.dataset
        return one == other or same_data or other in first.families or one in second.variants

    def _with_dataset(self, link: ScoreLink, dataset: str, config: str | None) -> ScoreLink:
        """One repository can hold several benchmarks, so the record must also be named like it."""
        location = self._locate(f"https://huggingface.co/datasets/{dataset}")
        sharing = self._by_dataset.get(location.key, set()) if location else set()
        configured = () if config in _ALL_ITEMS else self.names.named(config or "")
        if len(configured) == 1 and configured[0] in sharing:
            return link._replace(benchmark=configured[0], basis="dataset")
        repository = name_key(location.name.rpartition("/")[2]) if location else ""
        owners = [one for one in sharing if repository.endswith(tuple(self._spellings(one)))]
        if len(owners) != 1:
            return link
        found = link._replace(benchmark=owners[0], basis="dataset")
        if config in _ALL_ITEMS:
            return found
        is_part = self.records[owners[0]].is_family or self.names.is_part(owners[0], config or "")
        return self._narrowed(found, config or "") if is_part else link

    def _spellings(self, record_id: str) -> Sequence[str]:
        names = self.records[record_id].names
        return [key for key in map(name_key, (names.id, names.name)) if key]

    def _narrowed(self, link: ScoreLink, subset: str) -> ScoreLink:
        """A subset that has a record of its own is the whole of that record."""
        if link.benchmark is None:
            return link._replace(scope="part")
        if specific := self.names.part_named(link.benchmark, subset):
            return link._replace(benchmark=specific, scope="whole")
        is_its_record = any(key.endswith(name_key(subset) or " ") for key in self._spellings(link.benchmark))
        is_member = bool(self.records[link.benchmark].families) or "_" in link.benchmark
        return link if is_its_record and is_member else link._replace(scope="part")


def _repository(place: Location) -> str:
    """A dataset's name without its owner, since mirrors keep the name."""
    return place.name.rpartition("/")[2].casefold()


def _without_protocol(task: str) -> str:
    """`gpqa_diamond` for `gpqa_diamond_cot_zeroshot`."""
    pieces = re.split(r"[_ :-]", re.sub(r"_\d+_?shots?(?=_|$)", "", task))
    if pieces[0] == "openai":  # `lambada_openai` is a way to run LAMBADA, but `openai_mmlu` is a translation.
        return task
    return "_".join(piece for piece in pieces if piece.casefold() not in vocabulary("task_protocol"))
