"""Tells which columns of a table hold scores, and of which benchmark, model and metric.

A table is long (a row a score), wide (a column a benchmark), turned (a column a model), or about one
benchmark that it doesn't name (a column a metric).
"""

import re
from dataclasses import dataclass, field, replace

from kg.sources.tables import cells
from kg.sources.tables.sheets import Uncalculated
from kg.sources.tables.table import Table, vocabulary, words_of

SCORE_TEXT = re.compile(
    r"\**(?P<value>[-+−]?[0-9.,][0-9.,eE+ '’\u00a0\u202f-]*?) ?(?P<unit>%)?\**"
    r"(?: ?\(?(?:±|\+/?-) ?(?P<error>[0-9.,]+) ?(?P<error_unit>%)?\)?)?"
    r"(?: ?\((?P<shots>[0-9]{1,3})[- ]?shots?\))?"
)
SHOTS = re.compile(r"\b(?:([0-9]{1,3})|(zero)|one)[- _]?shots?\b", re.IGNORECASE)
_REMARK = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_FULL_WIDTH = str.maketrans("\uff08\uff09\uff3b\uff3d\uff05\uff1a", "()[]%:")
_AT_K = re.compile(
    r"@ ?[0-9k]+|(?<=top)[- ]?[0-9]+|(?<=rouge)[- ]?[12l]\b|(?<=bleu)[- ]?[1-4]", re.IGNORECASE
)


@dataclass(frozen=True)
class ScoreColumn:
    """`fields` are the columns of the long form that this column's heading fills."""

    index: int
    fields: dict[str, str]
    error_index: int | None = None


@dataclass
class ScoreLayout:
    table: Table
    columns: dict[str, int]  # of the long form
    scores: list[ScoreColumn] = field(default_factory=list)
    names_benchmark: bool = True

    def uses(self) -> list[tuple[str, str | None]]:
        """What each column is read as."""
        used = {index: name for name, index in self.columns.items()}
        for column in self.scores:
            about = ", ".join(f"{name} {value}" for name, value in column.fields.items())
            used[column.index] = f"score ({about})" if about else "score"
            if column.error_index is not None:
                used[column.error_index] = "stderr"
        return [
            (heading, used.get(i)) for i, heading in enumerate(self.table.headings) if heading or i in used
        ]


def score_layout(table: Table) -> ScoreLayout:
    """The layout has no `scores` if the table is no table of scores."""
    options, table = table.file.options, _with_joined_headings(table)
    usual = vocabulary()["scores"]
    chosen = {name: heading for name, heading in options.columns.items() if name in usual}
    headings = [each if each in chosen.values() else each.translate(_FULL_WIDTH) for each in table.headings]
    table = replace(table, headings=headings)
    bare = [each if each in chosen.values() else _REMARK.sub("", each) for each in headings]
    columns = replace(table, headings=bare).assign(usual, chosen)
    if not ("model" in columns or "score" in columns or options.kind) and _describes_benchmarks(table):
        return ScoreLayout(table, {})
    if "model" not in columns and "model_name" in columns and "model" not in options.constants:
        columns["model"] = columns.pop("model_name")
    for name in ("model", "model_name", "task", "benchmark", "subset", "status", "tools", "source"):
        if name in columns and name not in chosen and _holds_numbers(table, columns[name]):
            del columns[name]  # Such as "Language", the score of one category.
    layout = ScoreLayout(table, columns)
    main = columns.pop("score", None)
    free = [i for i, heading in enumerate(table.headings) if heading and i not in columns.values()]
    numeric = [i for i in free if i == main or _holds_numbers(table, i)]
    errors = [i for i in numeric if _error_of(table.headings[i]) is not None]
    values = [i for i in numeric if i == main or (i not in errors and not _is_no_score(table.headings[i]))]
    values = [main] if "score" in chosen and main is not None else sorted(values, key=lambda i: i != main)
    if values:
        _add_scores(layout, values, errors, {*columns, *options.constants})
    return layout


def _describes_benchmarks(table: Table) -> bool:
    """Whether a column holds what only a benchmark has, such as a licence or a paper."""
    fields = table.assign(vocabulary()["records"], {})
    return any(name.startswith(("dataset.", "paper", "publisher.", "released", "repo")) for name in fields)


def _add_scores(layout: ScoreLayout, values: list[int], errors: list[int], given: set[str]) -> None:
    headings = layout.table.headings
    metrics = [index for index in values if _is_metric(headings[index])]
    has_benchmark, has_model = bool(given & {"task", "benchmark"}), bool(given & {"model", "model_name"})
    if has_benchmark and (has_model or metrics):
        is_long = "benchmark" in layout.columns or "task" in layout.columns
        values = metrics if is_long and metrics else values
        fields = _of_one_benchmark(headings, values, metrics)
    elif has_benchmark:
        fields = [{"model": headings[index]} for index in values]
    elif not has_model:
        return
    elif _is_about_one_benchmark([headings[index] for index in values]):
        layout.names_benchmark, fields = False, _of_one_benchmark(headings, values, metrics)
    else:
        fields = [_of_benchmark_heading(headings[index]) for index in values]
    for index, stated in zip(values, fields, strict=True):
        heading = headings[index]
        if "model" not in stated and "percent" in words_of(heading).split():
            stated["unit"] = "%"
        if "model" not in stated and (shots := SHOTS.search(heading)):
            stated["shots"] = shots[0]
        fitting = [i for i in errors if words_of(heading).startswith(_error_of(headings[i]) or "")]
        error = index + 1 if index + 1 in errors else fitting[0] if len(fitting) == 1 else None
        # A column named just "stderr" belongs to the score on its left, or to the first of a long table.
        if error is None and layout.columns.get("stderr") is not None:
            is_beside = layout.columns["stderr"] == index + 1
            error = layout.columns["stderr"] if is_beside or len(values) == 1 else None
        layout.scores.append(ScoreColumn(index, stated, error))
    layout.columns.pop("stderr", None)


def _of_one_benchmark(headings: list[str], values: list[int], metrics: list[int]) -> list[dict[str, str]]:
    """A column that is neither the first nor a plain metric may cover only a part of the benchmark."""
    fields = []
    for index in values:
        heading = " ".join(SHOTS.sub("", headings[index]).replace("()", "").split())
        is_whole = index in metrics or len(values) == 1 or not heading
        is_named = words_of(heading).removesuffix(" percent") not in ("", "score", "value", "result")
        fields.append(({"metric": heading} if is_named else {}) | ({} if is_whole else {"subset": heading}))
    return fields


def _of_benchmark_heading(heading: str) -> dict[str, str]:
    """`MMLU (acc)` and `GSM8K accuracy` name a metric after the benchmark."""
    for split in re.finditer(r"\s*[(\[/:]\s*|[\s_]+", heading):
        name, rest = heading[: split.start()], SHOTS.sub("", heading[split.end() :]).strip("()[], ")
        if name and not _is_metric(name) and rest and _is_metric(rest, remarks=False):
            is_named = words_of(rest) not in ("score", "percent", "score percent")
            return {"task": name} | ({"metric": rest} if is_named else {})
    return {"task": heading}


def _is_about_one_benchmark(headings: list[str]) -> bool:
    """`Score, R1, R2` is. `Average, ARC, MMLU` is not, and `Global average, Coding average` is."""
    words = vocabulary()["score_words"]
    first = set(words_of(_REMARK.sub("", headings[0])).split())
    if _is_metric(headings[0]) and not first <= set(words["aggregates"]):
        return True
    is_total = _is_metric(headings[0])
    return is_total and all(
        _REMARK.search(each) or first & set(words_of(each).split()) for each in headings[1:]
    )


def _is_metric(heading: str, remarks: bool = True) -> bool:
    words = vocabulary()["score_words"]
    heading = _AT_K.sub("", SHOTS.sub("", _REMARK.sub("", heading) if remarks else heading))
    found = words_of(heading).split()
    return found[:1] == ["score"] or set(found) <= {*words["metrics"], *words["aggregates"]}


def _is_no_score(heading: str) -> bool:
    words, found = vocabulary()["score_words"], words_of(SHOTS.sub("", heading))
    if found in words["never_alone"] or found == "number" or "$" in heading:
        return True
    parts = found.split()
    # Only the ends count, so that a benchmark's name may hold such a word, as "Needle in 8k tokens QA" does.
    ends = {*parts[:1], *parts[-1:], *words_of(_REMARK.sub("", heading)).split()[-1:]}
    return not ends.isdisjoint(words["never"]) or parts[:1] == ["n"]


def _error_of(heading: str) -> str | None:
    """For the heading of a standard error, the words that name its score."""
    words = f" {words_of(heading).removesuffix(' none').removesuffix(' percent')}"
    ending = next(
        (each for each in vocabulary()["score_words"]["errors"] if words.endswith(f" {each}")), None
    )
    return None if ending is None else words.removesuffix(ending).strip()


def _holds_numbers(table: Table, index: int) -> bool:
    column = table.column(index)[:1000]
    stated = [cell for cell in column if isinstance(cell, Uncalculated) or cells.stated(cell)]
    numbers = sum(isinstance(cell, Uncalculated) or bool(SCORE_TEXT.fullmatch(cell[:80])) for cell in stated)
    return numbers > 0 and numbers * 2 >= len(stated)


def _with_joined_headings(table: Table) -> Table:
    """Joins a header of two rows, such as `GSM8K` over `0-shot` and `8-shot`, into `GSM8K (0-shot)`."""
    upper, lower, rows = table.above, table.headings, table.rows
    if rows and _is_lower_header(table.headings, rows[0].cells):
        upper, lower, rows = table.headings, rows[0].cells, rows[1:]
    elif not _is_upper_header(upper, lower):
        return table
    headings, group = [], ""
    for index in range(max(len(upper), len(lower))):
        top, bottom = (row[index] if index < len(row) else "" for row in (upper, lower))
        group = top or (
            group if bottom else ""
        )  # A CSV file has a merged cell's text in its first column only.
        if not bottom or not group or group == bottom:
            headings.append(bottom or group)
        else:
            headings.append(f"{group} {bottom}" if _error_of(bottom) is not None else f"{group} ({bottom})")
    return replace(table, headings=headings, above=[], rows=rows)


def _qualifies(heading: str) -> bool:
    if not cells.stated(str(heading)):
        return False
    return _is_metric(heading) or _is_no_score(heading) or _error_of(heading) is not None


def _is_lower_header(headings: list[str], row: list[str]) -> bool:
    first = next(index for index, heading in enumerate([*headings, "end"]) if heading)
    has_no_label = row[first : first + 1] in ([""], headings[first : first + 1])
    return (
        has_no_label
        and not any(SCORE_TEXT.fullmatch(cell[:80]) for cell in row)
        and any(map(_qualifies, row))
    )


def _is_upper_header(upper: list[str], headings: list[str]) -> bool:
    """A title starts over the first column. Groups start further right, over shots or metrics."""
    first = next((index for index, heading in enumerate(headings) if heading), 0)
    groups = [i for i, cell in enumerate(upper[: len(headings)]) if cell and cell != headings[i]]
    return bool(groups) and groups[0] > first and _qualifies(headings[groups[0]])
