"""Dates as people type them, read as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`."""

import re
from datetime import date, datetime

from kg.records.value_problems import Refused

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for spelling in (name, name[:3])
} | {"sept": 9}
_FIX = "Write YYYY, YYYY-MM or YYYY-MM-DD, such as 2023-07-25."
_SEPARATORS = re.compile(r"[\s,./\u2010-\u2015\u2212年月日-]+")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b")
_TIMESTAMP = re.compile(
    r"(.{6,30}?)(?:T|,? +)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(?: ?([AP]M))? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?",
    re.ASCII | re.IGNORECASE,
)


def read_date(text: str) -> str:
    parts = [part for part in _SEPARATORS.split(_ORDINAL.sub("", text[:60].lower())) if part]
    if len(parts) == 1 and len(parts[0]) == 8 and parts[0].isdecimal():
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    numbers = [part for part in parts if part.isascii() and part.isdecimal()]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    years = [part for part in numbers if len(part) == 4]
    small = [int(part) for part in numbers if len(part) <= 2]
    understood = len(months) + len(years) + len(small) == len(parts) <= 3
    if not understood or len(text) > 60 or len(years) > 1 or len(months) > 1 or not text[0].isalnum():
        raise Refused("invalid-date", "which is not a date", _FIX)
    if not years:
        if len(parts) > 1:
            raise Refused("ambiguous-value", "which is ambiguous: it has no four-digit year", _FIX)
        raise Refused("invalid-date", "which is not a date", _FIX)
    year = int(years[0])
    if len(small) == 2 and parts[0] != years[0]:
        if parts[1] == years[0]:
            raise Refused("invalid-date", "which is not a date", _FIX)
        small = _month_and_day(year, *small)
    month_and_day = [*months, *small]
    try:
        date(year, *[*month_and_day, 1, 1][:2])
    except ValueError:
        raise Refused("invalid-date", "which is an impossible date", _FIX) from None
    return "-".join([years[0], *(f"{part:02}" for part in month_and_day)])


def _month_and_day(year: int, first: int, second: int) -> list[int]:
    if first != second and 0 < first <= 12 and 0 < second <= 12:
        raise Refused(
            "ambiguous-value",
            "which is ambiguous: either the day or the month may come first",
            f"Write {year}-{second:02}-{first:02} if the day comes first, or {year}-{first:02}-{second:02}.",
        )
    return sorted((first, second))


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
