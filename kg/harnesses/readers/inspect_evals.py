"""Inspect Evals: each eval's `eval.yaml`. An eval that is not itself a task is a group of its tasks."""

import ast
from typing import Any

from kg.harnesses.known import squashed
from kg.harnesses.readers.definitions import Definitions
from kg.harnesses.readers.descriptions import plain_title, with_reference
from kg.harnesses.readers.literals import last_name, required_arguments
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import maps_in, read_map
from kg.harnesses.snapshot import Description, Entry, Trait
from kg.harnesses.source import Source

_REGISTRY = "_registry.py"


def read(source: Source) -> TaskList:
    functions = _task_functions(source)
    registered = _registered_folders(source)
    tasks: dict[str, Entry] = {}
    evals: dict[str, Entry] = {}
    benchmarks = {}
    for file in source.find("", "/eval.yaml"):
        folder = file.removesuffix("/eval.yaml")
        if "/" in folder:
            continue
        config = read_map(source, file)
        names = names_in([task.get("name") for task in maps_in(config.get("tasks"))])
        assets = maps_in(config.get("external_assets"))
        sources = names_in([asset.get("source") for asset in assets if asset.get("type") == "huggingface"])
        datasets = dataset_ids(spelt for text in sources for spelt in _expanded(text))
        about = Description(plain_title(config.get("title")), category=plain_title(config.get("group")))
        benchmarks[folder] = with_reference(about, config.get("arxiv"))
        shared = Entry(
            traits=_traits(config),
            requires=tuple(f"inspect-evals[{extra}]" for extra in names_in(config.get("dependency"))),
            problem="" if registered is None or folder in registered else "the package does not register it",
            benchmark=folder,
        )
        if names:
            run = tuple(f"inspect_evals/{name}" for name in names)
            evals[folder] = shared._replace(kind="group", datasets=datasets, run=run)
        for name in names:
            # Assets are listed for the eval. With several of each, only a name tells which task loads which.
            named = tuple(found for found in datasets if squashed(found.rpartition("/")[2]) == squashed(name))
            loaded = datasets if 1 in (len(names), len(datasets)) else named
            blanks = (word for key in functions.get(name, ()) for word in ("-T", f"{key}={key.upper()}"))
            run = (f"inspect_evals/{name}", *blanks)
            tasks.setdefault(name, shared._replace(datasets=loaded, groups=(folder,), run=run))
    entries = evals | {
        name: task._replace(groups=()) if task.groups[0] in tasks else task for name, task in tasks.items()
    }
    counts = {"evals": len(evals), "tasks": len(tasks)}
    return TaskList(entries, counts, functions.keys() - entries.keys(), benchmarks)


def _traits(config: dict[str, Any]) -> tuple[Trait, ...]:
    metadata = config.get("metadata")
    return ("runs-code", "sandbox") if isinstance(metadata, dict) and metadata.get("sandbox") else ()


def _task_functions(source: Source) -> dict[str, list[str]]:
    """Each function marked `@task`, with its required arguments. Some are in no `eval.yaml`."""
    return {
        function.name: required_arguments(function)
        for _, module in source.modules("", "\n@task")
        for function in module.body
        if isinstance(function, ast.FunctionDef)
        and any(last_name(getattr(mark, "func", mark)) == "task" for mark in function.decorator_list)
    }


def _registered_folders(source: Source) -> set[str] | None:
    """The evals that Inspect imports on start-up; None if the source has no such list."""
    if _REGISTRY not in source.files or not (module := source.module(_REGISTRY)):
        return None
    definitions = Definitions(source, "inspect_evals")
    imports = (node for node in ast.walk(module) if isinstance(node, ast.ImportFrom))
    files = (definitions.file_of(node.module or "", _REGISTRY, node.level) for node in imports)
    return {file.partition("/")[0].removesuffix(".py") for file in files if file}


def _expanded(source: str) -> list[str]:
    """`owner/{a,b}` is two datasets."""
    start, brace, choices = source.removesuffix("}").partition("{")
    return [start + choice.strip() for choice in choices.split(",")] if brace else [source]
