"""ModelSpec model cards, with plain `benchmarks.scores` or with `benchmarks.evidence` for each score."""

import re
from collections.abc import Iterator
from typing import Any

from kg.findings import Finding
from kg.records.raw import Repeated
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import has_front_matter, read_card
from kg.sources.scores.models import hub_repository, model_name
from kg.sources.scores.values import mapping, mappings, stated, text

_MODEL_ID = re.compile(r"""^["']?model_id["']?[ \t]*:""", re.MULTILINE)
_OWN_KEY = re.compile(r"""^["']?(?:benchmarks|display_name|provider)["']?[ \t]*:""", re.MULTILINE)
_CUTOFF = re.compile(r"(?:^|\. )Knowledge cutoff: ([0-9]{4}(?:-[0-9]{2}){0,2})\.", re.MULTILINE)
_RELATIONSHIPS = {
    "provider_self_report": "provider",
    "benchmark_author": "benchmark-author",
    "independent_evaluator": "third-party",
}
_EVIDENCE_SETTINGS = ("model_id_as_evaluated", "effort", "tools", "configuration", "limitations", "date_type")


def recognises(file: SourceFile) -> bool:
    is_yaml = has_front_matter(file) or file.suffix in (".yaml", ".yml")
    return is_yaml and bool(_MODEL_ID.search(file.head) and _OWN_KEY.search(file.head))


def read(file: SourceFile) -> Iterator[Run | Finding]:
    front_matter, body = read_card(file)
    card = mapping(front_matter)
    collector = Collector(file, "a ModelSpec model card")
    model, benchmarks = _model(card, body, collector), mapping(card.get("benchmarks"))
    evidence = mappings(benchmarks.get("evidence"))
    for key, written in mapping(benchmarks.get("scores")).items():
        for value in written.values if isinstance(written, Repeated) else [written]:
            if value is not None and (task := text(key)):  # ModelSpec writes null for "not researched".
                collector.add_typed(task, None, value, benchmark_id=task)
    collector.end_run(
        "modelspec",
        model,
        keep_empty=bool(model) and not evidence,  # A card without scores still describes its model.
        date=collector.moment(benchmarks.get("benchmark_as_of")),
        settings=values.settings(("benchmark_source", "benchmark_notes"), benchmarks),
    )
    for entry in evidence:
        task = text(entry.get("benchmark_id"))
        collector.add_typed(
            task or "unnamed",
            stated(entry.get("metric")),
            entry.get("score"),
            unit=stated(entry.get("unit")),
            task_version=stated(entry.get("benchmark_version")),
            benchmark_id=task,
        )
        collector.end_run(
            "modelspec",
            model,
            harness=stated(entry.get("harness")),
            date=collector.moment(entry.get("evidence_date")),
            relationship=_RELATIONSHIPS.get(str(entry.get("source_kind") or entry.get("measured_by"))),
            url=values.url(entry.get("source_url")),
            settings=values.settings(_EVIDENCE_SETTINGS, entry),
        )
    yield from collector.results()


def _model(card: dict[str, Any], body: str, collector: Collector) -> ModelReference | None:
    if not (model_id := model_name(card.get("model_id"))):
        return None
    lineage, cutoff = mapping(card.get("lineage")), _CUTOFF.search(body)
    return ModelReference(
        model_id,
        name=stated(card.get("display_name")),
        hub_id=hub_repository(mapping(card.get("sources")).get("huggingface_url")),
        maker=stated(card.get("provider_display") or card.get("provider")),
        base_models=values.texts(lineage.get("base_model")),
        released=collector.day(card.get("release_date")),
        training_cutoff=collector.day(lineage.get("training_data_cutoff") or (cutoff and cutoff[1])),
    )
