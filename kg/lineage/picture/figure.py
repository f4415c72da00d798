"""The whole picture: heading, drawing and legend."""

from collections.abc import Callable
from html import escape
from math import ceil

from kg.lineage.picture.cards import Cards
from kg.lineage.picture.layers import draw_group
from kg.lineage.picture.legend import draw_legend
from kg.lineage.picture.marks import INK
from kg.lineage.picture.pieces import Piece, grid, pack, stack
from kg.lineage.picture.text_metrics import FONTS, width_of, wrap, write
from kg.lineage.picture.timeline import draw_timeline
from kg.lineage.view import Fold, View

_NARROWEST = 400


def draw_body(cards: Cards) -> Piece:
    view = cards.view
    if view.timeline and view.nodes:
        return draw_timeline(cards)
    groups = zip(view.groups, view.links_by_group(), strict=True)
    drawn = [draw_group(cards, *group) for group in groups]
    # The fold of all other lineages comes last, not wherever it would fit.
    others = [drawn.pop()] if drawn and isinstance(view.nodes[view.groups[-1][0]], Fold) else []
    parts = [pack(drawn, 28, cards.width + 90), *others] if drawn else []
    if view.rest:
        rest = grid([cards.card(view.nodes[own]) for own in view.rest], parts[0].width if parts else 0)
        heading = Piece(0, 14, write(0, 12, "No lineage recorded", 13, bold=True))
        parts.append(rest if view.focus else stack([heading, rest], 8))
    return stack(parts, 30)


def _paragraph(text: str, width: float, size: float, bold: bool = False) -> Piece:
    lines = wrap(text, width, size, bold, 3)
    markup = "".join(
        write(0, size * (1 + 1.25 * n), text, size, bold, not bold) for n, text in enumerate(lines)
    )
    return Piece(max(width_of(text, size, bold) for text in lines), size * 1.25 * len(lines), markup)


def _svg(view: View, content: Piece, margin: int, attributes: str, background: str = "") -> str:
    width, height = ceil(content.width) + 2 * margin, ceil(content.height) + 2 * margin
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="lineage" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="group" font-family="{FONTS}" fill="currentColor"{attributes}>'
        f"<title>{escape(view.title)}</title><desc>{escape(view.summary)}</desc>\n"
        f"{background}{content.at(margin, margin)}</svg>\n"
    )


def standalone_svg(view: View) -> str:
    """Dark ink on its own white ground, so that it reads wherever it is put."""
    body = draw_body(Cards(view))
    width = max(body.width, _NARROWEST)
    large = 1.5 if width > 1400 else 1
    captions = [_paragraph(caption, width, 11 * large) for caption in view.captions]
    heading = stack([_paragraph(view.title, width, 15 * large, True), *captions], 2)
    content = stack([heading, body, draw_legend(view, view.entries, "#fff", width)], 16)
    return _svg(view, content, 18, f' color="{INK}"', '<rect width="100%" height="100%" fill="#fff"/>')


def embedded_svg(view: View, url_of: Callable[[str], str | None]) -> str:
    """In the page's own text colour, with no ground, heading, style sheet or element ids."""
    body = draw_body(Cards(view, "none", url_of))
    width = max(body.width, _NARROWEST)
    parts = [body, _paragraph(view.summary, width, 10), draw_legend(view, view.entries, "none", width)]
    return _svg(view, stack(parts, 10), 3, "")
