"""What the JSON and YAML readers hand on: maps, lists and text that no field has typed yet."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from kg.phrasing import dotted

MAX_CHARACTERS = 10_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 50
MAX_ALIASED_VALUES = 100_000
MAX_MARKS_IN_A_ROW = 100
_LONGEST_POINTER = 300


class Unquoted(str):
    """A plain YAML scalar. Only its field can tell whether `no` or `2009.03300` is text."""

    __slots__ = ()


class Numeral(str):
    """A JSON number as it was written, with its trailing zeros."""

    __slots__ = ()


class Repeated:
    """The values of a key that one map gives more than once."""

    def __init__(self, *values: Any) -> None:
        self.values = list(values)


class Unreadable(Exception):
    """Reading can't go on. `line` counts from the start of the file."""

    def __init__(self, code: str, message: str, fix: str, line: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.fix, self.line = code, message, fix, line


def too_long(line: int | None = None) -> Unreadable:
    return Unreadable(
        "over-limit",
        f"The record is longer than the limit of {MAX_CHARACTERS:,} characters.",
        "Shorten it. Many records go in a file each, a JSON array or JSON Lines.",
        line,
    )


def too_many_values(line: int | None = None) -> Unreadable:
    message = f"The record holds more than the limit of {MAX_VALUES:,} values."
    return Unreadable("over-limit", message, "Shorten its lists.", line)


def too_deep(line: int | None = None) -> Unreadable:
    message = f"The record is nested deeper than the limit of {MAX_DEPTH} levels."
    return Unreadable("over-limit", message, "Flatten it, or close the bracket that was left open.", line)


def put(entries: dict[str, Any], key: str, value: Any) -> None:
    """Adds an entry, and keeps the earlier values of its key."""
    if key not in entries:
        entries[key] = value
    elif isinstance(entries[key], Repeated):
        entries[key].values.append(value)
    else:
        entries[key] = Repeated(entries[key], value)


def below(pointer: str, key: str | int) -> str:
    """A JSON Pointer one step further. It is cut short, or one vast key would be copied for all it holds."""
    return f"{pointer}/{str(key)[:_LONGEST_POINTER].replace('~', '~0').replace('/', '~1')}"[:_LONGEST_POINTER]


def pointer_of(keys: Iterable[str | int]) -> str:
    return reduce(below, keys, "")


def field_name(pointer: str) -> str:
    """A pointer as a message names it: `dataset.size`, `sources[0].url`."""
    return f"`{excerpt(dotted(pointer).removeprefix('page.'))}`"


def shown(value: object) -> str:
    """A value as a message quotes it: short, and on one line."""
    if isinstance(value, dict | list):
        return "a map" if isinstance(value, dict) else "a list"
    if isinstance(value, str) and not isinstance(value, Numeral):
        return f'"{excerpt(value)}"'
    if value is None:
        return "empty"
    return str(value).lower() if isinstance(value, bool) else excerpt(str(value))


def excerpt(text: str) -> str:
    cut = text if len(text) <= 100 else text[:99] + "…"
    return cut if cut.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in cut)
