"""How a claimed score stands to its benchmark's ceiling, and to the scores in the graph that compare."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kg.answers.names import scoring_of
from kg.phrasing import counted
from kg.resolve.models import ModelId
from kg.resolve.protocols import ProtocolLinks
from kg.resolve.scales import Scoring, number_of
from kg.runs import Run, Score
from kg.store import BuildFolder, Node, SortedGraph
from kg.vocab import BKG, MLS, SKOS, concept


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
    """A score of the graph. The best has the least `key`."""

    key: float
    value: float
    error: float
    run: Node


class Standings:
    def __init__(self, build: BuildFolder) -> None:
        self._build = build
        self._held: dict[str, dict[str, list[_Held]]] = {}
        self._run_terms: dict[int, str] = {}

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
        held = self._others(run, link.benchmark, links.conditions)
        if not held or scale.lower_is_better is None:
            rank = None
            sentences.append("No other score in the graph was measured and ranked in the same way.")
        else:
            key = scaled if scale.lower_is_better else -scaled
            rank = bisect_right(held, key - 1e-9, key=lambda other: other.key) + 1
            margin = (number_of(score.stderr or "") or 0) * (factor or 1) + held[0].error
            sentences.append(_ranking(rank, held, is_tied=key - held[0].key <= margin))
        known = (scaled, headroom) if factor else (None, None)
        return ClaimedScore(*stated, " ".join(sentences), *known, rank, len(held) if rank else 0)

    def _others(self, run: Run, benchmark: str, conditions: str) -> list[_Held]:
        """The claim's own run may be in the graph already, and is not its own rival."""
        if benchmark not in self._held:
            self._held[benchmark] = self._read(benchmark)
        held = self._held[benchmark].get(conditions, [])
        if held and id(run) not in self._run_terms:
            self._run_terms[id(run)] = f"<{self._build.base}run/{run.id}>"
        return [other for other in held if other.run.term != self._run_terms[id(run)]]

    def _read(self, benchmark: str) -> dict[str, list[_Held]]:
        scores = SortedGraph(self._build.scores_of(self._build.benchmark(benchmark).term))
        groups = defaultdict(list)
        for node in scores.nodes(f"<{self._build.base}run/"):
            protocol, number = node.node(BKG.protocol), node.text(MLS.hasValue)
            if number is not None and protocol.objects(BKG.scope) == [concept("scope", "whole")]:
                factor = float(protocol.text(BKG.scaleFactor) or 1)
                value = _rounded(float(number) * factor)
                error = (number_of(node.text(BKG.stderrText) or "") or 0) * factor
                key = value if protocol.value(BKG.lowerIsBetter) else -value
                run = node.node(BKG.run)
                whole_run = Node(self._build.graph, run.term, run.statements)
                groups[protocol.text(BKG.conditions) or ""].append(_Held(key, value, error, whole_run))
        return {conditions: sorted(group, key=lambda held: held.key) for conditions, group in groups.items()}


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


def _ranking(rank: int, held: list[_Held], is_tied: bool) -> str:
    model = held[0].run.node(BKG.evaluatedModel).text(SKOS.notation)
    best = f"{_shown(held[0].value)}{f' ({model})' if model else ''}"
    tie = " That is a tie, within the standard errors." if is_tied and rank > 1 else ""
    others = counted(len(held), "other score")
    return (
        f"It ranks {rank} of {len(held) + 1}: the best of {others} measured in the same way is {best}.{tie}"
    )
