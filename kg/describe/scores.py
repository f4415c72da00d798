"""The scores of one benchmark, model or run, as rows to show, and their ranking."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.resolve.scales import number_of
from kg.store import BuildFolder, Node
from kg.terms import Term, web_iri
from kg.vocab import BKG, MLS, SKOS, concept

_WHOLE = concept("scope", "whole")
_SOURCE_NAMES = {
    "lm_eval": "lm-eval run",
    "inspect": "Inspect log",
    "helm": "HELM run",
    "mteb": "MTEB run",
    "lighteval": "lighteval run",
    "every_eval_ever": "Every Eval Ever",
    "modelspec": "ModelSpec card",
}


def source_name(run: Node) -> str:
    kind = run.text(BKG.sourceFormat) or ""
    return _SOURCE_NAMES.get(kind) or kind.replace("_", " ")


class ScoreRow(NamedTuple):
    score: Node
    protocol: Node
    run: Node

    @property
    def benchmark(self) -> Node:
        return self.protocol.node(BKG.scoredBenchmark)

    @property
    def model(self) -> Node:
        return self.run.node(BKG.evaluatedModel)

    @property
    def is_whole(self) -> bool:
        return _WHOLE in self.protocol.objects(BKG.scope)

    @property
    def is_on_training_items(self) -> bool:
        return self.protocol.text(BKG.split) == "train"

    @property
    def task(self) -> str:
        return self.protocol.text(BKG.taskText) or ""

    @property
    def conditions(self) -> str:
        return self.protocol.text(BKG.conditions) or ""

    @property
    def written(self) -> str:
        return self.score.text(BKG.scoreText) or ""

    @property
    def factor(self) -> float:
        return float(self.protocol.text(BKG.scaleFactor) or 1)

    @property
    def value(self) -> float | None:
        """In the benchmark's own unit where the scale is known, and otherwise as written."""
        number = self.score.text(MLS.hasValue)
        return None if number is None else float(number) * self.factor

    @property
    def error(self) -> float:
        """The standard error on the scale of `value`; 0 where there is none."""
        return (number_of(self.score.text(BKG.stderrText) or "") or 0) * self.factor

    @property
    def shown(self) -> str:
        """`value` for a reader. A short number that needs no scaling stays as it was written."""
        if self.value is None or (self.factor == 1 and len(self.written) <= len("0.12345")):
            return self.written.removesuffix("%")
        return _short(self.value)

    @property
    def shown_error(self) -> str | None:
        return f"{self.error:.2g}" if 0 < self.error < 10 else f"{self.error:.0f}" if self.error else None

    @property
    def unit(self) -> str:
        """The unit of `value`, if it is known and worth a word."""
        if self.protocol.objects(BKG.scaleFactor):
            unit = self.benchmark.node(BKG.metric).notation(BKG.unit)
            return "%" if unit == "percent" else ""
        stated = self.protocol.text(BKG.scoreUnitText) or ""
        return "%" if self.protocol.text(BKG.scoreUnit) == "percent" else stated

    @property
    def date(self) -> str | None:
        return self._own_or_runs(BKG.measuredOn)

    @property
    def measured_by(self) -> str | None:
        return self._own_or_runs(BKG.measuredBy) or self.run.text(BKG.evaluatorRelationship)

    @property
    def url(self) -> str | None:
        """Where the score is published, if that is a web address."""
        return web_iri(self._own_or_runs(BKG.publishedAt) or "")

    @property
    def source(self) -> str:
        return source_name(self.run)

    def _own_or_runs(self, predicate: Term) -> str | None:
        return self.score.text(predicate) or self.run.text(predicate)


def _short(value: float) -> str:
    return f"{value:.1f}" if 10 <= abs(value) < 1e9 else f"{value:.3g}"


class Entry(NamedTuple):
    """`rank` is None in a list that is no ranking. `tied` means that no score is surely better."""

    row: ScoreRow
    rank: int | None = None
    tied: bool = False


class Ranking(NamedTuple):
    """Scores with equal conditions. `kind` is whole, limited or part, and only whole ones have ranks."""

    kind: str
    conditions: str
    lower_is_better: bool | None
    entries: list[Entry]


def score_rows(build: BuildFolder, subjects: Iterable[Term]) -> list[ScoreRow]:
    """The scores of these benchmarks or models."""
    nodes = {node.term: node for term in subjects for node in build.graph.nodes_in([build.scores_of(term)])}
    return [
        ScoreRow(node, nodes[node.objects(BKG.protocol)[0]], nodes[node.objects(BKG.run)[0]])
        for node in nodes.values()
        if node.objects(BKG.protocol)
    ]


def by_benchmark(rows: Iterable[ScoreRow]) -> list[ScoreRow]:
    """Whole benchmarks first, then their parts, then the scores that fit no record."""

    def order(row: ScoreRow) -> tuple[bool, bool, list[Term], str, str]:
        linked = row.protocol.objects(BKG.scoredBenchmark)
        return not linked, not row.is_whole, linked, row.task, row.conditions

    return sorted(rows, key=order)


def rankings(rows: Iterable[ScoreRow]) -> list[Ranking]:
    """One benchmark's scores, grouped as the `leaderboard` query groups them. Large groups come first."""
    groups: dict[tuple[str, str], list[ScoreRow]] = {}
    for row in rows:
        if row.value is not None:
            kind = "whole" if row.is_whole else "limited" if row.protocol.objects(BKG.limitedRun) else "part"
            groups.setdefault((kind, row.conditions), []).append(row)
    found = [_ranking(*key, group) for key, group in groups.items()]
    kinds = ("whole", "limited", "part")
    return sorted(found, key=lambda one: (kinds.index(one.kind), -len(one.entries), one.conditions))


def _ranking(kind: str, conditions: str, rows: list[ScoreRow]) -> Ranking:
    directions = {row.protocol.text(BKG.lowerIsBetter) for row in rows} - {None}
    lower_is_better = "true" in directions if len(directions) == 1 else None
    signed = [((row.value or 0) * (-1 if lower_is_better else 1), row) for row in rows]
    signed.sort(key=lambda pair: (-pair[0], pair[1].run.objects(BKG.evaluatedModel)))
    if kind != "whole" or lower_is_better is None:
        return Ranking(kind, conditions, lower_is_better, [Entry(row) for _, row in signed])
    surely = max(value - row.error for value, row in signed)
    ranks: dict[float, int] = {}
    entries = [
        Entry(row, ranks.setdefault(value, place), value < signed[0][0] and value + row.error >= surely)
        for place, (value, row) in enumerate(signed, 1)
    ]
    return Ranking(kind, conditions, lower_is_better, entries)


def model_id(model: Node) -> str:
    return model.text(SKOS.notation) or ""


def best_score(benchmark: Node) -> list[str]:
    """A line on the best score in result files, if there is one."""
    if not (value := benchmark.text(BKG.bestValue)):
        return []
    model = benchmark.node(BKG.bestModel)
    return [f"best in result files: {_short(float(value))}{f', by {model_id(model)}' if model else ''}"]
