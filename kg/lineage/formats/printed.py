"""PNG and PDF, converted from the SVG by vl-convert, which carries its own font."""

import re
from functools import cache
from math import sqrt

import vl_convert

from kg.lineage.picture.figure import standalone_svg
from kg.lineage.picture.text_metrics import FONTS, write
from kg.lineage.view import View

_SCALE = 2.5
_MOST_PIXELS = 20_000_000
_SIZE = re.compile(r'width="(\d+)" height="(\d+)"')
_REFERENCE = re.compile(rb"(\d+) 0 R\b")
_RESOURCES = re.compile(rb"(?: +/[a-z]+\d+ \d+ 0 R\n)+")


def png(view: View) -> bytes:
    svg = standalone_svg(view)
    width, height = map(int, _SIZE.findall(svg[:200])[0])
    return vl_convert.svg_to_png(svg, scale=min(_SCALE, sqrt(_MOST_PIXELS / (width * height))))


def pdf(view: View) -> bytes:
    return _renumbered(vl_convert.svg_to_pdf(standalone_svg(view)))


@cache
def _sample(character: str) -> bytes:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" font-family="{FONTS}">'
    return vl_convert.svg_to_png(f"{opening}{write(4, 18, character, 14)}</svg>")


def drawable(character: str) -> bool:
    """Whether the built-in font or an installed one has it: else it looks like a code point that none has."""
    return _sample(character) != _sample("\U0010fffd")


def _renumbered(document: bytes) -> bytes:
    """The same PDF with its objects in reading order. The converter writes resources in a random one."""
    table = int(document.rpartition(b"startxref")[2].split()[0])
    rows, _, trailer = document[table:].partition(b"trailer")
    starts = sorted(int(start) for start in re.findall(rb"(\d{10}) 00000 n", rows))
    objects: dict[bytes, tuple[bytes, bytes]] = {}
    for start, end in zip(starts, [*starts[1:], table], strict=True):
        number, _, body = document[start:end].partition(b" 0 obj")
        head, keyword, stream = body.partition(b"\nstream\n")
        head = _RESOURCES.sub(lambda found: b"".join(sorted(found[0].splitlines(keepends=True))), head)
        objects[number] = (head, keyword + stream)
    order: list[bytes] = []
    numbers: dict[bytes, int] = {}

    def renumber(reference: re.Match[bytes]) -> bytes:
        if reference[1] not in numbers:
            order.append(reference[1])
            numbers[reference[1]] = len(order)
        return b"%d 0 R" % numbers[reference[1]]

    trailer = _REFERENCE.sub(renumber, trailer.partition(b"startxref")[0])
    written, index = bytearray(document[: starts[0]]), bytearray(b"0000000000 65535 f\r\n")
    for number in order:  # It grows as references are met.
        head, stream = objects[number]
        index += b"%010d 00000 n\r\n" % len(written)
        written += b"%d 0 obj%b%b" % (numbers[number], _REFERENCE.sub(renumber, head), stream)
    size = len(order) + 1
    trailer = re.sub(rb"/Size \d+", b"/Size %d" % size, trailer)
    ending = b"trailer%bstartxref\n%d\n%%%%EOF\n" % (trailer, len(written))
    return bytes(written + b"xref\n0 %d\n" % size + index + ending)
