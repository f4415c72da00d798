"""The harnesses that benchkg knows, and the command that runs a task in each."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from kg.errors import UsageError, did_you_mean


class KnownHarness(NamedTuple):
    name: str
    url: str
    # `{}` stands for what selects the task. Words in capitals are for the user to fill in.
    command: str = ""
    distribution: str = ""
    package: str = ""
    # Whether its source spells out every task, so that a name it lacks is missing rather than unknown.
    lists_every_task: bool = True


HARNESSES = {
    "lm_eval": KnownHarness(
        "lm-evaluation-harness",
        "https://github.com/EleutherAI/lm-evaluation-harness",
        "lm_eval --model hf --model_args pretrained=MODEL --tasks {}",
        "lm-eval",
        "lm_eval",
    ),
    "inspect_evals": KnownHarness(
        "Inspect Evals",
        "https://github.com/UKGovernmentBEIS/inspect_evals",
        "inspect eval {} --model MODEL",
        "inspect-evals",
        "inspect_evals",
    ),
    "helm": KnownHarness(
        "HELM",
        "https://github.com/stanford-crfm/helm",
        "helm-run --run-entries {} --models-to-run MODEL --suite SUITE --max-eval-instances 1000",
        "crfm-helm",
        "helm",
    ),
    "opencompass": KnownHarness(
        "OpenCompass",
        "https://github.com/open-compass/opencompass",
        "opencompass --datasets {} --hf-path MODEL",
        "opencompass",
        "opencompass",
    ),
    "bigbench": KnownHarness("BIG-bench", "https://github.com/google/BIG-bench", lists_every_task=False),
    "lighteval": KnownHarness(
        "lighteval",
        "https://github.com/huggingface/lighteval",
        "lighteval accelerate model_name=MODEL {}",
        "lighteval",
        "lighteval",
        lists_every_task=False,
    ),
    "mteb": KnownHarness(
        "MTEB",
        "https://github.com/embeddings-benchmark/mteb",
        "mteb run --model MODEL --tasks {}",
        "mteb",
        "mteb",
    ),
}
IMPORTABLE = tuple(key for key, harness in HARNESSES.items() if harness.package)


def squashed(name: str) -> str:
    """A name without its case and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


_SPELLINGS = {
    squashed(spelling): key
    for key, harness in HARNESSES.items()
    for spelling in (key, harness.name, harness.distribution or key)
} | {"inspect": "inspect_evals", "lmevalharness": "lm_eval"}


def harness_key(spelling: str) -> str:
    """The key of a harness, from its key, its name or its package's name."""
    if key := _SPELLINGS.get(squashed(spelling)):
        return key
    raise UsageError(
        f"There is no harness {spelling!r}.{did_you_mean(spelling, HARNESSES)} "
        f"The harnesses with a task list are {', '.join(IMPORTABLE)}."
    )


def run_command(harness: str, arguments: Sequence[str]) -> str:
    return HARNESSES[harness].command.format(shlex.join(arguments))
