"""Converts N-Triples to the other RDF syntaxes that the server offers."""

from collections.abc import Callable
from http import HTTPStatus

from kg.queries import Answer, render
from kg.server.refusal import Refusal
from kg.terms import triple_of

# What Oxigraph writes for such a predicate. It is not well-formed XML.
_NAMELESS_ELEMENT = "<oxprefix: "


def graph_as(ntriples: bytes, format: str, warn: Callable[[str], None]) -> bytes:
    """Sorted, and each statement once. `warn` is told of characters that the format could not hold."""
    lines = sorted(set(ntriples.split(b"\n")[:-1]))
    if format == "ntriples":
        return b"\n".join([*lines, b""])
    triples = tuple(triple_of(line.decode()) for line in lines)
    try:
        text = render(Answer(triples=triples), format, warn=warn)
    except OSError as error:
        raise _unfit(str(error)) from None
    if format == "xml" and _NAMELESS_ELEMENT in text:
        raise _unfit("RDF/XML needs each predicate to end in an XML name")
    return text.encode()


def _unfit(cause: str) -> Refusal:
    return Refusal(HTTPStatus.NOT_ACCEPTABLE, f"{cause}. Ask for Turtle or N-Triples.")
