"""A page's statements as Turtle and JSON-LD."""

from collections.abc import Callable, Iterable

import pyoxigraph

from kg.export import compact_jsonld
from kg.site.files import Files
from kg.terms import Triple, line_of
from kg.vocab import PREFIXES


def serialized(
    triples: Iterable[Triple], syntax: pyoxigraph.RdfFormat = pyoxigraph.RdfFormat.TURTLE
) -> bytes:
    text = "".join(map(line_of, triples))
    used = {prefix: start for prefix, start in PREFIXES.items() if start in text}
    parsed = pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    return pyoxigraph.serialize(parsed, format=syntax, prefixes=used) or b""


def rdf_files(stem: str, triples: Callable[[], Iterable[Triple]], compact: bool = True) -> Files:
    """The compact form is for our own data: it has no place for blank nodes or language tags."""
    return {
        f"{stem}.ttl": lambda: serialized(triples()),
        f"{stem}.jsonld": lambda: (
            compact_jsonld(triples()) if compact else serialized(triples(), pyoxigraph.RdfFormat.JSON_LD)
        ),
    }
