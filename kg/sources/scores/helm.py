"""Runs of HELM: a folder with `stats.json`, which holds the numbers, and `run_spec.json`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import is_json_object, read_json, read_json_beside
from kg.sources.scores.models import model_reference
from kg.sources.scores.values import count, mapping, mappings, stated, text

_STATS = re.compile(r'\s*+\[\s*+\{[^{}]*"name"\s*+:\s*+\{')
_BOOKKEEPING = re.compile(
    r"(?:max_|estimated_)?num_.*|finish_reason_.*|training_.*_cost|inference_.*runtime|batch_size"
    r"|prompt_truncated|predicted_index|max_prob|logprob|platt_(?:coef|intercept)"
)
# HELM computes these for every run, from the model's own output unless the task is language modelling.
_LANGUAGE_MODELLING = ("perplexity", "bits_per_byte", "logprob_per_byte")
_SUBSET_PARAMETERS = (
    "subject",
    "subjects",
    "language",
    "lang",
    "language_pair",
    "category",
    "domain",
    "topic",
)
_MODEL_PARAMETERS = ("model", "model_deployment")
_SECRET_PARAMETER = re.compile(r"key|token$|secret|password|url|endpoint", re.IGNORECASE)
_SETTINGS = values.GENERATION_SETTINGS | {
    *("method", "max_eval_instances", "num_train_trials", "num_outputs", "model_deployment")
}


def recognises(file: SourceFile) -> bool:
    return _is_stats(file) or _is_run_spec(file)


def _is_stats(file: SourceFile) -> bool:
    return bool(_STATS.match(file.head)) and ('"mean"' in file.head or '"sum_squared"' in file.head)


def _is_run_spec(file: SourceFile) -> bool:
    return is_json_object(file) and '"scenario_spec"' in file.head and '"adapter_spec"' in file.head


def read(file: SourceFile) -> Iterator[Run | Finding]:
    if not _is_stats(file):  # A run is read through its statistics.
        if not _beside(file, "stats.json", _is_stats):
            message = "The HELM run has no stats.json, so it failed or has not finished."
            raise Unreadable("failed-run", message, "Repeat the run, or leave its folder out.")
        return
    spec_name = _beside(file, "run_spec.json", _is_run_spec)
    spec = mapping(read_json_beside(file, spec_name) if spec_name else None)
    task, parameters = _task(str(spec.get("name") or ""))
    if not task:
        message = "These HELM statistics have no run_spec.json beside them to name the task and the model."
        raise Unreadable("failed-run", message, "Copy the run's whole folder.")
    adapter = mapping(spec.get("adapter_spec"))
    stats = [
        (name, stat["mean"])
        for stat in mappings(read_json(file))
        if "mean" in stat and not (name := mapping(stat.get("name"))).get("perturbation")
    ]
    sizes = {
        text(name.get("split")): count(mean)
        for name, mean in stats
        if name.get("name") == "num_instances" and not name.get("sub_split")
    }
    # The limit covers all splits together. A run that stayed below it saw every item.
    limit, seen = count(adapter.get("max_eval_instances")), sum(size or 0 for size in sizes.values())
    limited = limit is not None and not 0 < seen < limit
    chosen = [parameters[key] for key in _SUBSET_PARAMETERS if parameters.get(key, "all") != "all"]
    collector = Collector(file, "the statistics of a HELM run")
    for name, mean in stats:
        metric, split, part = (text(name.get(key)) for key in ("name", "split", "sub_split"))
        if metric and _is_score(metric, adapter):
            collector.add(
                task,
                metric,
                mean,
                shots=count(adapter.get("max_train_instances")),
                split=split,
                subset=",".join(values.texts([*chosen, part])) or None,
                items=None if part else sizes.get(split),
                limited=limited,
            )
    model = model_reference(adapter.get("model") or adapter.get("model_deployment"), {}, from_hub=False)
    collector.end_run("helm", model, harness="helm", settings=values.settings(_SETTINGS, adapter))
    yield from collector.results()


def _beside(file: SourceFile, usual_name: str, fits: Callable[[SourceFile], bool]) -> str | None:
    """The name of the run's other file. A renamed one counts if it is the only one of its kind."""
    if file.path.with_name(usual_name).is_file():
        return usual_name
    names = []
    for path in filter(lambda path: path.is_file(), file.path.parent.glob("*.json")):
        with SourceFile(path) as other:
            names += [path.name] if fits(other) else []
    return names[0] if len(names) == 1 else None


def _task(run_name: str) -> tuple[str | None, dict[str, str]]:
    """The run's name without its model, and its parameters: `mmlu:subject=anatomy`."""
    scenario, _, written = run_name.partition(":")
    pairs = [pair.partition("=") for pair in re.split(r"[,:](?=\w+=)", written) if pair]
    parameters = {
        key: value.strip(",")
        for key, _, value in pairs
        if key not in _MODEL_PARAMETERS and not _SECRET_PARAMETER.search(key)
    }
    listed = ",".join(f"{key}={value}" if value else key for key, value in parameters.items())
    return stated(f"{scenario}:{listed}" if listed else scenario), parameters


def _is_score(metric: str, adapter: dict[str, Any]) -> bool:
    if metric in _LANGUAGE_MODELLING:
        return adapter.get("method") == "language_modeling"
    return not _BOOKKEEPING.fullmatch(metric)
