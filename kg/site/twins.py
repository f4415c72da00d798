"""A page's statements as Turtle and JSON-LD."""

from collections.abc import Iterable

import pyoxigraph

from kg.store.syntaxes import prefixes_for
from kg.terms import Triple, line_of

SYNTAXES = {"ttl": pyoxigraph.RdfFormat.TURTLE, "jsonld": pyoxigraph.RdfFormat.JSON_LD}


def serialized(triples: Iterable[Triple], extension: str, base: str) -> bytes:
    text = "".join(map(line_of, triples))
    used = {prefix: start for prefix, start in prefixes_for(base).items() if start in text}
    parsed = pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    return pyoxigraph.serialize(parsed, format=SYNTAXES[extension], prefixes=used) or b""
