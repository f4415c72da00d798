"""Making a snapshot from a harness's source."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError, UsageError
from kg.harnesses.known import HARNESSES, harness_key
from kg.harnesses.readers import helm, inspect_evals, lighteval, lm_eval, mteb, opencompass
from kg.harnesses.snapshot import Entry, Snapshot
from kg.harnesses.source import download_hint, open_source

_READERS = {
    "lm_eval": lm_eval.read,
    "inspect_evals": inspect_evals.read,
    "helm": helm.read,
    "opencompass": opencompass.read,
    "lighteval": lighteval.read,
    "mteb": mteb.read,
}


class Imported(NamedTuple):
    snapshot: Snapshot
    # What was found, in the harness's own terms, such as {"run specs": 308}.
    counts: dict[str, int]
    skipped: list[str]


def import_harness(spelling: str, path: Path) -> Imported:
    """Reads the wheel or checkout at `path`."""
    harness = harness_key(spelling)
    if harness not in _READERS:
        raise UsageError(
            f"{HARNESSES[harness].name} has no task list of its own. Its names are checked against "
            "lm-eval's `bigbench_*` tasks: use `kg import lm_eval SOURCE`."
        )
    with open_source(path, harness) as source:
        reading = _READERS[harness](source)
    skipped = sorted(source.skipped)
    if not reading.entries:
        cause = f" {skipped[0]} could not be parsed." if skipped else ""
        raise InputError(f"{path} holds no {HARNESSES[harness].name} tasks.{cause} {download_hint(harness)}")
    entries = _with_shared_datasets(reading.entries)
    datasets = {dataset for entry in entries.values() for dataset in entry.datasets}
    used = {entry.benchmark for entry in entries.values()}
    benchmarks = {key: about for key, about in reading.benchmarks.items() if key in used}
    snapshot = Snapshot(harness, source.version, entries, tuple(sorted(reading.open_prefixes)), benchmarks)
    counts = reading.counts | {"datasets": len(datasets)}
    if unloadable := sum(bool(entry.problem) for entry in entries.values()):
        counts["names that the harness cannot load"] = unloadable
    return Imported(snapshot, counts, skipped)


def _with_shared_datasets(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Gives a group or tag the datasets of its tasks, where they all load the same."""
    loaded: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for entry in entries.values():
        waiting = list(entry.groups) if entry.kind == "task" else []
        while waiting:
            group = waiting.pop()
            if entry.datasets not in loaded[group]:
                loaded[group].add(entry.datasets)
                waiting += entries[group].groups
    return {
        name: entry._replace(datasets=min(loaded[name]))
        if len(loaded[name]) == 1 and not entry.datasets
        else entry
        for name, entry in entries.items()
    }
