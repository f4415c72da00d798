"""One reader for each kind of single value. Each takes text that is stripped and not empty."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from kg.errors import near_matches
from kg.records.dates import read_date, read_timestamp
from kg.records.kinds import ID_PATTERN, Kind
from kg.records.raw import shown
from kg.records.value_problems import Refused, Remarked
from kg.terms import web_iri

ScalarReader = Callable[[str], Any]

_ID = re.compile(ID_PATTERN)
_URL = re.compile(r"(?:https?|ftp)://[^\s/?#]\S*+", re.IGNORECASE)
_ARXIV = re.compile(
    r"(?:(?:https?://)?(?:(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/|(?:dx\.)?doi\.org/(?=10))"
    r"|abs/|doi: ?)?(?:(?:10\.48550/)?arxiv[:. ] ?)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?/?(?:[?#]\S*| ?\[[a-z.-]+\])?",
    re.ASCII | re.IGNORECASE,
)
_INTEGER = re.compile(r"[+-]?[0-9]+")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([, _'’\u00a0\u2009\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:\.[0-9]+)?")
_DOT_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+")
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
_NOT_KNOWN = frozenset(("n/a", "na", "none", "null", "unknown", "tbd", "-", "–", "—", "?"))
_NO_RECORD = frozenset(("n a", "nil", "not applicable", "not known", "not stated", "unspecified", "todo"))
_READ_AS_NOT_KNOWN = Remarked(None, "assumed-value", "read as not known", "Leave it empty, or write null.")
_LONGEST_TYPED_VALUE = 400


def _respelled(value: Any, text: str) -> Any:
    standard = str(value).lower() if isinstance(value, bool) else str(value)
    if standard == text:
        return value
    return Remarked(value, "respelled-value", f"read as {standard}", f"Write {standard}.")


def _as_id(text: str) -> str:
    """The id that the writer most likely meant."""
    guess = re.sub("[^a-z0-9]+", "_", text[:81].lower()).strip("_")
    return guess if _ID.fullmatch(guess) else "my_benchmark"


def _id(text: str) -> str:
    if not _ID.fullmatch(text):
        fix = f"Use 2 to 81 lower-case letters, digits and underscores, such as {_as_id(text)}."
        raise Refused("invalid-id", "which is not a valid id", fix)
    return text


def _reference(text: str) -> str | Remarked:
    # Taken as an id, `none` would be the parent of every record that says it.
    if text.lower() in _NOT_KNOWN or _folded(text) in _NO_RECORD:
        return _READ_AS_NOT_KNOWN
    if _ID.fullmatch(text) or web_iri(text):
        return text
    fix = f"Write the other record's id, such as {_as_id(text)}, or leave it empty."
    return Remarked(text, "invalid-reference", "which can't be a record's id", fix)


def _url(text: str) -> str | Remarked:
    if _URL.fullmatch(text):
        return text
    fix = "Write one address that starts with https:// and has no spaces, or leave it empty."
    return Remarked(text, "invalid-url", "which is not a URL", fix)


def _arxiv(text: str) -> Any:
    if len(text) < _LONGEST_TYPED_VALUE and (match := _ARXIV.fullmatch(text)):
        return _respelled(match[1], text)
    fix = 'Write the id in quotes, with any zeros at its ends, such as "2009.03300", or leave it empty.'
    return Remarked(text, "invalid-arxiv-id", "which is not an arXiv id", fix)


def arxiv_from_number(text: str) -> Any:
    """An id that went through a float has lost its outer zeros; its month says how many."""
    month, _, serial = text.partition(".")
    month = month.zfill(4)
    whole = f"{month}.{serial.ljust(5 if month >= '1501' else 4, '0')}"
    if whole == text or not serial or not _ARXIV.fullmatch(whole):
        return _arxiv(text)
    problem = f"a number that has lost its zeros; read as {whole}"
    return Remarked(whole, "assumed-value", problem, f'Check the id, and write it in quotes: "{whole}".')


def _date(text: str) -> Any:
    if not (stamp := read_timestamp(text)):
        return _respelled(read_date(text), text)
    day = stamp[:10]
    if stamp[11:19] == "00:00:00":
        return _respelled(day, text)
    return Remarked(day, "assumed-value", f"read as {day}, without its time", f"Write {day}.")


def _moment(text: str) -> Any:
    return _respelled(read_timestamp(text) or read_date(text), text)


def _year(text: str) -> Any:
    day = read_timestamp(text) or read_date(text.removesuffix(".0"))
    year = int(day[:4])
    if len(day) == 4:
        return _respelled(year, text)
    return Remarked(year, "assumed-value", f"read as its year, {year}", f"Write {year}.")


def plain_number(text: str) -> int | float | None:
    """The value of digits with an optional sign, point and exponent, if it is finite."""
    if len(text) > _LONGEST_TYPED_VALUE or not _DECIMAL.fullmatch(text) or not math.isfinite(float(text)):
        return None
    return int(text) if _INTEGER.fullmatch(text) else float(text)


def _number(text: str) -> Any:
    if (value := plain_number(text)) is not None:
        return value
    digits = text.removesuffix("%").rstrip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    elif _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    if (value := plain_number(digits)) is None:
        raise Refused("wrong-type", "which is not a number", "Write a number such as 25 or 0.25, or null.")
    if grouped and grouped[1] == "," and text.endswith("%"):
        fix = "Write it with a decimal point, or without the comma."
        raise Refused("ambiguous-value", "which is ambiguous: the comma may mark decimals or thousands", fix)
    return _respelled(value, text)


def _count(text: str) -> Any:
    if _DOT_GROUPED.fullmatch(text):
        if text.count(".") > 1:
            return _respelled(int(text.replace(".", "")), text)
        problem = "which is ambiguous: the point may mark decimals or thousands"
        raise Refused("ambiguous-value", problem, f"Write {text.replace('.', '')} if it marks thousands.")
    grouped = _GROUPED.fullmatch(text)
    value = plain_number(text.replace(grouped[1], "") if grouped else text)
    if value is None or value != int(value):
        fix = "Write digits alone, such as 1412, and put any remark in the note beside it."
        raise Refused("wrong-type", "which is not a whole number", fix)
    return _respelled(int(value), text)


def _boolean(text: str) -> Any:
    if (value := _BOOLEANS.get(text.lower())) is None:
        raise Refused("wrong-type", "which is neither true nor false", "Write true, false or null.")
    return _respelled(value, text)


def _typed(read: ScalarReader) -> ScalarReader:
    """A reader for a field that can't hold words, where "n/a" can only mean that it isn't known."""
    remembered = lru_cache(maxsize=4096)(read)  # Dates and numbers recur from record to record.

    def read_or_unknown(text: str) -> Any:
        if text.lower() in _NOT_KNOWN:
            return _READ_AS_NOT_KNOWN
        if len(text) > _LONGEST_TYPED_VALUE:
            raise Refused("wrong-type", "which is far too long for this field", "Put remarks in a note.")
        return remembered(text)

    return read_or_unknown


def _folded(text: str) -> str:
    return re.sub(r"[\s_\u2010-\u2015-]+", " ", text[:100].casefold())


def _choice(choices: tuple[str, ...], text: str) -> Any:
    if text in choices:
        return text
    for choice in choices:
        if _folded(choice) == _folded(text):
            return _respelled(choice, text)
    hint = "".join(f"Did you mean {shown(near)}? " for near in near_matches(text, choices, 1))
    raise Refused(
        "not-in-list", "which is not one of its values", f"{hint}Write one of: {', '.join(choices)}."
    )


def choice_reader(choices: tuple[str, ...]) -> ScalarReader:
    return partial(_choice, choices)


# None where the text is the value.
READERS: dict[Kind, ScalarReader | None] = {
    Kind.TEXT: None,
    Kind.LISTING: None,
    Kind.LABEL: None,
    Kind.ID: _id,
    Kind.REFERENCE: _reference,
    Kind.URL: _url,
    Kind.ARXIV: _arxiv,
    Kind.DATE: _typed(_date),
    Kind.MOMENT: _typed(_moment),
    Kind.YEAR: _typed(_year),
    Kind.COUNT: _typed(_count),
    Kind.NUMBER: _typed(_number),
    Kind.BOOLEAN: _typed(_boolean),
}
