"""JSON: one record, an array of them, or one a line."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from kg.records import raw
from kg.records.raw import Numeral, Unreadable, excerpt
from kg.sources.syntax.window import Window

_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_TWO_LINES = re.compile(r"([^\n]*+)\s*+([^\n]*+)")
_TOKEN = re.compile(r'("(?>[^"\\]*+(?:\\.[^"\\]*+)*)")(\s*+:)?|[\[\]{}]|[^\s,\[\]{}"]++')


class JsonRecord(NamedTuple):
    value: Any
    line: int
    span: tuple[int, int] | None  # in bytes; None when the record is all on one line
    pointer: str  # of the record in its file


def _entries(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        entries = {}
        for key, value in pairs:
            raw.put(entries, key, value)
    return entries


_numeral = lru_cache(maxsize=16_384)(Numeral)  # so that millions of small numbers share their memory
# Not strict: a tab or a line break typed inside a string has only one meaning.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_entries, parse_float=_numeral, parse_int=_numeral, parse_constant=Numeral, strict=False
)


def is_json(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def json_records(window: Window) -> Iterator[JsonRecord | Unreadable]:
    """Each record in turn. A bad line of JSON Lines is yielded; a fault that ends the file is raised."""
    if _next_character(window) == "{" and _has_a_record_a_line(window):
        yield from _lines(window)
        return
    while character := _next_character(window):
        if character == "[":
            yield from _array(window)
        elif character == "{":
            yield _record(window, "")
        else:
            raise _stray_text(window.text[window.position : window.position + 30], window.line)


def _next_character(window: Window) -> str:
    while (space := _SPACE.match(window.text, window.position)) and space.end() > window.position:
        window.skip_to(space.end())
    return window.text[window.position : window.position + 1]


def _has_a_record_a_line(window: Window) -> bool:
    lines = _TWO_LINES.match(window.text, window.position)
    assert lines
    first, second = lines[1].rstrip(), lines[2].rstrip()
    if second.startswith("{"):
        return first.endswith("}") or (second.endswith("}") and not first.endswith(("[", ":")))
    if not second:  # One line, or a first line that fills the window.
        return not window.reaches_end
    return first.endswith("}") and is_json(first)


def _lines(window: Window) -> Iterator[JsonRecord | Unreadable]:
    while _next_character(window):
        end = window.text.find("\n", window.position)
        end = len(window.text) if end < 0 else end
        if end - window.position > raw.MAX_CHARACTERS:
            raise raw.too_long(window.line)
        try:
            window.check_encoding(end)
            line = window.text[window.position : end].rstrip()
            value, length = _decode(line, 0, window.line)
            if length < len(line):
                raise _stray_text(line[length:], window.line)
            yield JsonRecord(value, window.line, None, "")
        except Unreadable as fault:
            yield fault
        window.skip_to(end)


def _array(window: Window) -> Iterator[JsonRecord | Unreadable]:
    window.skip_to(window.position + 1)
    index = 0
    while _next_character(window) != "]":
        yield _record(window, f"/{index}")
        index += 1
        if (character := _next_character(window)) == ",":
            window.skip_to(window.position + 1)
        elif character != "]":
            problem = "a comma is missing between two records" if character else "the array is never closed"
            raise _malformed(problem, window.line)
    window.skip_to(window.position + 1)


def _record(window: Window, pointer: str) -> JsonRecord | Unreadable:
    line, offset = window.line, window.offset
    try:
        value, end = _decode(window.text, window.position, line)
    except Unreadable as fault:
        if isinstance(cause := fault.__cause__, json.JSONDecodeError):
            # A record that the window cut off looks malformed at the window's end.
            stop = len(window.text) if cause.msg.startswith("Unterminated") else cause.pos
            if stop - window.position > raw.MAX_CHARACTERS - 10:
                raise raw.too_long(line) from None
            window.check_encoding(cause.pos + 1)
        raise
    try:
        if end - window.position > raw.MAX_CHARACTERS:
            raise raw.too_long(line)
        window.check_encoding(end)
    except Unreadable as fault:
        return fault
    finally:
        window.skip_to(end)
    return JsonRecord(value, line, (offset, window.offset) if window.line > line else None, pointer)


def _decode(text: str, start: int, line: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except RecursionError:
        raise raw.too_deep(line) from None
    except json.JSONDecodeError as error:
        rest = text[error.pos : error.pos + 30].partition("\n")[0].strip()
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        place = f'at "{excerpt(rest)}"' if rest else "where the text ends"
        line += text.count("\n", start, error.pos)
        raise _malformed(f"{problem[0].lower()}{problem[1:]} {place}", line) from error


def _stray_text(text: str, line: int) -> Unreadable:
    start = text.partition("\n")[0].strip()
    return _malformed(f'"{excerpt(start)}" stands outside any record', line)


def _malformed(problem: str, line: int) -> Unreadable:
    fix = "Mend the JSON there: double quotes, a comma between entries and none after the last, no comments."
    return Unreadable("syntax-error", f"Malformed JSON: {problem}.", fix, line)


def json_lines(text: str, line: int) -> dict[str, int]:
    """The line of each key and list entry of one record, by pointer."""
    lines: dict[str, int] = {}
    parents: list[tuple[str, int | None]] = []
    parent, pointer, counted = "", "", 0
    index: int | None = None  # of the next entry, inside a list
    for token in islice(_TOKEN.finditer(text), 3 * raw.MAX_VALUES):
        start = token.start()
        line += text.count("\n", counted, start)
        counted = start
        first = text[start]
        if token[2]:
            key = token[1]
            pointer = raw.below(parent, _DECODER.decode(key) if "\\" in key else key[1:-1])
            lines[pointer] = line
        elif first in "]}":
            parent, index = parents.pop()
        else:
            if index is not None:
                pointer = f"{parent}/{index}"
                lines.setdefault(pointer, line)
                index += 1
            if first in "[{":
                parents.append((parent, index))
                parent, index = pointer, 0 if first == "[" else None
    return lines
