"""MTEB: each task's metadata, with the lineage that the harness states."""

import ast

from kg.harnesses.readers.literals import Literals, calls, last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source


def read(source: Source) -> TaskList:
    entries: dict[str, Entry] = {}
    made_by_helpers: set[str] = set()
    for _, module in source.modules("tasks/", "TaskMetadata"):
        literals = Literals(module)
        for call in calls(module, "TaskMetadata"):
            fields = literals.fields(call)
            if name := literals.text(fields.get("name")):
                path = literals.fields(fields.get("dataset")).get("path")
                entries[name] = Entry(
                    datasets=dataset_ids([literals.text(path)]),
                    adapted_from=literals.texts(fields.get("adapted_from")),
                    superseded_by=literals.texts(fields.get("superseded_by")),
                )
        for node in ast.walk(module):
            if isinstance(node, ast.Assign) and last_name(node.targets[0]) == "metadata":
                made_by_helpers.add(literals.text(literals.fields(node.value).get("name")))
    counts = {
        "tasks": len(entries),
        "superseded": sum(bool(entry.superseded_by) for entry in entries.values()),
        "adapted": sum(bool(entry.adapted_from) for entry in entries.values()),
    }
    return TaskList(entries, counts, made_by_helpers - entries.keys() - {""})
