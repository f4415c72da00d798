"""One HTML file to explore a lineage in. Its policy lets it run its own script and load nothing."""

import hashlib
import json
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from kg.lineage.formats.data import entry_data
from kg.lineage.graph import Lineage
from kg.lineage.labels import Cleaner, facts_of
from kg.lineage.picture.cards import Cards
from kg.lineage.picture.figure import draw_body
from kg.lineage.picture.legend import draw_legend
from kg.lineage.picture.pieces import Piece
from kg.lineage.picture.text_metrics import FONTS, shorten, write
from kg.lineage.view import Fold, Options, View, entry_of, opened_fold
from kg.vocab import DCT, SKOS

_PAGE = Path(__file__).with_name("page")
# How many folded benchmarks a file carries, so that it stays quick to open.
_MOST_FOLDED = 1500
_LEGEND_WIDTHS = {"wide": 680, "narrow": 340}
_PAPER = "none"
_POLICY = "default-src 'none'; img-src data:; script-src {}; style-src {}"


def _quotas(folds: list[Fold]) -> dict[str, int]:
    """How many of each fold's benchmarks the file carries. Small folds are served first."""
    quotas, room = {}, _MOST_FOLDED
    for done, fold in enumerate(sorted(folds, key=lambda fold: len(fold.ids))):
        quotas[fold.id] = min(len(fold.ids), max(room // (len(folds) - done), 1))
        room -= quotas[fold.id]
    return quotas


def _tray(opened: View, fold: Fold, held: int) -> Piece:
    """The frame that a fold opens into: its benchmarks with their arrows, and a button that closes it."""
    inner = draw_body(Cards(opened, _PAPER, as_buttons=True))
    width, height = max(inner.width, 520) + 28, inner.height + 72
    title = fold.name + (f" · from {opened.nodes[fold.anchor].name}" if fold.anchor else "")
    note = " · ".join(facts_of(fold))
    if held < len(fold.ids):
        note = f"This file holds {held:,} of the {len(fold.ids):,}. `kg lineage ID` draws any other."
    markup = (
        f'<rect class="tray" width="{width}" height="{height}" rx="9"/>'
        f'<g class="close-fold" data-fold="{fold.id}" role="button" tabindex="0" aria-label="Close the fold">'
        f'<rect x="14" y="12" width="60" height="32" rx="6"/>{write(28, 32, "Close", 12)}</g>'
        + write(86, 25, shorten(title, width - 100, 13, True), 13, bold=True)
        + write(86, 41, shorten(note, width - 100, 10), 10, faint=True)
    )
    return Piece(width, height, markup + inner.at(14, 58))


def _policy_hash(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def html(view: View, lineage: Lineage, options: Options, cleaner: Cleaner) -> bytes:
    cards, quotas = Cards(view, _PAPER, as_buttons=True), _quotas(view.folds)
    entries, folds = view.entries, {}
    for fold in view.folds:
        inside = [cleaner.entry(entry_of(lineage, own, options)) for own in fold.ids[: quotas[fold.id]]]
        tray = _tray(opened_fold(lineage, view, fold, inside), fold, len(inside))
        folds[fold.id] = {"ids": [entry.id for entry in inside], "name": fold.name, **vars(tray)}
        entries += inside
    nodes = []
    for entry in entries:
        benchmark = lineage.build.benchmark(entry.id)
        summary = cleaner.text(entry.id, benchmark.text(DCT.description) or "")
        aliases = [cleaner.text(entry.id, alias) for alias in benchmark.texts(SKOS.altLabel)]
        nodes.append({**entry_data(entry), "summary": summary, "aliases": aliases})
    links = [vars(link) for link in lineage.links(entry.id for entry in entries)]
    body = draw_body(cards)
    legends = {name: draw_legend(view, entries, _PAPER, width) for name, width in _LEGEND_WIDTHS.items()}
    left_out = sum(len(fold.ids) - quotas[fold.id] for fold in view.folds)
    facts = {"nodes": nodes, "links": links, "folds": folds, "leftOut": left_out}
    facts |= {"width": body.width, "focus": view.focus}
    script, style = ((_PAGE / name).read_text("utf-8") for name in ("explorer.js", "explorer.css"))
    page = Template((_PAGE / "explorer.html").read_text("utf-8")).substitute(
        policy=_POLICY.format(_policy_hash(script), _policy_hash(style)),
        title=escape(view.title),
        summary="<br>".join(map(escape, view.captions)),
        fonts=FONTS,
        body=body.markup,
        view_box=f"-20 -20 {body.width + 40:.0f} {body.height + 40:.0f}",
        legends="".join(
            f'<svg class="{name}" width="{legend.width}" height="{legend.height:.0f}">{legend.markup}</svg>'
            for name, legend in legends.items()
        ),
        facts=json.dumps(facts, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        style=style,
    )
    return page.encode()
