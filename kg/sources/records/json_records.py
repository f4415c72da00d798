"""Records in JSON: one record, an array of them, or JSON Lines."""

import re
from collections.abc import Iterator

from kg.records.raw import Unreadable
from kg.sources.file import SourceFile
from kg.sources.origin import Origin, Span
from kg.sources.parsed_record import ParsedRecord, failed, parse_record
from kg.sources.syntax.front_matter import JSON_START, JSON_SUFFIXES, YAML_SUFFIXES, looks_like_a_record
from kg.sources.syntax.json_parser import is_json, json_lines, json_records

_BRACKET_OR_COMMENT = re.compile(r"\s*+(?:[\[{]|//|/\*)")


def recognises(file: SourceFile) -> bool:
    if file.suffix in JSON_SUFFIXES:
        return bool(_BRACKET_OR_COMMENT.match(file.head))
    if not JSON_START.match(file.head):
        return False
    if file.suffix in YAML_SUFFIXES:  # YAML has braces too.
        text = file.window.text[file.window.position :]
        return is_json(text) or is_json(text.lstrip().partition("\n")[0])
    return looks_like_a_record(file.head)


def read(file: SourceFile) -> Iterator[ParsedRecord]:
    for entry in json_records(file.window):
        if isinstance(entry, Unreadable):
            yield failed(entry, Origin(file.name, entry.line))
        else:
            span = Span(file.path, *entry.span, json_lines) if entry.span else None
            yield parse_record(entry.value, Origin(file.name, entry.line, entry.pointer, span))
