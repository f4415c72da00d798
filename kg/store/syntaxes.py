"""Writing a build's N-Triples again as Turtle and JSON-LD."""

from pathlib import Path

import pyoxigraph

from kg.store.guard import prefixes_for

_SYNTAXES = {".ttl": pyoxigraph.RdfFormat.TURTLE, ".jsonld": pyoxigraph.RdfFormat.JSON_LD}


def transcribe(ntriples: Path, target: Path, base: str) -> None:
    """Streams parser to serialiser: a `Store` in between would rewrite literals."""
    triples = pyoxigraph.parse(path=ntriples, format=pyoxigraph.RdfFormat.N_TRIPLES)
    with target.open("wb") as stream:
        pyoxigraph.serialize(triples, stream, _SYNTAXES[target.suffix], prefixes=prefixes_for(base))
