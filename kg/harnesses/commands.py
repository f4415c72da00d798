"""The shell command that runs a task in its harness, and what the user must know before running it."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from kg.harnesses.known import HELM_MODEL_PARAMETERS
from kg.harnesses.snapshot import Entry, Trait

# Every command saves under this folder, in a subfolder named for its harness.
RESULTS = "results"
# helm-run demands a limit. No scenario has this many items, so all of them are run.
_ALL_INSTANCES = "1000000000"
_MEDIA: frozenset[Trait] = frozenset({"images", "audio", "video"})
_MOST_CHOICES_SHOWN = 12
# A HELM value that a record leaves open, such as `<task>` or `{a,b}`.
_OPEN_VALUE = re.compile(r"^$|[<>{}*|…]|\.\.\.")
_NOTES: dict[Trait, str] = {
    "runs-code": "It runs code that the model writes. Use a container or a machine that you can discard.",
    "sandbox": "It needs Docker, and runs code that the model writes in a container.",
    "base-model": "It scores by likelihood, so the model is loaded without its chat template.",
    "judge": "A second model grades the answers, and needs credentials of its own.",
    "judge-config": "It saves the answers but no score: OpenCompass takes this task's judge only from a "
    "config file.",
    "images": "MODEL must handle images.",
    "audio": "MODEL must handle audio.",
    "video": "MODEL must handle video.",
}
_JUDGE_SETTINGS = " Set OC_JUDGE_MODEL, OC_JUDGE_API_KEY and OC_JUDGE_API_BASE."


class Invocation(NamedTuple):
    """One command. `harness` runs it, and `target` is the task, group or config that it selects there."""

    harness: str
    target: str
    line: str
    # The task's parameters, as pairs of name and value. One that the user must fill in has no value.
    settings: tuple[tuple[str, str], ...]
    # HELM's spelling of the parameters, such as `:subject=anatomy`; empty for the other harnesses.
    suffix: str
    traits: tuple[Trait, ...]
    notes: tuple[str, ...]

    @property
    def blanks(self) -> list[str]:
        return [key for key, value in self.settings if not value]


def invocation(
    harness: str, name: str, entry: Entry, parameters: str = "", options: Sequence[str] = ()
) -> Invocation:
    """`parameters` are a HELM run entry's, or lighteval's shots. `options` are Inspect's arguments."""
    selection = list(entry.run or (name,))
    settings: dict[str, str] = {}
    suffix = ""
    if harness == "helm":
        settings = _helm_settings(selection[0].partition(":")[2], parameters)
        suffix = f":{','.join(f'{key}={value or key.upper()}' for key, value in settings.items())}".rstrip(
            ":"
        )
        selection = [name + suffix]
    elif harness == "inspect_evals":
        selection, settings = _inspect_arguments(selection, options)
    elif harness == "lighteval" and parameters:
        selection[0] = f"{name}|{parameters}"
    target = selection[0] if harness == "opencompass" else name
    words = [word for part in _words(harness, selection, entry.traits) for word in part]
    blanks = [key for key, value in settings.items() if not value]
    notes = (*(_blank_note(key, entry) for key in blanks), *_trait_notes(harness, entry))
    return Invocation(
        harness, target, shlex.join(words), tuple(settings.items()), suffix, entry.traits, notes
    )


def _words(harness: str, selection: list[str], traits: tuple[Trait, ...]) -> list[list[str]]:
    folder = f"{RESULTS}/{harness}"

    def when(trait: Trait, *words: str) -> list[str]:
        return list(words) if trait in traits else []

    match harness:
        case "lm_eval":
            model = (
                "hf-audiolm-qwen" if "audio" in traits else "hf-multimodal" if "images" in traits else "hf"
            )
            return [
                when("code-eval", "HF_ALLOW_CODE_EVAL=1"),
                ["lm_eval", "--model", model, "--model_args", "pretrained=MODEL", "--tasks", *selection],
                when("images", "--apply_chat_template"),
                when("runs-code", "--confirm_run_unsafe_code"),
                ["--output_path", folder],
            ]
        case "inspect_evals":
            return [["inspect", "eval", *selection, "--model", "MODEL", "--log-dir", folder]]
        case "helm":
            return [
                ["helm-run", "--run-entries", *selection, "--models-to-run", "MODEL"],
                # The flag loads text models only.
                ["--enable-huggingface-models", "MODEL"] if _MEDIA.isdisjoint(traits) else [],
                ["--suite", "SUITE", "--max-eval-instances", _ALL_INSTANCES, "--output-path", folder],
            ]
        case "opencompass":
            return [
                ["opencompass", "--datasets", *selection, "--hf-path", "MODEL"],
                when("base-model", "--hf-type", "base"),
                ["--work-dir", folder],
            ]
        case "lighteval":
            return [["lighteval", "accelerate", "model_name=MODEL", *selection, "--output-dir", folder]]
        case _:
            return [["mteb", "run", "--model", "MODEL", "--tasks", *selection, "--output-folder", folder]]


def _helm_settings(required: str, given: str) -> dict[str, str]:
    """A model named in a run entry is left out: beside `--models-to-run`, HELM would run nothing."""
    settings = dict.fromkeys((pair.partition("=")[0] for pair in required.split(",") if pair), "")
    for key, equals, value in (pair.strip().partition("=") for pair in given.split(",")):
        if equals and key.isidentifier() and key not in HELM_MODEL_PARAMETERS:
            settings[key] = "" if _OPEN_VALUE.search(value) or value == key.upper() else value
    return settings


def _inspect_arguments(usual: list[str], options: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The tasks, the record's options, and a blank for each required parameter that those leave out."""
    settings = {}
    for flag, word in zip(options, (*options[1:], ""), strict=False):
        if flag == "-T" or (flag.startswith("--") and "=" in flag):
            key, _, value = (word if flag == "-T" else flag.removeprefix("--")).partition("=")
            settings[key] = value or "''"
        elif flag.startswith("--"):
            settings[flag.removeprefix("--")] = word if word and not word.startswith("-") else "true"
    required = [word.partition("=")[0] for word in usual if "=" in word]
    blanks = [key for key in required if key not in settings]
    arguments = [word for word in usual if word.startswith("inspect_evals/")]
    arguments += [*options, *(word for key in blanks for word in ("-T", f"{key}={key.upper()}"))]
    return arguments, settings | dict.fromkeys(blanks, "")


def _blank_note(key: str, entry: Entry) -> str:
    values = dict(entry.choices).get(key, ())
    if not values:
        return f"{key.upper()} is yours to fill in: the task's {key.replace('_', ' ')}."
    hidden = len(values) - _MOST_CHOICES_SHOWN
    listed = ", ".join(values[:_MOST_CHOICES_SHOWN]) + (f" and {hidden} more" if hidden > 0 else "")
    return f"{key.upper()} is yours to fill in. The harness's own runs use: {listed}."


def _trait_notes(harness: str, entry: Entry) -> list[str]:
    # Inspect's tasks run the model's code inside their sandbox, which has its own note.
    traits = [trait for trait in entry.traits if trait != "runs-code" or "sandbox" not in entry.traits]
    notes = [
        _NOTES[trait] + (_JUDGE_SETTINGS if (trait, harness) == ("judge", "opencompass") else "")
        for trait in traits
        if trait in _NOTES
    ]
    if entry.requires:
        notes.append(f"It needs: pip install {shlex.join(entry.requires)}")
    return notes
