"""How a claimed score stands to its benchmark's ceiling, and to the scores in the graph that compare."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from kg.answers.names import scoring_of
from kg.describe.scores import rankings, score_rows
from kg.resolve.models import ModelId
from kg.resolve.protocols import ProtocolLinks
from kg.resolve.scales import Scoring, number_of
from kg.runs import Run, Score
from kg.store import BuildFolder, Node
from kg.terms import Term
from kg.vocab import BKG, SKOS


@dataclass(frozen=True)
class ClaimedScore:
    """`score` is as written. `value` and `headroom` are in the benchmark's unit, where the scale is stated.

    `rank` is its place among itself and the `compared` scores that were measured under the same `conditions`.
    """

    model: str | None
    score: str
    metric: str | None
    conditions: str
    standing: str
    value: float | None = None
    headroom: float | None = None
    rank: int | None = None
    compared: int = 0


class _Held(NamedTuple):
    """A score of the graph."""

    value: float
    error: float
    run: Node


class Standings:
    def __init__(self, build: BuildFolder) -> None:
        self._build = build
        self._rankings = cache(self._read)
        self._run_ids: dict[int, str] = {}

    def of(self, run: Run, score: Score, links: ProtocolLinks) -> ClaimedScore:
        link, scale, number = links.link, links.scale, number_of(score.value)
        written = score.value + ("%" if score.unit == "%" and not score.value.endswith("%") else "")
        stated = ModelId.of(run.model).text if run.model else None, written, score.metric, links.conditions
        if link.benchmark is None or number is None:
            return ClaimedScore(*stated, "")
        if link.scope == "part":
            what = "A limited run" if link.is_limited_run else "A score on a part"
            return ClaimedScore(*stated, f"{what} does not compare with scores on the whole benchmark.")
        benchmark = self._build.benchmark(link.benchmark)
        scoring, factor = scoring_of(benchmark.node(BKG.metric)), scale.factor
        scaled = _rounded(number * (factor or 1))
        headroom = _headroom(scaled, scoring)
        if not scale.is_headline:
            sentences = ["It is not in the record's metric, so it has no known ceiling."]
        elif factor:
            sentences = [*_to_ceiling(scaled, scoring, "It"), *_to_records(benchmark, scaled, scoring)]
        elif scale.unit or score.unit or scoring.unit is None or (number <= 1 < (scoring.highest or 2)):
            sentences = ["Its scale is not known to be the record's, so it is not held against the ceiling."]
        else:
            subject = f"No unit is stated. Read as {scoring.unit}, it"
            sentences = [*_to_ceiling(scaled, scoring, subject), *_to_records(benchmark, scaled, scoring)]
        held = self._rankings(benchmark.term)
        others = self._others(run, held.get(links.conditions, []))
        if not others or scale.lower_is_better is None:
            rank = None
            sentences.append(_incomparable(others, held.keys() - {links.conditions}))
        else:
            sign = -1 if scale.lower_is_better else 1
            leads = [sign * (other.value - scaled) for other in others]
            rank = 1 + sum(lead > 0 for lead in leads)
            error = (number_of(score.stderr or "") or 0) * (factor or 1)
            is_tied = all(lead <= error + other.error for lead, other in zip(leads, others, strict=True))
            sentences.append(_ranking(rank, others, is_tied, links.conditions))
        value, headroom = (scaled, headroom) if factor else (None, None)
        return ClaimedScore(*stated, " ".join(sentences), value, headroom, rank, len(others) if rank else 0)

    def _others(self, run: Run, held: list[_Held]) -> list[_Held]:
        """The claim's own run may be in the graph already, and is not its own rival."""
        if held and id(run) not in self._run_ids:  # A run is slow to hash, and outlives this object.
            self._run_ids[id(run)] = f"<{self._build.base}run/{run.id}>"
        return [other for other in held if other.run.term != self._run_ids[id(run)]]

    def _read(self, benchmark: Term) -> dict[str, list[_Held]]:
        """The scores on all of a benchmark, by their conditions, the best first."""
        return {
            ranking.conditions: [
                _Held(_rounded(row.value or 0), row.error, row.run) for row, *_ in ranking.entries
            ]
            for ranking in rankings(score_rows(self._build, [benchmark]))
            if ranking.kind == "whole"
        }


def _rounded(number: float) -> float:
    return float(f"{number:.12g}")


def _shown(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"


def _ceiling(scoring: Scoring) -> float | None:
    return {True: scoring.lowest, False: scoring.highest, None: None}[scoring.lower_is_better]


def _headroom(value: float, scoring: Scoring) -> float | None:
    ceiling = _ceiling(scoring)
    return None if ceiling is None or not scoring.allows(value) else _rounded(abs(ceiling - value))


def _to_ceiling(value: float, scoring: Scoring, subject: str) -> Iterator[str]:
    ceiling, headroom = _ceiling(scoring), _headroom(value, scoring)
    if not scoring.allows(value):
        yield f"{subject} is outside the range of scores that the record allows."
    elif ceiling is None or headroom is None:
        yield f"{subject} is {_shown(value)}, and the record gives no ceiling."
    else:
        yield f"{subject} is {_shown(headroom)} from the ceiling of {_shown(ceiling)}."


def _to_records(benchmark: Node, value: float, scoring: Scoring) -> Iterator[str]:
    assessment = benchmark.node(BKG.saturationAssessment)
    top, as_of = assessment.text(BKG.topScore), assessment.text(BKG.asOf)
    if top is None or scoring.lower_is_better is None:
        return
    lead = (float(top) - value) if scoring.lower_is_better else (value - float(top))
    relation = "equals" if not lead else f"is {_shown(abs(lead))} {'better' if lead > 0 else 'worse'} than"
    yield f"It {relation} the record's top score of {top}{f' ({as_of})' if as_of else ''}."


def _incomparable(others: list[_Held], other_ways: Collection[str]) -> str:
    if others:
        return "It is not ranked, since no source says whether higher is better."
    elsewhere = " `kg query leaderboard` lists those under other conditions." if other_ways else ""
    return f"No other score in the graph states the same conditions.{elsewhere}"


def _ranking(rank: int, held: list[_Held], is_tied: bool, conditions: str) -> str:
    model = held[0].run.node(BKG.evaluatedModel).text(SKOS.notation)
    best = f"{_shown(held[0].value)}{f' ({model})' if model else ''}"
    tie = " That is a tie, within the standard errors." if is_tied and rank > 1 else ""
    return (
        f"It ranks {rank} of {len(held) + 1} among scores with the same stated conditions ({conditions}). "
        f"The best of the others is {best}.{tie}"
    )
