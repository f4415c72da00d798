"""Rectangles of finished SVG, and the ways to put them together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, log, sqrt

# Width to height, of a figure across a page.
ASPECT = 1.45


@dataclass(frozen=True)
class Piece:
    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.markup}</g>\n' if x or y else self.markup


def combine(placed: Iterable[tuple[float, float, Piece]]) -> Piece:
    placed = list(placed)
    return Piece(
        max((x + piece.width for x, _, piece in placed), default=0),
        max((y + piece.height for _, y, piece in placed), default=0),
        "".join(piece.at(x, y) for x, y, piece in placed),
    )


def stack(pieces: Iterable[Piece], gap: float) -> Piece:
    placed, y = [], 0.0
    for piece in pieces:
        placed.append((0, y, piece))
        y += piece.height + gap
    return combine(placed)


def flow(pieces: Iterable[Piece], width: float, gap: float, line_gap: float) -> Piece:
    """Left to right, in as many lines as it takes."""
    placed, x, y, tallest = [], 0.0, 0.0, 0.0
    for piece in pieces:
        if x and x + piece.width > width:
            x, y, tallest = 0, y + tallest + line_gap, 0
        placed.append((x, y, piece))
        x, tallest = x + piece.width + gap, max(tallest, piece.height)
    return combine(placed)


def grid(cards: Sequence[Piece], width: float = 0, gap: float = 10) -> Piece:
    """Cards of one width, in rows that fill `width`, or more where the grid would be too tall."""
    step = cards[0].width + gap
    area = sum(step * (card.height + gap) for card in cards)
    columns = max(ceil(sqrt(area * ASPECT) / step - 0.5), (width + gap) // step, 1)
    return flow(cards, columns * step, gap, gap)


def pack(pieces: Sequence[Piece], gap: float) -> Piece:
    """Each piece goes as high up as it fits, at the width that gives the best shape with least waste."""
    if len(pieces) < 2:
        return combine((0, 0, piece) for piece in pieces)
    pieces = sorted(pieces, key=lambda piece: (-round(piece.width, -2), -piece.height))
    ideal = sqrt(sum((piece.width + gap) * (piece.height + gap) for piece in pieces) * ASPECT)
    widths = [max(pieces[0].width, ideal * share) for share in (0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.45)]

    def cost(placed: list[tuple[float, float, Piece]]) -> float:
        width = max(x + piece.width for x, _, piece in placed)
        height = max(y + piece.height for _, y, piece in placed)
        return log(width * height) + 0.4 * abs(log(width / height / ASPECT))

    return combine(min((_drop(pieces, width, gap) for width in widths), key=cost))


def _drop(pieces: Sequence[Piece], width: float, gap: float) -> list[tuple[float, float, Piece]]:
    placed = []
    skyline = {0.0: 0.0}  # From each x up to the next, the first free y.
    for piece in pieces:
        span = piece.width + gap
        y, x = min(
            (max(y for x, y in skyline.items() if left <= x < left + span), left)
            for left in skyline
            if left == 0 or left + piece.width <= width
        )
        placed.append((x, y, piece))
        after = skyline[max(left for left in skyline if left <= x + span)]
        skyline = {left: top for left, top in skyline.items() if not x <= left <= x + span}
        skyline.update({x: y + piece.height + gap, x + span: after})
    return placed
