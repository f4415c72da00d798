"""Measuring, wrapping and writing text, with no font at hand."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from html import escape

# These three fonts have the same widths. PNG and PDF carry the first with them.
FONTS = "Liberation Sans, Arial, Helvetica, sans-serif"

# Thousandths of the font size, for the characters from the space to the tilde.
_REGULAR = """278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556
556 556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722
667 611 722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833
556 556 556 556 333 500 278 556 500 722 500 500 500 334 260 334 584"""
_BOLD = """278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556
556 556 333 333 584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778 667 778 722
667 611 722 667 944 667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611 611 278 278 556 278 889
611 611 611 611 389 556 333 611 556 778 556 556 500 389 280 389 584"""
_PUNCTUATION = {"·": 333, "–": 556, "—": 1000, "…": 1000, "‘": 278, "’": 278, "“": 500, "”": 500}
_WIDTHS = [
    dict(zip(map(chr, range(32, 127)), map(int, table.split()), strict=True)) | _PUNCTUATION
    for table in (_REGULAR, _BOLD)
]
# A line with any other character may be set whole in a fallback font, and those run wider.
_BEYOND_THE_FONTS = re.compile("[^ -\\u052f\\u1e00-\\u20bf]")
_WORD = re.compile(r"[^ _/-]+[ _/-]*|[ _/-]+")


def _guess(character: str, bold: bool) -> int:
    """On the wide side, so that a label ends early rather than runs over."""
    category, base = unicodedata.category(character), unicodedata.normalize("NFD", character)[0]
    if category in ("Mn", "Me", "Cf"):
        return 0
    if base in _WIDTHS[bold]:
        return _WIDTHS[bold][base]
    if category == "So":
        return 1300
    if unicodedata.east_asian_width(character) in "WF" or category[0] != "L":
        return 1020
    return 900 if category == "Lu" else 700


@lru_cache(maxsize=8192)
def width_of(text: str, size: float, bold: bool = False) -> float:
    known = _WIDTHS[bold]
    width = sum(known.get(character) or _guess(character, bold) for character in text) * size / 1000
    return width * 1.15 if _BEYOND_THE_FONTS.search(text) else width


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many characters fit; at least one."""
    return max(
        1, bisect_right(range(1, len(text) + 1), width, key=lambda end: width_of(text[:end], size, bold))
    )


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    if width_of(text, size, bold) <= width:
        return text
    return text[: _fitting(text, width - 1.2 * size, size, bold)].rstrip() + "…"


def wrap(text: str, width: float, size: float, bold: bool = False, most: int = 2) -> list[str]:
    """At most `most` lines, broken between words where there are any."""
    lines: list[str] = []
    while len(lines) < most - 1 and width_of(text, size, bold) > width:
        fitting = _fitting(text, width, size, bold)
        ends = [
            word.end() for word in _WORD.finditer(text) if word.start() + len(word[0].rstrip()) <= fitting
        ]
        end = ends[-1] if ends and ends[-1] > fitting // 3 else fitting
        lines.append(text[:end].rstrip())
        text = text[end:]
    return [*lines, shorten(text, width, size, bold)]


def write(x: float, y: float, text: str, size: float, bold: bool = False, faint: bool = False) -> str:
    style = (' font-weight="bold"' if bold else "") + (' fill-opacity=".78"' if faint else "")
    if all(unicodedata.normalize("NFD", character)[0] in _WIDTHS[bold] for character in text):
        # A viewer with none of the fonts then squeezes its own into the same room.
        style += f' textLength="{width_of(text, size, bold):.1f}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}"{style}>{escape(text, quote=False)}</text>'
