"""A build in other formats."""

from kg.export.bibtex import bibtex_entry
from kg.export.jsonld import compact_jsonld

__all__ = ["bibtex_entry", "compact_jsonld"]
