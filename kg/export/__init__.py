"""A build in other formats. To add one, write its module and give it a row in `formats.FORMATS`."""

from kg.export.bibtex import bibtex_entry
from kg.export.formats import FORMATS, export, export_to_stream, to_networkx
from kg.export.jsonld import compact_jsonld

__all__ = ["FORMATS", "bibtex_entry", "compact_jsonld", "export", "export_to_stream", "to_networkx"]
