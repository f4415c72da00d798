"""Files of Every Eval Ever, schema versions 0.1 to 0.3, with those that `kg export` writes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kg.findings import Finding
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import is_json_object, read_json
from kg.sources.scores.exported_runs import exported_run
from kg.sources.scores.models import model_reference
from kg.sources.scores.values import count, mapping, mappings, stated, text

_RELATIONSHIPS = {"first_party": "provider", "third_party": "third-party"}
_HARNESSES = {
    "lm_eval": "lm_eval",
    "lm-eval": "lm_eval",
    "lm-evaluation-harness": "lm_eval",
    "inspect_ai": "inspect_evals",
    "inspect": "inspect_evals",
    "helm": "helm",
    "crfm-helm": "helm",
    "lighteval": "lighteval",
    "mteb": "mteb",
    "opencompass": "opencompass",
}
# Until 0.3.0 the project's converters pack the task, the metric and more into `evaluation_name`.
_CONVERTED_NAMES = {
    "inspect_evals": re.compile(r"(?P<metric>.+?) on (?P<task>\S+) for scorer (?P<filter>.+)"),
    "helm": re.compile(r"(?P<metric>\S+)(?: .+)? on (?P<task>\S+)"),
    "lm_eval": re.compile(r"(?P<task>[^/\s]+)/(?P<filter>[^/]+)"),
}
_DESCRIBED_METRIC = re.compile(r"([\w@.+-]{1,40})(?: \(filter: .*\))?|((?:[\w@.+-]+ ){0,2}[\w@.+-]+) on .+")
_DESCRIBED_SCORER = re.compile(r".+ from scorer (.+)")
_HELM_SUBSET = re.compile(r'"(?:subject|language|lang|category|domain|topic)": "(?!all")([^"]+)"')
_SHOT_KEYS = ("num_fewshot", "num_few_shot", "num_shots", "n_shot", "shots", "max_train_instances")
_SHOT_STYLE = re.compile(r"([0-9]{1,3})-shot\b", re.IGNORECASE)
_SPREADS = ("std", "stddev", "stderr", "var", "bootstrap_stderr")


def recognises(file: SourceFile) -> bool:
    head = file.head
    if not is_json_object(file) or '"sample_id"' in head:  # The lines of a file of samples have one.
        return False
    return '"evaluation_results"' in head or ('"evaluation_id"' in head and '"source_metadata"' in head)


def read(file: SourceFile) -> Iterator[Run | Finding]:
    document = mapping(read_json(file))
    if run := exported_run(document, file.name):
        yield run
        return
    source, library = mapping(document.get("source_metadata")), mapping(document.get("eval_library"))
    names = (str(library.get("name")).lower(), str(source.get("source_name")).lower())
    harness = next((_HARNESSES[name] for name in names if name in _HARNESSES), None)
    collector = Collector(file, "a file of Every Eval Ever")
    date = collector.moment(document.get("evaluation_timestamp"))
    by_settings: dict[tuple[tuple[str, str], ...], list[dict[str, Any]]] = {}
    for result in mappings(document.get("evaluation_results")):
        arguments = mapping(mapping(result.get("generation_config")).get("generation_args"))
        allowed = values.settings(values.GENERATION_SETTINGS | {"reasoning"}, arguments)
        by_settings.setdefault(allowed, []).append(result)
    for settings, results in by_settings.items():
        for result in results:
            _add_score(collector, result, harness, date, source.get("source_type") == "evaluation_run")
        collector.end_run(
            "every_eval_ever",
            _model(mapping(document.get("model_info"))),
            harness=harness,
            harness_version=stated(str(library.get("version")).rpartition(":")[2]) if harness else None,
            date=date,
            measured_by=stated(source.get("source_organization_name")),
            relationship=_RELATIONSHIPS.get(str(source.get("evaluator_relationship"))),
            url=values.url(source.get("source_organization_url")),
            settings=tuple(sorted(settings + values.settings(("source_name",), source))),
        )
    yield from collector.results()


def _add_score(
    collector: Collector, result: dict[str, Any], harness: str | None, run_date: str | None, is_run: bool
) -> None:
    data, config, score = (
        mapping(result.get(key)) for key in ("source_data", "metric_config", "score_details")
    )
    name = text(result.get("evaluation_name")) or text(data.get("dataset_name")) or "unnamed"
    pattern = _CONVERTED_NAMES.get(harness or "") if is_run else None
    parts = match.groupdict() if pattern and (match := pattern.fullmatch(name)) else {}
    task, metric = parts.get("task", name), parts.get("metric") or _metric(config, name)
    details, scorer = mapping(score.get("details")), text(config.get("evaluation_description")) or ""
    if (parts and metric in _SPREADS) or details.get("perturbation"):
        return
    value, uncertainty = score.get("score"), mapping(score.get("uncertainty"))
    lowest = values.number(config.get("min_score"))
    has_no_negatives = config.get("has_unknown_level") is True or (lowest and float(lowest) >= 0)
    if has_no_negatives and float(values.number(value) or 0) == -1:  # the schema's mark for "unknown"
        collector.leave_out(task, metric, "-1")
        return
    total, ids = count(data.get("samples_number")), data.get("sample_ids")
    items = len(ids) if isinstance(ids, list) and ids else count(uncertainty.get("num_samples")) or None
    if harness == "helm" and is_run:  # Its converter counts trials, and calls the items that it saw all.
        items = total = None
    subsets = _HELM_SUBSET.findall(str(mapping(data.get("additional_details")).get("scenario_args")))
    protocol = mapping(mapping(result.get("generation_config")).get("additional_details"))
    date = collector.moment(result.get("evaluation_timestamp"))
    addresses = data.get("url")
    collector.add(
        task,
        metric,
        value,
        mapping(uncertainty.get("standard_error")).get("value"),
        unit=stated(config.get("metric_unit")),
        lower_is_better=values.flag(config.get("lower_is_better")),
        filter=parts.get("filter") or (found[1] if (found := _DESCRIBED_SCORER.fullmatch(scorer)) else None),
        subset=",".join(values.texts(subsets)) or stated(protocol.get("subset")),
        shots=_shots(result),
        # A leaderboard's `hf_split` may be that of the table in which it keeps its results.
        split=stated(details.get("split") or (data.get("hf_split") if is_run else None)),
        items=items,
        total_items=total,
        limited=bool(items and total and items < total) or protocol.get("limited") == "true",
        dataset=values.dataset_id(data.get("hf_repo")),
        date=None if date == run_date else date,
        url=values.url(addresses[0]) if isinstance(addresses, list) and addresses else None,
    )


def _metric(config: dict[str, Any], evaluation_name: str) -> str | None:
    for key in ("metric_name", "metric_kind", "metric_id"):
        if (name := stated(config.get(key))) and name != evaluation_name:
            return name
    match = _DESCRIBED_METRIC.fullmatch(text(config.get("evaluation_description")) or "")
    return (match[1] or match[2]) if match else None


def _shots(result: dict[str, Any]) -> int | None:
    for part in ("generation_config", "metric_config", "source_data"):
        details = mapping(mapping(result.get(part)).get("additional_details"))
        style = _SHOT_STYLE.match(text(details.get("prompt_style")) or "")
        for written in (*map(details.get, _SHOT_KEYS), style and style[1]):
            if (shots := count(written)) is not None:
                return shots
    return None


def _model(info: dict[str, Any]) -> ModelReference | None:
    details = mapping(info.get("additional_details"))
    model = model_reference(info.get("id") or info.get("name"), details, from_hub=False)
    if not model:
        return None
    name = stated(info.get("name"))
    return replace(model, name=None if name == model.id else name, maker=stated(info.get("developer")))
