"""Writing a build's N-Triples again as Turtle and JSON-LD."""

from pathlib import Path

import pyoxigraph

from kg.vocab import PREFIXES

_SYNTAXES = {".ttl": pyoxigraph.RdfFormat.TURTLE, ".jsonld": pyoxigraph.RdfFormat.JSON_LD}


def transcribe(ntriples: Path, target: Path) -> None:
    """Streams parser to serialiser: a `Store` in between would rewrite literals."""
    triples = pyoxigraph.parse(path=ntriples, format=pyoxigraph.RdfFormat.N_TRIPLES)
    with target.open("wb") as stream:
        pyoxigraph.serialize(triples, stream, _SYNTAXES[target.suffix], prefixes=PREFIXES)
