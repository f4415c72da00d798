"""Output that the audit and the suite share: rows as CSV, and text that stays text."""

import csv
import io
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence

from kg.errors import UsageError, did_you_mean
from kg.phrasing import printable
from kg.queries import spreadsheet_text

_WIDEST = 120
# An underscore inside a word is no markup. An at sign, a number sign or an address would become a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|(?<!\w)[@#](?=\w)|:(?=//)|(?<=www)\.")


def check_format(format: str, formats: Iterable[str]) -> None:
    if format not in formats:
        raise UsageError(
            f"There is no format {format!r}.{did_you_mean(format, formats)} It takes: {', '.join(formats)}."
        )


def csv_of(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(columns)
    for row in rows:
        cells = ("" if cell is None else str(cell).replace("\0", "\ufffd") for cell in row)
        writer.writerow(map(spreadsheet_text, cells))
    return stream.getvalue()


def markdown_text(text: str) -> str:
    """Text for the inside of a line or of a table's cell."""
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def terminal_width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, _WIDEST))


def wrapped(text: str, indent: int = 0) -> str:
    """A paragraph for a terminal. Ids and addresses are never split."""
    return textwrap.fill(
        printable(text),
        terminal_width(),
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent and indent + 2),
        break_long_words=False,
        break_on_hyphens=False,
    )
