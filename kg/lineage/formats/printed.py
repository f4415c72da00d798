"""PNG and PDF, converted from the SVG. Both use the font that benchkg ships, then the installed ones."""

import os
import re
from functools import cache
from html import escape
from math import sqrt
from pathlib import Path
from threading import Lock

from kg.lineage.picture.figure import standalone_svg
from kg.lineage.picture.marks import INK
from kg.lineage.picture.text_metrics import FONTS, write
from kg.lineage.view import View

_SCALE = 2.5
_MOST_PIXELS = 20_000_000
_SIZE = re.compile(r'width="(\d+)" height="(\d+)"')
_FONT_FOLDER = Path(__file__).with_name("fonts")
_FONTCONFIG, _FONTCONFIG_LOCK = "FONTCONFIG_FILE", Lock()


def png(view: View) -> bytes:
    svg = standalone_svg(view)
    width, height = map(int, _SIZE.findall(svg[:200])[0])
    return _rasterise(svg, min(_SCALE, sqrt(_MOST_PIXELS / (width * height))))


def pdf(view: View) -> bytes:
    import pyfulgur

    svg = standalone_svg(view)
    width, height = map(int, _SIZE.findall(svg[:200])[0])
    # The converter decodes the text once as HTML, and then again as SVG.
    svg = svg.replace("&", "&amp;")
    page = (
        f"<!doctype html><title>{escape(view.title)}</title>"
        f"<style>@page{{size:{width}pt {height + 1}pt;margin:0}}body{{margin:0;color:{INK}}}"
        f"svg{{display:block;width:{width}pt;height:{height}pt}}</style>{svg}"
    )
    # For text in an SVG, the converter takes fonts only from the system's list, which this variable names.
    with _FONTCONFIG_LOCK:
        before = os.environ.get(_FONTCONFIG)
        os.environ[_FONTCONFIG] = str(_FONT_FOLDER / "fonts.conf")
        try:
            return pyfulgur.Engine().render_html(page)
        finally:
            if before is None:
                del os.environ[_FONTCONFIG]
            else:
                os.environ[_FONTCONFIG] = before


def has_glyph(character: str) -> bool:
    """Whether any font has the character. If none has, it is drawn like a code point that is never used."""
    return _sample(character) != _sample("\U0010fffd")


@cache
def _sample(character: str) -> bytes:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" font-family="{FONTS}">'
    return _rasterise(f"{opening}{write(4, 18, character, 14)}</svg>", 1)


def _rasterise(svg: str, scale: float) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(svg, zoom=scale, font_dirs=[str(_FONT_FOLDER)])
