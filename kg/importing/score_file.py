"""Writes a table's scores as a plain, long CSV file, and adds to one that an earlier run wrote."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kg.findings import Finding
from kg.queries.formats import spreadsheet_text
from kg.sources.file import SourceFile
from kg.sources.imports.table import ScoreTable
from kg.sources.scores.score_table import LongRow, long_rows
from kg.sources.tables.score_layout import score_layout
from kg.sources.tables.table import read_tables, vocabulary

_FIRST_COLUMNS = ("model", "benchmark", "task", "score", "metric", "unit", "stderr", "shots")


def is_long_csv(path: Path) -> bool:
    with SourceFile(path) as file:
        headings = file.head.partition("\n")[0].split(",")
    return headings[0] == "model" and "score" in headings and set(headings) <= set(vocabulary()["scores"])


def read_long_csv(path: Path) -> list[LongRow] | None:
    """None if a row can't be read, and so would be lost in writing the file again."""
    with SourceFile(path) as file:
        items = list(long_rows(score_layout(read_tables(file)[0])))
    rows = [item[0] for item in items if not isinstance(item, Finding)]
    return rows if len(rows) == len(items) else None


def merge_scores(rows: list[LongRow], table: ScoreTable, overwrite: bool) -> Iterator[Finding]:
    """Adds the table's new rows to `rows`. Another number for the same model and protocol is a conflict."""
    stated: defaultdict[frozenset[tuple[str, str]], list[LongRow]] = defaultdict(list)
    offered: defaultdict[frozenset[tuple[str, str]], list[LongRow]] = defaultdict(list)
    for group, each in ((stated, rows), (offered, table.rows)):
        for row in each:
            group[frozenset(pair for pair in row.items() if pair[0] not in ("score", "stderr"))].append(row)
    for key, new in offered.items():
        old = stated[key]
        if overwrite or all(row in new for row in old):
            stated[key] = new
        elif differing := [row for row in new if row not in old]:
            row = differing[0]
            what = f"The score of {row.get('model', 'a model')} on {row.get('task') or row.get('benchmark')}"
            message = f"{what} is {old[0]['score']} in the results, but {row['score']} here."
            yield table.file.finding(
                "conflicting-value", message, "The old score is kept. --overwrite takes the new one."
            )
    rows[:] = [row for group in stated.values() for row in group]


def long_csv(rows: list[LongRow]) -> bytes:
    used = {"model", "score"}.union(*rows)
    columns = [name for name in dict.fromkeys((*_FIRST_COLUMNS, *vocabulary()["scores"])) if name in used]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([spreadsheet_text(row.get(name, "")) for name in columns] for row in rows)
    return text.getvalue().encode()
