"""MTEB: each task's metadata, with the lineage that the harness states."""

import ast

from kg.harnesses.readers.descriptions import with_citation, with_reference
from kg.harnesses.readers.literals import Literals, calls, last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids
from kg.harnesses.snapshot import Description, Entry, Trait
from kg.harnesses.source import Source

_MEDIA: dict[str, Trait] = {"audio": "audio", "image": "images", "video": "video"}


def read(source: Source) -> TaskList:
    entries: dict[str, Entry] = {}
    benchmarks = {}
    made_by_helpers: set[str] = set()
    for _, module in source.modules("tasks/", "TaskMetadata"):
        literals = Literals(module)
        for call in calls(module, "TaskMetadata"):
            fields = literals.fields(call)
            if name := literals.text(fields.get("name")):
                path = literals.fields(fields.get("dataset")).get("path")
                modalities = literals.texts(fields.get("modalities"))
                entries[name] = Entry(
                    datasets=dataset_ids([literals.text(path)]),
                    adapted_from=literals.texts(fields.get("adapted_from")),
                    superseded_by=literals.texts(fields.get("superseded_by")),
                    traits=tuple(_MEDIA[kind] for kind in _MEDIA if kind in modalities),
                    benchmark=name,
                )
                benchmarks[name] = _description(fields, literals)
        for node in ast.walk(module):
            if isinstance(node, ast.Assign) and last_name(node.targets[0]) == "metadata":
                made_by_helpers.add(literals.text(literals.fields(node.value).get("name")))
    counts = {
        "tasks": len(entries),
        "superseded": sum(bool(entry.superseded_by) for entry in entries.values()),
        "adapted": sum(bool(entry.adapted_from) for entry in entries.values()),
    }
    return TaskList(entries, counts, made_by_helpers - entries.keys() - {""}, benchmarks)


def _description(fields: dict[str, ast.expr], literals: Literals) -> Description:
    """A task's name is its title. Where its languages are a map, each key is a subset."""
    licence = literals.text(fields.get("license"))
    about = Description(
        category=literals.text(fields.get("type")),
        licence="" if licence == "not specified" else licence,
        subsets=tuple(filter(None, literals.fields(fields.get("eval_langs")))),
    )
    about = with_reference(about, literals.text(fields.get("reference")))
    return with_citation(about, literals.paragraphs(fields.get("bibtex_citation")))
