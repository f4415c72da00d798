"""Inspect Evals: each eval's `eval.yaml`. An eval that is not itself a task is a group of its tasks."""

from typing import Any

from kg.harnesses.readers.reading import Reading, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import read_map
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source


def read(source: Source) -> Reading:
    tasks: dict[str, Entry] = {}
    evals: dict[str, Entry] = {}
    for file in source.find("", "/eval.yaml"):
        folder = file.removesuffix("/eval.yaml")
        if "/" in folder:
            continue
        config = read_map(source, file)
        names = names_in([task.get("name") for task in _maps(config.get("tasks"))])
        assets = _maps(config.get("external_assets"))
        datasets = dataset_ids(asset.get("source") for asset in assets if asset.get("type") == "huggingface")
        if names:
            evals[folder] = Entry("group", "", datasets, run=tuple(f"inspect_evals/{name}" for name in names))
        # Assets are listed for the eval, so with several of each it is open which task loads which.
        loaded = datasets if 1 in (len(names), len(datasets)) else ()
        for name in names:
            tasks.setdefault(name, Entry("task", "", loaded, (folder,), (f"inspect_evals/{name}",)))
    entries = evals | {
        name: task._replace(groups=()) if task.groups[0] in tasks else task for name, task in tasks.items()
    }
    return Reading(entries, {"evals": len(evals), "tasks": len(tasks)})


def _maps(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
