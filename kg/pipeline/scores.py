"""The build's step for scores: runs from result files and records, then what follows from all of them."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.findings import Finding, Note
from kg.mapping.iris import Iris
from kg.mapping.models import best_score_triples, model_triples, models_named
from kg.mapping.shared import SharedNodes
from kg.phrasing import counted
from kg.pipeline.batches import Batch, BatchMaker
from kg.pipeline.score_batches import Best, ScoreBatch, ScoreInput, Sighting, map_scores
from kg.resolve.linker import Linker
from kg.terms import Triple
from kg.workers import Workers

_FILES_IN_A_BATCH = 200
_MOST_NAMES_LISTED = 2000


def chunks_of(result_files: Sequence[Path]) -> list[ScoreInput]:
    starts = range(0, len(result_files), _FILES_IN_A_BATCH)
    return [ScoreInput(result_files[start : start + _FILES_IN_A_BATCH]) for start in starts]


@dataclass
class MappedScores:
    batches: list[ScoreBatch]

    @classmethod
    def of(
        cls,
        pool: Workers[BatchMaker],
        scratch: Path,
        record_batches: Sequence[Batch],
        chunks: Sequence[ScoreInput],
        progress: Callable[[str, int, int], None],
    ) -> "MappedScores":
        chunks = [*chunks, *(ScoreInput((), [b.record_runs]) for b in record_batches if b.record_runs)]
        if not chunks:
            return cls([])
        records = scratch / "records.pickle"
        records.write_bytes(pickle.dumps([m.scored for b in record_batches for m in b.mapped.values()]))
        batches: list[ScoreBatch] = []
        for wait in [pool.start(map_scores, records, chunk) for chunk in chunks]:
            progress("Reading scores", len(batches), len(chunks))
            batches.append(wait())
        return cls(batches)

    @property
    def count(self) -> int:
        return sum({run: n for batch in self.batches for run, n in batch.scores_by_run.items()}.values())

    def describe_models(self, linker: Linker, shared: SharedNodes) -> list[Finding]:
        """Adds the models to the shared nodes, and suggests ids that may be one model."""
        references = {model for batch in self.batches for model in batch.models}
        models = models_named(references)
        joins = linker.join_models(models, references)
        shared.found.facts.update(list(model_triples(references, joins, shared, linker.organization)))
        findings = linker.check_model_corrections({model.id for model in models})
        if joins.suggested:
            groups = _listed([" or ".join(group) for group in joins.suggested], "; ")
            message = f"These ids may name one model, and are kept apart: {groups}."
            fix = "Under `models` in corrections.yaml, write `ID: OTHER_ID` to join two, or `ID: null`."
            findings.append(Note("likely-same-model", "", message, fix).at(None, None, None))
        return findings

    def best_scores(self, iris: Iris) -> Iterator[list[Triple]]:
        best: dict[str, Best] = {}
        for batch in self.batches:
            for benchmark, found in batch.best.items():
                best[benchmark] = min(best.get(benchmark, found), found)
        for benchmark, found in best.items():
            yield best_score_triples(iris, benchmark, found.score, found.value, found.model)

    def findings(self) -> Iterator[Finding]:
        if tasks := sorted({task for batch in self.batches for task in batch.unlinked}):
            message = f"No one record fits {counted(len(tasks), 'task')}, whose scores are kept unlinked: "
            fix = "Add a record, an alias or a harness task, or a line under `scores` in corrections.yaml."
            yield Note("unlinked-scores", "", f"{message}{_listed(tasks, ', ')}.", fix).at(None, None, None)
        outside = {key: one for batch in reversed(self.batches) for key, one in batch.out_of_range.items()}
        for benchmark, one in outside.items():
            message = (
                f"The score {one.value} is outside the range that the record {benchmark} gives its metric."
            )
            fix = "State the score's unit, or correct the record's metric.min_score or metric.max_score."
            yield Note("score-out-of-range", "", message, fix).at(one.file or None, one.line or None, None)
        seen: dict[tuple[str, str, bool], Sighting] = {}
        for batch in reversed(self.batches):
            seen |= batch.unscaled
        for (benchmark, conditions, above_one), small in seen.items():
            if not above_one and (large := seen.get((benchmark, conditions, True))):
                message = (
                    f"{benchmark} has the score {small.value} beside {large.value}, and neither has a unit, "
                    "so they may be on different scales. Both are kept as written."
                )
                note = Note("mixed-scales", "", message, "State the unit, or write all scores on one scale.")
                yield note.at(small.file or None, small.line or None, None)


def _listed(names: Sequence[str], separator: str) -> str:
    more = len(names) - _MOST_NAMES_LISTED
    return separator.join(name[:200] for name in names[:_MOST_NAMES_LISTED]) + (
        f" and {more:,} more" if more > 0 else ""
    )
