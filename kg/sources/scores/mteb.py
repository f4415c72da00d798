"""Result files of MTEB: one a task, in the layouts before and since version 1.11."""

import re
from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import is_json_object, read_json, read_json_beside
from kg.sources.scores.models import hub_repository, model_name
from kg.sources.scores.values import mapping, mappings, stated, text

_OWN_KEYS = ('"mteb_version"', '"mteb_dataset_name"', '"hf_subset"', '"main_score"')
_OLDEST_LAYOUT = re.compile(r'\s*+\{\s*+"(?:test|dev|validation|train)\w*"\s*+:\s*+\{')
_OLDEST_KEYS = ('"evaluation_time"', '"cos_sim"', '"ndcg_at_10"', '"v_measure"')
_SIMILARITIES = ("cos_sim", "cosine", "dot", "euclidean", "manhattan", "max", "similarity")
# Timings, thresholds, spreads, and the abstention curves that accompany each retrieval metric.
_NOT_METRICS = re.compile(
    r"evaluation_time|hf_subset|languages|mteb_version|.*_(?:threshold|stderr|std)|nauc_.*|num_.*", re.I
)
_NO_CHECKPOINT = re.compile(r"[0-9a-f]{7,40}|[0-9]+|main|external|no_revision_available")


def recognises(file: SourceFile) -> bool:
    head = file.head
    if not is_json_object(file):
        return False
    return any(key in head for key in _OWN_KEYS) or (
        bool(_OLDEST_LAYOUT.match(head)) and any(key in head for key in _OLDEST_KEYS)
    )


def read(file: SourceFile) -> Iterator[Run | Finding]:
    document = mapping(read_json(file))
    # The oldest files name their task only in the file's name.
    task = text(document.get("task_name") or document.get("mteb_dataset_name") or file.path.stem) or "?"
    collector = Collector(file, "a result of MTEB")
    for split, subset, entries in _new_layout(document) if "scores" in document else _old_layout(document):
        for metric, value in entries.items():
            if not isinstance(value, list | dict) and not _NOT_METRICS.fullmatch(metric):
                collector.add(
                    task,
                    text(metric),
                    value,
                    entries.get(f"{metric}_stderr"),
                    split=text(split),
                    subset=None if subset == "default" else text(subset),
                    task_version=stated(document.get("dataset_revision")),
                )
    meta = mapping(read_json_beside(file, "model_meta.json"))
    collector.end_run(
        "mteb",
        _model(meta, collector),
        harness="mteb",
        harness_version=stated(document.get("mteb_version")),
        date=collector.moment(document.get("date")),
        settings=values.settings(("model_revision",), {"model_revision": meta.get("revision")}),
    )
    yield from collector.results()


def _new_layout(document: dict[str, Any]) -> Iterator[tuple[str, object, dict[str, Any]]]:
    for split, subsets in mapping(document["scores"]).items():
        for entries in mappings(subsets):
            yield split, entries.get("hf_subset"), _flattened(entries)


def _old_layout(document: dict[str, Any]) -> Iterator[tuple[str, object, dict[str, Any]]]:
    for split, entries in document.items():
        yield split, None, _flattened(mapping(entries))
        for key, value in mapping(entries).items():
            if key not in (*_SIMILARITIES, "v_measures"):
                yield split, key, _flattened(mapping(value))


def _flattened(entries: dict[str, Any]) -> dict[str, Any]:
    """`{"cos_sim": {"ap": 0.7}}` is the metric `cos_sim_ap`, as MTEB's own model cards call it."""
    return entries | {
        f"{similarity}_{metric}": value
        for similarity in _SIMILARITIES
        for metric, value in mapping(entries.get(similarity)).items()
    }


def _model(meta: dict[str, Any], collector: Collector) -> ModelReference | None:
    name, revision = model_name(meta.get("name") or meta.get("model_name")), stated(meta.get("revision"))
    if not name or "no_model_name" in name:
        return None
    return ModelReference(
        name,
        hub_id=name if hub_repository(meta.get("reference")) == name else None,
        # MTEB always records a commit, which pins the released model and is no checkpoint.
        revision=None if not revision or _NO_CHECKPOINT.fullmatch(revision) else revision,
        base_models=values.texts(model_name(meta.get("adapted_from"))),
        released=collector.day(meta.get("release_date")),
    )
