"""Finds the header row of each sheet, and tells which column holds what."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from kg.errors import UsageError, did_you_mean
from kg.findings import Finding
from kg.records.raw import Unreadable, shown
from kg.records.value_problems import Refused
from kg.sources.file import SourceFile
from kg.sources.tables.sheets import DELIMITERS, Row, Sheet, is_workbook, read_sheets

_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_ROWS_ABOVE_HEADER = 30
_COUNTING_WORDS = re.compile(r"^(?:number|num|no|n)(?: of)? (?=\w)")
_FOOTNOTE = re.compile(r"[*†#]|(?:notes?|sources?) ?:|(?:generated|exported|printed|last updated)\b", re.I)
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum", re.I)


@cache
def vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("headings.toml").read_text("utf-8"))


@lru_cache(maxsize=4096)
def words_of(heading: str) -> str:
    """A heading in lower case and without punctuation: `Release_Date` is `release date`."""
    heading = re.sub(r"(?<=[a-z]{4})(?=[A-Z])|\(s\)", " ", heading[:200]).casefold()
    return " ".join(re.findall(r"[^\W_]+", heading.replace("%", " percent ").replace("#", " number ")))


def spellings(heading: str) -> list[str]:
    """The heading's words, and then what is left without the words at its start that say nothing."""
    words = words_of(heading)
    first, _, rest = words.partition(" ")
    short = rest if rest and first in vocabulary()["prefixes"] else words
    return [words, short, _COUNTING_WORDS.sub("", short)]


@cache
def _known_headings() -> frozenset[str]:
    lists = [*vocabulary()["records"].values(), *vocabulary()["scores"].values()]
    return frozenset(heading for headings in lists for heading in headings)


def _count_known(cells: Sequence[str], named: Sequence[str] = ()) -> int:
    known = _known_headings().union(map(words_of, named))
    return len({words_of(cell) for cell in cells if not known.isdisjoint(spellings(cell))})


def is_table(file: SourceFile) -> bool:
    """Whether the file has a table's suffix, or starts with a row of usual headings."""
    if file.suffix in _SUFFIXES or is_workbook(file):
        return True
    if file.suffix in (".md", ".markdown") or file.head.lstrip().startswith(("{", "[", "---", "<")):
        return False
    lines = [re.split(f"[{DELIMITERS}]", line) for line in file.head.strip().split("\n", 5)[:5]]
    return any(len(cells) > 1 and _count_known(cells[:3]) for cells in lines[:-1])


@dataclass(frozen=True)
class ColumnReport:
    """Which column of a table went to which field. None is nowhere."""

    place: str
    kind: str
    columns: list[tuple[str, str | None]]


@dataclass
class Table:
    """A sheet below its header. `above` is the row over the header, which may group the columns."""

    file: SourceFile
    sheet: str | None
    headings: list[str]
    above: list[str]
    rows: list[Row]
    remark: str = ""  # about how the file was read

    @property
    def place(self) -> str:
        return self.file.name + (f", sheet {shown(self.sheet)}" if self.sheet else "") + self.remark

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows if index < len(row.cells) and row.cells[index]]

    def assign(self, usual: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> dict[str, int]:
        """The column of each field: the one that `--map` chose, or else the one with its usual heading."""
        found = {field: self._named(field, heading) for field, heading in chosen.items() if heading}
        for attempt in range(3):
            free: dict[str, list[int]] = {}
            for index, heading in enumerate(self.headings):
                free.setdefault(spellings(heading)[attempt], []).append(index)
            for field, headings in usual.items():
                fitting = (index for name in (*headings, words_of(field)) for index in free.get(name, ()))
                unused = (index for index in fitting if index not in found.values())
                if field not in found and field not in chosen and (first := next(unused, None)) is not None:
                    found[field] = first
        return found

    def _named(self, field: str, heading: str) -> int:
        for key in (str.strip, words_of):
            if key(heading) in (keys := [key(each) for each in self.headings]):
                return keys.index(key(heading))
        columns = ", ".join(map(shown, filter(None, self.headings[:60])))
        hint = did_you_mean(heading, self.headings)
        raise UsageError(
            f"{self.place} has no column {heading!r} for {field}.{hint} Its columns are {columns}."
        )

    def full_rows(self) -> Iterator[Row | Finding]:
        """Each row with one cell a column, or a finding if it has more cells than there are headings."""
        width = len(self.headings)
        for row in self.rows:
            if self.sheet is None and len(row.cells) > width and any(row.cells[width:]):
                problem = f"has {len(row.cells)} cells, but the header has {width}"
                yield self.bad_row(row, problem, "Put a value that holds the separator in double quotes.")
            else:
                yield row._replace(cells=row.cells + [""] * (width - len(row.cells)))

    def bad_row(self, row: Row, problem: str, fix: str) -> Finding:
        sheet = f" of sheet {shown(self.sheet)}" if self.sheet else ""
        return self.file.finding(
            "bad-row", f"Row {row.number}{sheet} {problem}; it is left out.", fix, row.line
        )

    def bad_cell(self, row: Row, index: int, refusal: Refused) -> Finding:
        from openpyxl.utils import get_column_letter

        cell = f"{f'{self.sheet}!' if self.sheet else ''}{get_column_letter(index + 1)}{row.number}"
        where = f"Cell {cell} (row {row.number}, column {shown(self.headings[index])})"
        message = f"{where} is {shown(str(row.cells[index]))}, {refusal.problem}; it is left out."
        code = "ambiguous-cell" if refusal.code == "ambiguous-value" else "bad-cell"
        return self.file.finding(code, message, refusal.fix, row.line)


def read_tables(file: SourceFile) -> list[Table]:
    """One table for each sheet that is not empty."""
    tables = [below_header(file, sheet) for sheet in read_sheets(file) if sheet.rows]
    if not tables:
        raise Unreadable("not-a-table", "The table is empty.", "Save it again, or leave it out.")
    return tables


def below_header(file: SourceFile, sheet: Sheet) -> Table:
    named = list(file.options.columns.values())

    def fit(position: int) -> tuple[int, int, int]:
        cells = set(filter(None, sheet.rows[position].cells))
        numbers = sum(cell[0].isdigit() and not any(map(str.isalpha, cell)) for cell in cells)
        return _count_known(list(cells), named) - numbers, len(cells) - numbers, -position

    start = max(range(min(len(sheet.rows), _ROWS_ABOVE_HEADER)), key=fit)
    header = sheet.rows[start]
    if fit(start)[0] <= 0:  # No heading is known, so the first row of the table's full width is the header.
        # Its first cell is often blank.
        widths = [len({*row.cells[:1], *filter(None, row.cells)}) for row in sheet.rows[:_ROWS_ABOVE_HEADER]]
        header = sheet.rows[start := widths.index(max(widths))]
    headings = [" ".join(cell.split()) for cell in header.cells]
    rows = [row for row in sheet.rows[start + 1 :] if row.cells != header.cells]
    while rows and _is_footer(rows[-1], len(headings)):
        rows.pop()
    if sheet.name is not None:  # A workbook's rows end at their last value.
        headings += [""] * (max((len(row.cells) for row in rows), default=0) - len(headings))
    is_adjacent = start > 0 and sheet.rows[start - 1].number == header.number - 1
    remark = " (not UTF-8, so read as Windows-1252)" if sheet.is_windows_text else ""
    return Table(file, sheet.name, headings, sheet.rows[start - 1].cells if is_adjacent else [], rows, remark)


def _is_footer(row: Row, width: int) -> bool:
    first, *others = dict.fromkeys(filter(None, row.cells))
    return bool(_TOTAL.fullmatch(first) or (width > 1 and not others and _FOOTNOTE.match(first)))
