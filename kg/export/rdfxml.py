"""RDF/XML."""

import io
import re
from typing import Any, BinaryIO, cast

from pyoxigraph import RdfFormat

from kg.export.rdf import transcribe
from kg.export.source import Source
from kg.export.xml_text import UNFIT_FOR_XML
from kg.terms import line_of, string, text_of, triple_of
from kg.vocab import prefixed

# How a build's N-Triples spell the characters that XML may lack.
_ESCAPED_CONTROL = re.compile(rb"\\u(?:00[01]|FFF)")


class _KeepingReturns(io.RawIOBase):
    """A stream that escapes carriage returns, which an XML parser would otherwise read as line feeds."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, content: Any) -> int:
        self._stream.write(bytes(content).replace(b"\r", b"&#13;"))
        return len(content)


def write(source: Source, stream: BinaryIO) -> None:
    chunks = (_fit(source, chunk) for chunk in source.build.graph.chunks())
    transcribe(chunks, cast(BinaryIO, _KeepingReturns(stream)), RdfFormat.RDF_XML)
    stream.write(b"\n")


def _fit(source: Source, chunk: bytes) -> bytes:
    if not _ESCAPED_CONTROL.search(chunk):
        return chunk
    lines = chunk.splitlines(keepends=True)
    for index, line in enumerate(lines):
        if _ESCAPED_CONTROL.search(line):
            subject, predicate, literal = triple_of(line.decode())
            place = f"{text_of(subject).removeprefix(source.build.base)} ({prefixed(predicate)})"
            text = source.without(UNFIT_FOR_XML, text_of(literal), place)
            datatype = literal[literal.rindex('"') + 1 :]
            lines[index] = line_of((subject, predicate, string(text) + datatype)).encode()
    return b"".join(lines)
