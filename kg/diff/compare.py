"""Comparing two builds: records field by field, and then what was derived from them."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from kg.diff.changes import Change, Diff, Edited, Record, spelling
from kg.diff.facts import Fact, Facts, Path, facts_of_catalogue, facts_of_record
from kg.diff.fingerprints import fingerprints
from kg.diff.scores import changed_scores, relinked_tasks
from kg.mapping.envelopes import envelope_of
from kg.mapping.fields import ENVELOPE, Fields, Group, Part
from kg.records.models import alias_envelope
from kg.store import BuildFolder, Node
from kg.vocab import BKG, DCT


def compare(old: BuildFolder, new: BuildFolder) -> Diff:
    """Records are matched by id, whatever the builds' bases. A renamed record counts as changed."""
    if old.files["graph.nt"] == new.files["graph.nt"]:
        return Diff((), (), (), ())
    before, after = (fingerprints(build, old.base != new.base) for build in (old, new))
    old_ids, new_ids = set(old.ids), set(new.ids)
    renamed = _renamed(old, new, new_ids - old_ids)
    gone = set(renamed.values())
    suspects = [own for own in new.ids if own in renamed or (own in old_ids and before[own] != after[own])]
    edits = (
        _edited(own, old.benchmark(renamed.get(own, own)), new.benchmark(own))
        for own in suspects
        if own not in gone
    )
    old_facts, new_facts = facts_of_catalogue(old), facts_of_catalogue(new)
    # An organisation or a task comes and goes with a record, whose own change tells of it.
    lasting = [path for path in new_facts if path in old_facts]
    return Diff(
        added=_records(new, new_ids - old_ids - renamed.keys()),
        removed=_records(old, old_ids - new_ids - gone),
        changed=tuple(edit for edit in edits if edit.changes),
        catalogue=tuple(_changed_facts(old_facts, new_facts, lasting)),
        scores=changed_scores(old, new),
        relinked=relinked_tasks(old, new),
    )


def _renamed(old: BuildFolder, new: BuildFolder, added: set[str]) -> dict[str, str]:
    """Each added id that replaces one record, of which no more than a pointer is left, with that one's id."""
    replaced: dict[str, list[str]] = {}
    for source, _, target in new.graph.triples([DCT.isReplacedBy]) if added else ():
        own, other = new.id_of(source), new.id_of(target)
        earlier, left = old.benchmark(own), new.benchmark(own)
        if left.term == source and other in added and earlier.is_a(BKG.Benchmark):
            envelope = _envelope(left) if left.is_a(BKG.Benchmark) else None
            is_bare = envelope is None or envelope == alias_envelope(envelope["page"], other)
            if is_bare and not earlier.objects(BKG.aliasOf):
                replaced.setdefault(other, []).append(own)
    return {other: owns[0] for other, owns in replaced.items() if len(owns) == 1}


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
