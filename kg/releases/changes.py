"""The changes since the previous release, in the form that a build keeps for its site."""

import json
from typing import Any

from kg.diff import Change, Diff
from kg.diff.sentences import headline, is_extra_field, sentences
from kg.store import BuildFolder
from kg.store.folder import CHANGES


def changes_json(diff: Diff, since: str | None) -> bytes:
    """Sentences only, and none for a field of the catalogue's own that is gone: it may be private now."""

    def told(changes: tuple[Change, ...]) -> list[str]:
        kept = (change for change in changes if not (is_extra_field(change) and change.new is None))
        return [sentence for change in kept for sentence in sentences(change, str)]

    content = {
        "since": since,
        "summary": headline(diff),
        "catalogue": [line for change in diff.catalogue for line in sentences(change, str, True)],
        "records": [
            *(("Added", record.id, record.name, []) for record in diff.added),
            *(("Removed", record.id, record.name, []) for record in diff.removed),
            *(("Changed", edit.id, edit.name, told(edit.changes)) for edit in diff.changed),
        ],
    }
    return json.dumps(content).encode()


def read_changes(build: BuildFolder) -> dict[str, Any] | None:
    """None for a build that had no previous release."""
    return json.loads(build.read(CHANGES)) if CHANGES in build.files else None
