"""Choosing a media type by the Accept header, or by the `format` parameter."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from urllib.request import parse_http_list

import mimeparse

from kg.errors import UsageError, did_you_mean
from kg.server.refusal import Refusal

HTML = "text/html"
# Media types, each with its value of `format`. The first wins a tie.
TABLE_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
GRAPH_TYPES = {
    "text/turtle": "turtle",
    "application/ld+json": "json",
    "application/n-triples": "ntriples",
    "application/rdf+xml": "xml",
    "application/json": "json",
    "application/xml": "xml",
}
FORMATS = tuple(dict.fromkeys([*TABLE_TYPES.values(), *GRAPH_TYPES.values()]))
# The names of `kg export`, and those that SPARQLWrapper sends.
_SYNONYMS = {
    "jsonld": "json",
    "json-ld": "json",
    "rdfxml": "xml",
    "rdf+xml": "xml",
    "rdf": "xml",
    "n3": "turtle",
}
# Java's HTTP client sends these when the program asks for nothing, so they state no preference.
_JAVA_DEFAULT = {"text/html", "image/gif", "image/jpeg", "*/*"}


def best_of(accept: str, offers: Iterable[str]) -> str | None:
    """The offer with the highest q-value, each taking that of its most specific range (RFC 9110, 12.5.1)."""
    ranges = []
    for entry in parse_http_list(accept.lower()):
        with suppress(ValueError):
            # The library would give a malformed q-value the highest weight.
            if 0 <= float(mimeparse.parse_mime_type(entry)[2].get("q", 1)) <= 1:
                ranges.append(mimeparse.parse_media_range(entry))
    if not ranges or {f"{kind}/{subtype}" for kind, subtype, _ in ranges} == _JAVA_DEFAULT:
        ranges = [mimeparse.parse_media_range("*/*")]
    ranks = {offer: mimeparse.quality_and_fitness_parsed(offer, ranges) for offer in offers}
    return max((offer for offer in ranks if ranks[offer][0] > 0), key=ranks.__getitem__, default=None)


def accept_for(format: str) -> str:
    """The Accept header that asks for the same as this value of `format`."""
    name = _SYNONYMS.get(format.lower(), format.lower())
    offers: Mapping[str, str] = {**TABLE_TYPES, **GRAPH_TYPES}
    if fitting := [media_type for media_type, known in offers.items() if name in (media_type, known)]:
        return ", ".join(fitting)
    hint = did_you_mean(format, FORMATS)
    raise UsageError(f"There is no format {format[:80]!r}.{hint} Use one of: {', '.join(FORMATS)}.")


def negotiate(accept: str, offers: Iterable[str], subject: str) -> str:
    if chosen := best_of(accept, offers := list(offers)):
        return chosen
    raise Refusal(
        HTTPStatus.NOT_ACCEPTABLE,
        f"{subject} does not come in the format that was asked for. It comes as: {', '.join(offers)}.",
    )
