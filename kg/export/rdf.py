"""Turtle, N-Triples, N-Quads and TriG. They stream from graph.nt, so literals stay as written."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import pyoxigraph
from pyoxigraph import RdfFormat

from kg.export.source import Source
from kg.ontology import predicates
from kg.vocab import PREFIXES


def write_ntriples(source: Source, stream: BinaryIO) -> None:
    stream.writelines(source.build.graph.chunks())


def write_turtle(source: Source, stream: BinaryIO) -> None:
    transcribe(source.build.graph.chunks(), stream, RdfFormat.TURTLE)


def write_nquads(source: Source, stream: BinaryIO) -> None:
    stream.writelines(_quads(source))


def write_trig(source: Source, stream: BinaryIO) -> None:
    transcribe(_quads(source), stream, RdfFormat.TRIG)


def transcribe(chunks: Iterable[bytes], stream: BinaryIO, syntax: RdfFormat) -> None:
    # The build has matched its checksum, so its IRIs need no second check.
    quads = (quad for chunk in chunks for quad in pyoxigraph.parse(chunk, RdfFormat.N_QUADS, lenient=True))
    pyoxigraph.serialize(quads, stream, syntax, prefixes=PREFIXES)


def _quads(source: Source) -> Iterator[bytes]:
    """All stated facts, then all derived ones."""
    stated = {term.encode() for term, is_stated in predicates().items() if is_stated}
    for name, wanted in (("stated", True), ("derived", False)):
        ending = f"<{source.build.base}catalogue#{name}> .\n".encode()
        for chunk in source.build.graph.chunks():
            lines = chunk.split(b".\n")[:-1]
            yield b"".join([line + ending for line in lines if (line.split(b" ", 2)[1] in stated) == wanted])
