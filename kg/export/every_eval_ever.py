"""Runs as files of Every Eval Ever, schema 0.3.0, in the folder layout of that project's datastore."""

import json
import re
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kg.export.source import Source
from kg.mapping.runs import run_nodes, run_of
from kg.phrasing import counted
from kg.resolve.models import ModelId, maker_of
from kg.resolve.scales import number_of
from kg.runs import Run, Score
from kg.sources.scores.exported_runs import run_details, score_details
from kg.vocab import BKG

SCHEMA_VERSION = "0.3.0"

_RELATIONSHIPS = {"provider": "first_party", "third-party": "third_party", "benchmark-author": "third_party"}
_LIBRARIES = {"inspect_evals": "inspect_ai"}
_RAN_HERE = ("lm_eval", "inspect", "helm", "lighteval", "mteb", "opencompass")
_RESERVED_FOLDER = re.compile(r"(?:data|con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.IGNORECASE)


def write(source: Source, folder: Path) -> None:
    """One file a run. A cut keeps, whole, each run that has a score on one of its benchmarks."""
    build = source.whole or source.build
    wanted = source.whole and {benchmark.term for benchmark in source.build.benchmarks()}
    runs = undirected = 0
    for run_id, nodes in run_nodes(build):
        protocols = [node.node(BKG.protocol) for node in nodes if node.is_a(BKG.Score)]
        if wanted and all(wanted.isdisjoint(one.objects(BKG.scoredBenchmark)) for one in protocols):
            continue
        run, directions = run_of(nodes), [protocol.value(BKG.lowerIsBetter) for protocol in protocols]
        results = [_result(score, bool(lower)) for score, lower in zip(run.scores, directions, strict=True)]
        document = _document(run, run_id, source.about) | {"evaluation_results": results}
        path = folder / _path(document, run, run_id)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode())
        runs, undirected = runs + 1, undirected + directions.count(None)
    if not runs:
        source.notices.append("There are no scores to export. Give result files to `kg build --results`.")
    if undirected:
        source.notices.append(
            f"The schema requires `lower_is_better`, so it is false for {counted(undirected, 'score')} "
            "whose direction is not known."
        )


def _document(run: Run, run_id: str, about: dict[str, str]) -> dict[str, Any]:
    model = run.model
    # A checkpoint or an adapted model must not pass for the model itself.
    model_id = ModelId.of(model).text if model else "unknown"
    return _present(
        schema_version=SCHEMA_VERSION,
        evaluation_id=f"{run.source}/{model_id.replace('/', '_')}/{run_id}",
        evaluation_timestamp=run.date,
        retrieved_timestamp=_seconds(run.date),
        source_metadata=_present(
            source_name=run.source,
            source_type="evaluation_run" if run.source in _RAN_HERE else "documentation",
            source_organization_name=run.measured_by or "unknown",
            source_organization_url=run.url,
            evaluator_relationship=_RELATIONSHIPS.get(run.relationship or "", "other"),
            additional_details={f"catalogue_{key}": text for key, text in about.items()}
            | run_details(run, run_id, model_id),
        ),
        eval_library={
            "name": _LIBRARIES.get(run.harness or "", run.harness) or "unknown",
            "version": run.harness_version or "unknown",
        },
        model_info=_present(
            name=(model and model_id == model.id and model.name) or model_id,
            id=model_id,
            developer=(model and maker_of(model)) or "unknown",
            additional_details={"deployment_type": "unknown", "model_availability": "unknown"},
        ),
    )


def _result(score: Score, lower_is_better: bool) -> dict[str, Any]:
    data = {"dataset_name": score.task, "source_type": "other"}
    if score.dataset:
        where = _present(hf_repo=score.dataset, hf_split=score.split, samples_number=score.total_items)
        data |= {"source_type": "hf_dataset", **where}
    error = number_of(score.stderr) if score.stderr else None
    uncertainty = _present(
        standard_error=None if error is None else {"value": error}, num_samples=score.items
    )
    protocol = _present(num_fewshot=score.shots, filter=score.filter, subset=score.subset)
    protocol |= {"limited": "true"} if score.limited else {}
    return _present(
        evaluation_name=score.task,
        source_data=data,
        evaluation_timestamp=score.date,
        metric_config=_present(
            metric_name=score.metric, metric_unit=score.unit, lower_is_better=lower_is_better
        ),
        score_details=_present(
            score=number_of(score.value), details=score_details(score), uncertainty=uncertainty or None
        ),
        generation_config={"additional_details": {key: str(value) for key, value in protocol.items()}},
    )


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _seconds(date: str | None) -> str:
    """The run's own date, or 0, stands for the time of export, so that one build gives the same bytes."""
    try:
        moment = datetime.fromisoformat(date or "")
    except ValueError:
        return "0"
    return str(int((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()))


def _path(document: dict[str, Any], run: Run, run_id: str) -> Path:
    """data/COLLECTION/DEVELOPER/MODEL/UUID.json"""
    info = document["model_info"]
    owner, slash, name = info["id"].partition("/")
    parts = (run.source, owner, name) if slash else (run.source, info["developer"], owner)
    return Path("data", *map(_folder_name, parts), f"{uuid.UUID(run_id, version=4)}.json")


def _folder_name(text: str) -> str:
    name = re.sub(r"[^A-Za-z0-9._@+=-]+", "_", text)[:100].strip(".") or "unknown"
    return f"_{name}" if _RESERVED_FOLDER.fullmatch(name) else name
