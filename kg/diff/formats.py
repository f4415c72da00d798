"""A comparison as text, Markdown or JSON."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from kg.diff.changes import Change, Diff, Record
from kg.diff.markdown import markdown_of
from kg.diff.scores import score_sentence
from kg.diff.sentences import headline, sentences
from kg.diff.values import shown
from kg.errors import UsageError, did_you_mean


def render(diff: Diff, format: str = "text") -> str:
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS)
        raise UsageError(f"There is no format {format!r}.{hint} Use one of: {', '.join(FORMATS)}.")
    return FORMATS[format](diff)


def _text_of(diff: Diff) -> str:
    sections = {
        "Catalogue": [
            line for change in diff.catalogue for line in sentences(change, str, of_catalogue=True)
        ],
        "Added": [f"{record.id}: {shown(record.name, str)}" for record in diff.added],
        "Removed": [f"{record.id}: {shown(record.name, str)}" for record in diff.removed],
        "Changed": [
            f"{edit.id}: {line}"
            for edit in diff.changed
            for change in edit.changes
            for line in sentences(change, str)
        ],
        "Scores": [score_sentence(change, str) for change in diff.scores],
        "Links of scores": [score_sentence(change, str) for change in diff.relinked],
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([headline(diff), *blocks]) + "\n"


def _json_of(diff: Diff) -> str:
    """An entry a line."""
    lists = {
        "catalogue": _changes(diff.catalogue, of_catalogue=True),
        "added": _records(diff.added),
        "removed": _records(diff.removed),
        "changed": [{"id": e.id, "name": e.name, "changes": _changes(e.changes)} for e in diff.changed],
    }
    if diff.scores or diff.relinked:
        lists |= {"scores": list(map(asdict, diff.scores)), "relinked": list(map(asdict, diff.relinked))}
    members = [f'"summary": {json.dumps(headline(diff))}']
    for name, entries in lists.items():
        rows = ",".join(f"\n  {json.dumps(entry)}" for entry in entries)
        members.append(f'"{name}": [{rows}\n ]' if rows else f'"{name}": []')
    return "{\n " + ",\n ".join(members) + "\n}\n"


def _records(records: Iterable[Record]) -> list[dict[str, Any]]:
    return [{"id": record.id, "name": record.name, "record": record.envelope} for record in records]


def _changes(changes: Iterable[Change], of_catalogue: bool = False) -> list[dict[str, Any]]:
    return [
        {
            "pointer": change.pointer,
            "derived": change.derived,
            "old": change.old,
            "new": change.new,
            "text": sentences(change, str, of_catalogue),
        }
        for change in changes
    ]


FORMATS: dict[str, Callable[[Diff], str]] = {"text": _text_of, "markdown": markdown_of, "json": _json_of}
