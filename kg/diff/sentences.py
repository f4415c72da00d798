"""A change as sentences, such as "saturation watch → saturated"."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from kg.diff.changes import Change, Diff, spelling
from kg.diff.compare import changed_fields
from kg.diff.facts import Path
from kg.diff.scores import score_headline
from kg.diff.values import Mark, shown, shown_change
from kg.mapping.fields import ENVELOPE, Fields, Group, Part, Rows
from kg.phrasing import counted

_ENTRIES_A_SENTENCE = 8
# Where the keys, joined by spaces, would read badly.
_WORDS: dict[Path, str] = {
    ("page", "saturation", "status"): "saturation",
    ("page", "publisher", "org"): "publisher",
    ("page", "publisher", "authors"): "authors",
    ("page", "dataset", "license"): "licence statement",
    ("disposition", "status"): "disposition",
    ("disposition", "verified_results"): "verified results",
    ("disposition", "cited_results"): "cited results",
    ("models_covered",): "results",
    ("harness_version",): "version of harness",
    ("task_replacements",): "replacements of task",
    ("task_data",): "data of task",
    ("organization_name",): "name of organisation",
    ("organization_parents",): "parents of organisation",
    ("placeholders",): "ids with no record",
}
_UNSPOKEN = {"page", "lineage", "freshness"}
# A row is called by the first of these that it has.
_ROW_NAMES = ("model_id", "display_name", "id", "url", "title")
_SETTING = ("configuration", "benchmark_version")


def _fields_by_path(fields: Fields, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for field in fields:
        yield (*path, field.key), field
        if isinstance(field, Group | Part):
            yield from _fields_by_path(field.fields, (*path, field.key))


_FIELDS = dict(_fields_by_path(ENVELOPE))
_ROW_KEYS = {
    step
    for rows in _FIELDS.values()
    if isinstance(rows, Rows)
    for path, _ in _fields_by_path(rows.fields)
    for step in path
}
_OTHER_STATED = {"corrected_links", "correction_reason"}


def headline(diff: Diff) -> str:
    return f"{_benchmark_headline(diff)} {score_headline(diff.scores)}".strip()


def _benchmark_headline(diff: Diff) -> str:
    counts = {"added": len(diff.added), "removed": len(diff.removed), "changed": len(diff.changed)}
    parts = [(count, verb) for verb, count in counts.items() if count]
    if not parts:
        return "No benchmark changed." if diff else "No changes."
    (count, verb), *rest = parts
    return ", ".join([f"{benchmarks(count)} {verb}", *(f"{n:,} {other}" for n, other in rest)]) + "."


def benchmarks(count: int) -> str:
    return counted(count, "benchmark")


def is_extra_field(change: Change) -> bool:
    """Whether a record's change is to a key that the record format lacks."""
    return not (change.derived or change.path[0] in _OTHER_STATED or change.path in _FIELDS)


def topic(change: Change, mark: Mark, of_catalogue: bool = False) -> str:
    """What kind of thing changed. Our own words are plain, and a user's are marked."""
    path = change.path
    if change.derived or of_catalogue or path[0] in _OTHER_STATED:
        return _WORDS.get(path[:1]) or path[0].replace("_", " ")
    if path not in _FIELDS:
        return f"{_spoken(path[:-1])} extra field {shown(path[-1], mark)}".lstrip()
    if path[:2] == ("page", "harness"):
        return f"harness {path[2]}"
    return _WORDS.get(path) or _spoken(path)


def _spoken(path: Path) -> str:
    return " ".join(step.replace("_", " ") for step in path if step not in _UNSPOKEN)


def sentences(change: Change, mark: Mark, of_catalogue: bool = False) -> list[str]:
    """At least one for every change."""
    what, old, new = topic(change, mark, of_catalogue), change.old, change.new
    field = None if change.derived else _FIELDS.get(change.path)
    names = [shown(name, mark) for name in change.path[1:]] if change.derived else []
    what = " ".join([what, *names])
    if isinstance(field, Rows) and not field.bare:
        said = list(_of_rows(what, old or [], new or [], field, mark))
    elif (old or new) and all(value is None or (value and isinstance(value, list)) for value in (old, new)):
        said = list(_of_entries(what, old or [], new or [], mark))
    else:
        said = [f"{what}{':' if names else ''} {shown_change(old, new, mark)}{_line_counts(old, new)}"]
    return [f"{sentence} [derived]" for sentence in said] if change.derived else said


def _line_counts(old: Any, new: Any) -> str:
    """An excerpt shows one place, so this tells how much else there is."""
    if not (isinstance(old, str) and isinstance(new, str) and "\n" in old + new):
        return ""
    before, after = Counter(old.split("\n")), Counter(new.split("\n"))
    more, fewer = (after - before).total(), (before - after).total()
    return f" (lines: +{more:,} −{fewer:,})" if more or fewer else ""


def _apart(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any], bool]:
    """The entries that left, those that came, and whether the others are in another order."""
    before, after = [spelling(entry) for entry in old], [spelling(entry) for entry in new]
    entries = dict(zip(before + after, old + new, strict=True))
    had, has = Counter(before), Counter(after)
    moved = [key for key in before if had[key] == has[key]] != [key for key in after if had[key] == has[key]]
    left, came = ([entries[key] for key in gap.elements()] for gap in (had - has, has - had))
    return left, came, moved


def _of_entries(what: str, old: list[Any], new: list[Any], mark: Mark) -> Iterator[str]:
    left, came, moved = _apart(old, new)
    if len(left) == len(came) == 1 and old.index(left[0]) == new.index(came[0]):
        yield f"{what} {shown_change(left[0], came[0], mark)}"
    else:
        yield from _listed(f"{what} added", [shown(entry, mark) for entry in came])
        yield from _listed(f"{what} removed", [shown(entry, mark) for entry in left])
    if moved:
        yield f"{what} reordered"


def _listed(opening: str, entries: list[str]) -> Iterator[str]:
    for start in range(0, len(entries), _ENTRIES_A_SENTENCE):
        yield f"{opening}: {', '.join(entries[start : start + _ENTRIES_A_SENTENCE])}"


def _of_rows(what: str, old: list[Any], new: list[Any], rows: Rows, mark: Mark) -> Iterator[str]:
    left, came, moved = _apart(old, new)
    # A row that left and one that came are one edited row if they have the same name.
    for keys in (_SETTING, ()):
        waiting: dict[str, list[Any]] = {}
        for row in left:
            waiting.setdefault(_identity(row, keys), []).append(row)
        unmatched = []
        for row in came:
            if earlier := waiting.get(_identity(row, keys)):
                for edit in changed_fields(earlier.pop(), row, rows.fields):
                    key = " ".join(_spoken((s,)) if s in _ROW_KEYS else shown(s, mark) for s in edit.path)
                    yield f"{what}, {shown(_name(row), mark)}: {key} {shown_change(edit.old, edit.new, mark)}"
            else:
                unmatched.append(row)
        left, came = [row for group in waiting.values() for row in group], unmatched
    for verb, group in (("added", came), ("removed", left)):
        for row in group:
            score = f", score {shown(row['score'], mark)}" if "score" in row else ""
            yield f"{what} {verb}: {shown(_name(row) or row, mark)}{score}"
    if moved:
        yield f"{what} reordered"


def _name(row: dict[str, Any]) -> Any:
    return next((row[key] for key in _ROW_NAMES if key in row), None)


def _identity(row: dict[str, Any], keys: tuple[str, ...]) -> str:
    return spelling([_name(row), *map(row.get, keys)])
