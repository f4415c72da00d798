"""The claims of a table: one for each row that names a benchmark, or for each column that does."""

from collections import defaultdict
from dataclasses import replace

from kg.answers.audit.claims import Claim
from kg.answers.names import Names
from kg.findings import Finding
from kg.runs import Run, Score
from kg.sources.file import SourceFile
from kg.sources.scores.score_table import runs_in
from kg.sources.tables.score_layout import SCORE_TEXT, ScoreLayout, score_layout
from kg.sources.tables.sheets import Row, Sheet
from kg.sources.tables.table import Table, below_header, vocabulary, words_of

_ROWS_SAMPLED = 200


def claims_of_table(
    file: SourceFile, sheet: Sheet, names: Names, must_be_known: bool
) -> tuple[list[Claim], list[Finding]]:
    """With `must_be_known`, a table counts only if it has a known name or a column headed as benchmarks."""
    # One text across the whole width heads a group of rows.
    rows = [row for row in sheet.rows if len(set(row.cells)) > 1 or len(row.cells) == 1]
    sheet = replace(sheet, rows=rows or sheet.rows)
    table = below_header(file, sheet)

    def known(cells: list[str]) -> int:
        named = (cell for cell in cells[:_ROWS_SAMPLED] if cell and not _is_topic(cell))
        return sum(bool(names.match(cell).benchmark) for cell in named)

    first, *others = sheet.rows[0].cells or [""]
    has_scores = bool(others) and all(SCORE_TEXT.fullmatch(cell[:80]) for cell in others)
    if all(len(row.cells) == 1 for row in sheet.rows):
        table = _without_header(table, sheet.rows[heads_names(first, names) :])
    elif (has_scores and first and not _names_a_field(first)) or (known([first]) and not known(others)):
        table = _without_header(table, sheet.rows)
    counts = [known(table.column(index)) for index in range(len(table.headings))]
    layout = score_layout(table)
    headed = layout.columns.get("task", layout.columns.get("benchmark"))
    in_headings = known([column.fields.get("task", "") for column in layout.scores]) or known(table.headings)
    if max(counts, default=0) > (counts[headed] if headed is not None else in_headings):
        headed = counts.index(max(counts))
        layout = score_layout(_headed(table, headed))
    elif headed is None and not in_headings:
        if must_be_known:
            return [], []
        if not layout.scores:
            headed = table.assign(vocabulary()["records"], {}).get("name")
    elif headed is None and not layout.scores:  # A header whose scores are still to come.
        headings = [heading for heading in table.headings if heading and not _names_a_field(heading)]
        return [Claim(heading, heading) for heading in headings], []
    if headed is not None and not layout.scores:  # Perhaps the scores of one model, which it doesn't name.
        layout = score_layout(_headed(table, headed))
    found = list(runs_in(file, [layout])) if layout.scores else []
    scores = [(run, score) for run in found if isinstance(run, Run) for score in run.scores]
    findings = [finding for finding in found if isinstance(finding, Finding)]
    claims = _by_column(layout, scores) if headed is None else _by_row(layout, headed, scores)
    claims = [claim for claim in claims if names.match(claim.name).benchmark or not _is_total(claim.name)]
    # Beside Reasoning and Coding, Math is a category, and not the benchmark MATH.
    if len({claim.name for claim in claims if _is_topic(claim.name)}) > 1:
        claims = [Claim(claim.text, "") if _is_topic(claim.name) else claim for claim in claims]
    return claims, findings


def heads_names(line: str, names: Names) -> bool:
    """Whether the first line of a list is its heading, such as `Benchmarks:`."""
    return _names_a_field(line) and not names.match(line).benchmark


def _names_a_field(heading: str) -> bool:
    usual = (*vocabulary()["scores"].values(), *vocabulary()["records"].values(), ["claim"])
    return any(words_of(heading).removesuffix("s") in headings for headings in usual)


def _is_topic(name: str) -> bool:
    topics = vocabulary()["score_words"]["topics"]
    return not name.isupper() and all(word in topics for word in words_of(name).split() or [""])


def _is_total(name: str) -> bool:
    return words_of(name).removesuffix(" score") in vocabulary()["score_words"]["aggregates"]


def _without_header(table: Table, rows: list[Row]) -> Table:
    width = max((len(row.cells) for row in rows), default=1)
    others = ["score"] if width == 2 else [f"column {number + 1}" for number in range(1, width)]
    return replace(table, headings=["benchmark", *others], above=[], rows=rows)


def _headed(table: Table, index: int) -> Table:
    """The table with the usual heading over its benchmarks, and over no other column."""
    rivals = table.assign({name: vocabulary()["scores"][name] for name in ("task", "benchmark")}, {})
    headings = ["" if i in rivals.values() else heading for i, heading in enumerate(table.headings)]
    headings[index] = "benchmark"
    return replace(table, headings=headings)


def _by_row(layout: ScoreLayout, index: int, scores: list[tuple[Run, Score]]) -> list[Claim]:
    by_line = defaultdict(list)
    for run, score in scores:
        by_line[score.line].append((run, score))
    claims = []
    for row in layout.table.rows:
        name, others = (row.cells[index : index + 1] or [""])[0], set(row.cells) - {""}
        is_heading = layout.scores and len(others) == 1 and _is_topic(name)
        if name and not is_heading:
            claims.append(Claim(str(name), str(name), tuple(by_line[row.line])))
    return claims


def _by_column(layout: ScoreLayout, scores: list[tuple[Run, Score]]) -> list[Claim]:
    if not layout.scores or not layout.names_benchmark:
        return []
    by_name = defaultdict(list)
    for run, score in scores:
        by_name[score.task, score.metric, score.shots].append((run, score))
    claims = []
    for column in layout.scores:
        task, metric = column.fields["task"], column.fields.get("metric")
        key = next((key for key in by_name if key[:2] == (task, metric)), None)
        claims.append(
            Claim(layout.table.headings[column.index], task, tuple(by_name.pop(key) if key else ()))
        )
    return claims
