"""Records in YAML, and Markdown pages whose front matter is YAML."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from kg.records import raw
from kg.records.kinds import ID_PATTERN
from kg.records.raw import Unreadable
from kg.sources.file import SourceFile
from kg.sources.origin import Origin, Span, packed
from kg.sources.parsed_record import WHAT_A_RECORD_IS, ParsedRecord, parse_record
from kg.sources.syntax.front_matter import (
    JSON_SUFFIXES,
    PAGE_SUFFIXES,
    YAML_SUFFIXES,
    has_front_matter,
    looks_like_a_record,
    split_page,
)
from kg.sources.syntax.window import with_line_feeds
from kg.sources.syntax.yaml_parser import yaml_records


def recognises(file: SourceFile) -> bool:
    if file.suffix in YAML_SUFFIXES | JSON_SUFFIXES:
        return True
    if file.suffix in PAGE_SUFFIXES and (
        re.fullmatch(ID_PATTERN, file.path.stem) or has_front_matter(file.head)
    ):
        return True
    return looks_like_a_record(file.head)


def read(file: SourceFile) -> Iterator[ParsedRecord]:
    window = file.window
    if len(window.text) - window.position > raw.MAX_CHARACTERS:
        raise raw.too_long(1)
    window.check_encoding(len(window.text))
    text, start = with_line_feeds(window.text[window.position :]), window.offset
    window.skip_to(len(window.text))
    if not text or text.isspace():
        raise Unreadable("not-a-record", "The file is empty.", "Write the record, or remove the file.", 1)
    page = split_page(text, file.suffix)
    fields, line = (page.text, page.line) if page else (text, 1)
    entries = yaml_records(fields, line, with_lines=not page)
    first = next(entries, None)
    if first is None:
        raise Unreadable("not-a-record", "The file holds no fields.", WHAT_A_RECORD_IS, 1)
    if page:
        if first.pointer or next(entries, None):
            raise Unreadable("not-a-record", "The front matter is not one map.", WHAT_A_RECORD_IS, line)
        span = Span(file.path, start, window.offset, partial(_page_lines, file.suffix))
        origin = Origin(file.name, first.line, "", span, page.body_line)
        yield parse_record(first.value, origin, first.notes, page.body)
        return
    for entry in chain([first], entries):
        # An entry may lean on anchors anywhere before it, so it can't be read again alone.
        origin = Origin(file.name, entry.line, entry.pointer, packed(entry.lines))
        yield parse_record(entry.value, origin, entry.notes)


def _page_lines(suffix: str, text: str, first_line: int) -> dict[str, int]:
    page = split_page(with_line_feeds(text), suffix)
    return next(yaml_records(page.text, page.line, with_lines=True)).lines if page else {}
