"""From what a file holds to what the models take: each value typed by its field, each flaw noted."""

import re
from functools import lru_cache
from typing import Any
from unicodedata import combining, is_normalized, normalize

from kg.errors import near_matches
from kg.findings import Note
from kg.records import raw
from kg.records.kinds import Kind
from kg.records.layout import INTERNAL_KEYS, Slot, slots
from kg.records.models import Block, Envelope, Mark, Page
from kg.records.raw import Numeral, Repeated, Unquoted, field_name, shown
from kg.records.scalars import arxiv_from_number, plain_number
from kg.records.value_problems import Refused, Remarked

_SURROGATE = re.compile("[\ud800-\udfff]")
_SYMBOL_RUN = re.compile(r"[^\w\x00-\x7f]{8,}")
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?")
_YAML_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_DUE = {
    Kind.COUNT: "a whole number",
    Kind.NUMBER: "a number",
    Kind.BOOLEAN: "true or false",
    Kind.DATE: "a date",
    Kind.MOMENT: "a date",
    Kind.YEAR: "a year",
}
_MOST_HINTS = 200  # A near match is dear, and a record may hold any number of unknown keys.


class FieldReader:
    """Reads one record. A value that is not known, or is refused, comes out as None."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self.moved: dict[str, list[int]] = {}
        self._values = 0
        self._refused: set[str] = set()  # so that a refused field is not also called missing
        self.slug_aliases: list[str] = []
        self._percentages: list[tuple[str, str]] = []

    def envelope(self, given: dict[str, Any]) -> dict[str, Any]:
        stated = self._block(Envelope, given, "")
        if self._percentages and stated.get("page", {}).get("metric", {}).get("max_score") == 1:
            for pointer, text in self._percentages:
                problem = "which is ambiguous: `metric.max_score` is 1, so scores are not percentages"
                self._remark("ambiguous-value", pointer, text, problem, "Write a fraction, such as 0.25.")
        return stated

    def _remark(self, code: str, pointer: str, value: Any, problem: str, fix: str) -> None:
        self.notes.append(Note(code, pointer, f"{field_name(pointer)} is {shown(value)}, {problem}.", fix))

    def _refuse(self, code: str, pointer: str, value: Any, problem: str, fix: str) -> None:
        self._refused.update((pointer, pointer.rpartition("/")[0]))
        self._remark(code, pointer, value, problem, fix)

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > raw.MAX_VALUES:
            raise raw.too_many_values()

    def _block(self, block: type[Block], given: dict[str, Any], pointer: str) -> dict[str, Any]:
        self._count(len(given))
        known = slots(block)
        stated: dict[str, Any] = {}
        for key, value in given.items():
            if (slot := known.get(key)) is None:
                if key in INTERNAL_KEYS and block in (Page, Envelope):
                    if key == "slug_aliases":
                        self.slug_aliases += _texts_in(value)
                    continue
                value = self._unknown(block, key, value, raw.below(pointer, key))
            elif value is None or value == "":
                continue
            elif isinstance(value, str) and not (slot.is_list or slot.block):
                value = self._scalar(slot, value, f"{pointer}/{key}")
            else:
                value = self.read_field(slot, value, f"{pointer}/{key}")
            if value is not None:
                stated[key] = value
        if block is Page or block is Envelope:
            self._require(known, stated, pointer)
        return stated

    def _require(self, known: dict[str, Slot], stated: dict[str, Any], pointer: str) -> None:
        for key, slot in known.items():
            if slot.required and key not in stated and (below := f"{pointer}/{key}") not in self._refused:
                fix = f"Add `{key}`" + (f", one of: {', '.join(slot.choices)}." if slot.choices else ".")
                self._refused.update((below, pointer))
                self.notes.append(Note("missing-field", below, f"The record has no `{key}`.", fix))

    def read_field(self, slot: Slot, value: Any, pointer: str) -> Any:
        if isinstance(value, Repeated):
            return self._repeated(slot, value.values, pointer)
        if slot.is_list:
            return self._list(slot, value, pointer) or None
        return self._single(slot, value, pointer)

    def _single(self, slot: Slot, value: Any, pointer: str) -> Any:
        """A block or a scalar, alone or as an entry of a list."""
        if slot.block is None:
            if isinstance(value, str):
                return self._scalar(slot, value, pointer)
            if isinstance(value, bool) and slot.kind is Kind.BOOLEAN:
                return value
        elif isinstance(value, dict):
            return self._block(slot.block, value, pointer) or None
        if _is_empty(value):
            return None
        if slot.block:
            first, *others = slots(slot.block)
            if Mark.BARE_ROWS in slot.marks and isinstance(value, str) and not isinstance(value, Numeral):
                fix = f"Write {{{first}: {shown(value)}}}."
                self._remark("respelled-value", pointer, value, f"read as the row's `{first}`", fix)
                return self._block(slot.block, {first: value}, pointer)
            fix = f"Write a map with the keys {', '.join([first, *others][:8])}."
            self._refuse("wrong-type", pointer, value, "where a map is due", fix)
        elif slot.kind is Kind.LISTING and isinstance(value, list) and _all_text(value):
            text = ", ".join(entry.strip() for entry in value if entry.strip())
            self._remark("respelled-value", pointer, value, f"read as {shown(text)}", "Write it as one text.")
            return self._scalar(slot, text, pointer)
        else:
            due = _DUE.get(slot.kind or Kind.TEXT, "text")
            fix = "Write one value, in double quotes." if due == "text" else f"Write {due}, or null."
            if slot.choices:
                fix = f"Write one of: {', '.join(slot.choices)}."
            self._refuse("wrong-type", pointer, value, f"where {due} is due", fix)
        return None

    def _scalar(self, slot: Slot, value: str, pointer: str) -> Any:
        read = slot.read
        if type(value) is Numeral:
            if slot.kind is Kind.ARXIV:
                read = arxiv_from_number
            elif slot.kind in (Kind.TEXT, Kind.LISTING, Kind.URL) or value[-1] in "Ny":  # NaN, Infinity
                due = _DUE.get(slot.kind or Kind.TEXT, "text")
                fix = "Put it in double quotes." if due == "text" else f"Write {due}, or null."
                self._refuse("wrong-type", pointer, value, f"where {due} is due", fix)
                return None
        text = str(value.strip()) if value.isascii() else self._unicode(value, pointer)
        if not text or read is None:
            return text or None
        try:
            result = read(text)
        except Refused as refusal:
            self._refuse(refusal.code, pointer, value, refusal.problem, refusal.fix)
            return None
        if type(result) is not Remarked:
            return result
        self._remark(result.code, pointer, value, result.problem, result.fix)
        if slot.kind is Kind.NUMBER and text.endswith("%") and pointer.startswith("/page/"):
            self._percentages.append((pointer, text))
        return result.value

    def _unicode(self, value: str, pointer: str) -> str:
        if _SURROGATE.search(value):  # YAML leaves an escaped pair in its two halves.
            value = value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
            if not self._is_whole(value, pointer):
                return ""
        text = str(value.strip())
        if is_normalized("NFC", text):
            return text
        if _piles_up_marks(text):  # Composing takes time in the square of their number.
            problem = f"which has more than the limit of {raw.MAX_MARKS_IN_A_ROW} combining marks in a row"
            self._refuse("over-limit", pointer, value, problem, "Remove the stray accents.")
            return ""
        return normalize("NFC", text)

    def _list(self, slot: Slot, value: Any, pointer: str) -> list[Any]:
        if not isinstance(value, list):
            return self._list_of_one(slot, value, pointer)
        self._count(len(value))
        is_set = slot.block is None and Mark.ORDERED not in slot.marks
        entries: list[Any] = []
        indices: list[int] = []
        seen: set[str] = set()
        for index, given in enumerate(value):
            if (entry := self._single(slot, given, f"{pointer}/{index}")) is None:
                continue
            if is_set:
                if entry in seen:
                    message = f"{field_name(pointer)} lists {shown(entry)} more than once."
                    self.notes.append(
                        Note("repeated-entry", f"{pointer}/{index}", message, "Remove this one.")
                    )
                    continue
                seen.add(entry)
            entries.append(entry)
            indices.append(index)
        if indices and indices[-1] >= len(indices):
            self.moved[pointer] = indices
        return entries

    def _list_of_one(self, slot: Slot, value: Any, pointer: str) -> list[Any]:
        if _is_empty(value):
            return []
        is_text = isinstance(value, str) and not isinstance(value, Numeral)
        if not (isinstance(value, dict) if slot.block else is_text) and not (
            is_text and Mark.BARE_ROWS in slot.marks
        ):
            self._refuse(
                "wrong-type", pointer, value, "where a list is due", "Write a list: [first, second]."
            )
            return []
        parts, fix = [value], "Write it as a list, in square brackets."
        if is_text and "," in value and Mark.WORDS in slot.marks and "(" not in value:
            parts = list(dict.fromkeys(part.strip() for part in value.split(",") if part.strip()))
            self._count(len(parts))
            self._remark("respelled-value", pointer, value, "read as a list, cut at its commas", fix)
        elif is_text and ("," in value or ";" in value):
            self._remark("assumed-value", pointer, value, "read as one entry, though it may be several", fix)
        else:
            self._remark("respelled-value", pointer, value, "read as a list of one", fix)
        self.moved[pointer] = []
        entries = [entry for part in parts if (entry := self._single(slot, part, pointer)) is not None]
        return entries if slot.block else list(dict.fromkeys(entries))

    def _repeated(self, slot: Slot, values: list[Any], pointer: str) -> Any:
        self._count(len(values))
        if Mark.JOINED not in slot.marks:
            return self._agreed([self.read_field(slot, value, pointer) for value in values], pointer)
        message = f"{field_name(pointer)} is given {_times(values)}; the lists are joined."
        self.notes.append(Note("repeated-key", pointer, message, "Merge them into one list."))
        entries = [entry for value in values for entry in self._list(slot, value, pointer)]
        self.moved.pop(pointer, None)
        return list(dict.fromkeys(entries)) or None

    def _agreed(self, values: list[Any], pointer: str) -> Any:
        first, given = values[0], f"{field_name(pointer)} is given {_times(values)}"
        others = [v for v in values if v != first or isinstance(v, bool) != isinstance(first, bool)]
        if others:
            shows = "" if shown(first) == shown(others[0]) else f": {shown(first)} and {shown(others[0])}"
            message = f"{given}, with different values{shows}."
            self.notes.append(Note("conflicting-key", pointer, message, "Keep the right one only."))
        else:
            self.notes.append(Note("repeated-key", pointer, f"{given}, with one value.", "Remove this one."))
        return next((value for value in values if value is not None), None)

    def _unknown(self, block: type[Block], key: str, value: Any, pointer: str) -> Any:
        if not self._is_whole(key, pointer):
            return None
        kept = self._plain(value, pointer, pointer.count("/") + (not pointer.startswith("/page/")))
        outcome = "it holds nothing to keep" if kept is None else f"its value, {shown(kept)}, is kept"
        message = f"{field_name(pointer)} is not a key of the format; {outcome}."
        hint = _hint(block, key[:100]) if len(self.notes) < _MOST_HINTS else None
        fix = hint or "Check its spelling and its indentation, or remove it."
        self.notes.append(Note("unknown-key", pointer, message, fix))
        return kept

    def _is_whole(self, text: str, pointer: str) -> bool:
        if half := _SURROGATE.search(text):
            problem = f"which holds half of a Unicode character (\\u{ord(half[0]):04x})"
            self._refuse("bad-encoding", pointer, text, problem, "Type the character again, or remove it.")
        return not half

    def _plain(self, value: Any, pointer: str, depth: int) -> Any:
        """The value of an unknown key, with the types that JSON would give it."""
        if isinstance(value, str):
            if type(value) is Unquoted and value in _YAML_BOOLEANS:
                return _YAML_BOOLEANS[value]
            if type(value) is Numeral or (type(value) is Unquoted and _JSON_NUMBER.fullmatch(value)):
                if (number := plain_number(value)) is not None:
                    return number
                if type(value) is Numeral:
                    self._refuse("wrong-type", pointer, value, "which is not a finite number", "Write null.")
            return self._unicode(value, pointer) or None
        if isinstance(value, Repeated):
            self._count(len(value.values))
            return self._agreed([self._plain(entry, pointer, depth) for entry in value.values], pointer)
        if not isinstance(value, list | dict):
            return value
        if depth > raw.MAX_DEPTH:
            raise raw.too_deep()
        self._count(len(value))
        kept = {}
        for key, given in value.items() if isinstance(value, dict) else enumerate(value):
            below = raw.below(pointer, key)
            if (
                self._is_whole(str(key), below)
                and (entry := self._plain(given, below, depth + 1)) is not None
            ):
                kept[key] = entry
        return (kept if isinstance(value, dict) else list(kept.values())) or None


def _is_empty(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value is None or value in ([], {})


def _piles_up_marks(text: str) -> bool:
    for run in _SYMBOL_RUN.findall(text):
        marks = 0
        for character in run:
            marks = marks + 1 if combining(normalize("NFD", character)[0]) else 0
            if marks > raw.MAX_MARKS_IN_A_ROW:
                return True
    return False


def _texts_in(value: Any) -> list[str]:
    if isinstance(value, Repeated):
        return [text for each in value.values for text in _texts_in(each)]
    entries = value if isinstance(value, list) else [value]
    return [entry.strip() for entry in entries if isinstance(entry, str) and entry.strip()]


def _all_text(values: list[Any]) -> bool:
    return all(isinstance(value, str) for value in values)


def _times(values: list[Any]) -> str:
    return "twice" if len(values) == 2 else f"{len(values)} times"


@lru_cache(maxsize=1024)
def _hint(block: type[Block], key: str) -> str | None:
    homes = [name for name, slot in slots(block).items() if slot.block and key in slots(slot.block)]
    if homes:
        return f"Did you mean to put it under {' or '.join(f'`{home}`' for home in homes)}?"
    if near := near_matches(key, slots(block), 1):
        return f"Did you mean `{near[0]}`?"
    if block is Page and key in slots(Envelope):
        return "It belongs to an envelope, beside `page`."
    return None
