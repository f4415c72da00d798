"""Comparing two builds: records field by field, and then what was derived from them."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from kg.diff.changes import Change, Diff, Edited, Record, spelling
from kg.diff.facts import Fact, Facts, Path, facts_of_catalogue, facts_of_record
from kg.diff.fingerprints import fingerprints
from kg.diff.scores import changed_scores, relinked_tasks
from kg.mapping.envelopes import envelope_of
from kg.mapping.fields import ENVELOPE, Fields, Group, Part
from kg.store import BuildFolder, Node


def compare(old: BuildFolder, new: BuildFolder) -> Diff:
    """Records are matched by id, whatever the builds' bases."""
    if old.files["graph.nt"] == new.files["graph.nt"]:
        return Diff((), (), (), ())
    before, after = (fingerprints(build, old.base != new.base) for build in (old, new))
    old_ids, new_ids = set(old.ids), set(new.ids)
    suspects = [own for own in new.ids if own in old_ids and before[own] != after[own]]
    edits = (_edited(own, old.benchmark(own), new.benchmark(own)) for own in suspects)
    old_facts, new_facts = facts_of_catalogue(old), facts_of_catalogue(new)
    # An organisation or a task comes and goes with a record, whose own change tells of it.
    lasting = [path for path in new_facts if path in old_facts]
    return Diff(
        added=_records(new, new_ids - old_ids),
        removed=_records(old, old_ids - new_ids),
        changed=tuple(edit for edit in edits if edit.changes),
        catalogue=tuple(_changed_facts(old_facts, new_facts, lasting)),
        scores=changed_scores(old, new),
        relinked=relinked_tasks(old, new),
    )


def _envelope(benchmark: Node) -> dict[str, Any]:
    envelope = envelope_of(benchmark)
    envelope.pop("build", None)
    return envelope


def _records(build: BuildFolder, ids: set[str]) -> tuple[Record, ...]:
    benchmarks = ((own, build.benchmark(own)) for own in sorted(ids))
    return tuple(Record(own, benchmark.label, _envelope(benchmark)) for own, benchmark in benchmarks)


def _edited(record_id: str, old: Node, new: Node) -> Edited:
    stated = list(changed_fields(_envelope(old), _envelope(new), ENVELOPE))
    before, after = facts_of_record(old), facts_of_record(new)
    others = _changed_facts(before, after, before | after, {change.path for change in stated})
    return Edited(record_id, new.label, (*stated, *others))


def changed_fields(
    old: dict[str, Any], new: dict[str, Any], fields: Fields, path: Path = ()
) -> Iterator[Change]:
    """In the order of the field table, with unknown keys last. A list is one field."""
    known = {field.key: field for field in fields}
    for key in (*known, *sorted({*old, *new}.difference(known))):
        before, after, field = old.get(key), new.get(key), known.get(key)
        if isinstance(field, Group | Part):
            yield from changed_fields(before or {}, after or {}, field.fields, (*path, key))
        elif before != after or (before is not None and spelling(before) != spelling(after)):
            yield Change((*path, key), before, after)


def _changed_facts(
    old: Facts, new: Facts, paths: Iterable[Path], edited: Collection[Path] = ()
) -> Iterator[Change]:
    for path in paths:
        before, after = old.get(path, Fact(None)), new.get(path, Fact(None))
        if before.value != after.value and not any(field in edited for field in after.echoes):
            yield Change(path, before.value or None, after.value or None, after.derived)
