"""The lineage graph, its analysis and its pictures."""

from kg.lineage.graph import Lineage, Link

__all__ = ["Lineage", "Link"]
