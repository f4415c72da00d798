"""The work on some result files that needs no other: read, link, map, check, and write sorted parts."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from kg.findings import Finding, Note
from kg.mapping.runs import MappedScore, RunMapper
from kg.pipeline.batches import Batch, BatchMaker
from kg.resolve.linker import Linker
from kg.resolve.protocols import link_protocol
from kg.resolve.score_links import ScoreLinker
from kg.runs import RECORD_SOURCE, ModelReference, Run
from kg.sources.results import read_results
from kg.terms import Term, Triple


class Best(NamedTuple):
    """A candidate for a benchmark's best score. The least one is the best; no two have one `score`."""

    rank: float
    score: Term
    value: float
    model: ModelReference | None


class Sighting(NamedTuple):
    """A score that a finding can point to."""

    value: str
    file: str
    line: int


@dataclass
class ScoreBatch(Batch):
    """`unscaled` has a score at most 1 (False) and one above 1 (True) for each benchmark and conditions."""

    scores_by_run: dict[str, int] = field(default_factory=dict)
    models: set[ModelReference] = field(default_factory=set)
    unlinked: set[str] = field(default_factory=set)
    best: dict[str, Best] = field(default_factory=dict)
    unscaled: dict[tuple[str, str, bool], Sighting] = field(default_factory=dict)
    out_of_range: dict[str, Sighting] = field(default_factory=dict)


class ScoreInput(NamedTuple):
    """Result files, and files in which batches of records left their own runs."""

    result_files: Sequence[Path] = ()
    record_runs: Sequence[Path] = ()


def map_scores(maker: BatchMaker, records: Path, given: ScoreInput) -> ScoreBatch:
    """`records` holds the pickled `ScoredRecord`s."""
    batch, linker = ScoreBatch(), _score_linker(maker.linker, records)
    mapper = RunMapper(maker.iris, partial(link_protocol, linker=linker))

    def groups() -> Iterator[list[Triple]]:
        for run in _runs(given, batch):
            # A run that two batches find gives the same triples in both, and merging keeps them once.
            if (run_id := run.id) not in batch.scores_by_run:
                triples, scores = mapper.map(run, run_id)
                batch.scores_by_run[run_id] = len(scores)
                _note(run, scores, linker, batch)
                batch.findings += _wrong_directions(run, scores)
                yield triples

    maker.write_parts(groups(), batch)
    return batch


@lru_cache(maxsize=1)
def _score_linker(linker: Linker, records: Path) -> ScoreLinker:
    """Workers start before the records are read, so each makes its own from the build's scratch file."""
    return linker.score_linker(pickle.loads(records.read_bytes()))


def _wrong_directions(run: Run, scores: Iterable[MappedScore]) -> Iterator[Finding]:
    overridden = (s for s in scores if s.score.lower_is_better is False and s.links.scale.lower_is_better)
    if metrics := sorted({mapped.score.metric or "" for mapped in overridden}):
        message = f"The file says that higher is better for {', '.join(metrics)}, where lower is better."
        fix = "Correct the metric's direction in the task's configuration."
        yield Note("wrong-direction", "", message, fix).at(run.file, None, None)


def _runs(given: ScoreInput, batch: ScoreBatch) -> Iterator[Run]:
    for file in given.record_runs:
        yield from pickle.loads(file.read_bytes())
    for file in given.result_files:
        for found in read_results(file):
            if isinstance(found, Finding):
                batch.findings.append(found)
            elif found.scores:
                yield found


def _note(run: Run, scores: Iterable[MappedScore], linker: ScoreLinker, batch: ScoreBatch) -> None:
    """Gathers what only all batches together can settle."""
    if run.model:
        batch.models.add(run.model)
    for node, score, number, (link, scale, _, conditions) in scores:
        if link.benchmark is None:
            batch.unlinked.add(score.task)
            continue
        if number is None or link.scope == "part" or not scale.is_headline or run.source == RECORD_SOURCE:
            continue
        scoring = linker.records[link.benchmark].scoring
        sighting = Sighting(score.value, run.file or "", score.line or 0)
        if scale.unit is None and scoring.unit == "percent":
            batch.unscaled.setdefault((link.benchmark, conditions, number > 1), sighting)
        if not scale.factor or score.split == "train":
            continue
        value = float(f"{number * scale.factor:.12g}")
        if not scoring.allows(value):
            batch.out_of_range.setdefault(link.benchmark, sighting)
        elif scoring.lower_is_better is not None:
            best = Best(value if scoring.lower_is_better else -value, node, value, run.model)
            batch.best[link.benchmark] = min(best, batch.best.get(link.benchmark, best))
