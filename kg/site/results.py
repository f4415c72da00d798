"""A benchmark's results, by how far they can be trusted and then by what they can be compared with."""

from typing import NamedTuple

from kg.site.plot import Dated, Plot, plot_of
from kg.store import Node
from kg.vocab import BKG, RDFS

_MOST_PLOTS = 3


class Series(NamedTuple):
    """Results with one version, configuration and unit: best first, or highest if no direction is stated."""

    conditions: str
    rows: list[Node]


class Standing(NamedTuple):
    key: str
    title: str
    size: int
    series: list[Series]
    plots: list[tuple[Series, Plot]]


def model_name(result: Node) -> str:
    names = (result.text(predicate) for predicate in (BKG.modelName, BKG.modelText, BKG.modelId))
    return next(filter(None, names), "Unnamed model")


def standing_of(result: Node) -> str:
    """Only a cited result has no link from the benchmark's `bkg:result`, so its name tells it apart."""
    if result.value(BKG.verified) is True:
        return "verified"
    return "cited" if "#result-cited-" in result.term else "unverified"


def standings(benchmark: Node) -> list[Standing]:
    direction = benchmark.node(BKG.metric).notation(BKG.direction)
    lower_is_better = direction == "lower_is_better" if direction else None

    def best_first(result: Node) -> tuple[bool, float, str]:
        score = result.text(BKG.score)
        return score is None, float(score or 0) * (1 if lower_is_better else -1), model_name(result)

    grouped: dict[str, dict[tuple[str | None, ...], list[Node]]] = {}
    for result in sorted(benchmark.nodes(BKG.result) + benchmark.nodes(BKG.citedResult), key=best_first):
        unit = result.node(BKG.unit).text(RDFS.label) or result.text(BKG.unitText)
        key = (result.text(BKG.benchmarkVersion), result.text(BKG.configuration), unit)
        grouped.setdefault(standing_of(result), {}).setdefault(key, []).append(result)
    found = []
    for standing, title in (("verified", "Verified"), ("cited", "Cited"), ("unverified", "Not verified")):
        series = [Series(_conditions(*key), rows) for key, rows in grouped.get(standing, {}).items()]
        series.sort(key=lambda one: (-len(one.rows), one.conditions))
        plots = [(one, plot) for one in series if (plot := plot_of(_dated(one.rows), lower_is_better))]
        if series:
            size = sum(len(one.rows) for one in series)
            found.append(Standing(standing, title, size, series, plots[:_MOST_PLOTS]))
    return found


def _dated(results: list[Node]) -> list[Dated]:
    return [
        Dated(day, float(score), f"{model_name(result)}: {score}")
        for result in results
        if (score := result.text(BKG.score)) and (day := result.text(BKG.asOf))
    ]


def _conditions(version: str | None, configuration: str | None, unit: str | None) -> str:
    stated = {"version {}": version, "{}": configuration, "in {}": unit}
    words = [template.format(value) for template, value in stated.items() if value]
    missing = [
        name
        for name, value in zip(("version", "configuration", "unit"), stated.values(), strict=True)
        if not value
    ]
    if missing:
        words.append(f"{' and '.join(filter(None, [', '.join(missing[:-1]), missing[-1]]))} not stated")
    return " · ".join(words)
