"""The card of a benchmark, a placeholder or a fold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from html import escape

from kg.lineage.graph import Link
from kg.lineage.labels import extra_rows, facts_of, score_text
from kg.lineage.picture.marks import RISK_SIGNS, SATURATION_SIGNS, saturation_colour, score_bar, sign
from kg.lineage.picture.pieces import Piece
from kg.lineage.picture.text_metrics import shorten, width_of, wrap, write
from kg.lineage.view import PHRASES, Entry, Fold, View

_PAD = 9
_WIDTH, _WIDTH_WITH_EXTRAS, _ROW_WIDTH = 206, 262, 470
_FACTS_WIDTH = 188


def outline(width: float, height: float, paper: str, look: str = "plain") -> str:
    """A card's border: `plain`, `focus`, `placeholder`, or `fold`, which is a pile of cards."""

    def box(tall: float, stroke: str) -> str:
        return (
            f'<rect width="{width}" height="{tall}" rx="{min(5, height // 5)}" '
            f'fill="{paper}" stroke="currentColor" {stroke}/>'
        )

    if look == "fold":
        below = "".join(f"M{3 * n} {height - 6 + 3 * n}h{width - 6 * n}" for n in (1, 2))
        pile = f'<path d="{below}" stroke="currentColor" stroke-opacity=".45"/>'
        return box(height - 6, 'stroke-opacity=".45"') + pile
    strokes = {
        "plain": 'stroke-opacity=".45"',
        "focus": 'stroke-width="2.2"',
        "placeholder": 'stroke-opacity=".55" stroke-dasharray="3.5 3"',
    }
    return box(height, strokes[look])


@dataclass
class Cards:
    """Draws the cards of a view. With `url_of` they are links, and with `as_buttons` buttons."""

    view: View
    paper: str = "#fff"
    url_of: Callable[[str], str | None] | None = None
    as_buttons: bool = False

    @cached_property
    def width(self) -> int:
        return _WIDTH_WITH_EXTRAS if any(map(extra_rows, self.view.entries)) else _WIDTH

    @cached_property
    def _links_from(self) -> dict[str, list[Link]]:
        links: dict[str, list[Link]] = {}
        for link in self.view.links:
            links.setdefault(link.child, []).append(link)
        return links

    def sentence(self, link: Link) -> str:
        child, parent = self.view.nodes[link.child], self.view.nodes[link.parent]
        stated = f" (stated by {' and '.join(link.stated_by)})" if link.stated_by else ""
        return f"{child.name}: {PHRASES[link.relation]} {parent.name}{stated}"

    def card(self, node: Entry | Fold) -> Piece:
        """The name above the facts."""
        missing, room = isinstance(node, Entry) and node.placeholder, self.width - 2 * _PAD
        if missing and width_of(node.name, 11) <= room - 50:
            markup = write(_PAD, 16, node.name, 11, faint=True) + self._facts(node, self.width - 53, 16)
            return self._finish(node, self.width, 17, markup)
        size = 11 if missing else 12
        lines = wrap(self._name(node), room, size, not missing, 3)
        markup = "".join(
            write(_PAD, 17 + 14 * number, text, size, not missing, missing)
            for number, text in enumerate(lines)
        )
        y = 19 + 14 * len(lines)
        score = self._best_score(node, _PAD, y + 15)
        return self._finish(
            node, self.width, y + 15 * bool(score), markup + self._facts(node, _PAD, y) + score
        )

    def row(self, node: Entry | Fold) -> Piece:
        """The name beside the facts, for a timeline."""
        missing, left = isinstance(node, Entry) and node.placeholder, _ROW_WIDTH - _PAD - _FACTS_WIDTH
        lines = wrap(self._name(node), left - 2 * _PAD, 11.5, not missing)
        markup = "".join(
            write(_PAD, 16 + 13 * number, text, 11.5, not missing, missing)
            for number, text in enumerate(lines)
        )
        score = self._best_score(node, left, 32)
        y = 34 if score else 3 + 13 * len(lines)
        return self._finish(node, _ROW_WIDTH, y, markup + self._facts(node, left, 16) + score)

    @staticmethod
    def _best_score(node: Entry | Fold, x: float, y: float) -> str:
        if isinstance(node, Fold) or not node.best_score:
            return ""
        best, colour = node.best_score, saturation_colour(node.saturation)
        bar = "" if best.share is None else sign(score_bar(60, best.share, colour), x + 126, y - 8.5)
        return write(x, y, shorten(score_text(best), 122 if bar else _FACTS_WIDTH, 10), 10) + bar

    @staticmethod
    def _name(node: Entry | Fold) -> str:
        return f"+ {node.name}" if isinstance(node, Fold) else node.name

    @staticmethod
    def _facts(node: Entry | Fold, x: float, y: float) -> str:
        if isinstance(node, Fold) or node.placeholder:
            return write(x, y, shorten(facts_of(node)[0], _FACTS_WIDTH, 10), 10, faint=True)
        risk = node.risk if node.risk in RISK_SIGNS else "unknown"
        saturation = node.saturation if node.saturation in SATURATION_SIGNS else "unknown"
        return (
            write(x, y, shorten(node.released or "undated", 56, 10), 10, faint=True)
            + sign(RISK_SIGNS[risk], x + 60, y - 9)
            + write(x + 74, y, risk, 10, bold=risk == "high")
            + sign(SATURATION_SIGNS[saturation], x + 126, y - 9)
            + write(x + 141, y, saturation, 10, bold=saturation == "saturated")
        )

    def _finish(self, node: Entry | Fold, width: int, y: float, markup: str) -> Piece:
        for counts in facts_of(node)[1:] if isinstance(node, Fold) else ():
            for text in wrap(counts, width - 2 * _PAD, 10, most=3):
                y += 13
                markup += write(_PAD, y, text, 10, faint=True)
        if rows := extra_rows(node):
            markup += f'<path d="M{_PAD} {y + 7}H{width - _PAD}" stroke="currentColor" stroke-opacity=".2"/>'
            y += 7
        for number, (caption, value) in enumerate(rows):
            if number == 0 or rows[number - 1][0] != caption:
                markup += write(_PAD, y + 13, caption, 9.5, faint=True)
            for runs_on, text in enumerate(wrap(value, width - 2 * _PAD - 52, 9.5, most=3)):
                y += 11 if runs_on else 13
                markup += write(_PAD + (54 if runs_on else 47), y, text, 9.5)
        look = "fold" if isinstance(node, Fold) else "placeholder" if node.placeholder else "plain"
        if look == "plain" and node.id in (self.view.focus, self.view.goal):
            look = "focus"
        height = y + (14 if look == "fold" else 8)
        return Piece(
            width, height, self._labelled(node, look, outline(width, height, self.paper, look) + markup)
        )

    def _labelled(self, node: Entry | Fold, look: str, markup: str) -> str:
        name = node.name if isinstance(node, Fold) or node.id == node.name else f"{node.name} ({node.id})"
        links = self._links_from.get(node.id, ())
        parents = [f"{PHRASES[link.relation]} {self.view.nodes[link.parent].name}" for link in links]
        description = escape("; ".join([name, *facts_of(node), *parents]))
        shared = f'class="lineage-card lineage-{look}" data-id="{escape(node.id)}"'
        url = self.url_of(node.id) if self.url_of and isinstance(node, Entry) else None
        markup = f"<title>{description}</title>{markup}"
        if url is not None:
            return f'<a {shared} href="{escape(url)}" pointer-events="all">{markup}</a>'
        role = 'role="button" tabindex="0"' if self.as_buttons else 'role="img"'
        return f"<g {shared} {role}>{markup}</g>"
