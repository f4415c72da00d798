"""The lineage graph, its analysis and its pictures."""

from kg.lineage.drawing import BINARY_FORMATS, FORMATS, draw, format_of, inline_svg
from kg.lineage.graph import Lineage, Link
from kg.lineage.view import Options

__all__ = ["BINARY_FORMATS", "FORMATS", "Lineage", "Link", "Options", "draw", "format_of", "inline_svg"]
