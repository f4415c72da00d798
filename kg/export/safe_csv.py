"""CSV whose cells stay text in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from kg.export.attributes import Attribute, as_text
from kg.export.source import Source, some_of
from kg.queries.formats import spreadsheet_text

# Many CSV readers stop at a NUL.
_UNFIT = re.compile("\x00")


def write_rows(
    source: Source,
    stream: BinaryIO,
    headings: Mapping[str, str],
    rows: Iterable[tuple[str, Mapping[str, Attribute]]],
) -> None:
    """Writes CSV. `headings` maps attributes to column names; each row comes with its name for notices."""
    writer = csv.writer(codecs.getwriter("utf-8")(stream))
    writer.writerow(headings.values())
    guarded = []
    for place, attributes in rows:
        cells = dict.fromkeys(headings, "")
        for name, value in attributes.items():
            text = source.without(_UNFIT, as_text(value), f"{place} ({name})")
            cells[name] = spreadsheet_text(text)
            if cells[name] != text:
                guarded.append(f"{place} ({name})")
        writer.writerow(cells.values())
    if guarded:
        source.notices.append(
            f"An apostrophe now starts each cell that a spreadsheet would run: {some_of(guarded)}."
        )
