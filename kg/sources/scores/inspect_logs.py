"""Logs of Inspect, as JSON and as `.eval` archives. Only the header is read, never the samples."""

import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import ModelReference, Run
from kg.sources.file import SourceFile
from kg.sources.scores import values
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import (
    COPY_AGAIN,
    MAX_JSON_BYTES,
    cut_off,
    is_json_object,
    parse_json,
    read_json,
)
from kg.sources.scores.models import model_name, model_reference
from kg.sources.scores.values import count, mapping, mappings, stated, text

_EVAL = re.compile(r'"eval"\s*+:\s*+\{')
_FIRST_MEMBER = re.compile(rb"PK\x03\x04.{26}(?:_journal/|header\.json|samples/|summaries\.json)", re.DOTALL)
_SAMPLES = re.compile(rb'"samples"\s*+:\s*+\[')
_END_OF_LOG = re.compile(rb"(?:\n|\]|null)\}\s*\Z")
_FAILURES = {
    "error": "ended with an error",
    "cancelled": "was cancelled",
    "started": "was started and never finished",
}
_SPREAD = re.compile(r"(?:.*_)?(?:stderr|std|var|sem)[0-9]*|(?:stderr|std)_.*|ci(?:_.*)?")
_HUB_PROVIDERS = ("hf", "vllm", "sglang", "transformer_lens", "nnterp")
_SHOT_ARGUMENTS = ("fewshot", "few_shot", "num_fewshot", "n_shot", "n_shots", "shots", "num_shots")
_SUBSET_ARGUMENTS = (
    *("subject", "subjects", "subset", "subsets", "subset_name", "category", "categories", "domain"),
    *("domains", "high_level_domain", "subdomain", "level", "levels", "language", "languages"),
)
_WHOLE = ("all", "default", "en_us")
_SETTINGS = values.GENERATION_SETTINGS | {
    *("limit", "epochs", "message_limit", "token_limit", "time_limit", "turn_limit"),
    *("cot", "use_cot", "chain_of_thought", "max_attempts", "solver", "grader_model"),
}


def recognises(file: SourceFile) -> bool:
    if file.head_bytes.startswith(b"PK"):
        return file.suffix == ".eval" or bool(_FIRST_MEMBER.match(file.head_bytes))
    head = file.head
    has_ids = '"task_id"' in head or '"run_id"' in head or '"task"' in head
    return is_json_object(file) and has_ids and bool(_EVAL.search(head))


def read(file: SourceFile) -> Iterator[Run | Finding]:
    log = mapping(_archive_header(file) if file.head_bytes.startswith(b"PK") else _json_header(file))
    if "eval" not in log and any("eval" in mapping(header) for header in log.values()):
        return  # The index that Inspect writes of a folder's logs repeats their headers.
    if (status := str(log.get("status", "started"))) != "success" or log.get("invalidated") is True:
        cause = "had samples invalidated" if status == "success" else _FAILURES.get(status, "did not succeed")
        message = f"The Inspect run {cause}, so its scores are not read."
        raise Unreadable("failed-run", message, "Finish it with `inspect eval-retry`, or leave the log out.")
    spec, results = mapping(log.get("eval")), mapping(log.get("results"))
    collector = Collector(file, "an Inspect log")
    # The first version of the format has one scorer, with the metrics beside it.
    scorers = mappings(results.get("scores")) or [mapping(results.get("scorer")) | results]
    grader = None
    for scorer in scorers:
        if task := text(spec.get("task")):
            _add_scores(collector, task, scorer, _protocol(spec, results, scorer))
        grader = _grader(scorer) or grader
    collector.end_run(
        "inspect",
        _model(spec),
        harness="inspect_evals",
        harness_version=stated(mapping(spec.get("packages")).get("inspect_ai")),
        date=collector.moment(spec.get("created")),
        settings=values.settings(
            _SETTINGS,
            *(mapping(spec.get(key)) for key in ("task_args", "config", "model_generate_config")),
            mapping(mapping(log.get("plan")).get("config")),
            {"solver": spec.get("solver"), "grader_model": grader},
        ),
    )
    yield from collector.results()


def _archive_header(file: SourceFile) -> Any:
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    try:
        with zipfile.ZipFile(file.stream) as archive:
            try:
                member = archive.getinfo("header.json")
            except KeyError:
                return {"status": "started"}  # Inspect writes the header last.
            if member.file_size > MAX_JSON_BYTES:
                message = f"The log's header unpacks to more than the limit of {MAX_JSON_BYTES // 10**6} MB."
                raise Unreadable("over-limit", message, "Leave the log out.")
            with archive.open(member) as stream:
                # In small pieces, since an archive may understate the size of what it holds.
                return parse_json(b"".join(iter(partial(stream.read, 4096), b"")))
    except (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, RuntimeError, ValueError):
        message = "The log is cut off or damaged: it is not a whole zip archive."
        raise Unreadable("syntax-error", message, COPY_AGAIN) from None


def _json_header(file: SourceFile) -> Any:
    """Inspect writes `samples` after all that we need, so the text before it is parsed alone."""
    if not file.stream.seekable():
        return read_json(file)
    size = file.stream.seek(0, os.SEEK_END)
    file.stream.seek(max(size - 64, 0))
    if _END_OF_LOG.search(file.stream.read()):
        for length in (65_536, 2_000_000, MAX_JSON_BYTES):
            file.stream.seek(0)
            start = file.stream.read(min(length, size))
            for samples in islice(_SAMPLES.finditer(start), 3):
                with suppress(Unreadable):  # This `samples` is a key further down.
                    header = parse_json(start[: samples.end()] + b"]}")
                    if header.keys() >= {"status", "eval"} and ("results" in header or "stats" in header):
                        return header
            if size <= length:
                break
    elif size > MAX_JSON_BYTES:
        raise cut_off()
    file.stream.seek(0)
    return read_json(file)


def _protocol(spec: dict[str, Any], results: dict[str, Any], scorer: dict[str, Any]) -> dict[str, Any]:
    config, dataset, arguments = (mapping(spec.get(key)) for key in ("config", "dataset", "task_args"))
    epochs = count(config.get("epochs")) or 1
    planned, completed = count(results.get("total_samples")), count(results.get("completed_samples"))
    items, total = None if completed is None else completed // epochs, count(dataset.get("samples"))
    unscored = count(scorer.get("unscored_samples"))
    if unscored and items is not None:
        items = min(items, count(scorer.get("scored_samples")) or 0)
    was_chosen = bool(config.get("limit") or config.get("sample_id"))
    limited = was_chosen if items is None or total is None else items < total
    shots = (count(arguments.get(key)) for key in _SHOT_ARGUMENTS)
    subsets = (values.setting(arguments.get(key)) for key in _SUBSET_ARGUMENTS)
    return {
        "filter": "/".join(values.texts([scorer.get("scorer"), scorer.get("name")])) or None,
        "shots": next((found for found in shots if found is not None), None),
        "split": stated(arguments.get("split")),
        "subset": ",".join(found for found in subsets if found and found.lower() not in _WHOLE) or None,
        "task_version": stated(spec.get("task_version")),
        "items": items,
        "total_items": None if (items or 0) > (total or 0) else total,
        "limited": limited or bool(unscored) or (completed or 0) < (planned or 0),
        "dataset": values.dataset_id(dataset.get("location")),
    }


def _add_scores(collector: Collector, task: str, scorer: dict[str, Any], protocol: dict[str, Any]) -> None:
    found: dict[tuple[str, str | None], Any] = {}
    for key, entry in mapping(scorer.get("metrics")).items():
        name, subset = _metric_and_subset(key, mapping(entry))
        found[key if (name, subset) in found else name, subset] = mapping(entry).get("value")
    metrics = [(name, subset) for name, subset in found if not _SPREAD.fullmatch(name)]
    # The best of four epochs is another metric than their mean, which is the default.
    reducer = stated(scorer.get("reducer"))
    suffix = "" if reducer in (None, "mean") else f",{reducer}"
    for name, subset in metrics:
        errors = [f"{name}_stderr", f"stderr_{name}"]
        if name in ("accuracy", "mean") or len(metrics) == 1:  # `stderr` is that of the samples' mean.
            errors += ["stderr", "bootstrap_stderr"]
        stderr = next((found[key, subset] for key in errors if (key, subset) in found), None)
        part = {"subset": subset, "items": None, "total_items": None} if subset else {}
        collector.add(task, text(name + suffix), found[name, subset], stderr, **(protocol | part))


def _metric_and_subset(key: str, entry: dict[str, Any]) -> tuple[str, str | None]:
    """`grouped(accuracy(), "subject")` lists each subject as if it were a metric."""
    parameters = mapping(entry.get("params") or entry.get("options"))
    if "group_key" in parameters and (inner := text(mapping(parameters.get("metric")).get("name"))):
        group = text(entry.get("name")) or text(key)
        return inner.rpartition("/")[2], None if group == parameters.get("all_label", "all") else group
    return key, None


def _grader(scorer: dict[str, Any]) -> str | None:
    parameters = mapping(scorer.get("params"))
    grader = parameters.get("grader_model") or parameters.get("model")
    return model_name(mapping(grader).get("model", grader))


def _model(spec: dict[str, Any]) -> ModelReference | None:
    name, arguments = spec.get("model"), mapping(spec.get("model_args"))
    provider, _, rest = str(name).partition("/")
    if provider not in _HUB_PROVIDERS:
        return model_reference(name, arguments, from_hub=False)
    model = model_reference(arguments.get("model_path") or rest, arguments, from_hub=True)
    return replace(model, id=f"{provider}/{rest}") if model and model.id == rest else model
