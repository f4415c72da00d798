import csv
import json
import shutil
import sys
from typing import Annotated, Literal

import typer

from kg.answers.search import Hit, search
from kg.answers.search_index import SearchIndex
from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, GraphOption
from kg.phrasing import printable
from kg.queries import spreadsheet_text
from kg.queries.table import table_of

_TABLE_ROWS = 20
_TABLE_COLUMNS = ("benchmark", "licence", "risk", "saturation", "why")


def command(
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help="A name, topic, publisher or task.")],
    format: Annotated[
        Literal["table", "csv", "json"], typer.Option(help="csv and json have more columns.")
    ] = "table",
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"The most rows. Default: {_TABLE_ROWS} in a table, else all."),
    ] = None,
    graph: GraphOption = BUILD,
) -> None:
    """Find benchmarks, the best match first. It knows synonyms, and forgives a typo.

    \b
    kg search medical question answering
    kg search swebench --format csv
    """
    if limit is None and format == "table":
        limit = _TABLE_ROWS
    found = search(SearchIndex.of(open_and_warn(graph)), " ".join(words), limit)
    for note in found.notes:
        print(printable(note), file=sys.stderr)
    if format == "json":
        print(json.dumps(found.to_dict(), indent=1))
    elif format == "csv":
        csv.writer(sys.stdout).writerows([Hit._fields, *(map(spreadsheet_text, row) for row in found)])
    elif found:
        rows = [_table_row(hit) for hit in found]
        print(table_of(_TABLE_COLUMNS, rows, max(shutil.get_terminal_size().columns, 40)), end="")
    sys.stdout.flush()
    if not found:
        print("No benchmark fits. Try other words; `kg query benchmarks` lists them all.", file=sys.stderr)
    elif found.total > len(found):
        print(f"These are the best {len(found):,} of {found.total:,}. --limit shows more.", file=sys.stderr)


def _table_row(hit: Hit) -> list[str]:
    """The status has no column, so one that warns stands with the reasons."""
    why = hit.why if hit.status in ("active", "unknown", "saturated") else f"{hit.why} ({hit.status})"
    return [hit.benchmark, hit.licence, hit.risk, hit.saturation, why]
