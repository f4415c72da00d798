"""The model of a run, from the name and the arguments that a harness was given."""

import re
from collections.abc import Mapping
from typing import Any

from kg.runs import ModelReference
from kg.sources.scores import values

# Arguments that load other weights than those of the named model.
_OTHER_WEIGHTS = (
    *("peft", "delta", "lora_local_path", "lora_path", "adapter", "adapter_weights", "delta_weights"),
    *("gguf_file", "subfolder"),
)
_QUANTISATION = (
    *("load_in_8bit", "load_in_4bit", "load_in_low_bit", "quantization", "quantized", "quantization_config"),
    *("autogptq", "gptq", "gptqmodel", "bnb_4bit_quant_type"),
)
_QUANTISED_TYPE = re.compile(r"(?:torch\.)?(?:[248]-?bits?|u?int[248]|gptq|awq|nf4|fp[48])", re.IGNORECASE)
_PYTHON_OBJECT = re.compile(r"<(?:class '|[\w.<> ]{1,200} at 0x)")
_HUB_CACHE = re.compile(r"(?:^|[/\\])models--([\w.-]+?)--([\w.-]+)[/\\]snapshots[/\\]\w+[/\\]?$")
_HUB_URL = re.compile(r"https?://(?:www\.)?(?:huggingface|hf)\.co/(?!datasets/|spaces/)([^/?#]+/[^/?#]+)/?")


def model_reference(name: object, arguments: Mapping[str, Any], from_hub: bool) -> ModelReference | None:
    """`from_hub` says that the harness loads weights by their Hugging Face id or from a local folder."""
    model_id = weights_name(name) if from_hub else model_name(name)
    if not model_id:
        return None
    revision = values.stated(arguments.get("revision"))
    return ModelReference(
        model_id,
        hub_id=model_id if from_hub and values.is_repository(model_id) else None,
        revision=None if revision == "main" else revision,
        adaptations=adaptations(arguments),
    )


def model_name(name: object) -> str | None:
    """A model's name, which may have a provider in front: `openai/gpt-4o`, `vllm//data/my-model`."""
    if not isinstance(name, str) or "\n" in name or _PYTHON_OBJECT.match(name):
        return None
    if repository := hub_repository(name):
        return repository
    provider, _, rest = name.partition("/")
    is_path = "\\" in name or "://" in name or (values.is_local_path(rest) and ":" not in provider)
    is_path = is_path or bool(re.search(r"(?:^|/)(?:home|Users)/", name))
    return values.stated(values.last_part(name) if is_path else name)


def weights_name(name: object) -> str | None:
    """A Hugging Face id, or the last part of anything else, since that can only be a path."""
    found = model_name(name)
    return found if not found or values.is_repository(found) else values.last_part(found) or None


def hub_repository(place: object) -> str | None:
    """The repository that a Hugging Face address, or a folder of its download cache, stands for."""
    if not isinstance(place, str) or len(place) > values.LONGEST_TEXT:
        return None
    if match := _HUB_CACHE.search(place):
        return f"{match[1]}/{match[2]}"
    match = _HUB_URL.fullmatch(place)
    return match[1] if match and values.is_repository(match[1]) else None


def adaptations(arguments: Mapping[str, Any]) -> tuple[str, ...]:
    found = []
    for key in (*_OTHER_WEIGHTS, *_QUANTISATION):
        value = arguments.get(key)
        if not value or values.flag(value) is False:
            continue
        if isinstance(value, dict) or values.flag(value):
            found.append(f"{key}=true")
        elif name := weights_name(value):
            found.append(f"{key}={name}")
    for key in ("dtype", "model_dtype", "precision"):
        if (precision := values.text(arguments.get(key))) and _QUANTISED_TYPE.fullmatch(precision):
            found.append(f"precision={precision}")
    return tuple(sorted(set(found)))
