"""One HTML file to explore a lineage in. Its policy lets it run its own script and load nothing."""

import hashlib
import json
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from kg.lineage.formats.data import entry_data
from kg.lineage.graph import Lineage
from kg.lineage.labels import Cleaner
from kg.lineage.picture.cards import Cards
from kg.lineage.picture.figure import draw_body
from kg.lineage.picture.legend import draw_legend
from kg.lineage.picture.pieces import Piece, grid
from kg.lineage.picture.text_metrics import FONTS, shorten, write
from kg.lineage.view import Entry, Fold, Options, View, entry_of
from kg.vocab import DCT

_PAGE = Path(__file__).with_name("page")
# How many folded benchmarks a file carries, so that it stays quick to open.
_MOST_FOLDED = 1500
_PAPER = "none"
_POLICY = "default-src 'none'; img-src data:; script-src {}; style-src {}"


def _shares(folds: list[Fold]) -> dict[str, int]:
    """How many of each fold's benchmarks the file carries. Small folds are served first."""
    shares, room = {}, _MOST_FOLDED
    for done, fold in enumerate(sorted(folds, key=lambda fold: len(fold.ids))):
        shares[fold.id] = min(len(fold.ids), max(room // (len(folds) - done), 1))
        room -= shares[fold.id]
    return shares


def _tray(cards: Cards, fold: Fold, entries: list[Entry]) -> Piece:
    """The cards that a fold opens into."""
    inner = grid([cards.card(entry) for entry in entries], 2 * cards.width + 10)
    width, height = max(inner.width, 2 * cards.width) + 28, inner.height + 64
    title = fold.name + (f" · from {cards.view.nodes[fold.anchor].name}" if fold.anchor else "")
    note = fold.note
    if len(entries) < len(fold.ids):
        note = f"This file holds {len(entries):,} of the {len(fold.ids):,}. `kg lineage ID` draws any other."
    markup = (
        f'<rect class="tray" width="{width}" height="{height}" rx="9"/>'
        + write(14, 23, shorten(title, width - 28, 13, True), 13, bold=True)
        + write(14, 39, note, 10, faint=True)
    )
    return Piece(width, height, markup + inner.at(14, 50))


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def html(view: View, lineage: Lineage, options: Options, cleaner: Cleaner) -> bytes:
    cards, shares = Cards(view, _PAPER, pressable=True), _shares(view.folds)
    entries, folds = view.entries, {}
    for fold in view.folds:
        inside = [cleaner.entry(entry_of(lineage, own, options.add)) for own in fold.ids[: shares[fold.id]]]
        tray = _tray(cards, fold, inside)
        folds[fold.id] = {"ids": [entry.id for entry in inside], "name": fold.name, **vars(tray)}
        entries += inside
    nodes = []
    for entry in entries:
        summary = lineage.build.benchmark(entry.id).text(DCT.description) or ""
        nodes.append({**entry_data(entry), "summary": cleaner.text(entry.id, summary)})
    links = [vars(link) for link in lineage.links(entry.id for entry in entries)]
    body, legend = draw_body(cards), draw_legend(view, entries, _PAPER, 560)
    left_out = sum(len(fold.ids) - shares[fold.id] for fold in view.folds)
    facts = {"nodes": nodes, "links": links, "folds": folds, "leftOut": left_out}
    facts |= {"width": body.width, "height": body.height}
    script, style = ((_PAGE / name).read_text("utf-8") for name in ("explorer.js", "explorer.css"))
    page = Template((_PAGE / "explorer.html").read_text("utf-8")).substitute(
        policy=_POLICY.format(_allowed(script), _allowed(style)),
        title=escape(view.title),
        summary=escape(view.summary),
        fonts=FONTS,
        body=body.markup,
        view_box=f"-20 -20 {body.width + 40:.0f} {body.height + 40:.0f}",
        legend=legend.markup,
        legend_height=f"{legend.height:.0f}",
        facts=json.dumps(facts, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        style=style,
    )
    return page.encode()
