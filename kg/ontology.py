"""What the program needs to know of the ontology, read from its Turtle so that the two can't drift."""

from functools import cache

import pyoxigraph

from kg import resources
from kg.terms import Term, Triple
from kg.vocab import BKG, concept


def ontology_turtle() -> bytes:
    """The whole ontology as one Turtle document."""
    return b"\n".join((resources.ONTOLOGY / name).read_bytes() for name in ("terms.ttl", "concepts.ttl"))


@cache
def ontology_triples() -> tuple[Triple, ...]:
    quads = pyoxigraph.parse(ontology_turtle(), pyoxigraph.RdfFormat.TURTLE)
    return tuple((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in quads)


@cache
def predicates() -> dict[Term, bool]:
    """Every predicate of the graph, and whether it is stated rather than derived."""
    stated = concept("origin", "stated")
    return {term: origin == stated for term, says, origin in ontology_triples() if says == BKG.origin}
