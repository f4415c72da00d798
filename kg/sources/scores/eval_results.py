"""The files `.eval_results/*.yaml` of a Hugging Face model repository."""

import re
from collections.abc import Iterator
from contextlib import suppress

from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import read_card, read_yaml_entries
from kg.sources.scores.model_cards import card_model
from kg.sources.scores.models import hub_repository
from kg.sources.scores.values import mapping, mappings, stated

FOLDER = ".eval_results"

_LIST = re.compile(r"(?:\s*+(?:#[^\n]*+|---))*+\s*+- ")
_KEYS = [re.compile(rf"^[ -]+{key}:", re.MULTILINE) for key in ("dataset", "value")]


def recognises(file: SourceFile) -> bool:
    if file.path.parent.name == FOLDER and file.suffix in (".yaml", ".yml"):
        return True
    return bool(_LIST.match(file.head)) and all(key.search(file.head) for key in _KEYS)


def read(file: SourceFile) -> Iterator[Run | Finding]:
    collector = Collector(file, "the evaluation results of a Hugging Face model")
    model = _model(file)
    for item in mappings(read_yaml_entries(file)):
        entry = mapping(item.get("data")) or item
        dataset, source = mapping(entry.get("dataset")), mapping(entry.get("source"))
        repository, task = stated(dataset.get("id")), stated(dataset.get("task_id"))
        collector.add_typed(
            (task if task != "default" else None) or repository or "unnamed",
            None,
            entry.get("value"),
            task_version=stated(dataset.get("revision")),
            dataset=values.dataset_id(repository),
            dataset_config=task,
        )
        collector.end_run(
            "model_card",
            model,
            date=collector.moment(entry.get("date")),
            measured_by=stated(source.get("org") or source.get("user") or source.get("name")),
            url=values.url(source.get("url")),
            settings=values.settings(("notes",), entry),
        )
    yield from collector.results()


def _model(file: SourceFile) -> ModelReference | None:
    """The file names no model: it belongs to the repository that holds it."""
    folder = file.path.absolute().parent
    if folder.name != FOLDER:
        return None
    repository, card = folder.parent, {}
    if (repository / "README.md").is_file():
        with suppress(OSError, Unreadable), SourceFile(repository / "README.md") as readme:
            card = mapping(read_card(readme)[0])  # Its faults are reported when it is read for itself.
    names = [entry.get("name") for entry in mappings(card.get("model-index"))]
    owned = hub_repository(str(repository)) or re.sub("__|--", "/", repository.name, count=1)
    return card_model(card, names[0] if len(names) == 1 and names[0] and "/" not in owned else owned)
