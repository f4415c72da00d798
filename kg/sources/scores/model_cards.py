"""Hugging Face model cards: the `model-index` in a card's front matter."""

import re
from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.runs import ModelReference, Run
from kg.sources.file import HEAD_BYTES, SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import has_front_matter, read_card
from kg.sources.scores.models import hub_repository, weights_name
from kg.sources.scores.values import count, mapping, mappings, stated, text

_MODEL_INDEX = re.compile(r"""^["']?model[-_]index["']?[ \t]*:""", re.MULTILINE)
_SHOTS = re.compile(r"\b([0-9]{1,3})[- ]shots?\b", re.IGNORECASE)
_SHOT_ARGUMENTS = ("num_few_shot", "num_fewshot", "few_shot", "n_shot", "shots")
_LANGUAGE = re.compile(r"(?!all$|dev$|val$|raw$)[a-z]{2,3}(?:[-_][A-Za-z]{2,4}){0,3}")
_NOT_METRICS = re.compile(r"gen_len|evaluation_time|.*_(?:threshold|stderr|std)|nauc_.*", re.IGNORECASE)


def recognises(file: SourceFile) -> bool:
    head = file.head
    if has_front_matter(file):
        outgrows_head = len(file.head_bytes) >= HEAD_BYTES and "\n---" not in head.lstrip()
        return outgrows_head or bool(_MODEL_INDEX.search(head))
    return file.suffix in (".yaml", ".yml") and bool(_MODEL_INDEX.search(head))


def read(file: SourceFile) -> Iterator[Run | Finding]:
    card = mapping(read_card(file)[0])
    entries = mappings(card.get("model-index") or card.get("model_index"))
    # The Trainer writes a card with `results: []` into every output folder.
    if not any(entry.get("results") for entry in entries):
        return
    collector = Collector(file, "a model card")
    for entry in entries:
        by_source: dict[tuple[str | None, str | None], list[dict[str, Any]]] = {}
        for result in mappings(entry.get("results")):
            source = mapping(result.get("source"))
            by_source.setdefault((stated(source.get("name")), values.url(source.get("url"))), []).append(
                result
            )
        for (measured_by, url), results in by_source.items():
            for result in results:
                _add_scores(collector, result)
            collector.end_run(
                "model_card", card_model(card, entry.get("name")), measured_by=measured_by, url=url
            )
    yield from collector.results()


def card_model(card: dict[str, Any], name: object) -> ModelReference | None:
    if not (model_id := weights_name(name) if str(name).count("/") > 1 else stated(name)):
        return None
    bases = card.get("base_model")
    names = [
        hub_repository(base) or weights_name(base) for base in (bases if isinstance(bases, list) else [bases])
    ]
    return ModelReference(
        model_id,
        hub_id=model_id if values.is_repository(model_id) else None,
        base_models=tuple(base for base in values.texts(names) if base != model_id),
    )


def _add_scores(collector: Collector, result: dict[str, Any]) -> None:
    dataset, task = mapping(result.get("dataset")), mapping(result.get("task"))
    names = (dataset.get("name"), dataset.get("type"), task.get("name"), task.get("type"))
    name = next(filter(None, map(stated, names)), "unnamed")
    config, arguments = stated(dataset.get("config")), mapping(dataset.get("args"))
    language = config or stated(arguments.get("language") or dataset.get("args"))
    metrics = mappings(result.get("metrics") or result.get("metric"))
    by_type: dict[str | None, list[dict[str, Any]]] = {}
    for metric in metrics:
        by_type.setdefault(text(metric.get("type")), []).append(metric)
    for metric in metrics:
        kind, label = text(metric.get("type")), text(metric.get("name"))
        if kind and _NOT_METRICS.fullmatch(kind):
            continue
        errors = by_type.get(f"{kind}_stderr", [{}])
        # `type: rouge` stands for ROUGE-1 and ROUGE-L alike, and only the name tells them apart.
        is_narrower = kind and label and label.lower().startswith(kind.lower()) and len(label) > len(kind)
        collector.add_typed(
            name,
            (label or kind) if is_narrower or len(by_type[kind]) > 1 else (kind or label),
            metric.get("value"),
            errors[0].get("value"),
            filter=stated(metric.get("config")),
            shots=_shots(arguments | mapping(metric.get("args")), f"{name} {label}"),
            split=stated(dataset.get("split") or arguments.get("split")),
            subset=language if _LANGUAGE.fullmatch(language or "") else None,
            task_version=stated(dataset.get("revision")),
            dataset=values.dataset_id(dataset.get("type")),
            dataset_config=config,
            verified=values.flag(metric.get("verified")),
        )


def _shots(arguments: dict[str, Any], names: str) -> int | None:
    for key in _SHOT_ARGUMENTS:
        if (shots := count(arguments.get(key))) is not None:
            return shots
    written = set(_SHOTS.findall(names))
    return int(written.pop()) if len(written) == 1 else None
