"""Evaluation runs and their scores, as result files state them.

A field is None or empty where the source does not state it. Nothing here is concluded or recomputed.
"""

import hashlib
import json
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any

RECORD_SOURCE = "record"  # The `source` of the scores that a benchmark's record states.


@dataclass(frozen=True, slots=True)
class ModelReference:
    """The model that a source names."""

    id: str  # as the source states it; of a local path, only the last part
    name: str | None = None  # for display, where the source gives one beside the id
    hub_id: str | None = None  # where the source shows that the model is a Hugging Face repository
    revision: str | None = None  # a checkpoint, such as step3000
    adaptations: tuple[str, ...] = ()  # such as "peft=org/adapter": the run used a model derived from `id`
    maker: str | None = None
    base_models: tuple[str, ...] = ()
    released: str | None = None  # YYYY, YYYY-MM or YYYY-MM-DD, like every date here
    training_cutoff: str | None = None


@dataclass(frozen=True, slots=True)
class Score:
    """One number, with the task, the metric and the protocol under which it was measured."""

    task: str  # as written; for a card or a table, its name for the benchmark
    metric: str | None
    value: str  # as written, such as "0.850"
    unit: str | None = None  # such as "%"
    stderr: str | None = None  # as written, on the scale of `value`
    lower_is_better: bool | None = None
    filter: str | None = None  # what turned answers into a score: a filter or a scorer
    shots: int | None = None
    split: str | None = None
    subset: str | None = None  # a subject or language, where the score covers only that one
    task_version: str | None = None
    chat_template: bool | None = None
    items: int | None = None  # how many items were scored
    total_items: int | None = None  # how many the task has
    limited: bool = False  # the run was limited, or some of its items failed
    groups: tuple[str, ...] = ()  # the groups of the same run that hold this task, at any depth
    dataset: str | None = None  # the dataset's id, such as a Hugging Face repository
    dataset_config: str | None = None
    benchmark_id: str | None = None  # where the source itself names a record's id
    date: str | None = None  # where it differs from the run's
    measured_by: str | None = None  # where it differs from the run's
    url: str | None = None  # where the number is published
    verified: bool | None = None  # the source's own claim
    line: int | None = field(default=None, compare=False)  # for findings; never in the graph

    @property
    def is_limited(self) -> bool:
        """Whether the source says, by a flag or by its counts, that some items were left out."""
        return self.limited or (self.items is not None and self.items < (self.total_items or 0))


@dataclass(frozen=True, slots=True)
class Run:
    """One model's scores from one source: a harness run, a model card, or a model's rows in a table."""

    source: str  # the kind of source, such as "lm_eval", "model_card" or "table"
    model: ModelReference | None
    scores: tuple[Score, ...]
    harness: str | None = None  # a harness id of the graph where it is one, such as "lm_eval"
    harness_version: str | None = None
    date: str | None = None  # a date or an ISO 8601 timestamp
    measured_by: str | None = None  # the name of who measured
    relationship: str | None = None  # of who measured: "provider", "benchmark-author" or "third-party"
    url: str | None = None
    source_title: str | None = None  # of the report or leaderboard that published the run
    settings: tuple[tuple[str, str], ...] = ()  # only those on a reader's allow-list, sorted
    file: str | None = field(default=None, compare=False)  # for findings; never in the graph

    @property
    def id(self) -> str:
        """128 bits of a hash of the content, so that one run has one id whatever its file is called.

        Neither order nor repetition counts, and a field that is added later changes no existing id.
        """
        content = stated_fields(self)
        content["model"] = self.model and stated_fields(self.model)
        content["scores"] = sorted({_encode(stated_fields(score)) for score in self.scores})
        return hashlib.sha256(_encode(content).encode()).hexdigest()[:32]


_encode = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def stated_fields(part: Run | Score | ModelReference) -> dict[str, Any]:
    """The fields that differ from their defaults, without `file` and `line`. Lists of text are sorted."""
    kind: type = type(part)
    names, defaults, values_of = _layout(kind)
    return {
        name: sorted(value) if type(value) is tuple and name != "scores" else value
        for name, default, value in zip(names, defaults, values_of(part), strict=True)
        if value != default and value is not None
    }


@cache
def _layout(kind: type) -> tuple[list[str], list[Any], Any]:
    content = [entry for entry in fields(kind) if entry.compare]
    names = [entry.name for entry in content]
    return names, [entry.default for entry in content], attrgetter(*names)
