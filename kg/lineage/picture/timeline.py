"""The timeline: one row a benchmark, with its release and its best scores on a shared time axis."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, sqrt

from kg.lineage.graph import SAME_GENERATION, Link
from kg.lineage.picture.cards import Cards
from kg.lineage.picture.marks import (
    LINES,
    Point,
    family_frame,
    line,
    saturation_colour,
    score_ceiling,
    score_mark,
    score_steps,
)
from kg.lineage.picture.pieces import ASPECT, Piece, flow, stack
from kg.lineage.picture.text_metrics import width_of, write
from kg.lineage.scores import BestScore
from kg.lineage.structure import generations
from kg.lineage.view import Entry, Fold, View

_DATE = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?")
_AXIS_WIDTH, _UNDATED_WIDTH = 470, 64
_ROW_GAP, _GROUP_GAP, _HEAD = 5, 16, 20
_TRUNKS = dict(zip(LINES, (4, 9, 14, 18, 0), strict=True))


def period_of(node: Entry | Fold) -> tuple[float, float] | None:
    """The span in years, with fractions, of a benchmark's release date, or of all those in a fold."""
    dates = node.dates[:1] + node.dates[-1:] if isinstance(node, Fold) else [node.released]
    periods = [period for date in dates if (period := _period(date))]
    return (periods[0][0], periods[-1][1]) if periods else None


def _period(date: str | None) -> tuple[float, float] | None:
    match = _DATE.match(date or "")
    if not match:
        return None
    year, month, day = match.groups()
    start = int(year) + (int(month or 1) - 1) / 12 + (int(day or 1) - 1) / 372
    return start, start + (1 / 372 if day else 1 / 12 if month else 1)


def placed_scores(scores: Iterable[BestScore | None]) -> list[tuple[float, float, str]]:
    """The year, the share of the best possible score, and the label of each score that has all three."""
    return [
        (sum(period) / 2, score.share, score.label)
        for score in scores
        if score and score.share is not None and (period := _period(score.date))
    ]


def date_mark(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.6"/>'


def year_mark(left: float, right: float, y: float) -> str:
    size = f'width="{right - left:.1f}" height="6"'
    return f'<rect x="{left:.1f}" y="{y - 3:.1f}" {size} rx="3" fill-opacity=".3"/>'


@dataclass(frozen=True)
class _Axis:
    left: float
    first: int
    last: int
    has_undated: bool

    @property
    def length(self) -> float:
        return min(_AXIS_WIDTH, 170 * (self.last - self.first))

    @property
    def right(self) -> float:
        return self.left + self.length + (_UNDATED_WIDTH if self.has_undated else 0)

    def x(self, year: float) -> float:
        return self.left + (year - self.first) / (self.last - self.first) * self.length

    def draw(self, height: float) -> str:
        years = self.last - self.first
        step = ceil(34 * years / self.length) if years else 1
        markup, rules = "", ""
        for year in range(self.first, self.last, step):
            markup += write(self.x(year) + 4, 11, str(year), 10, faint=True) * (
                self.x(year) + 28 < self.x(self.last)
            )
            rules += f"M{self.x(year):.1f} 0V{height:.1f}"
        rules += f"M{self.left + self.length:.1f} 0V{height:.1f}"
        if self.has_undated:
            markup += write(
                self.right - (_UNDATED_WIDTH + width_of("no date", 10)) / 2, 11, "no date", 10, faint=True
            )
        return f'{markup}<path d="{rules}" stroke="currentColor" stroke-opacity=".16"/>'


def draw_timeline(cards: Cards) -> Piece:
    view = cards.view
    rows = {own: cards.row(node) for own, node in view.nodes.items()}
    periods = [period for node in view.nodes.values() if (period := period_of(node))]
    has_undated = len(periods) < len(rows)
    scores = [score for entry in view.entries for score in (entry.best_score, *entry.score_history)]
    periods += [(year, year) for year, _, _ in placed_scores(scores)]
    first = floor(min((start for start, _ in periods), default=0))
    last = ceil(max((end for _, end in periods), default=0) - 1e-9)
    axis = _Axis(max(row.width for row in rows.values()) + 40, first, last, has_undated)
    groups = [*zip(view.groups, view.links_by_group(), strict=True)]
    rest = sorted(view.rest, key=view.order)
    groups += [(rest[at : at + 12], []) for at in range(0, len(rest), 12)]
    bands = [_band(cards, rows, axis, ids, links) for ids, links in groups]
    # A long list is cut into panels that stand side by side.
    total = sum(band.height + _GROUP_GAP for band in bands)
    count = max(1, round(sqrt(total * ASPECT / axis.right) - 0.2))
    panels: list[list[Piece]] = [[] for _ in range(count)]
    done = 0.0
    for band in bands:
        panels[int((done + band.height / 2) / total * count)].append(band)
        done += band.height + _GROUP_GAP
    drawn = []
    for body in (stack(panel, _GROUP_GAP) for panel in panels if panel):
        height = body.height + _HEAD
        drawn.append(
            Piece(axis.right, height, f'<g aria-hidden="true">{axis.draw(height)}</g>{body.at(0, _HEAD)}')
        )
    return flow(drawn, float("inf"), 40, 0)


def _in_rows(view: View, ids: list[str], links: list[Link]) -> tuple[list[str], set[str]]:
    """Depth first, members first, each benchmark below all its parents; and those that are in a family."""
    level = generations(view, ids, links)
    descent = [k for k in links if k.relation not in SAME_GENERATION and level[k.parent] < level[k.child]]
    members = {(link.parent, link.child) for link in descent if link.relation == "member_of"}
    unmet = Counter(child for _, child in {(link.parent, link.child) for link in descent})
    children: dict[str, set[str]] = {own: set() for own in ids}
    for link in descent:
        children[link.parent].add(link.child)
    ordered, waiting = [], sorted((own for own in ids if not unmet[own]), key=view.order, reverse=True)
    while waiting:
        own = waiting.pop()
        ordered.append(own)
        unmet.subtract(children[own])
        ready = [
            ((own, child) not in members, view.order(child)) for child in children[own] if not unmet[child]
        ]
        waiting += [order[-1] for _, order in sorted(ready, reverse=True)]
    return ordered, {own for pair in members for own in pair}


def _band(cards: Cards, rows: dict[str, Piece], axis: _Axis, ids: list[str], links: list[Link]) -> Piece:
    ordered, in_family = _in_rows(cards.view, ids, links)
    points: dict[str, Point] = {}
    behind, marks, drawn, y = "", "", "", 0.0
    for own in ordered:
        row, period = rows[own], period_of(cards.view.nodes[own])
        middle = y + row.height / 2
        x = axis.x(sum(period) / 2) if period else axis.right - _UNDATED_WIDTH / 2
        points[own] = (x, middle)
        if own in in_family:
            behind += family_frame(row.width + 6, y, axis.right - row.width - 6, row.height, outlined=False)
        behind += f'<path d="M{row.width} {middle}H{x:.1f}" stroke="currentColor" stroke-opacity=".13"/>'
        if isinstance(node := cards.view.nodes[own], Entry):
            behind += _scores(node, axis, x if period else axis.right, y + 2, y + row.height - 1)
        if period and period[1] - period[0] > 0.1:
            marks += year_mark(axis.x(period[0]), axis.x(period[1]), middle)
        elif period:
            marks += date_mark(x, middle)
        else:
            marks += f'<circle cx="{x:.1f}" cy="{middle}" r="3.2" fill="none" stroke="currentColor"/>'
        drawn += row.at(0, y)
        y += row.height + _ROW_GAP
    arriving: dict[str, list[Link]] = {}
    for link in sorted(links, key=lambda link: (-points[link.parent][0], _TRUNKS[link.relation])):
        arriving.setdefault(link.child, []).append(link)
    for (end_x, end_y), its in ((points[own], its) for own, its in arriving.items()):
        step = min(6, 18 / len(its))
        for lane, link in enumerate(its):
            end = (end_x, end_y + (lane - (len(its) - 1) / 2) * step)
            route = _route(points[link.parent], end, link)
            behind += line(route, link.relation, cards.sentence(link))
    return Piece(axis.right, y - _ROW_GAP, f'<g aria-hidden="true">{behind}{marks}</g>{drawn}')


def _scores(entry: Entry, axis: _Axis, released: float, top: float, bottom: float) -> str:
    """A line joins only scores with equal conditions, so the best known score has a mark of its own."""
    history, best = (
        [
            (axis.x(year), bottom - share * (bottom - top), label)
            for year, share, label in placed_scores(scores)
        ]
        for scores in (entry.score_history, [entry.best_score])
    )
    if not (history or best):
        return ""
    end, colour = axis.x(axis.last), saturation_colour(entry.saturation)
    markup = score_ceiling(min(released, *(x for x, _, _ in history + best)), end, top, bottom, colour)
    if history:
        markup += score_steps([(x, y) for x, y, _ in history], end, bottom, colour)
    markup += "".join(score_mark(x, y, colour) for x, y, _ in best)
    # A step is labelled where there is room before the next mark. The card has the best score.
    marks = [released, end, *(x for x, _, _ in history + best)]
    for x, y, label in history:
        if not any(x < other < x + width_of(label, 8.5) + 8 for other in marks):
            markup += write(x + 3, y + 10 if y < (top + bottom) / 2 else y - 3, label, 8.5, faint=True)
    return markup


def _route(start: Point, end: Point, link: Link) -> list[Point]:
    """Aside to a trunk, which a parent's lines of one relation share, then along the child's row.

    The trunk is off the parent's date, so that it misses the marks of children released with it.
    """
    (x, y), (end_x, end_y) = start, end
    if link.child == link.parent:
        return [(x - 4, y - 3), (x - 28, y - 14), (x - 28, y + 14), (x - 5, y + 3)]
    down, aside = 1 if end_y > y else -1, _TRUNKS[link.relation]
    towards = x + (24 - aside) * (1 if end_x > x else -1)
    trunk = towards if abs(end_x - x) >= 44 else min(x, end_x) - 14 - aside
    leave, arrive = 1 if trunk > x else -1, 1 if end_x > trunk else -1
    top, bottom, bend = (trunk, y + 12 * down), (trunk, end_y - 8 * down), (trunk + 8 * arrive, end_y)
    tip = (end_x - 5 * arrive, end_y)
    out = [(x + 4 * leave, y + 2 * down), (trunk, y + 2 * down), (trunk, y + 6 * down), top]
    return [
        *out,
        top,
        bottom,
        bottom,
        (trunk, end_y - 2 * down),
        (trunk + 2 * arrive, end_y),
        bend,
        bend,
        tip,
        tip,
    ]
