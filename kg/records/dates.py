"""Dates as people type them, read as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`."""

import re
from datetime import datetime
from itertools import chain

from dateutil import parser

from kg.records.value_problems import Refused

_FIX = "Write YYYY, YYYY-MM or YYYY-MM-DD, such as 2023-07-25."
_SEPARATORS = re.compile(r"[\s,./\u2010-\u2015\u2212年月日-]+")
_ISO_DATE = re.compile(r"[12][0-9]{3}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|1[0-9]|2[0-8]))?)?")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)|^\d{8}$")
# The parser fills in what a date leaves out, so a part is stated if it comes out the same with both.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 3))
_TIMESTAMP = re.compile(
    r"(.{6,30}?)(?:T|,? +)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(?: ?([AP]M))? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?",
    re.ASCII | re.IGNORECASE,
)


class _DateWords(parser.parserinfo):
    """Passes over a weekday, from which the parser would otherwise make up a day of the month."""

    JUMP = [" ", "st", "nd", "rd", "th", "of", *chain(*parser.parserinfo.WEEKDAYS)]  # noqa: RUF012
    WEEKDAYS = []  # noqa: RUF012


_PARSER = parser.parser(_DateWords())


def read_date(text: str, day_first: bool | None = None) -> str:
    """`day_first` settles a date such as 03/04/2023, which is otherwise refused as ambiguous."""
    if _ISO_DATE.fullmatch(text):
        return text
    if re.fullmatch(r"[34][0-9]{4}", text):
        fix = "Format the column as dates before you save it."
        raise Refused("invalid-date", "which looks like a spreadsheet's serial number for a date", fix)
    words = _SEPARATORS.sub(" ", text).strip() if len(text) <= 60 and text[0].isalnum() else ""
    has_year = _YEAR.search(words)
    starts_with_year = has_year and has_year.start() == 0
    orders = [False] if starts_with_year else [True, False] if day_first is None else [day_first]
    try:
        first, *others = dict.fromkeys(_stated_parts(words, order) for order in orders)
    except (ValueError, OverflowError):
        raise Refused("invalid-date", "which is not a date that exists", _FIX) from None
    if not has_year and " " in words:
        raise Refused("ambiguous-value", "which is ambiguous: it has no four-digit year", _FIX)
    if not has_year or not first.startswith(has_year[0][:4]) or re.match(r"\d{4} (1[3-9]|[23]\d) \d", words):
        raise Refused("invalid-date", "which is not a date that exists", _FIX)
    if others:
        problem = "which is ambiguous: either the day or the month may come first"
        raise Refused("ambiguous-value", problem, f"Write {first} if the day comes first, or {others[0]}.")
    return first


def _stated_parts(words: str, day_first: bool) -> str:
    one, other = (_PARSER.parse(words, default=day, dayfirst=day_first, ignoretz=True) for day in _DEFAULTS)
    has_month, has_day = one.month == other.month, one.day == other.day
    if one.hour == other.hour or (has_day and not has_month):
        raise ValueError(words)
    return one.date().isoformat()[: 10 if has_day else 7 if has_month else 4]


def read_timestamp(text: str) -> str | None:
    """The text as an XML Schema timestamp, unchanged if it is one; None if it has no time of day."""
    if len(text) > 60 or not (match := _TIMESTAMP.fullmatch(text)):
        return None
    day, hour, minute, second, half, zone = match.groups("")
    if half and int(hour) <= 12:
        hour = str(int(hour) % 12 + (12 if half.upper() == "PM" else 0))
    if zone.isalpha():
        zone = "Z"
    elif zone:
        zone = f"{zone[:3]}:{zone[3:].lstrip(':') or '00'}"
    stamp = f"{read_date(day)}T{int(hour):02}:{minute}{second or ':00'}{zone}"
    try:
        datetime.fromisoformat(stamp)
        if zone[1:] > "14:00" or zone[4:] > "59" or stamp[10] != "T":
            raise ValueError(stamp)
    except ValueError:
        fix = "Write a date, or a timestamp such as 2023-07-25T09:30:00Z."
        raise Refused("invalid-date", "which is an impossible time", fix) from None
    return stamp
