"""Inspect Evals: each eval's `eval.yaml`. An eval that is not itself a task is a group of its tasks."""

import ast
from typing import Any

from kg.harnesses.known import squashed
from kg.harnesses.readers.literals import last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import read_map
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source


def read(source: Source) -> TaskList:
    tasks: dict[str, Entry] = {}
    evals: dict[str, Entry] = {}
    for file in source.find("", "/eval.yaml"):
        folder = file.removesuffix("/eval.yaml")
        if "/" in folder:
            continue
        config = read_map(source, file)
        names = names_in([task.get("name") for task in _maps(config.get("tasks"))])
        assets = _maps(config.get("external_assets"))
        sources = names_in([asset.get("source") for asset in assets if asset.get("type") == "huggingface"])
        datasets = dataset_ids(spelt for text in sources for spelt in _expanded(text))
        if names:
            evals[folder] = Entry("group", "", datasets, run=tuple(f"inspect_evals/{name}" for name in names))
        for name in names:
            # Assets are listed for the eval. With several of each, only a name tells which task loads which.
            named = tuple(found for found in datasets if squashed(found.rpartition("/")[2]) == squashed(name))
            loaded = datasets if 1 in (len(names), len(datasets)) else named
            tasks.setdefault(name, Entry("task", "", loaded, (folder,), (f"inspect_evals/{name}",)))
    entries = evals | {
        name: task._replace(groups=()) if task.groups[0] in tasks else task for name, task in tasks.items()
    }
    return TaskList(
        entries, {"evals": len(evals), "tasks": len(tasks)}, _task_functions(source) - entries.keys()
    )


def _task_functions(source: Source) -> set[str]:
    """A function marked `@task` may be runnable although no `eval.yaml` lists it."""
    return {
        function.name
        for _, module in source.modules("", "\n@task")
        for function in module.body
        if isinstance(function, ast.FunctionDef)
        and any(last_name(getattr(mark, "func", mark)) == "task" for mark in function.decorator_list)
    }


def _expanded(source: str) -> list[str]:
    """`owner/{a,b}` is two datasets."""
    start, brace, choices = source.removesuffix("}").partition("{")
    return [start + choice.strip() for choice in choices.split(",")] if brace else [source]


def _maps(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
