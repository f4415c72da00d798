"""The benchmarks that a harness can run, each with its tasks and with what the harness says of it."""

from collections import defaultdict
from typing import NamedTuple

from kg.harnesses.known import config_stem, squashed
from kg.harnesses.snapshot import Description, Snapshot


class HarnessBenchmark(NamedTuple):
    """An lm-eval or OpenCompass folder, Inspect eval, HELM run spec, lighteval file or MTEB task.

    A folder can hold several benchmarks, as lm-eval's `aime` does. Only names that the harness loads count.
    """

    harness: str
    key: str
    about: Description
    # The names that no other name of it contains. Those named like `key` come first.
    main_tasks: tuple[str, ...]
    tasks: tuple[str, ...]
    # Hugging Face ids, as the harness spells them.
    datasets: tuple[str, ...]
    # The dataset configs that its tasks load, or the values of HELM's `subject` or `subset`.
    subsets: tuple[str, ...]


_SUBSET_PARAMETERS = ("subject", "subset")


def benchmarks_of(snapshot: Snapshot) -> list[HarnessBenchmark]:
    """Sorted by key. A benchmark none of whose tasks loads is left out."""
    by_key: dict[str, list[str]] = defaultdict(list)
    for name, entry in sorted(snapshot.entries.items()):
        # An OpenCompass abbreviation is only a label in its reports.
        is_label = snapshot.harness == "opencompass" and entry.kind == "tag"
        if entry.benchmark and not entry.problem and not is_label:
            by_key[entry.benchmark].append(name)
    return [_benchmark(snapshot, key, names) for key, names in sorted(by_key.items())]


def _benchmark(snapshot: Snapshot, key: str, names: list[str]) -> HarnessBenchmark:
    about, own = snapshot.benchmarks.get(key, Description()), set(names)
    entries = [snapshot.entries[name] for name in names]
    title = squashed(key.rpartition("/")[2])
    outermost = (name for name, entry in zip(names, entries, strict=True) if own.isdisjoint(entry.groups))
    main = sorted(outermost, key=lambda name: (squashed(config_stem(name)) != title, len(name), name))
    configs = {entry.config for entry in entries} - {"", "default"}
    chosen = (values for entry in entries for name, values in entry.choices if name in _SUBSET_PARAMETERS)
    subsets = about.subsets or next(chosen, ()) or sorted(configs if len(configs) > 1 else ())
    datasets = sorted({dataset for entry in entries for dataset in entry.datasets})
    return HarnessBenchmark(
        snapshot.harness, key, about, tuple(main), tuple(names), tuple(datasets), tuple(subsets)
    )
