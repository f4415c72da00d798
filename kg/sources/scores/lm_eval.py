"""Result files of lm-evaluation-harness, versions 0.3 and 0.4."""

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

_RESULTS = re.compile(r'"results"\s*+:\s*+\{\s*+(?:\}|"[^"]*+"\s*+:\s*+\{)')
_OWN_KEYS = ('"alias"', ',none"', '_stderr"', '"versions"', '"model_args"', '"group_subtasks"', '"n-shot"')
_NOT_METRICS = frozenset(("alias", "name", "", "samples", "sample_len", "sample_count", "bypass"))
_ABOUT_A_PROMPT = ("task_name", "prompt_name")
_NAME_ARGUMENTS = ("pretrained", "model", "model_name", "model_id", "path", "engine", "model_path")
_LOADS_WEIGHTS = re.compile(r"hf(?:[-_].*)?|huggingface|vllm.*|sglang|gpt2|mamba_ssm|openvino|ipex|neuronx")
_SETTINGS = values.GENERATION_SETTINGS | {
    "limit",
    "fewshot_as_multiturn",
    "add_bos_token",
    "model_sha",
    "system_instruction_sha",
}


def recognises(file: SourceFile) -> bool:
    head = file.head
    if not is_json_object(file):
        return False
    if '"task_name"' in head and '"prompt_name"' in head and 'results"' in head:
        return True
    # With sorted keys, the configuration comes first and may fill the head.
    return (bool(_RESULTS.search(head)) and any(key in head for key in _OWN_KEYS)) or (
        '"bootstrap_iters"' in head and '"model_args"' in head
    )


def read(file: SourceFile) -> Iterator[Run | Finding]:
    document = mapping(read_json(file))
    config = mapping(document.get("config"))
    arguments = _arguments(config.get("model_args"))
    tasks = _Tasks(document)
    chat_template = _chat_template(document, config)
    directions = mapping(document.get("higher_is_better"))
    collector = Collector(file, "a result of lm-evaluation-harness")
    for name, entries in tasks.results.items():
        task, protocol = text(name), tasks.protocol(name)
        direction = mapping(directions.get(name))
        for key, value in mapping(entries).items():
            metric, comma, answer_filter = key.rpartition(",") if "," in key else (key, "", "")
            if not task or metric.strip() in _NOT_METRICS or metric.endswith("_stderr"):
                continue
            collector.add(
                task,
                text(metric),
                value,
                entries.get(f"{metric}_stderr{comma}{answer_filter}"),
                filter=stated(answer_filter),
                lower_is_better=values.opposite(direction.get(metric)),
                chat_template=chat_template,
                **protocol,
            )
    for entries in _prompted_results(document):
        task, prompt = (text(entries.get(key)) for key in _ABOUT_A_PROMPT)
        for metric in entries:
            if task and f"{metric}_stderr" in entries:
                value, error = entries[metric], entries[f"{metric}_stderr"]
                collector.add(task, text(metric), value, error, filter=prompt, **tasks.protocol(task))
    collector.end_run(
        "lm_eval",
        _model(config, arguments),
        harness="lm_eval",
        harness_version=stated(document.get("lm_eval_version")),
        date=collector.moment(document.get("date")),
        settings=values.settings(
            _SETTINGS, arguments, config, _arguments(config.get("gen_kwargs")), document
        ),
    )
    yield from collector.results()


def _prompted_results(document: dict[str, Any]) -> list[dict[str, Any]]:
    """BigScience's fork of 0.3 lists a result for each task and named prompt, among the prompt's settings."""
    if isinstance(document.get("results"), list):
        return mappings(document["results"])
    return mappings(list(mapping(document.get("table_results")).values()))


def _arguments(written: object) -> dict[str, Any]:
    """`a=1,b=2`, which newer versions store as an object."""
    if not isinstance(written, str):
        return mapping(written)
    pairs = (piece.partition("=") for piece in written.split(","))
    return {key.strip(): value.strip().strip("\"'") for key, equals, value in pairs if equals}


def _model(config: dict[str, Any], arguments: dict[str, Any]) -> ModelReference | None:
    back_end = str(config.get("model") or "")
    loads_weights = bool(_LOADS_WEIGHTS.fullmatch(back_end))
    name = next((arguments[key] for key in _NAME_ARGUMENTS if arguments.get(key)), None)
    if back_end == "neox":  # GPT-NeoX names a folder of checkpoints, and the step that it loaded.
        step = count(arguments.get("iteration"))
        return model_reference(arguments.get("load"), {"revision": step and f"step{step}"}, from_hub=False)
    if name is None and not arguments and (back_end == "gpt2" or not loads_weights):
        name, loads_weights = back_end, False
    # The harness records an empty commit for weights that it did not find on the Hub.
    model = model_reference(name, {"revision": config.get("model_revision"), **arguments}, loads_weights)
    if model and model.hub_id and config.get("model_sha") == "":
        return ModelReference(model.id, revision=model.revision, adaptations=model.adaptations)
    return model


def _chat_template(document: dict[str, Any], config: dict[str, Any]) -> bool | None:
    if "chat_template" not in document:
        return None
    if document["chat_template"] == "":  # An API applies its own template, which the harness never sees.
        return True if "chat" in str(config.get("model")) or document.get("fewshot_as_multiturn") else None
    return bool(document["chat_template"])


class _Tasks:
    """The tasks and groups of one file. A group has the protocol that all its tasks share."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.results = mapping(document.get("groups")) | mapping(document.get("results"))
        self._config = mapping(document.get("config"))
        self._configs, self._versions, self._shots, self._sizes = (
            mapping(document.get(key)) for key in ("configs", "versions", "n-shot", "n-samples")
        )
        self._members: dict[str, list[str]] = {}
        self._parents: dict[str, list[str]] = {}
        for group, member in self._memberships(document):
            self._members.setdefault(group, []).append(member)
            self._parents.setdefault(member, []).append(group)
        self._own: dict[str, dict[str, Any]] = {}

    def _memberships(self, document: dict[str, Any]) -> Iterator[tuple[str, str]]:
        if "group_subtasks" in document:
            for group, members in mapping(document["group_subtasks"]).items():
                if isinstance(members, list):
                    yield from ((group, name) for name in members if isinstance(name, str) and name != group)
            return
        # Early 0.4 shows its groups only by indenting each member's alias: "  - anatomy".
        above: list[str] = []
        for name, entries in mapping(document.get("results")).items():
            indent = re.match(r"( +)- ", str(mapping(entries).get("alias")))
            del above[len(indent[1]) if indent else 0 :]
            if above:
                yield above[-1], name
            above.append(name)

    def protocol(self, name: str) -> dict[str, Any]:
        leaves = [task for task in _reached(name, self._members) if task not in self._members]
        protocol = self._of_group(leaves) if leaves else self._of_task(name)
        version = stated(self._versions.get(name))
        return protocol | {
            "task_version": None if version == "Yaml" else version,
            "groups": values.texts(_reached(name, self._parents)),
        }

    def _of_task(self, name: str) -> dict[str, Any]:
        if name not in self._own:
            config, sizes = mapping(self._configs.get(name)), mapping(self._sizes.get(name))
            items, total = count(sizes.get("effective")), count(sizes.get("original"))
            shots = (self._shots.get(name), config.get("num_fewshot"), self._config.get("num_fewshot"))
            has_limit = bool(self._config.get("limit"))
            self._own[name] = {
                "shots": next((found for entry in shots if (found := count(entry)) is not None), None),
                "split": stated(config.get("test_split") or config.get("validation_split")),
                "items": items if items is None or total is None else min(items, total),
                "total_items": total,
                "limited": has_limit if items is None or total is None else items < total,
                "dataset": values.dataset_id(config.get("dataset_path")),
                "dataset_config": stated(config.get("dataset_name")),
            }
        return self._own[name]

    def _of_group(self, leaves: list[str]) -> dict[str, Any]:
        members = [self._of_task(leaf) for leaf in leaves]
        protocol: dict[str, Any] = {"limited": any(member["limited"] for member in members)}
        for key in ("shots", "split", "dataset"):
            shared = {member[key] for member in members}
            protocol[key] = shared.pop() if len(shared) == 1 else None
        for key in ("items", "total_items"):
            counts = [member[key] for member in members]
            protocol[key] = None if None in counts else sum(counts)
        return protocol


def _reached(start: str, links: dict[str, list[str]]) -> list[str]:
    """Everything that the links lead to from `start`, nearest first."""
    found, seen = [start], {start}
    for name in found:
        for other in links.get(name, ()):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found[1:]
