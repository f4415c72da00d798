"""What a score's metric and unit tell: its measure, its direction, and its scale where that is known.

A number's size never gives its scale. Only a stated unit does, or a format that always writes a metric
on one scale.
"""

import math
import re
from typing import NamedTuple

from kg.records.models import Metric
from kg.resolve.concepts import unit_of
from kg.resolve.entities import RecordLinks
from kg.resolve.metrics import measure_named
from kg.runs import Score

# Harnesses name the share of right answers in several ways, and records call them all accuracy.
_ACCURACIES = {"accuracy", "normalised-accuracy", "exact-match", "quasi-exact-match", "pass-at-1"}
_WRITE_FRACTIONS = {"lm_eval", "inspect", "inspect_evals", "helm", "lighteval", "mteb"}
# These name a record by its id, and write its scores in that record's unit.
_USE_RECORDS_UNIT = {"record", "modelspec"}
_LOWER_IS_BETTER = {"ter", "wer", "cer", "perplexity", "word-perplexity", "byte-perplexity", "bits-per-byte"}
_LOWER_IS_BETTER |= {"mae", "mse", "rmse", "brier-score", "ece"}
_HIGHER_IS_BETTER = _ACCURACIES | {"f1", "macro-f1", "micro-f1", "bleu", "rouge-l", "mcc", "elo", "win-rate"}
FULL_MARKS = {"percent": 100, "fraction": 1, "score-0-to-1": 1, "score-0-to-100": 100}
_NAMES_NO_METRIC = ("score", "result", "value")
# These run the way that the benchmark's metric does, though they may not be that metric.
_SOME_SCORE = re.compile(
    r"(?:(?:best|main|mean|average|overall|final)[ _])?score(?: \([^()]*\))?", re.IGNORECASE
)


class Scoring(NamedTuple):
    """How a record says that its benchmark is scored."""

    measures: frozenset[str] = frozenset()
    unit: str | None = None
    lower_is_better: bool | None = None
    lowest: float | None = None
    highest: float | None = None

    @classmethod
    def of(cls, metric: Metric, links: RecordLinks) -> "Scoring":
        unit = links.units.get(metric.unit or "")
        lower = None if metric.direction is None else metric.direction == "lower_is_better"
        measures = frozenset(measure.key for measure in links.measures)
        return cls(measures, unit.key if unit else None, lower, metric.min_score, metric.max_score)

    def allows(self, value: float) -> bool:
        """Whether the value is within the bounds that the record gives."""
        too_low = self.lowest is not None and value < self.lowest
        return not too_low and (self.highest is None or value <= self.highest)


class Scale(NamedTuple):
    """`is_headline` is true for the record's own metric. `factor` turns a score into the record's unit."""

    measure: str | None
    unit: str | None
    lower_is_better: bool | None
    is_headline: bool
    factor: float | None


def scale_of(score: Score, source: str, scoring: Scoring | None) -> Scale:
    """`scoring` is that of the score's benchmark, if it has one."""
    metric = None if (score.metric or "score").casefold() in _NAMES_NO_METRIC else score.metric
    named = measure_named(metric) if metric else None
    measure = named.key if named else metric
    stated_unit = unit_of(score.unit) if score.unit else None
    unit = stated_unit.key if stated_unit else None
    is_share = measure in _ACCURACIES or (measure or "").startswith("pass-at-")
    if not score.unit and source in _WRITE_FRACTIONS and is_share:
        unit = "fraction"
    is_headline = scoring is not None and (
        measure is None
        or measure in scoring.measures
        or (measure in _ACCURACIES and not _ACCURACIES.isdisjoint(scoring.measures))
    )
    lower = score.lower_is_better
    # Harnesses flag some error rates as higher-is-better, so a known metric overrides the flag.
    if measure in _LOWER_IS_BETTER or (lower is None and (measure in _HIGHER_IS_BETTER or is_share)):
        lower = measure in _LOWER_IS_BETTER
    if lower is None and scoring and _SOME_SCORE.fullmatch(metric or ""):
        lower = scoring.lower_is_better
    if scoring is None or not is_headline:
        return Scale(measure, unit, lower, False, None)
    factor = 1 if source in _USE_RECORDS_UNIT and not score.unit else _factor(unit, scoring)
    return Scale(measure, unit, scoring.lower_is_better if lower is None else lower, True, factor)


def _factor(unit: str | None, scoring: Scoring) -> float | None:
    if unit is not None and unit == scoring.unit:
        return 1
    if unit in FULL_MARKS and scoring.unit in FULL_MARKS:
        return FULL_MARKS[scoring.unit] / FULL_MARKS[unit]
    return None


def number_of(text: str) -> float | None:
    """The value of a score as written, such as `0.850` or `77.0%`. None if it is no finite number."""
    try:
        number = float(text.removesuffix("%").replace("\u2212", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
