"""The steps of `kg add`: read the sources, match and merge their drafts, and write what changed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from kg.editing.record_file import CannotEdit, edited, new_page
from kg.editing.transaction import write_all
from kg.editing.yaml_text import Changes
from kg.errors import InputError, UsageError, did_you_mean
from kg.findings import Finding, Note
from kg.importing.inputs import Item, read_inputs, what_is_read
from kg.importing.matching import Catalogue, Entry, Match
from kg.importing.merging import add_sources, merge
from kg.importing.outside_ids import place_outside_ids, task_ids
from kg.importing.score_file import is_long_csv, long_csv, merge_scores, read_long_csv
from kg.output import file_name
from kg.records.dotted_fields import dotted_fields, flattened, nested
from kg.records.kinds import ID_PATTERN, Kind
from kg.records.value_problems import Refused
from kg.resolve.locations import Locations
from kg.resolve.tasks.linker import TaskLinker
from kg.sources.draft import OUTSIDE_IDS, Draft
from kg.sources.file import TableOptions
from kg.sources.imports import harness_tasks
from kg.sources.imports.table import ScoreTable
from kg.sources.record_files import find_record_files, read_records
from kg.sources.scores.score_table import LongRow
from kg.sources.tables.table import ColumnReport, vocabulary
from kg.terms import slug

_ID = re.compile(ID_PATTERN)


@dataclass
class AddReport:
    """What `kg add` did, or with `dry_run` would do. `added`, `changed` and `unchanged` are record ids."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    scores: dict[Path, int] = field(default_factory=dict)  # how many each file of results gained
    columns: list[ColumnReport] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    writes: dict[Path, bytes | None] = field(default_factory=dict, repr=False)

    @property
    def ok(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)


def add(
    paths: Sequence[Path],
    folder: Path,
    options: TableOptions,
    harnesses: Sequence[str] = (),
    overwrite: bool = False,
    dry_run: bool = False,
) -> AddReport:
    """Adds to the records in `folder`. Scores go to the folder `results` beside it."""
    if not paths and not harnesses:
        raise UsageError(f"There is nothing to add. {what_is_read()}")
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Give the folder of the records.")
    _check_fields(options)
    chosen = harness_tasks.chosen_harnesses(harnesses)
    snapshots = [each / "harnesses" for each in (folder, _beside(folder))]
    run = _Run(folder, options, overwrite, snapshots if chosen else None)
    for items in read_inputs(paths, options, run.report.skipped):
        run.take(items)
    if chosen:
        run.take(harness_tasks.read(chosen, snapshots))
    run.finish()
    if not dry_run:
        write_all(folder, run.report.writes)
    return run.report


def _beside(folder: Path) -> Path:
    """The catalogue's folder, which holds the folder of records."""
    return folder.resolve() if folder.name in ("", "..") else folder.parent


def _check_fields(options: TableOptions) -> None:
    known = [*dotted_fields(), *OUTSIDE_IDS, *vocabulary()["scores"]]
    for name in {*options.columns, *options.constants}.difference(known):
        short = [each for each in known if each.endswith(f".{name}")]
        hint = f" Did you mean {short[0]!r}?" if short else did_you_mean(name, known)
        raise UsageError(f"{name!r} is neither a record's field nor a column of scores.{hint}")


class _Run:
    def __init__(
        self, folder: Path, options: TableOptions, overwrite: bool, snapshots: list[Path] | None
    ) -> None:
        """With `snapshots`, the folders of the catalogue's own, records are also found by their tasks."""
        self.report = AddReport()
        self._folder, self._options, self._overwrite = folder, options, overwrite
        self._locations = Locations()
        self._catalogue = Catalogue(self._locations)
        linker = TaskLinker(snapshots, self._locations.locate) if snapshots else None
        self._touched: dict[str, Draft] = {}
        self._scores: dict[Path, list[LongRow]] = {}
        self._next_number: dict[str, Iterator[int]] = {}
        self._broken: dict[str, str] = {}  # the file of each record that has an error, by id
        self._file_names = {path.name.lower() for path in folder.iterdir()} if folder.exists() else set()
        for path in find_record_files([folder]).files if folder.exists() else ():
            for parsed in read_records(path):
                if parsed.record:
                    envelope = parsed.record.to_json()
                    self._catalogue.add(
                        Entry(str(parsed.id), flattened(envelope), path, parsed.origin.line, envelope),
                        task_ids(parsed.record.page, linker) if linker else (),
                    )
                else:
                    self._broken[parsed.id or path.stem] = parsed.origin.file

    def take(self, items: Iterable[Item]) -> None:
        """Takes what one source gave."""
        drafts = []
        for item in items:
            if isinstance(item, Draft):
                self._fill_constants(item)
                self.report.findings += place_outside_ids(item, self._locations)
                drafts += [item] if item.fields.keys() & {"name", "id"} else []
            elif isinstance(item, ScoreTable):
                self._take_scores(item)
            elif isinstance(item, ColumnReport):
                self.report.columns.append(item)
            else:
                self.report.findings.append(item)
        ids = [self._catalogue.ids_of(draft) for draft in drafts]
        holders = Counter(each for of_draft in ids for each in of_draft)
        entries = [
            self._entry(draft, self._catalogue.match(draft, its, holders))
            for draft, its in zip(drafts, ids, strict=True)
        ]
        for draft, entry in zip(drafts, entries, strict=True):
            if entry:
                self._look_up_relatives(draft)
                self.report.findings += merge(draft, entry, self._overwrite, self._locations)
                self._catalogue.add(entry)
                self._touched.setdefault(entry.id, draft)

    def _fill_constants(self, draft: Draft) -> None:
        for name, text in self._options.constants.items():
            try:
                if name not in draft.fields and (name in dotted_fields() or name in OUTSIDE_IDS):
                    draft.put(name, text)
                if name == "category" and name not in draft.fields:
                    dotted_fields()[name][1].read(text)  # type: ignore[misc]
            except Refused as refusal:
                raise UsageError(f"--set {name} is {text!r}, {refusal.problem}. {refusal.fix}") from None

    def _entry(self, draft: Draft, match: Match) -> Entry | None:
        """The draft's record, which is made if there is none."""
        if match.entry:
            return match.entry
        name = draft.fields.get("name") or draft.fields["id"]
        wanted = _id_for(draft.fields.get("id") or next(iter(draft.other_names), name))
        if wanted in self._broken:
            message = f"{name!r} is left out: its record in {self._broken[wanted]} has an error."
            self.report.findings.append(
                draft.finding("not-added", message, "Run `kg validate`, and mend it.")
            )
            return None
        record_id = self._free_id(wanted)
        if match.doubts:
            others = " or ".join(entry.id for entry in match.doubts[:5])
            outcome = "It is left out" if match.is_one_of_them else f"It is added apart, as {record_id}"
            message = f"{name!r} may be the record {others}, which {match.reason}. {outcome}."
            fix = (
                f"If it is the same, give its id in a column named id, or with --set id={match.doubts[0].id}."
            )
            if draft.tasks:
                harness, _, task = draft.tasks[0].partition(":")
                fix = f"If it is the same, keep one record, with {task} under `harness.{harness}`."
            self.report.findings.append(draft.finding("doubtful-match", message, fix))
            if match.is_one_of_them:
                return None
        entry = Entry(record_id, {"id": record_id, "name": name, "category": "unknown"}, made_from=draft.file)
        if not (draft.is_export and "sources" in draft.fields):
            add_sources(draft, entry)
        self._catalogue.add(entry, self._catalogue.ids_of(draft))
        return entry

    def _free_id(self, wanted: str) -> str:
        record_id, numbers = wanted, self._next_number.setdefault(wanted, count(2))
        while record_id in self._catalogue.entries or file_name(record_id, ".md") in self._file_names:
            record_id = f"{wanted[:70]}_no{next(numbers)}"  # A bare number would read as a version.
        return record_id

    def _look_up_relatives(self, draft: Draft) -> None:
        """A table names a family or a predecessor, and a record gives its id."""

        def id_of(name: str) -> str:
            found = None if draft.is_export and _ID.fullmatch(name) else self._catalogue.named(name)
            return found.id if found else _id_for(name)

        for name, value in draft.fields.items():
            if dotted_fields()[name][1].kind is Kind.REFERENCE:
                draft.fields[name] = (
                    list(dict.fromkeys(map(id_of, value))) if isinstance(value, list) else id_of(value)
                )

    def _take_scores(self, table: ScoreTable) -> None:
        results = _beside(self._folder) / "results"
        stem = slug(table.file.path.stem)[:80]
        paths = (results / f"{stem}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        path = next(each for each in paths if each in self._scores or not each.exists() or is_long_csv(each))
        if path not in self._scores:
            if (rows := read_long_csv(path) if path.exists() else []) is None:
                raise InputError(
                    f"{path} has rows that can't be read. `kg validate --results {path}` names them."
                )
            self._scores[path] = rows
        rows, before = self._scores[path], {frozenset(row.items()) for row in self._scores[path]}
        self.report.findings += merge_scores(rows, table, self._overwrite)
        if new := sum(frozenset(row.items()) not in before for row in rows):
            self.report.writes[path] = long_csv(rows)
        self.report.scores[path] = self.report.scores.get(path, 0) + new

    def finish(self) -> None:
        report = self.report
        by_file: dict[Path, list[Entry]] = {}
        for entry in map(self._catalogue.entries.__getitem__, self._touched):
            if entry.path is None:
                report.added.append(entry.id)
                report.writes[self._folder / file_name(entry.id, ".md")] = new_page(nested(entry.fields))
            elif entry.fields == flattened(entry.envelope or {}):
                report.unchanged.append(entry.id)
            else:
                by_file.setdefault(entry.path, []).append(entry)
        for path, entries in by_file.items():
            planned = {entry.id: _changes(entry) for entry in entries}
            try:
                changes, expected = ({key: each[part] for key, each in planned.items()} for part in (0, 1))
                report.writes[path] = edited(path, changes, expected)
                report.changed += planned
            except CannotEdit:
                message = (
                    f"The new values for {', '.join(list(planned)[:5])} can't be put into this file safely."
                )
                fix = "Add them by hand, or write the record as an envelope without YAML anchors."
                report.findings.append(
                    Note("not-added", "", message, fix).at(str(path), entries[0].line, None)
                )


def _changes(entry: Entry) -> tuple[Any, Any]:
    """What to change in the record's file, and the envelope that it then holds."""
    changes, envelope = Changes(), entry.envelope or {}
    old = flattened(envelope)
    for name, (keys, _) in dotted_fields().items():
        if (value := entry.fields.get(name)) != old.get(name):
            known = old.get(name) if name == "sources" else None
            is_longer = known and value and value[: len(known)] == known
            changes.set(
                keys, Changes(list(enumerate(value or ()))[len(known or ()) :]) if is_longer else value
            )
            place = envelope
            for key in keys[:-1]:
                place = place.setdefault(key, {})
            place[keys[-1]] = value
    return changes, envelope


def _id_for(name: str) -> str:
    if _ID.fullmatch(name):
        return name
    record_id = slug(re.sub(r"(?<=\w)\+", " plus ", name).replace("#", " sharp ")).replace("-", "_")
    record_id = record_id if len(record_id) <= 81 else f"{record_id[:71]}_{record_id[-8:]}"
    return record_id if len(record_id) > 1 else f"{record_id}_benchmark"
