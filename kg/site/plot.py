"""Scores over time, as percentages of a plot's width and height, so that its text keeps its size."""

import math
from datetime import date
from typing import NamedTuple

from kg.mapping.stated import day_bounds
from kg.terms import text_of

_FEWEST_POINTS = 3
_MOST_TICKS = 5
_MOST_POINTS = 300
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Dated(NamedTuple):
    """`date` is a year, a month, a day or a timestamp."""

    date: str
    score: float
    label: str


class Point(NamedTuple):
    x: float
    y: float
    label: str


class Plot(NamedTuple):
    """`records` are the points that beat all earlier ones. A metric with no stated direction has none."""

    points: list[Point]
    records: list[Point]
    dates: list[tuple[float, str]]
    scores: list[tuple[float, str]]
    left_out: int


def plot_of(scores: list[Dated], lower_is_better: bool | None) -> Plot | None:
    """None unless there are enough scores, and their dates differ."""
    dated = [(_middle_day(day), score, f"{label} ({day[:10]})") for day, score, label in scores]
    days, values = [row[0] for row in dated], [row[1] for row in dated]
    if len(dated) < _FEWEST_POINTS or min(days) == max(days) or not max(map(abs, values)) < 1e300:
        return None
    margin = (max(days) - min(days)) * 0.04
    first, last, ticks = min(days) - margin, max(days) + margin, _round_scores(min(values), max(values))

    def x(day: float) -> float:
        return round(100 * (day - first) / (last - first), 2)

    def y(score: float) -> float:
        return round(100 * (ticks[-1] - score) / (ticks[-1] - ticks[0]), 2)

    sign, best = (-1 if lower_is_better else 1), -math.inf
    points, records = [], []
    for day, value, label in sorted(dated, key=lambda row: (row[0], -sign * row[1])):
        points.append(Point(x(day), y(value), label))
        if lower_is_better is not None and sign * value > best:
            best = sign * value
            records.append(points[-1])
    dates = [(x(day), label) for day, label in _round_dates(min(days), max(days))]
    records = [*records[: -1 : len(records) // _MOST_POINTS + 1], *records[-1:]]
    if len(points) > _MOST_POINTS:
        points = sorted({*points[:: len(points) // _MOST_POINTS + 1], *records})
    return Plot(points, records, dates, [(y(t), f"{t:.6g}") for t in ticks], len(dated) - len(points))


def _middle_day(stated: str) -> int:
    return sum(date.fromisoformat(text_of(day)).toordinal() for day in day_bounds(stated)) // 2


def _round_scores(low: float, high: float) -> list[float]:
    spread = high - low if high - low > max(abs(high) * 1e-5, 1e-12) else max(abs(high) / 10, 1e-3)
    power = 10.0 ** math.floor(math.log10(spread / 4))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times * 4 >= spread)
    lowest = math.floor(low / step)
    return [step * number for number in range(lowest, max(math.ceil(high / step), lowest + 1) + 1)]


def _round_dates(first: int, last: int) -> list[tuple[int, str]]:
    start, end = date.fromordinal(first), date.fromordinal(last)
    months = range(start.year * 12 + start.month - (start.day == 1), end.year * 12 + end.month)
    for step in (1, 2, 3, 6, 12, 24, 60, 120, 600, 2400, 24000):
        ticks = [date(month // 12, month % 12 + 1, 1) for month in months[-months.start % step :: step]]
        if len(ticks) < _MOST_TICKS:
            break
    if len(ticks) < 2:
        return [(day.toordinal(), day.isoformat()) for day in (start, end)]
    return [(t.toordinal(), f"{_MONTHS[t.month - 1]} {t.year}" if step < 12 else str(t.year)) for t in ticks]
