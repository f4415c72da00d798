"""What changed between two builds, in a maintainer's words."""

from kg.diff.changes import Change, Diff, Edited, Record
from kg.diff.compare import compare
from kg.diff.formats import FORMATS, render

__all__ = ["FORMATS", "Change", "Diff", "Edited", "Record", "compare", "render"]
