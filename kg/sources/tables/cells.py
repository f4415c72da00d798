"""Numbers, dates and lists as people type them in cells."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from kg.records.dates import read_date, read_timestamp
from kg.records.raw import Numeral
from kg.records.scalars import plain_number
from kg.records.value_problems import Refused
from kg.sources.tables.sheets import Uncalculated
from kg.sources.tables.table import vocabulary

_ONE_MARK = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DECIMAL_MARK = re.compile(r"[-+]?[0-9.,]*[0-9]([.,])(?:[0-9]{1,2}|[0-9]{4,}) ?%?|[-+]?0([.,])[0-9]+ ?%?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[, _'’\u00a0\u2009\u202f][0-9]{3})+(?:\.[0-9]+)?"),
    ",": re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[. '’\u00a0\u2009\u202f][0-9]{3})+(?:,[0-9]+)?"),
}
_MULTIPLIED = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?) ?(k|m|thousand|million)", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2[0-9]{4}\b")
# The minus sign, and the full-width digits and marks of East Asian keyboards.
_TYPED_OTHERWISE = str.maketrans("−０１２３４５６７８９．，－", "-0123456789.,-")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"


@cache
def _unknown_words() -> frozenset[str]:
    return frozenset(vocabulary()["unknown"])


def stated(cell: str) -> str:
    """The cell's text, or nothing if it says that the value is not known, as `n/a` does."""
    if isinstance(cell, Uncalculated):
        fix = "Open the workbook in a spreadsheet program and save it, or type the value."
        raise Refused("wrong-type", "a formula whose result is not stored", fix)
    if cell.startswith(("'=", "'+", "'-", "'@")):  # The apostrophe keeps a spreadsheet from running it.
        return cell[1:]
    if not cell.isascii() and re.fullmatch(r"-|-?[0-9][-0-9.,]*", plain := cell.translate(_TYPED_OTHERWISE)):
        cell = plain
    return "" if len(cell) < 20 and cell.lower() in _unknown_words() else cell


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if the cells show just one: `0,5` shows a comma, and `1,319` shows nothing."""
    matches = (_DECIMAL_MARK.fullmatch(cell) for cell in cells if type(cell) is str and len(cell) < 40)
    marks = {match[1] or match[2] for match in matches if match}
    return marks.pop() if len(marks) == 1 else None


def number(text: str, mark: str | None) -> str:
    """The number with its digits as written, a decimal point, and no marks for thousands."""
    text = text if isinstance(text, Numeral) else text.translate(_TYPED_OTHERWISE)
    if not isinstance(text, Numeral) and (lone := _ONE_MARK.fullmatch(text)):
        if mark is None and lone[1] == ",":
            fix = f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
            raise Refused(
                "ambiguous-value", "which is ambiguous: the comma may mark decimals or thousands", fix
            )
        return text.replace(",", ".") if lone[1] == (mark or ".") else text.replace(lone[1], "")
    if plain_number(text) is None:
        point = next((each for each, pattern in _GROUPED.items() if pattern.fullmatch(text)), None)
        text = (re.sub(f"[^-+0-9{point}]", "", text) if point else text).replace(",", ".")
    if plain_number(text) is None:
        raise Refused(
            "wrong-type", "which is not a number", "Write a number such as 77.5, or leave it empty."
        )
    return str(text)


def without_multiplier(text: str) -> str:
    """`12000` for `12k`. Any other text is unchanged."""
    if not (match := _MULTIPLIED.fullmatch(text)):
        return text
    return str(int(Decimal(match[1].replace(",", ".")) * (1000 if match[2][0] in "kKtT" else 1_000_000)))


class DateColumn:
    """Reads `03/04/2024` if the column's other dates of that form show whether the day comes first."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._day_first: dict[str, set[bool]] = {}
        for match in filter(None, map(_DAY_AND_MONTH.match, cells)):
            if (int(match[1]) > 12) != (int(match[3]) > 12):
                self._day_first.setdefault(match[2], set()).add(int(match[1]) > 12)
        self.read = cache(self._read)

    def _read(self, text: str) -> str:
        if (match := _DAY_AND_MONTH.match(text)) and len(orders := self._day_first.get(match[2], ())) == 1:
            text = read_date(match[0], day_first=True in orders) + text[match.end() :]
        return read_timestamp(text) or read_date(text.removesuffix(".0"))


def entries(text: str) -> list[str]:
    """The entries of a list. Semicolons, bars and line breaks part them, or else commas do."""
    if text.startswith("[") and text.endswith("]"):  # as Python or JSON writes a list
        text = re.sub(r"""(?:^|(?<=,))\s*(["'])(.*?)\1""", r"\2", text[1:-1])
    parts = re.split(f"[;|\n]{_OUTSIDE_BRACKETS}", text)
    parts = parts if len(parts) > 1 else re.split(f",{_OUTSIDE_BRACKETS}", text)
    return [part.strip() for part in parts if part.strip()]


def people(text: str) -> list[str]:
    """The names in a list of authors. The comma in `Hopper, G. M.` or `Hopper, Grace and …` parts none."""
    if ";" in text or re.fullmatch(r"[^,]+,[^,]+? and [^,]+,.*", text[:300]):
        return entries(re.sub(r";? (?:and|&) ", ";", text))
    names: list[str] = []
    for part in entries(re.sub(r",? (?:and|&) ", ",", text)):
        if names and re.fullmatch(r"(?:[A-Z]\.[ -]?)+|Jr\.?|Sr\.?|I+", part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
