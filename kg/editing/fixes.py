"""`kg validate --fix`: writes values as they are read, for the findings that have one right answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from kg.editing.record_file import CannotEdit, edited
from kg.editing.transaction import write_all
from kg.editing.yaml_text import REMOVE, Changes
from kg.findings import Finding
from kg.sources.parsed_record import ParsedRecord
from kg.sources.record_files import find_record_files, read_records

# Mending these changes how a record is written, and nothing that it says.
FIXABLE = ("respelled-value", "unquoted-comma", "repeated-key", "repeated-entry")


def fix(paths: Sequence[Path]) -> list[Finding]:
    """Mends the records that have no error, and returns the findings that are gone."""
    fixed: list[Finding] = []
    writes: dict[Path, bytes | None] = {}
    for path in find_record_files(paths).files:
        changes: dict[str, Changes] = {}
        found = []
        for parsed in read_records(path) if path.is_file() else ():
            for finding, keys, value in _fixes(parsed):
                changes.setdefault(str(parsed.id), Changes()).set(keys, value)
                found.append(finding)
        try:
            if changes:
                writes[path] = edited(path, changes, {})
                fixed += found
        except CannotEdit:
            continue  # Its findings are reported as before.
    write_all(paths[0], writes)
    return fixed


def _fixes(parsed: ParsedRecord) -> Iterator[tuple[Finding, tuple[str | int, ...], Any]]:
    envelope = parsed.record.to_json() if parsed.record else {}
    for finding in parsed.findings if parsed.record else ():
        if finding.code in FIXABLE:
            steps = (finding.pointer or "").removeprefix(parsed.origin.pointer).split("/")[1:]
            keys = (*(() if parsed.origin.is_envelope else ("page",)), *map(_key, steps))
            # In a list that lost entries, the file's positions are not the record's, so it is written whole.
            moved = (parsed.origin.moved or {}).keys()
            depth = next(
                (n for n in range(len(keys)) if "/" + "/".join(map(str, keys[:n])) in moved), len(keys)
            )
            if finding.code == "repeated-entry":
                yield finding, keys, REMOVE
            elif (value := _value_at(envelope, keys[:depth])) is not None:
                yield finding, keys[:depth], value


def _key(step: str) -> str | int:
    return int(step) if step.isdecimal() else step.replace("~1", "/").replace("~0", "~")


def _value_at(value: Any, keys: Sequence[str | int]) -> Any:
    try:
        for key in keys:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value
