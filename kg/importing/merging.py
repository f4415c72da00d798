"""Adds a draft's values to a record: empty fields are filled, and a field that differs is a conflict."""

from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.importing.matching import Entry
from kg.records.dotted_fields import dotted_fields
from kg.records.kinds import Kind
from kg.records.models import Mark
from kg.records.raw import shown
from kg.resolve.benchmark_names import name_key
from kg.resolve.languages import languages_of
from kg.resolve.locations import Locations
from kg.resolve.papers import identify
from kg.sources.draft import Draft

# These describe the field before them, and would be wrong beside another source's value for it.
_GOES_WITH = {"dataset.size_note": ("dataset.size",), "paper.": ("paper.arxiv", "paper.url")}


def merge(draft: Draft, entry: Entry, overwrite: bool, locations: Locations) -> Iterator[Finding]:
    old, before = entry.fields, dict(entry.fields)
    differing = {
        name
        for name, value in draft.fields.items()
        if name != "id" and not _is_empty(name, old) and not _agree(name, value, entry, draft, locations)
    }
    for name, value in draft.fields.items():
        if name == "id" or (name == "sources" and not draft.is_export):
            continue
        if name in differing and not overwrite:
            place = f" in {entry.path}" if entry.path else ""
            message = f"`{name}` of {entry.id} is {_shown(old[name])}{place}, but {_shown(value)} here."
            yield draft.finding(
                "conflicting-value", message, "The record's value is kept. --overwrite takes the new one."
            )
        elif name in differing or (
            _is_empty(name, old) and (overwrite or not _is_stranded(name, draft, before, differing))
        ):
            old[name] = value
    if old != before and not (draft.is_export and (entry.path or "sources" in old)):
        add_sources(draft, entry)


def add_sources(draft: Draft, entry: Entry) -> None:
    """Says in the record where its values came from."""
    sources = list(entry.fields.get("sources", ()))
    for source in (*draft.fields.get("sources", ()), {"title": draft.credit}):
        if not any(source.items() <= each.items() for each in sources):
            sources.append(source)
    entry.fields["sources"] = sources


def _is_empty(name: str, fields: dict[str, Any]) -> bool:
    return name not in fields or (fields[name] == "unknown" and bool(dotted_fields()[name][1].choices))


def _is_stranded(name: str, draft: Draft, old: dict[str, Any], differing: set[str]) -> bool:
    leads = next((leads for start, leads in _GOES_WITH.items() if name.startswith(start)), ())
    if name == "dataset.size_note" and "dataset.size" in old and "dataset.size" not in draft.fields:
        return not draft.is_export
    return not draft.is_export and not differing.isdisjoint(leads)


def _agree(name: str, new: Any, entry: Entry, draft: Draft, locations: Locations) -> bool:
    """Whether the new value says nothing that the record's doesn't. In an export, any edit counts."""
    old, slot = entry.fields[name], dotted_fields()[name][1]
    if old == new or name in draft.gap_fillers or (name == "sources" and not draft.is_export):
        return True
    if draft.is_export:
        if slot.block:
            return name != "sources" and sorted(map(str, old)) == sorted(map(str, new))
        ordered = list if Mark.ORDERED in slot.marks else sorted
        return slot.is_list and _listed(ordered(old)) == _listed(new if ordered is list else sorted(new))
    if name == "name":
        return name_key(new) in map(name_key, entry.names)
    if name.startswith("harness.") and draft.tasks:
        # The record's text may say much more about the task.
        return any(name_key(task) in name_key(old) for task in new.split(", "))
    if slot.kind is Kind.DATE:
        return bool(old.startswith(new))
    if slot.kind is Kind.URL:
        return (identify(old) or locations.locate(old) or old) == (
            identify(new) or locations.locate(new) or new
        )
    if slot.is_list:
        return {_key(name, each) for each in new} <= {_key(name, each) for each in old}
    return (slot.choices != () and new == "unknown") or _key(name, old) == _key(name, new)


def _listed(entries: list[str]) -> list[str]:
    """A cell can't tell a semicolon inside an entry from one between two."""
    return [part.strip() for entry in entries for part in entry.split(";")]


def _key(name: str, value: Any) -> object:
    if isinstance(value, dict):
        return value.get("id") or value.get("url")
    if name == "dataset.languages" and (languages := languages_of([value])[0]):
        return languages[0].code
    return name_key(value) or value if isinstance(value, str) else value


def _shown(value: Any) -> str:
    return shown(", ".join(map(str, value)) if isinstance(value, list) else value)
