"""Gathers the scores of one file, and reports the values that could not be read."""

import re
from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.records.raw import excerpt
from kg.runs import ModelReference, Run, Score
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.documents import no_scores

_MOST_LISTED = 10
_NOT_FINITE = ("NaN", "Infinity", "-Infinity", ".nan", ".inf", "-.inf", "nan", "inf", "-inf", "N/A", "-1")
_LIKE_A_DATE = re.compile(r"[0-9 ./:TZ+-]{1,35}")
_TYPED_NUMBER = re.compile(r"([^\s%±]+?) ?(%)?(?: ?\(?(?:±|\+/?-) ?([^\s%)]+) ?(%)?\)?)?")


class Collector:
    def __init__(self, file: SourceFile, what: str) -> None:
        """`what` names the kind of file in messages: "an Inspect log"."""
        self._file, self._what = file, what
        self._scores: list[Score] = []
        self._runs: list[Run] = []
        self._left_out: list[str] = []
        self._unread_dates: set[str] = set()

    def moment(self, value: object) -> str | None:
        """A date or a timestamp. One that is ambiguous or impossible is reported."""
        found = values.moment(value)
        if not found and (written := values.stated(value)):
            self._unread_dates.add(written if _LIKE_A_DATE.fullmatch(written) else "other text")
        return found

    def day(self, value: object) -> str | None:
        return self.moment(value) and values.day(value)

    def add(self, task: str, metric: str | None, value: object, stderr: object = None, **fields: Any) -> None:
        """Adds a score, with `fields` of `Score`, if `value` is a finite number."""
        if written := values.number(value):
            self._scores.append(Score(task, metric, written, stderr=values.number(stderr), **fields))
        else:
            self.leave_out(task, metric, value)

    def add_typed(
        self, task: str, metric: str | None, value: object, stderr: object = None, **fields: Any
    ) -> None:
        """Adds a score that a person may have typed with a unit or an error: `77.0%`, `20.0 ± 1.2`."""
        match = _TYPED_NUMBER.fullmatch(value.strip()[:100]) if isinstance(value, str) else None
        if match and (match[2] or match[4]):
            fields["unit"] = "%"
        self.add(task, metric, match[1] if match else value, (match and match[3]) or stderr, **fields)

    def leave_out(self, task: str, metric: str | None, value: object) -> None:
        # Other text is never quoted: it may be a model's output.
        shown = "null" if value is None else value if value in _NOT_FINITE else "not a number"
        name = f"{excerpt(metric)} of {excerpt(task)}" if metric else excerpt(task)
        self._left_out.append(f"{name} is {shown}")

    def end_run(
        self, source: str, model: ModelReference | None, keep_empty: bool = False, **fields: Any
    ) -> None:
        """Makes a run, with `fields` of `Run`, of the scores added since the last one."""
        if self._scores or keep_empty:
            scores = tuple(self._scores)
            self._runs.append(Run(source, model, scores, file=self._file.name, **fields))
        self._scores = []

    def results(self) -> Iterator[Run | Finding]:
        if not self._runs and not self._left_out:
            raise no_scores(self._what)
        yield from self._runs
        if any(run.model is None for run in self._runs):
            message = "The file does not name its model, so its scores are kept without one."
            fix = "Give the run's whole folder, as its tool left it, or name the model when you run it."
            yield self._file.finding("unnamed-model", message, fix)
        if dates := sorted(self._unread_dates)[:_MOST_LISTED]:
            message = f"A date that is ambiguous or impossible is left out: {', '.join(dates)}."
            yield self._file.finding("unread-date", message, "Write it as YYYY-MM-DD.")
        if left_out := self._left_out:
            listed = "; ".join(left_out[:_MOST_LISTED])
            more = f"; and {len(left_out) - _MOST_LISTED:,} more" if len(left_out) > _MOST_LISTED else ""
            message = f"A value that is not a finite number is left out: {listed}{more}."
            fix = "Repeat the run for these metrics, or correct the values. The file's other scores are kept."
            yield self._file.finding("score-not-a-number", message, fix)
