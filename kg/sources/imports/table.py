"""Tables in CSV, TSV or XLSX: of benchmarks, of scores, or as `kg export csv` writes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from kg.errors import UsageError, did_you_mean
from kg.findings import Finding
from kg.records.csv_columns import TELLING_COLUMNS, stated_columns
from kg.records.dotted_fields import dotted_fields
from kg.records.kinds import Kind
from kg.records.raw import Unreadable, shown
from kg.records.value_problems import Refused
from kg.sources.draft import OUTSIDE_IDS, Draft
from kg.sources.file import SourceFile
from kg.sources.scores.score_table import LongRow, long_rows, no_score_columns, unnamed_benchmark
from kg.sources.tables import cells
from kg.sources.tables.score_layout import ScoreLayout, score_layout
from kg.sources.tables.sheets import Hyperlink, Row
from kg.sources.tables.table import ColumnReport, Table, is_table, read_tables, vocabulary, words_of

WHAT = "tables of benchmarks or scores (CSV, TSV, XLSX)"
MAX_BENCHMARKS = 200_000
_NO_NAME = frozenset(
    ("external", "benchmark", "results", "result", "scores", "score", "leaderboard", "table", "data")
)


@dataclass(frozen=True)
class ScoreTable:
    """The scores of one file, in the long form."""

    file: SourceFile
    rows: list[LongRow]


recognises = is_table


def read(file: SourceFile) -> Iterator[Draft | ScoreTable | ColumnReport | Finding]:
    tables = read_tables(file)
    layouts = [_layout(table, len(tables) > 1) for table in tables]
    if not any(layouts):
        raise _neither(tables, file)
    scores: list[LongRow] = []
    for table, layout in zip(tables, layouts, strict=True):
        if isinstance(layout, ScoreLayout):
            _check_fields(file, "scores", list(vocabulary()["scores"]), layouts)
            for item in _scores(layout):
                if isinstance(item, tuple):
                    scores.append(item[0])
                else:
                    yield item
        elif layout:
            _check_fields(file, "benchmarks", [*dotted_fields(), *OUTSIDE_IDS], layouts)
            yield from _benchmarks(table, layout)
        else:
            yield ColumnReport(table.place, "neither benchmarks nor scores", [])
    if scores:
        yield ScoreTable(file, scores)


def _layout(table: Table, has_siblings: bool) -> ScoreLayout | dict[str, int] | None:
    """How to read the table: as scores, as benchmarks with a column for each field, or not at all."""
    options = table.file.options
    headings = set(map(words_of, table.headings))
    if has_siblings and not {words_of(each) for each in options.columns.values() if each} <= headings:
        return None
    fields = {*dotted_fields(), *OUTSIDE_IDS}
    is_export = _is_export(table)
    usual = {name: [words_of(column)] for name, column in stated_columns().items()} if is_export else _usual()
    columns = table.assign(usual, {name: each for name, each in options.columns.items() if name in fields})
    is_named = "name" in columns or "id" in columns or "huggingface" in columns
    scored = {*options.columns, *options.constants} - fields
    kind = options.kind or ("records" if is_export or "name" in options.columns else None)
    layout = None if kind == "records" else score_layout(table)
    if not layout or not layout.scores:
        has_model = layout and "model" in layout.columns and "name" not in columns
        return columns if is_named and kind != "scores" and not has_model and table.rows else None
    # Beside a column "Name" or "Benchmark" alone, numbers may as well be citations as scores.
    has_models = (
        words_of(table.headings[layout.columns.get("model", 0)]) != "name" and "model" in layout.columns
    )
    has_metric = any("metric" in each.fields or not each.fields for each in layout.scores)
    if kind or scored or has_models or has_metric or not is_named:
        return layout
    raise UsageError(
        f"{table.place} may list benchmarks or scores: no column is headed model, and the column "
        f"{shown(table.headings[layout.scores[0].index])} holds numbers. Give --as records or --as scores."
    )


def _usual() -> dict[str, list[str]]:
    return {
        **vocabulary()["records"],
        **{name: [] for name in dotted_fields() if name not in vocabulary()["records"]},
    }


def _is_export(table: Table) -> bool:
    return any(words_of(heading).replace(" ", "_") in TELLING_COLUMNS for heading in table.headings)


def _neither(tables: list[Table], file: SourceFile) -> Unreadable:
    if file.options.kind == "scores":
        return no_score_columns([score_layout(table) for table in tables])
    if not any(table.rows for table in tables):
        return Unreadable("not-a-table", "The table has a header, and no rows.", "Add its rows.")
    found = "; ".join(
        (f"sheet {shown(table.sheet)} has " if table.sheet else "it has ")
        + ", ".join(map(shown, filter(None, table.headings[:12])))
        + ("" if table.rows else ", and no rows")
        for table in tables[:10]
    )
    message = f"The table has no column of benchmarks' names, nor of models and scores: {found}."
    return Unreadable(
        "not-a-table", message, "Name the column with --map name=COLUMN, or --map model=COLUMN."
    )


def _check_fields(file: SourceFile, kind: str, known: list[str], layouts: Sequence[object]) -> None:
    """A workbook may hold both kinds of table, and then each field belongs to one of them."""
    if len({type(layout) for layout in layouts if layout}) == 1:
        for name in {*file.options.columns, *file.options.constants}.difference(known):
            hint = did_you_mean(name, known) or " If it is of the other kind, say so with --as."
            raise UsageError(f"{file.name} is read as a table of {kind}, which has no field {name!r}.{hint}")


def _scores(layout: ScoreLayout) -> Iterator[tuple[LongRow, int] | ColumnReport | Finding]:
    file, uses = layout.table.file, layout.uses()
    if not layout.names_benchmark:
        # The name goes into a file that people review, and the report says where it came from.
        words = [
            word for word in re.split(r"[\W_]+", file.path.stem) if word and word.lower() not in _NO_NAME
        ]
        if not words:
            yield unnamed_benchmark(layout)
        elif not layout.table.sheet or re.fullmatch(r"Sheet ?\d*", layout.table.sheet):
            name = "_".join(words)
            uses.append(("(the file's name)", f"benchmark {name}; --set benchmark=ID gives another"))
            named = SourceFile(
                file.path, replace(file.options, constants={"benchmark": name, **file.options.constants})
            )
            layout = replace(layout, table=replace(layout.table, file=named))
    yield ColumnReport(layout.table.place, "scores", uses)
    yield from long_rows(layout)


def _benchmarks(table: Table, columns: dict[str, int]) -> Iterator[Draft | ColumnReport | Finding]:
    if len(table.rows) > MAX_BENCHMARKS:
        message = f"The table has {len(table.rows):,} rows, past the limit of {MAX_BENCHMARKS:,} benchmarks."
        raise Unreadable("over-limit", message, "Split it into several files.")
    if (
        "id" in columns
        and "name" in columns
        and "id" not in table.file.options.columns
        and not _is_export(table)
    ):
        ids = table.column(columns["id"])
        # Row numbers and a database's keys make no lasting address.
        if not all(re.fullmatch(r"[a-z0-9_-]*[a-z]{2}[a-z0-9_.-]*", each) for each in ids):
            del columns["id"]
    used = {index: name for name, index in columns.items()}
    uses = [(heading, used.get(index)) for index, heading in enumerate(table.headings) if heading]
    yield ColumnReport(table.place, "benchmarks", uses)
    reader = _RowReader(table, columns)
    for row in table.full_rows():
        yield from [row] if isinstance(row, Finding) else reader.read(row)


class _RowReader:
    def __init__(self, table: Table, columns: dict[str, int]) -> None:
        self._table, self._columns, self._is_export = table, columns, _is_export(table)
        self._credit = f"Added from the table {PurePath(table.file.name).name}"
        self._kinds = {name: dotted_fields()[name][1].kind for name in columns if name not in OUTSIDE_IDS}
        dated = (name for name, kind in self._kinds.items() if kind is Kind.DATE)
        self._dates = {name: cells.DateColumn(table.column(columns[name])) for name in dated}
        numeric = (columns[name] for name, kind in self._kinds.items() if kind is Kind.NUMBER)
        self._mark = cells.decimal_mark(cell for index in numeric for cell in table.column(index))

    def read(self, row: Row) -> Iterator[Draft | Finding]:
        draft = Draft(self._table.file.name, row.line, self._credit, is_export=self._is_export)
        for name, index in self._columns.items():
            try:
                if cell := row.cells[index]:
                    draft.put(name, self._text(name, cell))
            except Refused as refusal:
                yield self._table.bad_cell(row, index, refusal)
        if draft.fields.keys() & {"name", "id", "huggingface"}:
            yield draft
        else:
            yield self._table.bad_row(row, "has no name", "Fill in the benchmark's name, or remove the row.")

    def _text(self, name: str, cell: str) -> str:
        kind = self._kinds.get(name, Kind.URL)
        if isinstance(cell, Hyperlink) and kind in (Kind.URL, Kind.ARXIV):
            return cell.target
        text = cells.stated(cell)
        # In an export, and in a closed list that has it, `unknown` is what the record states.
        if not text and (self._is_export or (cell.lower() == "unknown" and kind is None)):
            return cell if kind in (None, Kind.TEXT, Kind.LISTING, Kind.LABEL) else ""
        if text and kind is Kind.DATE:
            return self._dates[name].read(text)[:10]
        if text and kind is Kind.NUMBER and not text.endswith("%"):
            return cells.number(text, self._mark)
        return text
