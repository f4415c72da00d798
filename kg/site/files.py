"""A file of the site, and the media type that its name stands for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HTML, TURTLE, JSON_LD = "text/html", "text/turtle", "application/ld+json"

# Paths, each with the function that makes its content.
Files = dict[str, Callable[[], str | bytes | Path]]

_MEDIA_TYPES = {
    "html": HTML,
    "ttl": TURTLE,
    "jsonld": JSON_LD,
    "nt": "application/n-triples",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "gz": "application/gzip",
    "svg": "image/svg+xml",
    "xml": "application/xml",
    "csv": "text/csv",
    "rq": "application/sparql-query",
    "well-known/void": TURTLE,
    "well-known/sparql-examples": TURTLE,
}


def media_type_of(path: str) -> str:
    return _MEDIA_TYPES.get(path.rpartition(".")[2], "text/plain")


@dataclass(frozen=True)
class SiteFile:
    """`content` is the bytes, or the place of a large file of the build. All text is UTF-8."""

    content: bytes | Path
    media_type: str

    def read(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content
