"""YAML, built from the parser's events.

Loaders would type `no` and `2009.03300` wrongly and drop a repeated key, and libyaml's own composer
recurses without limit. Events also let the limits stop a file before it is read through.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import yaml
from yaml import events

from kg.findings import Note
from kg.records import raw
from kg.records.raw import Unquoted, Unreadable

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Valid YAML that libyaml refuses and the slow parser reads: `{key:, …}`, and an emoji escaped in two halves.
_LIBYAML_GAPS = ("found unexpected ':'", "found invalid Unicode character escape code")
_LONGEST_FOR_SLOW_PARSER = 100_000
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_STANDARD = "tag:yaml.org,2002:"
_TEXT_TAGS = ("!", _STANDARD + "str")
_TAGS = {_STANDARD + name for name in ("null", "bool", "int", "float", "timestamp", "seq", "map")}
# Two spaces before "# " mark a comment that is meant as one.
_COMMENT = re.compile(r"(?: |[ \t]*+(?=#\S)|\n {2,}(?=#\d))(#[^\n]*)")
_QUOTE_IT = 'Put a value that holds ": " or starts with a symbol in double quotes, and check the indentation.'


class YamlRecord(NamedTuple):
    value: Any
    line: int
    pointer: str  # of the record in its file
    lines: dict[str, int]  # by pointer into the record; empty unless asked for
    notes: list[Note]  # about values that a comma or a comment cut short


class _Anchored(NamedTuple):
    value: Any
    values: int
    characters: int


def _cut_by_comma(pointer: str) -> Note:
    return Note(
        "unquoted-comma",
        pointer,
        f"A comma cuts the value of {raw.field_name(pointer)}; the pieces are joined again.",
        "Put the whole value in double quotes.",
    )


def _cut_by_comment(pointer: str, comment: str) -> Note:
    field = raw.field_name(pointer)
    message = f"YAML reads {raw.shown(comment.strip())} as a comment, so it is no part of {field}."
    fix = 'Put the value in double quotes, with the text from "#" on inside them if it belongs to the value.'
    return Note("unquoted-hash", pointer, message, fix)


def yaml_records(text: str, first_line: int, with_lines: bool) -> Iterator[YamlRecord]:
    """Each document, or each entry of a document that is a list."""
    try:
        yield from _from_either_parser(text, first_line, with_lines)
    except yaml.MarkedYAMLError as error:
        raise _malformed(error, text, first_line) from None
    except yaml.reader.ReaderError as error:
        character = error.character if isinstance(error.character, str) else chr(max(error.character, 0))
        raise Unreadable(
            "syntax-error",
            f"YAML can't hold the control character U+{ord(character):04X}.",
            f'Remove it, or write it as "\\u{ord(character):04x}" in double quotes.',
            first_line + text.count("\n", 0, max(text.find(character), 0)),
        ) from None
    except (ValueError, OverflowError):
        message = "Malformed YAML: an escape names no Unicode character."
        raise Unreadable("syntax-error", message, "Type the character itself.", first_line) from None


def _from_either_parser(text: str, first_line: int, with_lines: bool) -> Iterator[YamlRecord]:
    done = 0
    try:
        for record in _Builder(_Parser, text, first_line, with_lines).records():
            yield record
            done += 1
    except yaml.MarkedYAMLError as error:
        if error.problem not in _LIBYAML_GAPS or len(text) > _LONGEST_FOR_SLOW_PARSER:
            raise
        yield from islice(_Builder(yaml.BaseLoader, text, first_line, with_lines).records(), done, None)


def _malformed(error: yaml.MarkedYAMLError, text: str, first_line: int) -> Unreadable:
    mark, context, problem = error.problem_mark, error.context or "", error.problem or ""
    if "depth" in problem:  # Some builds of libyaml look ahead, and reach a limit of their own first.
        return raw.too_deep(first_line + (mark.line if mark else 0))
    # What was left open is noticed lines later, so point to where it began.
    if any(part in context for part in ("quoted scalar", "flow sequence", "flow mapping", "simple key")):
        mark = error.context_mark
    start = text.rfind("\n", 0, mark.index) + 1 if mark else 0
    content = text[start : start + 200].partition("\n")[0]
    fix = _QUOTE_IT
    if content.lstrip(" ").startswith("\t"):
        problem, context, fix = "a tab indents the line", "", "Indent with spaces, not tabs."
    elif ":\u00a0" in text:
        problem, context, fix = (
            f"{problem}; a no-break space follows a colon",
            "",
            "Type a plain space there.",
        )
    elif "escape" in problem or "hexdecimal" in problem:
        fix = "Double the backslash, or put the value in single quotes."
    elif "flow" in context or "quoted" in context:
        fix = "Close the bracket or quote, and put values that hold any of , : [ ] { } in double quotes."
    message = f"Malformed YAML: {problem} {context}".rstrip()
    message += f", in {raw.shown(content.strip())}." if content.strip() else "."
    return Unreadable("syntax-error", message, fix, first_line + (mark.line if mark else 0))


class _Builder:
    def __init__(self, parser: Any, text: str, first_line: int, with_lines: bool) -> None:
        self._text, self._first_line, self._with_lines = text, first_line, with_lines
        self._next: Any = parser(text).get_event
        self._anchors: dict[str, _Anchored] = {}
        self._values = self._aliased_values = self._aliased_characters = 0
        self._lines: dict[str, int] = {}
        self._cut: dict[Note, None] = {}
        self._has_comments = "#" in text

    def records(self) -> Iterator[YamlRecord]:
        stray_text: list[YamlRecord] = []  # Held back: a syntax error after it is the likelier cause.
        while type(event := self._next()) is not events.StreamEndEvent:
            if type(event) is events.SequenceStartEvent:
                index = 0
                while type(event := self._next()) is not events.SequenceEndEvent:
                    yield self._record(event, f"/{index}")
                    index += 1
            elif isinstance(event, events.NodeEvent):
                record = self._record(event, "")
                if isinstance(record.value, dict):
                    yield record
                elif record.value is not None and len(stray_text) < 10:
                    stray_text.append(record)
        yield from stray_text

    def _record(self, event: Any, pointer: str) -> YamlRecord:
        self._values, self._lines, self._cut = 0, {}, {}
        value = self._node(event, "", 1)
        return YamlRecord(value, self._line(event), pointer, self._lines, list(self._cut))

    def _line(self, event: Any) -> int:
        return int(self._first_line + event.start_mark.line)

    def _node(self, event: Any, pointer: str, depth: int) -> Any:
        kind = type(event)
        if kind is events.AliasEvent:
            return self._aliased(event)
        if event.tag and event.tag not in _TAGS and event.tag not in _TEXT_TAGS:
            message = f"The YAML tag {raw.shown(event.tag)} is not part of the format."
            fix = 'Remove it, or put a value that starts with "!" in double quotes.'
            raise Unreadable("syntax-error", message, fix, self._line(event))
        values, characters = self._values, self._aliased_characters
        value: Any
        if kind is events.ScalarEvent:
            value, end = event.value, event
            if event.tag in _TAGS or not (event.style or event.tag):
                value = None if value in _NULLS else Unquoted(value)
                self._note_comment(event, pointer)
        elif depth > raw.MAX_DEPTH:
            raise raw.too_deep(self._line(event))
        elif kind is events.MappingStartEvent:
            value, end = self._map(pointer, depth, event.flow_style)
        else:
            value, end = self._list(pointer, depth)
        if event.anchor:
            characters = self._aliased_characters - characters + end.end_mark.index - event.start_mark.index
            self._anchors[event.anchor] = _Anchored(value, self._values - values + 1, characters)
        return value

    def _note_comment(self, event: Any, pointer: str) -> None:
        found = self._has_comments and _COMMENT.match(self._text, event.end_mark.index)
        if found and (event.value or found[1][1:2].strip()):
            self._cut[_cut_by_comment(pointer, found[1])] = None

    def _aliased(self, event: Any) -> Any:
        if (anchored := self._anchors.get(event.anchor)) is None:
            message = f"The YAML alias {raw.shown('*' + event.anchor)} names no finished value before it."
            fix = 'Define its anchor first, or put a value that starts with "*" in double quotes.'
            raise Unreadable("syntax-error", message, fix, self._line(event))
        self._values += anchored.values
        self._aliased_values += anchored.values
        self._aliased_characters += anchored.characters
        if self._aliased_values > raw.MAX_ALIASED_VALUES or self._aliased_characters > raw.MAX_CHARACTERS:
            message = (
                f"YAML aliases expand past the limit of {raw.MAX_ALIASED_VALUES:,} values "
                f"or {raw.MAX_CHARACTERS:,} characters."
            )
            raise Unreadable("over-limit", message, "Write the values out in place.", self._line(event))
        return anchored.value

    def _count(self, event: Any) -> None:
        self._values += 1
        if self._values > raw.MAX_VALUES:
            raise raw.too_many_values(self._line(event))

    def _list(self, pointer: str, depth: int) -> tuple[list[Any], Any]:
        entries: list[Any] = []
        while type(event := self._next()) is not events.SequenceEndEvent:
            self._count(event)
            below = f"{pointer}/{len(entries)}"
            if self._with_lines:
                self._lines.setdefault(below, self._line(event))
            entries.append(self._node(event, below, depth + 1))
        return entries, event

    def _map(self, pointer: str, depth: int, in_braces: bool) -> tuple[dict[str, Any], Any]:
        entries: dict[str, Any] = {}
        merged: list[dict[str, Any]] = []
        pieces: dict[str, list[str]] = {}
        open_key: str | None = None  # the last key, while its value is text that a comma may have cut
        text_end = 0
        next_event = self._next
        scalar: Any = events.ScalarEvent
        while type(key_event := next_event()) is not events.MappingEndEvent:
            if type(key_event) is not scalar:
                message = "A YAML key must be text, and this one is a map, a list or an alias."
                fix = 'Put a value that starts with "{" or "[" in double quotes.'
                raise Unreadable("syntax-error", message, fix, self._line(key_event))
            self._count(key_event)
            key, event = key_event.value, next_event()
            is_scalar = type(event) is scalar
            if open_key is not None and is_scalar and self._has_no_colon(key_event, event):
                # `1,412` had no space after its comma, and must not gain one.
                comma = "," if key_event.start_mark.index == text_end + 1 else ", "
                pieces.setdefault(open_key, []).append(comma + key)
                text_end = key_event.end_mark.index
                continue
            if self._with_lines:
                self._lines[raw.below(pointer, key)] = self._line(key_event)
            value: Any
            if is_scalar and not (event.tag or event.anchor or self._has_comments):  # The quick way.
                value = event.value
                if not event.style:
                    value = None if value in _NULLS else Unquoted(value)
            else:
                value = self._node(event, raw.below(pointer, key), depth + 1)
            if in_braces:
                open_key = key if isinstance(value, str) and value and key not in entries else None
                text_end = event.end_mark.index
            if key == "<<" and not key_event.style and (maps := _maps_to_merge(value)):
                merged += maps
            elif key in entries:
                raw.put(entries, key, value)
            else:
                entries[key] = value
        for key, rest in pieces.items():
            if isinstance(first := entries[key], raw.Repeated):
                first.values[0] += "".join(rest)
            else:
                entries[key] = first + "".join(rest)
            self._cut[_cut_by_comma(raw.below(pointer, key))] = None
        for other in merged:
            entries.update({key: value for key, value in other.items() if key not in entries})
        return entries, key_event

    def _has_no_colon(self, key: Any, value: Any) -> bool:
        return not value.value and ":" not in self._text[key.end_mark.index : value.end_mark.index]


def _maps_to_merge(value: Any) -> list[dict[str, Any]]:
    maps = value if isinstance(value, list) else [value]
    return maps if all(isinstance(entry, dict) for entry in maps) else []
