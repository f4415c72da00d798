"""Reads a CSV, TSV or XLSX file as rows of text."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

from kg.records.raw import MAX_CHARACTERS, Numeral, Unreadable
from kg.sources.file import SourceFile

MAX_BYTES = 200_000_000  # of a CSV file, or of an unpacked workbook
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
DELIMITERS = ",;\t|"

_WINDOWS = "windows-1252"
_CODE_FENCE = re.compile(r"```\w*")  # around a table that was copied from a chat or a README
_SAMPLE = 20_000
_END = "\0end of file"
# XlsxWriter and openpyxl mark a workbook with this number, and calculate no formula.
_NEVER_CALCULATED = 124519


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    line: int  # of the file, which differs after a cell with a line break
    cells: list[str]


class Uncalculated(str):
    """A formula whose result the workbook does not store."""

    __slots__ = ()


class Hyperlink(str):
    """The text of a cell that links to `target`."""

    target: str


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty. A number of a workbook is a `Numeral`. A CSV file's sheet has no name."""

    name: str | None
    rows: list[Row]
    is_windows_text: bool = False  # It is not Unicode, so its encoding is assumed.


def is_workbook(file: SourceFile) -> bool:
    head = file.head_bytes
    return head.startswith(b"PK\x03\x04") and (b"xl/" in head or file.suffix in (".xlsx", ".xlsm"))


def read_sheets(file: SourceFile) -> list[Sheet]:
    if file.head_bytes.startswith(b"\xd0\xcf\x11\xe0") or file.suffix in (".ods", ".numbers"):
        message = "The workbook has a password, or is in a format that is not read, such as XLS or ODS."
        raise Unreadable("not-a-table", message, "Save it as XLSX without a password, or as CSV.")
    content = file.read_bytes(MAX_BYTES)
    return _read_workbook(content) if is_workbook(file) else [_read_csv(content)]


def _read_csv(content: bytes) -> Sheet:
    from bs4.dammit import UnicodeDammit

    # It tries these in order. Libraries that guess by statistics take some UTF-8 for Windows text.
    decoded = UnicodeDammit(content, [json.detect_encoding(content), _WINDOWS])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
    if "\0" in text or (content and not encoding.startswith(("utf", _WINDOWS))):
        raise Unreadable(
            "bad-encoding", "The file is not UTF-8, UTF-16 or Windows text.", "Save it as CSV UTF-8."
        )
    return Sheet(None, list(_rows(text.lstrip("\ufeff"))), encoding == _WINDOWS)


def _rows(text: str) -> Iterator[Row]:
    import clevercsv

    text = io.StringIO(text, newline=None).read()
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=list(DELIMITERS))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise csv.Error("a double quote is never closed, so the file may be cut off")
            _check_size(number, len(cells))
            if any(cells := [cell.strip() for cell in cells]) and not _CODE_FENCE.fullmatch(cells[0]):
                yield Row(number, line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        fix = 'Close the quote, and write a quote inside a cell twice: "".'
        raise Unreadable(
            "syntax-error", f"The row on line {line} is malformed: {error}.", fix, line
        ) from None


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        message = f"The table is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns."
        raise Unreadable("over-limit", message, "Split it into several files.")


def _read_workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_BYTES:
            message = f"The workbook unpacks to more than the limit of {MAX_BYTES // 10**6} MB."
            raise Unreadable("over-limit", message, "Split it, or save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it doesn't know
            book = openpyxl.load_workbook(io.BytesIO(content))
            has_formulas = any(cell.data_type == "f" for sheet in book.worksheets for cell in _cells(sheet))
            stored = openpyxl.load_workbook(io.BytesIO(content), data_only=True) if has_formulas else book
    except (Unreadable, MemoryError):
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise Unreadable("syntax-error", "The workbook is damaged or cut off.", "Save it again.") from None
    unknown = (None, 0) if getattr(book.calculation, "calcId", None) == _NEVER_CALCULATED else (None,)
    return [_sheet(sheet, stored[sheet.title], unknown) for sheet in book.worksheets]


def _cells(sheet: Any) -> list[Any]:
    # `iter_rows` would make every empty cell up to the last formatted one, which may be in row 1,048,576.
    return [cell for _, cell in sorted(sheet._cells.items()) if cell.value is not None]


def _sheet(sheet: Any, stored: Any, unknown: tuple[Any, ...]) -> Sheet:
    texts: dict[int, dict[int, str]] = {}
    for cell in _cells(sheet):
        result = stored.cell(cell.row, cell.column) if cell.data_type == "f" else cell
        if cell.data_type == "f" and result.value in unknown:
            text: str = Uncalculated(cell.value if isinstance(cell.value, str) else "=")
        else:
            text = _shown(result.value, cell.number_format)
        if text and cell.hyperlink and cell.hyperlink.target and type(text) is str:
            text = Hyperlink(text)
            text.target = cell.hyperlink.target
        if text:
            texts.setdefault(cell.row, {})[cell.column] = text
    for merged in sheet.merged_cells.ranges:
        # A label covers its whole range. A number is one value, however wide its cell is.
        if (label := texts.get(merged.min_row, {}).get(merged.min_col)) and not isinstance(label, Numeral):
            for row, column in merged.cells:
                texts.setdefault(row, {})[column] = label
    rows = []
    for number, cells in sorted(texts.items()):
        _check_size(number, max(cells))
        rows.append(Row(number, number, [cells.get(column + 1, "") for column in range(max(cells))]))
    return Sheet(sheet.title, rows)


def _shown(value: object, number_format: str) -> str:
    """The value as the cell shows it, but with all its digits."""
    number_format = re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", number_format).lower()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()[: 10 if "d" in number_format else 7 if "m" in number_format else 4]
    if not isinstance(value, int | float):
        return str(value).strip()
    sign = "%" if "%" in number_format else ""
    number = (Decimal(f"{value:.15g}") * (100 if sign else 1)).normalize()  # Spreadsheets keep 15 digits.
    places = len(zeros[1]) if (zeros := re.search(r"\.(0+)", number_format)) else 0
    return Numeral(f"{number:.{max(places, len(f'{number:f}'.partition('.')[2]))}f}{sign}")
