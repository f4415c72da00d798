"""The harnesses that benchkg knows."""

import re
from typing import NamedTuple

from kg.errors import UsageError, did_you_mean


class KnownHarness(NamedTuple):
    name: str
    url: str
    # What the words in capitals stand for in its commands.
    usage: str = ""
    distribution: str = ""
    package: str = ""
    # Whether its source spells out every task, so that a name it lacks is missing rather than unknown.
    lists_every_task: bool = True


HARNESSES = {
    "lm_eval": KnownHarness(
        "lm-evaluation-harness",
        "https://github.com/EleutherAI/lm-evaluation-harness",
        "MODEL is a Hugging Face id, such as openai-community/gpt2, or a local model's folder.",
        "lm-eval",
        "lm_eval",
    ),
    "inspect_evals": KnownHarness(
        "Inspect Evals",
        "https://github.com/UKGovernmentBEIS/inspect_evals",
        "MODEL is a provider and a model, such as openai/gpt-4o or hf/Qwen/Qwen2.5-0.5B-Instruct. "
        "With hf/, add -M do_sample=false, or a task that sets the temperature to 0 fails.",
        "inspect-evals",
        "inspect_evals",
    ),
    "helm": KnownHarness(
        "HELM",
        "https://github.com/stanford-crfm/helm",
        "MODEL is a Hugging Face id, such as openai-community/gpt2. For a model that HELM itself lists, "
        "such as openai/gpt-4o-2024-08-06, leave out --enable-huggingface-models. SUITE is any name for "
        "this run's folder.",
        "crfm-helm",
        "helm",
    ),
    "opencompass": KnownHarness(
        "OpenCompass",
        "https://github.com/open-compass/opencompass",
        "MODEL is a chat model's Hugging Face id, such as Qwen/Qwen2.5-0.5B-Instruct, or its folder. "
        "A base model needs --hf-type base, and a machine without a GPU --hf-num-gpus 0.",
        "opencompass",
        "opencompass",
    ),
    "bigbench": KnownHarness("BIG-bench", "https://github.com/google/BIG-bench", lists_every_task=False),
    "lighteval": KnownHarness(
        "lighteval",
        "https://github.com/huggingface/lighteval",
        "MODEL is a Hugging Face id, such as openai-community/gpt2, or a local model's folder.",
        "lighteval",
        "lighteval",
        lists_every_task=False,
    ),
    "mteb": KnownHarness(
        "MTEB",
        "https://github.com/embeddings-benchmark/mteb",
        "MODEL is an embedding model's Hugging Face id, such as sentence-transformers/all-MiniLM-L6-v2.",
        "mteb",
        "mteb",
    ),
}
# In a run entry, these choose the model and not the task.
HELM_MODEL_PARAMETERS = ("model", "model_deployment")
IMPORTABLE = tuple(key for key, harness in HARNESSES.items() if harness.package)


def squashed(name: str) -> str:
    """A name without its case and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


SPELLINGS = {
    squashed(spelling): key
    for key, harness in HARNESSES.items()
    for spelling in (key, harness.name, harness.distribution or key)
} | {"inspect": "inspect_evals", "lmevalharness": "lm_eval"}


def harness_key(spelling: str) -> str:
    """The key of a harness, from its key, its name or its package's name."""
    if key := SPELLINGS.get(squashed(spelling)):
        return key
    raise UsageError(
        f"There is no harness {spelling!r}.{did_you_mean(spelling, HARNESSES)} "
        f"The harnesses with a task list are {', '.join(IMPORTABLE)}."
    )


def config_stem(config: str) -> str:
    """An OpenCompass config's name without its method and hash: `mmlu` for `mmlu_gen_4d595a`."""
    return re.sub(r"_(?:gen|ppl|ll)(?:_[0-9a-f]{5,7})?$", "", config)
