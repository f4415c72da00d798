"""The benchmarks that a harness can run, each with its tasks and with what the harness says of it.

A harness files its tasks in folders: an lm-eval or OpenCompass folder, an Inspect eval, a HELM run spec, a
lighteval file or an MTEB task. A folder is one benchmark, unless `benchmarks.toml` says otherwise.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kg.harnesses.known import squashed
from kg.harnesses.snapshot import Description, Snapshot

_SUBSET_PARAMETERS = ("subject", "subset")
_WORD_START = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=\w)(?=[A-Z][a-z]{2})")


class HarnessBenchmark(NamedTuple):
    """One benchmark in one harness. In two harnesses, its ids differ in punctuation at most."""

    harness: str
    id: str
    folder: str
    # The folder's description. Its title is that of several benchmarks unless `is_whole_folder`.
    about: Description
    is_whole_folder: bool
    # The names that run it, a HELM entry with its parameters. The harness loads each of them.
    tasks: tuple[str, ...]
    # Hugging Face ids, as the harness spells them.
    datasets: tuple[str, ...]
    # The dataset configs that its tasks load, or the values of HELM's `subject` or `subset`.
    subsets: tuple[str, ...]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def listed_benchmarks() -> dict[str, dict[str, str]]:
    """The rows of `benchmarks.toml`, each with its `id`, by that id without punctuation."""
    return {squashed(key): row | {"id": key} for key, row in _table()["benchmarks"].items()}


def benchmarks_of(snapshot: Snapshot) -> list[HarnessBenchmark]:
    """Sorted by id. A benchmark none of whose tasks loads is left out."""
    tasks = _Tasks(snapshot)
    return sorted((tasks.benchmark(*each) for each in _split(tasks)), key=lambda benchmark: benchmark.id)


def _split(tasks: "_Tasks") -> Iterator[tuple[str, Sequence[str]]]:
    """Each benchmark's id, and the names that run it."""
    harness, taken = tasks.harness, set[str]()
    for row in listed_benchmarks().values():
        if names := [name for name in row.get(harness, "").split() if tasks.loads(name)]:
            taken.update(map(tasks.without_parameters, names))
            yield row["id"], names
    left_out = _table()["no_benchmark"].get(harness, "").split()
    for folder, names in tasks.by_folder.items():
        if folder in left_out:
            continue
        name = _table()["folders"].get(harness, {}).get(folder) or folder.rpartition("/")[2]
        namesakes = [each for each in names if squashed(each) == squashed(name)][:1]
        if taken.isdisjoint(names):
            yield _id_of(name, harness), namesakes or tasks.outermost(folder)
        elif namesakes and not tasks.below(namesakes) <= taken | tasks.groups and namesakes[0] not in taken:
            yield _id_of(name, harness), namesakes


def _id_of(name: str, harness: str) -> str:
    words = _WORD_START.sub("_", name) if harness == "mteb" else name
    return re.sub(r"[\W_]+", "_", words.lower()).strip("_")


class _Tasks:
    """The names that a harness loads, by folder and by group."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.harness, self._descriptions = snapshot.harness, snapshot.benchmarks
        self._entries = {
            name: entry
            for name, entry in sorted(snapshot.entries.items())
            # An OpenCompass abbreviation is only a label in its reports.
            if entry.benchmark and not entry.problem and (self.harness, entry.kind) != ("opencompass", "tag")
        }
        self.groups = {name for name, entry in self._entries.items() if entry.kind != "task"}
        self.by_folder: dict[str, list[str]] = defaultdict(list)
        self._members: dict[str, list[str]] = defaultdict(list)
        for name, entry in self._entries.items():
            self.by_folder[entry.benchmark].append(name)
            for group in entry.groups:
                self._members[group].append(name)

    def without_parameters(self, name: str) -> str:
        return name.partition(":")[0] if self.harness == "helm" else name

    def loads(self, name: str) -> bool:
        return self.without_parameters(name) in self._entries

    def below(self, names: Iterable[str]) -> set[str]:
        """The names, and all that they hold at any depth."""
        found, new = set[str](), set(names)
        while new:
            found |= new
            new = {member for name in new for member in self._members.get(name, ())} - found
        return found

    def outermost(self, folder: str) -> list[str]:
        """The fewest names that run the folder's tasks. A tag that reaches into other folders is none."""
        own = set(self.by_folder[folder])
        runs = {name: self.below([name]) - self.groups for name in own}
        usable = [name for name in own if self._entries[name].kind != "tag" or runs[name] <= own]
        chosen, covered = [], set[str]()
        for name in sorted(usable, key=lambda n: (-len(runs[n]), self._entries[n].kind == "tag", len(n), n)):
            if not runs[name] or not runs[name] <= covered:
                chosen.append(name)
                covered |= runs[name]
        return chosen

    def benchmark(self, benchmark_id: str, names: Sequence[str]) -> HarnessBenchmark:
        plain = [self.without_parameters(name) for name in names]
        folder, held = self._entries[plain[0]].benchmark, self.below(plain)
        about = self._descriptions.get(folder, Description())
        if squashed(benchmark_id) in map(squashed, _table()["wrong_paper"].get(self.harness, "").split()):
            about = about._replace(paper_title="", paper_url="", homepage="")
        entries = [self._entries[name] for name in sorted(held)]
        configs = {entry.config for entry in entries} - {"", "default"}
        chosen = (values for entry in entries for key, values in entry.choices if key in _SUBSET_PARAMETERS)
        is_whole = squashed(benchmark_id) == squashed(folder.rpartition("/")[2]) or (
            plain == list(names) and held | self.groups >= set(self.by_folder[folder])
        )
        return HarnessBenchmark(
            self.harness,
            benchmark_id,
            folder,
            about,
            is_whole,
            tuple(names),
            tuple(sorted({dataset for entry in entries for dataset in entry.datasets})),
            tuple(about.subsets or next(chosen, ()) or sorted(configs if len(configs) > 1 else ())),
        )
