"""Gives the task names that one word spells, without folders and parameters, and with `{a,b}` written out."""

import re
from itertools import islice, product
from typing import NamedTuple

from kg.resolve.tasks.index import BIGBENCH_WRAPPER, TaskIndex
from kg.resolve.tasks.wording import PATTERNS, is_a
from kg.resolve.vocabulary import table

_CHOICES = re.compile(r"\{([^{}]*)\}")
_MOST_CHOICES = 64


class Name(NamedTuple):
    text: str
    # The record's parameters: `subject=anatomy` for HELM, the number of shots for lighteval.
    parameters: str = ""


def harness_of(word: str) -> str | None:
    """The harness, for a word that only one of them would write."""
    if BIGBENCH_WRAPPER.fullmatch(word):
        return "lm_eval"
    folder, _, name = word.partition("/")
    if folder == "inspect_evals" and name.replace("_", "").isalnum():
        return "inspect_evals"
    match = PATTERNS.lighteval.fullmatch(word)
    return "lighteval" if match and match[1] and (match[3] or match[1] == "lighteval|") else None


def names_in(word: str, index: TaskIndex, previous: str | None, stated: bool) -> list[Name]:
    """`previous` is the name before it in a list. Only a `stated` word may be a path or a file."""
    if word in index.entries:
        return [Name(word)]
    if word.startswith(("_", "-")):
        return _completed(word, previous, index)
    folder = table("tasks/shapes")["folders"].get(index.key)
    if folder and (inside := word.partition(folder)[2].strip("/")):
        if not stated and harness_of(word) is None:
            return []
        word = inside.split("/")[0 if index.key == "bigbench" else -1]
    if stated and is_a("file", word):
        stem = word.rpartition(".")[0].rpartition("/")[2]
        return [Name(stem)] if index.find(stem) else []
    word, parameters = _without_parameters(word, index)
    if "/" in word and "{" not in word:
        return _alternatives(word, index, stated)
    return [Name(text, parameters) for text in _expanded(word) if index.find(text) or _is_name(text, index)]


def _without_parameters(word: str, index: TaskIndex) -> tuple[str, str]:
    if index.key == "lighteval":
        match = PATTERNS.lighteval.fullmatch(word)
        name, shots = (match[2], match[3] or "") if match else (word, "")
        group, _, part = name.partition(":")
        return (name if PATTERNS.name.fullmatch(part) or "," in part else group), shots
    name, _, parameters = word.partition(":")
    if parameters.startswith("//"):
        return "", ""
    return name, parameters if index.key == "helm" else ""


def _is_name(text: str, index: TaskIndex) -> bool:
    if index.key == "lighteval":
        text = text.replace(":", "_")
    return bool(PATTERNS.name.fullmatch(text)) and not is_a("file", text) and not PATTERNS.blank.search(text)


def _expanded(word: str) -> list[str]:
    """Every name that `a_{b,c}` stands for; none for a template such as `a_{lang}`."""
    choices = [[part] for part in _CHOICES.split(word)]
    for position in range(1, len(choices), 2):
        options = [option.strip() for option in re.split("[,|/]", choices[position][0])]
        if len(options) < 2:
            return []
        choices[position] = [option for option in options if option not in ("...", "…", "etc", "etc.")]
    return ["".join(chosen) for chosen in islice(product(*choices), _MOST_CHOICES)]


def _alternatives(word: str, index: TaskIndex, stated: bool) -> list[Name]:
    """`a_en/a_de` and `a_en/de`. Any other word with a slash is a path or a dataset's id."""
    first, *others = word.rstrip("/").split("/")
    if index.key == "bigbench" and stated and first not in ("google", "bigbench", "tasksource", "hails"):
        return [Name(first)] if _is_name(first, index) and "." not in first and len(first) > 1 else []
    if not index.find(first):
        return []
    found = [[Name(other)] if index.find(other) else _completed(other, first, index) for other in others]
    names = [name for spelt in found for name in spelt]
    if any(first in index.ancestors(name.text) for name in names):
        return names
    return [Name(first), *names] if stated or (found and all(found)) else []


def _completed(ending: str, previous: str | None, index: TaskIndex) -> list[Name]:
    """`_de` after `a_en` is `a_de`, if the harness has that."""
    if not previous or not ending.strip("_-"):
        return []
    joints = [at for at, letter in enumerate(previous) if letter in "_-"]
    starts = [*(previous[: joint + 1] for joint in reversed(joints)), f"{previous}_"]
    spellings = (start + ending.lstrip("_-") for start in starts)
    return [Name(name) for name in spellings if name in index.entries][:1]
