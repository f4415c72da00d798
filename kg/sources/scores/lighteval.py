"""Result files of lighteval, whose tasks are named `task|shots` or `suite|task|shots`."""

import re
from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import is_json_object, read_json
from kg.sources.scores.models import model_reference
from kg.sources.scores.values import count, mapping, mappings, stated, text

_RESULTS = re.compile(r'"results"\s*+:\s*+\{\s*+"[^"|]*+\|[^"]*[0-9]"')
_TASK = re.compile(r"(?:([^|]*)\|)??([^|]+)\|([0-9]{1,6})(?:\|[01])?")
_API_SETTINGS = ("provider", "base_url", "api_key", "inference_server_address", "endpoint_name")
_SETTINGS = values.GENERATION_SETTINGS | {"max_samples", "num_fewshot_seeds", "model_sha", "model_dtype"}


def recognises(file: SourceFile) -> bool:
    return is_json_object(file) and ('"config_general"' in file.head or bool(_RESULTS.search(file.head)))


def read(file: SourceFile) -> Iterator[Run | Finding]:
    document = mapping(read_json(file))
    general = mapping(document.get("config_general") or document.get("config"))
    model_config = mapping(general.get("model_config"))
    configs, versions = mapping(document.get("config_tasks")), mapping(document.get("versions"))
    chat_template = values.flag(
        model_config.get("use_chat_template", model_config.get("override_chat_template"))
    )
    collector = Collector(file, "a result of lighteval")
    for key, entries in mapping(document.get("results")).items():
        match = _TASK.fullmatch(key)
        suite, name, shots = match.groups() if match else (None, key, None)
        task = text(name)
        if not task or key == "all" or task.endswith(":_average"):
            continue
        config = mapping(configs.get(key) or configs.get(f"{suite}|{name}") or configs.get(name))
        directions = _directions(config)
        items, total = count(config.get("effective_num_docs")), count(config.get("original_num_docs"))
        limit = count(general.get("max_samples"))
        # Without a limit, fewer items only mean that the task dropped its duplicates.
        limited = bool(limit) and (total is None or min(limit or 0, items or total) < total)
        for metric, value in mapping(entries).items():
            if not metric.endswith("_stderr"):
                collector.add(
                    task,
                    text(metric),
                    value,
                    entries.get(f"{metric}_stderr"),
                    lower_is_better=values.opposite(directions.get(metric)),
                    shots=count(shots),
                    split=values.setting(config.get("evaluation_splits")),
                    task_version=stated(versions.get(key, config.get("version"))),
                    chat_template=chat_template,
                    items=items,
                    total_items=total if limited or items in (None, total) else None,
                    limited=limited,
                    dataset=values.dataset_id(config.get("hf_repo")),
                    dataset_config=stated(config.get("hf_subset")),
                )
    generation = mapping(model_config.get("generation_parameters") or general.get("generation_parameters"))
    collector.end_run(
        "lighteval",
        _model(general, model_config),
        harness="lighteval",
        harness_version=stated(general.get("lighteval_sha")),
        settings=values.settings(_SETTINGS, general, model_config, generation),
    )
    yield from collector.results()


def _directions(config: dict[str, Any]) -> dict[str, Any]:
    directions: dict[str, Any] = {}
    for metric in mappings(config.get("metrics") or config.get("metric")):
        name, higher = metric.get("metric_name"), metric.get("higher_is_better")
        directions |= {name: higher} if isinstance(name, str) else mapping(higher)
    return directions


def _model(general: dict[str, Any], model_config: dict[str, Any]) -> ModelReference | None:
    name, arguments = general.get("model_name") or model_config.get("model_name"), general | model_config
    loads_weights = "revision" in model_config or bool(general.get("model_sha"))
    if isinstance(name, str) and name.startswith("_"):  # Old versions write a path with "_" for each "/".
        name = name.rstrip("_").rpartition("_")[2]
    return model_reference(name, arguments, loads_weights and not any(map(model_config.get, _API_SETTINGS)))
