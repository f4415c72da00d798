"""A benchmark's best known score, and how the best of its comparable scores rose over time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kg.describe.scores import ScoreRow, model_id, rankings, score_rows
from kg.resolve.scales import FULL_MARKS
from kg.store import BuildFolder, Node
from kg.terms import Term
from kg.vocab import BKG


@dataclass(frozen=True)
class BestScore:
    """`value` is in the record's unit. `share` is how far it is from the worst to the best possible, 0 to 1.

    What a record states as its top score has no `model`, and only a result file's score has `conditions`.
    """

    value: float
    unit: str | None
    share: float | None
    date: str | None
    model: str | None
    conditions: str | None

    @property
    def label(self) -> str:
        number = f"{self.value:,.0f}" if 1000 <= abs(self.value) < 1e9 else f"{self.value:.4g}"
        return number + "%" * (self.unit == "percent")


def best_score(benchmark: Node) -> BestScore | None:
    """The record's top score, or a better result of the whole benchmark in its own metric and unit.

    It reads one score at most, since the build has already found the best of the result files.
    """
    metric, assessment = _Metric(benchmark), benchmark.node(BKG.saturationAssessment)
    found = [metric.score(_number(assessment, BKG.topScore), assessment.text(BKG.asOf))]
    for result in benchmark.nodes(BKG.result) if metric.sign else ():
        if not result.objects(BKG.unitText) or metric.unit == result.notation(BKG.unit) is not None:
            model = result.text(BKG.modelId) or result.text(BKG.modelText) or result.text(BKG.modelName)
            found.append(metric.score(_number(result, BKG.score), result.text(BKG.asOf), model))
    if score := benchmark.node(BKG.bestScore):
        found.append(metric.of_row(ScoreRow(score, score.node(BKG.protocol), score.node(BKG.run))))
    return max(filter(None, found), key=lambda one: metric.sign * one.value, default=None)


def score_history(build: BuildFolder, benchmark: Node) -> tuple[BestScore, ...]:
    """Each dated score that beat all earlier ones under the same conditions, the oldest first.

    Of several sets of conditions, it follows the one whose best score rose most often. Empty if none rose.
    """
    metric = _Metric(benchmark)
    rows = score_rows(build, [benchmark.term]) if metric.sign else []
    on_scale = (row for row in rows if row.protocol.objects(BKG.scaleFactor) and not row.is_on_training_items)
    histories = [
        tuple(_records((metric.of_row(entry.row) for entry in ranking.entries), metric.sign))
        for ranking in rankings(on_scale)
        if ranking.kind == "whole"
    ]
    risen = (history for history in histories if len(history) > 1)
    return max(risen, key=lambda one: (len(one), metric.sign * one[-1].value), default=())


def _records(scores: Iterable[BestScore | None], sign: int) -> Iterator[BestScore]:
    best = None
    for score in sorted((one for one in scores if one and one.date), key=lambda one: one.date or ""):
        if best is None or sign * score.value > sign * best.value:
            best = score
            yield score


class _Metric:
    """`sign` is 1 where higher is better, -1 where lower is, and 0 where the record does not say."""

    def __init__(self, benchmark: Node) -> None:
        node = benchmark.node(BKG.metric)
        self.unit = node.notation(BKG.unit)
        self.sign = {"higher_is_better": 1, "lower_is_better": -1}.get(node.notation(BKG.direction) or "", 0)
        self._lowest, self._highest = _number(node, BKG.minScore), _number(node, BKG.maxScore)

    def of_row(self, row: ScoreRow) -> BestScore | None:
        date = row.date or row.run.text(BKG.statedRelease)
        return self.score(row.value, date, model_id(row.model) or "an unnamed model", row.conditions)

    def score(
        self, value: float | None, date: str | None, model: str | None = None, conditions: str | None = None
    ) -> BestScore | None:
        """None for a value outside the metric's bounds."""
        lowest, highest = self._lowest, self._highest
        if (
            value is None
            or (lowest is not None and value < lowest)
            or (highest is not None and value > highest)
        ):
            return None
        value = round(value, 10)
        return BestScore(value, self.unit, self._share(value), date and date[:10], model, conditions)

    def _share(self, value: float) -> float | None:
        low = self._lowest or 0
        high = FULL_MARKS.get(self.unit or "") if self._highest is None else self._highest
        if high is None or not self.sign or not low <= value <= high or low == high:
            return None
        return round((value - low if self.sign > 0 else high - value) / (high - low), 4)


def _number(node: Node, predicate: Term) -> float | None:
    text = node.text(predicate)
    return None if text is None else float(text)
