"""The legend, with just the marks that a view uses."""

from functools import lru_cache

from kg.lineage.picture.cards import outline
from kg.lineage.picture.marks import (
    GREY,
    LINES,
    RISK_SIGNS,
    SATURATION_SIGNS,
    family_frame,
    line,
    score_bar,
    score_mark,
    score_steps,
)
from kg.lineage.picture.pieces import Piece, combine, flow, stack
from kg.lineage.picture.text_metrics import width_of, write
from kg.lineage.picture.timeline import placed_scores, year_mark
from kg.lineage.view import Entry, View

_HEADING_WIDTH = 112


@lru_cache(maxsize=64)
def _item(mark: str, mark_width: float, words: str) -> Piece:
    return Piece(mark_width + 5 + width_of(words, 10), 12, mark + write(mark_width + 5, 9.2, words, 10))


def _signs(signs: dict[str, str], values: set[str | None]) -> list[Piece]:
    used = {value if value in signs else "unknown" for value in values}
    words = {"unknown": "unknown or not stated"}
    return [_item(mark, 11, words.get(value, value)) for value, mark in signs.items() if value in used]


def draw_legend(view: View, entries: list[Entry], paper: str, width: float) -> Piece:
    records = [entry for entry in entries if not entry.placeholder]
    relations = {link.relation for link in view.links}
    sample = [(0.0, 5.5), (0.0, 5.5), (20.0, 5.5), (32.0, 5.5)]
    boxes = []
    if "member_of" in relations:
        boxes.append(_item(family_frame(0, 0, 22, 12).replace('rx="9"', 'rx="3"'), 22, "family"))
    if len(records) < len(entries):
        boxes.append(
            _item(outline(22, 12, paper, "placeholder"), 22, "named in a lineage, but has no record")
        )
    if view.folds:
        boxes.append(_item(outline(22, 15, paper, "fold"), 22, "folded"))
    if view.timeline and any(len(entry.released or "") == 4 for entry in records):
        boxes.append(_item(year_mark(0, 22, 6), 22, "only the year is known"))
    if view.timeline and any(len(set(fold.dates)) > 1 for fold in view.folds):
        boxes.append(_item(year_mark(0, 22, 6), 22, "a fold's first to last release"))
    sections = {
        "Links": [
            _item(line(sample, key), 32, style.legend) for key, style in LINES.items() if key in relations
        ],
        "Contamination risk": _signs(RISK_SIGNS, {entry.risk for entry in records}),
        "Saturation": _signs(SATURATION_SIGNS, {entry.saturation for entry in records}),
        "Best score": _scores(records, view.timeline),
        "Shapes": boxes,
    }
    rows = []
    for heading, items in sections.items():
        if items:
            indent = _HEADING_WIDTH if width < 1400 else width_of(heading, 10, True) + 12
            title = Piece(indent, 12, write(0, 9.2, heading, 10, bold=True))
            rows.append(combine([(0, 0, title), (indent, 0, flow(items, width - indent, 14, 6))]))
    body = stack(rows, 7) if width < 1400 else flow(rows, width, 40, 7)
    rule = f'<path d="M0 0H{width:.1f}" stroke="currentColor" stroke-opacity=".2"/>'
    markup = f'<g class="lineage-legend" role="group" aria-label="Legend">{rule}{body.at(0, 11)}</g>'
    return Piece(width, body.height + 13, markup)


def _scores(records: list[Entry], timeline: bool) -> list[Piece]:
    items = []
    if any(entry.best_score and entry.best_score.share is not None for entry in records):
        items.append(_item(score_bar(22, 0.7, GREY), 22, "of the best possible, coloured by saturation"))
    if timeline and any(placed_scores([entry.best_score]) for entry in records):
        items.append(_item(score_mark(6, 6, GREY), 12, "best known"))
    if timeline and any(placed_scores(entry.score_history) for entry in records):
        steps = score_steps([(2, 9), (10, 4)], 22, 12, GREY)
        items.append(_item(steps, 22, "over time, under equal conditions"))
    return items
