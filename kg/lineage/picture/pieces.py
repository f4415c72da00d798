"""Rectangles of finished SVG, and the ways to put them together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, log, sqrt

# Width to height, of a figure across a page.
ASPECT = 1.5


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


def pack(pieces: Sequence[Piece], gap: float, column: float) -> Piece:
    """Each piece goes as high up as it fits, at the start of a column. Several widths are tried."""
    if len(pieces) < 2:
        return combine((0, 0, piece) for piece in pieces)
    pieces = sorted(pieces, key=lambda piece: (-ceil((piece.width + gap) / column), -piece.height))
    widest = max(piece.width for piece in pieces)
    ideal = sqrt(sum((piece.width + gap) * (piece.height + gap) for piece in pieces) * ASPECT)
    widths = [max(widest, ideal * share) for share in (0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.6)]

    def cost(placed: list[tuple[float, float, Piece]]) -> float:
        width = max(x + piece.width for x, _, piece in placed)
        height = max(y + piece.height for _, y, piece in placed)
        return log(width * height) + 0.4 * abs(log(width / height / ASPECT))

    return combine(min((_drop(pieces, width, gap, column) for width in widths), key=cost))


def _drop(
    pieces: Sequence[Piece], width: float, gap: float, column: float
) -> list[tuple[float, float, Piece]]:
    placed = []
    tops = [0.0] * ceil((width + gap) / column)
    for piece in pieces:
        span = ceil((piece.width + gap) / column)
        y, first = min((max(tops[at : at + span]), at) for at in range(len(tops) - span + 1))
        placed.append((first * column, y, piece))
        tops[first : first + span] = [y + piece.height + gap] * span
    return placed
