"""Task linking: the tasks that a record names, their checks and ranked commands, and suggestions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from kg.findings import Note
from kg.harnesses.commands import Invocation
from kg.harnesses.known import HARNESSES, IMPORTABLE, harness_key
from kg.harnesses.snapshot import SHIPPED, load_harness, snapshot_file
from kg.records.models import Page
from kg.resolve.entities import Command, Location, RecordLinks, Task, TaskClaim
from kg.resolve.tasks.candidates import LONGEST_TEXT
from kg.resolve.tasks.extraction import FIELDS, Stated, stated_tasks
from kg.resolve.tasks.index import TaskIndex, bigbench_through
from kg.resolve.tasks.names import names_in
from kg.resolve.tasks.ranking import ranked_commands
from kg.resolve.tasks.subject import Subject
from kg.resolve.tasks.suggestions import unlisted_tasks

# Near matches cost a millisecond each, so a record with endless wrong names gets them for its first few.
_MOST_WITH_NEAR_MATCHES = 50


class TaskLinker:
    """A snapshot in one of `snapshot_folders` wins over the shipped one. A damaged one is an InputError."""

    def __init__(self, snapshot_folders: Sequence[Path], locate: Callable[[str], Location | None]) -> None:
        self._locate = locate
        self._locate_dataset = cache(lambda name: locate(f"https://huggingface.co/datasets/{name}"))
        self._snapshot = cache(lambda key: load_harness(key, snapshot_folders))
        self._index = cache(self._new_index)
        for key in IMPORTABLE:
            if snapshot_file(key, snapshot_folders).parent != SHIPPED:
                self._snapshot(key)

    def _new_index(self, key: str) -> TaskIndex:
        snapshot = bigbench_through(self._snapshot("lm_eval")) if key == "bigbench" else self._snapshot(key)
        return TaskIndex(snapshot, self._locate_dataset)

    def claims(self, page: Page) -> tuple[tuple[TaskClaim, ...], list[Note]]:
        """The tasks that the record names as present, each checked against its harness."""
        stated = stated_tasks(page, self._index, self._locate(page.dataset.url or ""))
        claims = tuple(self._checked(task, at < _MOST_WITH_NEAR_MATCHES) for at, task in enumerate(stated))
        notes = [self._missing_note(claim) for claim in claims if claim.check == "missing"]
        yielding = {claim.pointer for claim in claims}
        for key in (*FIELDS, "other"):
            text, pointer = getattr(page.harness, key) or "", f"/page/harness/{key}"
            if text and key != "other" and pointer not in yielding:
                message = f"The text for {HARNESSES[key].name} names no task as present, so it stays as text."
                fix = "If the harness runs this benchmark, begin the field with the task's exact name."
                notes.append(Note("no-task-name", pointer, message, fix))
            if len(text) > LONGEST_TEXT:
                message = f"Task names were looked for in the first {LONGEST_TEXT:,} characters only."
                fix = "Name the group in the place of its tasks, and move the prose to the body."
                notes.append(Note("long-harness-text", pointer, message, fix))
        return claims, notes

    def claim(self, harness: str, name: str, pointer: str, evidence: str) -> tuple[TaskClaim, list[Note]]:
        """The claim that `harness` has `name`, which may carry parameters."""
        index = self._index(harness_key(harness))
        spelt = names_in(name, index, None, stated=True)
        name, parameters = spelt[0] if len(spelt) == 1 else (name, "")
        claim = self._checked(Stated(index.key, name, pointer, evidence, {(parameters, ()): None}), True)
        return claim, [self._missing_note(claim)] if claim.check == "missing" else []

    def suggest(
        self, page: Page, claims: Sequence[TaskClaim], location: Location | None
    ) -> tuple[tuple[Task, ...], tuple[Task, ...], list[Note]]:
        """Unlisted tasks that load the record's dataset, and listed ones that load another."""
        # Tasks name their data by Hugging Face id. One repository elsewhere can hold unrelated data.
        if location is None or location.kind != "huggingface":
            return (), (), []
        dataset, subject = location.inside or location, Subject(page)
        confirmed = [(claim.pointer, claim.task) for claim in claims if claim.task]
        suggested: list[Task] = []
        notes = []
        for index in map(self._index, IMPORTABLE):
            listed = {task.name for _, task in confirmed if task.harness.key == index.key}
            if names := unlisted_tasks(subject, location, index, listed):
                suggested += map(index.task, names)
                message = f"In {index.title}, {_loads(names)} {dataset.name}, but the record doesn't say so."
                fix = f"Add to `harness.{index.key}` each task that runs this benchmark."
                notes.append(Note("unlisted-task", "/page/dataset/url", message, fix))
        astray = [(pointer, task) for pointer, task in confirmed if _loads_other_data(task, dataset)]
        alike: dict[tuple[str, str, str], list[str]] = {}
        for pointer, task in astray:
            loaded = ", ".join(place.name for place in task.datasets)
            alike.setdefault((pointer, task.harness.key, loaded), []).append(task.name)
        for (pointer, key, loaded), names in alike.items():
            title = self._index(key).title
            message = f"In {title}, {_loads(names)} {loaded}, but the record names {dataset.name}."
            fix = "Check that the two hold the same data. If not, correct the task or `dataset.url`."
            notes.append(Note("task-loads-other-data", pointer, message, fix))
        return tuple(suggested), tuple(task for _, task in astray), notes

    def commands(self, page: Page, links: RecordLinks) -> tuple[Command, ...]:
        """The commands of the record's confirmed tasks, ranked."""
        return ranked_commands(page, links, self._index)

    def task(self, harness: str, name: str) -> Task | None:
        index = self._index(harness_key(harness))
        known = index.find(name)
        return index.task(known) if known and index.loads(known) else None

    def all_tasks(self) -> Iterator[Task]:
        """Every task, group and tag that its harness can load."""
        for index in map(self._index, IMPORTABLE):
            yield from map(index.task, sorted(filter(index.loads, index.entries)))

    def _checked(self, stated: Stated, with_near_matches: bool) -> TaskClaim:
        index, name = self._index(stated.harness), stated.name
        known, check = index.find(name), index.check(name)
        claim = TaskClaim(index.harness, name, check, stated.pointer, stated.evidence, rule=stated.rule)
        if known and check == "confirmed":
            return replace(claim, task=index.task(known), invocations=_invocations(stated, known, index))
        near = index.near_matches(name) if check == "missing" and with_near_matches else ()
        return replace(claim, near_matches=near, problem=index.entries[known].problem if known else "")

    def _missing_note(self, claim: TaskClaim) -> Note:
        near = f" Did you mean {' or '.join(map(repr, claim.near_matches))}?" if claim.near_matches else ""
        title = self._index(claim.harness.key).title
        otherwise = f"or check another version with `kg import {claim.harness.key} SOURCE`."
        if claim.problem:
            message = f"{title} cannot load {claim.name!r}: {claim.problem}.{near}"
            return Note("unloadable-task", claim.pointer, message, f"Name another task, {otherwise}")
        message = f"{title} has no task {claim.name!r}.{near}"
        return Note("missing-task", claim.pointer, message, f"Correct the name, {otherwise}")


def _invocations(stated: Stated, name: str, index: TaskIndex) -> tuple[Invocation, ...]:
    """One for each config that the record gives for an OpenCompass folder, or for each way that it names."""
    configs = [config for config in map(index.find, stated.configs) if config and index.loads(config)]
    found = [index.invocation(config) for config in configs]
    found = found or [index.invocation(name, parameters, options) for parameters, options in stated.ways]
    return tuple(dict.fromkeys(found or [index.invocation(name)]))


def _loads(names: Sequence[str]) -> str:
    return f"{', '.join(map(repr, names))} {'loads' if len(names) == 1 else 'load'}"


def _loads_other_data(task: Task, dataset: Location) -> bool:
    """An id without an owner has been renamed to one that we may not know, so it proves no difference."""
    places = (dataset, *task.datasets)
    comparable = bool(task.datasets) and all("/" in place.name for place in places)
    return comparable and all(place.key != dataset.key for place in task.datasets)
