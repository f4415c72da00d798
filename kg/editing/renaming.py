"""`kg rename`: gives a record a new id, mends what refers to it, and leaves an alias under the old one."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.config import load_config
from kg.editing.corrections_file import with_id_renamed
from kg.editing.record_file import CannotEdit, edited, new_file_like
from kg.editing.transaction import write_all
from kg.editing.yaml_text import Changes
from kg.errors import InputError, UsageError, did_you_mean
from kg.findings.formats import render
from kg.records.kinds import ID_PATTERN
from kg.records.models import Envelope, alias_envelope
from kg.resolve.corrections import Corrections
from kg.sources.parsed_record import ParsedRecord
from kg.sources.record_files import find_record_files, read_records

_REFERENCES: tuple[tuple[str, ...], ...] = (
    *(("page", "lineage", key) for key in ("family", "predecessor", "successors", "variants")),
    ("disposition", "canonical_id"),
)
_LINE_SUFFIXES = (".jsonl", ".ndjson")


def rename(old: str, new: str, path: Path, config: Path | None, dry_run: bool) -> dict[Path, bytes]:
    """Returns each file that changes, with its new content. After an error, none has changed."""
    if not re.fullmatch(ID_PATTERN, new):
        raise UsageError(f"{new!r} can't be an id. Use lower-case letters, digits and underscores.")
    corrections = Corrections(load_config([path], config).folders)
    files = {file: list(read_records(file)) for file in find_record_files([path]).files if file.is_file()}
    home, record = _find(old, path, files)
    _check_free(old, new, record, files)
    alias = alias_envelope(record.to_json()["page"], new)
    is_alone = (
        len(files[home]) == 1 and not files[home][0].origin.pointer and home.suffix not in _LINE_SUFFIXES
    )
    writes = {}
    for file, records in files.items():
        if content := _mended(file, records, old, new, None if is_alone or file != home else alias):
            writes[file] = content
    if is_alone:
        beside = home.with_stem(new if home.stem == old else old)
        if beside.exists() or beside.is_symlink():
            raise UsageError(f"The rename needs the file {beside}, which exists. Move it out of the way.")
        left = new_file_like(home, alias)
        writes |= {beside: writes[home], home: left} if home.stem == old else {beside: left}
    if new in corrections.records and old in corrections.records:
        raise corrections.records[new][1].error((), f"{old} has corrections too", "Join the two entries.")
    mentioning = _still_mentioning(old, files) if corrections.records else set()
    for file in corrections.files:
        if content := with_id_renamed(file, old, new, mentioning):
            writes[file] = content
    if not dry_run:
        write_all(path, writes)
    return dict(sorted(writes.items()))


def _find(old: str, path: Path, files: dict[Path, list[ParsedRecord]]) -> tuple[Path, Envelope]:
    found = [(file, parsed) for file, records in files.items() for parsed in records if parsed.id == old]
    if not found:
        ids = [parsed.id for records in files.values() for parsed in records if parsed.id]
        raise UsageError(f"No record in {path} has the id {old!r}.{did_you_mean(old, ids)}")
    if len(found) > 1:
        places = ", ".join(f"{file}:{parsed.origin.line}" for file, parsed in found[:5])
        raise InputError(f"The id {old!r} is given {len(found)} times, in {places}. Keep one record first.")
    file, parsed = found[0]
    if parsed.record is None:
        errors = [finding for finding in parsed.findings if finding.severity == "error"]
        raise InputError(f"The record {old} has errors. Mend them first.\n{render(errors, 'text')}")
    if (canonical := parsed.record.disposition.canonical_id) not in (None, old):
        raise UsageError(f"{old} is an alias of {canonical}, and keeps its id. Rename {canonical} instead.")
    return file, parsed.record


def _check_free(old: str, new: str, record: Envelope, files: dict[Path, list[ParsedRecord]]) -> None:
    if new == old:
        raise UsageError(f"The record has the id {new!r} already. Give another one.")
    for file, records in files.items():
        for parsed in records:
            place = f"{file}:{parsed.origin.line}"
            if parsed.id == new:
                is_own = parsed.record and parsed.record.disposition.canonical_id == old
                fix = "To go back to it, delete that alias record first." if is_own else "Choose another."
                raise UsageError(f"The id {new!r} is in use, in {place}. {fix}")
            if new in parsed.slug_aliases:
                raise UsageError(
                    f"The id {new!r} is in use, among the slug_aliases in {place}. Choose another."
                )
    if new in (target for _, target in _references(record.to_json())):
        raise UsageError(
            f"The lineage of {old} names {new}, so it would be its own relative. Remove that first."
        )


def _references(envelope: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """The keys of each id that a record refers to, with that id."""
    for keys in _REFERENCES:
        value: Any = envelope
        for key in keys:
            value = value.get(key, {})
        if isinstance(value, list):
            for index, target in enumerate(value):
                yield (*keys, index), target
        elif value:
            yield keys, value


def _mended(
    file: Path, records: list[ParsedRecord], old: str, new: str, alias: dict[str, Any] | None
) -> bytes | None:
    changes: dict[str, Changes] = {}
    expected: dict[str, dict[str, Any]] = {}
    for parsed in records:
        envelope = parsed.record.to_json() if parsed.record else {}
        places = [keys for keys, target in _references(envelope) if target == old]
        for keys in [*places, ("page", "id")] if parsed.id == old else places:
            holder: Any = envelope
            for key in keys[:-1]:
                holder = holder[key]
            holder[keys[-1]] = new
            own = changes.setdefault(str(parsed.id), Changes())
            # A list that repeats an id, or lost entries as it was read, is written whole.
            if isinstance(holder, list) and (parsed.origin.moved or holder.count(new) > 1):
                holder[:] = dict.fromkeys(holder)
                own.set(keys[:-1], holder)
            else:
                own.set(keys, new)
            expected[str(parsed.id)] = envelope
    try:
        return edited(file, changes, expected, alias) if changes else None
    except CannotEdit:
        raise InputError(
            f"{file} names {old} in a way, such as through a YAML anchor, that can't be changed safely. "
            "Write the id out there, and rename again. Nothing was changed."
        ) from None


def _still_mentioning(old: str, files: dict[Path, list[ParsedRecord]]) -> set[str]:
    """The records whose text has the old id. A correction of that mention must keep its key."""
    word, found = re.compile(rf"\b{old}\b"), set()
    for parsed in (parsed for records in files.values() for parsed in records):
        if parsed.record:
            envelope = parsed.record.to_json()
            envelope["page"].pop("lineage", None)
            if word.search(json.dumps(envelope)):
                found.add(parsed.record.page.id)
    return found
