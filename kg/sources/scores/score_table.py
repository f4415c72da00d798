"""Tables of scores in CSV, TSV or XLSX: long, wide, or with a column for each model."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from kg.findings import Finding
from kg.records.raw import Unreadable, shown
from kg.records.value_problems import Refused
from kg.runs import ModelReference, Run, Score
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.models import hub_repository, model_name
from kg.sources.tables import cells
from kg.sources.tables.score_layout import SCORE_TEXT, SHOTS, ScoreColumn, ScoreLayout, score_layout
from kg.sources.tables.sheets import Hyperlink, Row
from kg.sources.tables.table import is_table, read_tables, words_of

# One score, by the columns of the long form.
LongRow = dict[str, str]

SETTINGS = ("agent", "edit_format", "prompting", "reasoning_effort", "temperature", "tools", "precision_type")
_MODEL_COLUMNS = (
    "model",
    "model_name",
    "revision",
    "maker",
    "base_model",
    "model_released",
    "training_cutoff",
)
_RUN_COLUMNS = (
    *_MODEL_COLUMNS,
    "harness",
    "harness_version",
    "date",
    "measured_by",
    "source",
    "source_title",
    *SETTINGS,
)
_DATES = ("date", "model_released", "training_cutoff")
_FAILED = ("failed", "failure", "error", "errored", "cancelled", "canceled", "running", "started", "pending")
_HARNESSES = {"lm evaluation harness": "lm_eval", "lm eval": "lm_eval", "inspect": "inspect_evals"}
_HARNESSES |= {
    name: name.replace(" ", "_") for name in ("inspect evals", "helm", "opencompass", "lighteval", "mteb")
}

recognises = is_table


def read(file: SourceFile) -> Iterator[Run | Finding]:
    layouts = [score_layout(table) for table in read_tables(file)]
    if not any(layout.scores for layout in layouts):
        raise no_score_columns(layouts)
    yield from runs_in(file, layouts)
    yield _what_was_read(file, layouts)


def runs_in(file: SourceFile, layouts: Sequence[ScoreLayout]) -> Iterator[Run | Finding]:
    grouped: dict[tuple[str | None, ...], list[Score]] = {}
    for layout in filter(lambda layout: layout.scores, layouts):
        if not layout.names_benchmark:
            yield unnamed_benchmark(layout)
        for item in long_rows(layout):
            if isinstance(item, Finding):
                yield item
            else:
                row, line = item
                grouped.setdefault(tuple(map(row.get, _RUN_COLUMNS)), []).append(_score(row, line))
    for key, scores in grouped.items():
        yield _run(dict(zip(_RUN_COLUMNS, key, strict=True)), tuple(scores), file)


def no_score_columns(layouts: Sequence[ScoreLayout]) -> Unreadable:
    headings = ", ".join(shown(values.text(each)) for each in layouts[0].table.headings[:12] if each)
    message = f"The table has no column of models or benchmarks beside a column of scores. It has {headings}."
    fix = "Head the columns model, benchmark and score, or name them with `kg add FILE --map score=COLUMN`."
    return Unreadable("no-scores", message, fix)


def unnamed_benchmark(layout: ScoreLayout) -> Finding:
    where = f"The sheet {shown(layout.table.sheet)}" if layout.table.sheet else "The table"
    message = f"{where} has no column that names its benchmark, so its scores may link to no record."
    fix = "Add a column named benchmark, or run `kg add FILE --set benchmark=ID`."
    return layout.table.file.finding("unnamed-benchmark", message, fix)


def _what_was_read(file: SourceFile, layouts: Sequence[ScoreLayout]) -> Finding:
    parts = []
    for layout in layouts:
        uses = [(shown(values.text(heading)), use) for heading, use in layout.uses()[:100]]
        scores = ", ".join(heading for heading, use in uses if use and use.startswith("score"))
        unread = ", ".join(heading for heading, use in uses if not use)
        sheet = f"Sheet {shown(layout.table.sheet)}" if layout.table.sheet else "The table"
        part = f"{sheet}{layout.table.remark} has scores in {scores}" + (
            f"; not read: {unread}." if unread else "."
        )
        parts.append(part if layout.scores else f"{sheet} has no scores.")
    fix = "If a column is misread, run `kg add FILE --map FIELD=COLUMN`."
    return file.finding("table-columns", " ".join(parts), fix)


def long_rows(layout: ScoreLayout) -> Iterator[tuple[LongRow, int] | Finding]:
    """Each score of a table with its line, and a finding for each row or cell that is left out."""
    reader = _RowReader(layout)
    for row in layout.table.full_rows():
        yield from [row] if isinstance(row, Finding) else reader.scores(row)


class _RowReader:
    def __init__(self, layout: ScoreLayout) -> None:
        self._layout, self._table = layout, layout.table
        table, columns = layout.table, layout.columns
        self._mark = cells.decimal_mark(cell for each in layout.scores for cell in table.column(each.index))
        self._dates = {
            name: cells.DateColumn(table.column(columns[name]) if name in columns else []) for name in _DATES
        }
        self._value = cache(self._read)
        self._constants = {
            name: self._read(name, text) for name, text in table.file.options.constants.items()
        }

    def scores(self, row: Row) -> Iterator[tuple[LongRow, int] | Finding]:
        stated: LongRow = {}
        for name, index in self._layout.columns.items():
            cell = row.cells[index]
            try:
                text = cell.target if name == "source" and isinstance(cell, Hyperlink) else cells.stated(cell)
                if text and (value := self._value(name, text)):
                    stated["source_title" if name == "source" and "://" not in value else name] = value
            except Refused as refusal:
                yield self._table.bad_cell(row, index, refusal)
        if words_of(stated.pop("status", "")) in _FAILED:
            yield self._table.bad_row(
                row, "is of a run that did not finish", "Repeat the run, or remove the row."
            )
            return
        for column in self._layout.scores:
            try:
                score = self._number(row, column)
            except Refused as refusal:
                yield self._table.bad_cell(row, column.index, refusal)
                continue
            if not score:
                continue
            heading = {name: self._value(name, text) for name, text in column.fields.items()}
            whole = heading | self._constants | stated | score
            if "model" not in whole and "model_name" in whole:
                whole["model"] = whole.pop("model_name")
            if "task" not in whole and "benchmark" not in whole:
                if self._layout.names_benchmark:
                    yield self._table.bad_row(row, "names no benchmark", "Fill in its benchmark.")
                    return
                whole["task"] = self._unnamed_task(column)
            yield whole, row.line

    def _unnamed_task(self, column: ScoreColumn) -> str:
        sheet = self._table.sheet or ""
        is_default = words_of(sheet).rstrip("0123456789 ") in (
            "",
            "sheet",
            "data",
            "results",
            "scores",
            "tabelle",
        )
        return self._value("task", self._table.headings[column.index] if is_default else sheet)

    def _read(self, name: str, text: str) -> str:
        if name in _DATES:
            return self._dates[name].read(text).removesuffix("T00:00:00")
        if name == "shots":
            if not (match := SHOTS.match(text) or SHOTS.fullmatch(f"{text.removesuffix('.0')}-shot")):
                raise Refused("wrong-type", "which is not a number of shots", "Write a number, such as 5.")
            return str(int(match[1] or not match[2]))
        if name in ("items", "total_items"):
            if (count := values.count(cells.number(cells.without_multiplier(text), "."))) is None:
                raise Refused(
                    "wrong-type", "which is not a whole number", "Write digits alone, such as 1319."
                )
            return str(count)
        if name == "model":
            return model_name(" ".join(text.split())) or ""
        return (values.url(text) if name == "source" else None) or values.text(text) or ""

    def _number(self, row: Row, column: ScoreColumn) -> LongRow:
        if not (text := cells.stated(row.cells[column.index])):
            return {}
        value, match = self._parsed(text, "unit" in column.fields)
        score = {"score": value}
        if match["unit"] or match["error_unit"]:
            score["unit"] = "%"
        if match["shots"]:
            score["shots"] = match["shots"]
        if match["error"]:
            score["stderr"] = self._parsed(match["error"], True)[0]
        elif column.error_index is not None and SCORE_TEXT.fullmatch(error := row.cells[column.error_index]):
            score["stderr"] = self._parsed(error, True)[0]
        return score

    def _parsed(self, text: str, is_small: bool) -> tuple[str, Any]:
        if len(text) > 80 or not (match := SCORE_TEXT.fullmatch(text.replace("\u00a0%", "%"))):
            raise Refused(
                "wrong-type", "which is not a number", "Write a number such as 77.5, or leave it empty."
            )
        # A percentage or an error has no thousands, so its comma marks decimals.
        mark = self._mark or ("," if (is_small or match["unit"]) and "," in text else None)
        return cells.number(type(text)(match["value"].strip()), mark), match


def _score(row: LongRow, line: int) -> Score:
    return Score(
        row.get("task") or row["benchmark"],
        row.get("metric"),
        row["score"],
        unit=row.get("unit"),
        stderr=row.get("stderr"),
        filter=row.get("filter"),
        shots=values.count(row.get("shots")),
        split=row.get("split"),
        subset=row.get("subset"),
        task_version=row.get("task_version"),
        items=values.count(row.get("items")),
        total_items=values.count(row.get("total_items")),
        limited=row.get("scope", "").lower() == "part" or row.get("limit", "0") not in ("0", "-1"),
        benchmark_id=row.get("benchmark") if "task" in row else None,
        line=line,
    )


def _run(row: dict[str, str | None], scores: tuple[Score, ...], file: SourceFile) -> Run:
    model = None
    if model_id := row["model"]:
        model = ModelReference(
            model_id,
            name=row["model_name"] if row["model_name"] != model_id else None,
            hub_id=hub_repository(model_id),
            revision=row["revision"],
            maker=row["maker"],
            base_models=values.texts(row["base_model"]),
            released=values.day(row["model_released"]),
            training_cutoff=values.day(row["training_cutoff"]),
        )
    harness = row["harness"]
    return Run(
        "table",
        model,
        scores,
        harness=harness and _HARNESSES.get(words_of(harness), harness),
        harness_version=row["harness_version"],
        date=row["date"],
        measured_by=row["measured_by"],
        url=row["source"],
        source_title=row["source_title"],
        settings=values.settings(SETTINGS, row),
        file=file.name,
    )
