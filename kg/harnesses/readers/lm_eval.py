"""lm-evaluation-harness: the YAML files under `tasks`, indexed by the harness's own rules."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from kg.harnesses.readers.definitions import Definitions
from kg.harnesses.readers.descriptions import from_readme
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import Function, read_map
from kg.harnesses.snapshot import Entry, Trait
from kg.harnesses.source import Source

_LONGEST_CHAIN = 50
_CODE_EVAL = re.compile(r"""load\(["']code_eval""")
# What a task's Python file needs installed, by what it imports or by its own advice.
_REQUIREMENTS = {
    "lm-eval[math]": re.compile(r"\[math\]"),
    "lm-eval[ifeval]": re.compile(r"instructions_registry"),
    "lm-eval[longbench]": re.compile(r"import jieba|tasks\.longbench\b"),
    "lm-eval[ruler]": re.compile(r"wonderwords|tasks\.ruler\b"),
    "lm-eval[acpbench]": re.compile(r"\[acpbench\]"),
    "lm-eval[japanese_leaderboard]": re.compile(r"\[japanese_leaderboard\]"),
    "lm-eval[discrim_eval]": re.compile(r"import statsmodels"),
    "lm-eval[unitxt]": re.compile(r"import unitxt"),
    "bert-score": re.compile(r"(?:import|from) bert_score"),
    "transformers<5": re.compile(r"^(?:import|from) transformers\.data\.metrics", re.M),
    "datasets<3": re.compile(r"^from datasets import .*load_metric", re.M),
}
_TRAITS: dict[str, Trait] = {"unsafe_code": "runs-code", "doc_to_image": "images", "doc_to_audio": "audio"}


class _Configs:
    """Each file's settings, merged over those of the files that it includes."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files = set(source.files)
        self._definitions = Definitions(source, "lm_eval")
        self._merged: dict[str, dict[str, Any]] = {}
        # The harness imports each `!function` of a file and its includes, even one that is overridden.
        self._functions: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self._needs = cache(self._needs_of)

    def get(self, file: str, depth: int = 0) -> dict[str, Any]:
        """Empty if the file or one that it includes is unreadable, absent or part of a cycle."""
        if file in self._merged or file not in self._files or depth > _LONGEST_CHAIN:
            return self._merged.get(file, {})
        self._merged[file] = {}
        folder, own = posixpath.dirname(file), read_map(self._source, file)
        merged: dict[str, Any] = {}
        for name in names_in(own.get("include")):
            path = posixpath.normpath(posixpath.join(folder, name))
            if not (included := self.get(path, depth + 1)):
                self._source.skipped.add(file)
                return {}
            merged |= included
            self._functions[file] |= self._functions[path]
        self._functions[file] |= {(folder, value) for value in _nested(own) if isinstance(value, Function)}
        self._merged[file] = merged | own
        return self._merged[file]

    def entry(self, file: str) -> Entry:
        """What the file's task or group needs, and why it does not load."""
        config = self.get(file)
        traits = {trait for key, trait in _TRAITS.items() if config.get(key) not in (None, "false", "False")}
        requires: set[str] = set()
        problem = ""
        for folder, function in sorted(self._functions[file]):
            if (module := self._module(folder, function)) is None:
                continue
            if not self._definitions.has(module, function.rpartition(".")[2]):
                problem = f"it calls {function}, which the package lacks"
            traits.update(self._needs(module).traits)
            requires.update(self._needs(module).requires)
        return Entry(traits=tuple(sorted(traits)), requires=tuple(sorted(requires)), problem=problem)

    def _needs_of(self, module: str) -> Entry:
        code = self._source.text(module) if module in self._files else ""
        return Entry(
            traits=("code-eval", "runs-code") if _CODE_EVAL.search(code) else (),
            requires=tuple(package for package, mark in _REQUIREMENTS.items() if mark.search(code)),
        )

    def _module(self, folder: str, function: str) -> str | None:
        """The file that should define the function; None for a function of another package."""
        dotted = function.rpartition(".")[0]
        beside = f"{folder}/{dotted.replace('.', '/')}.py"
        if beside in self._files or "utils" in dotted.partition(".")[0]:
            return beside
        return self._definitions.file_of(dotted, beside)


def read(source: Source) -> TaskList:
    configs = _Configs(source)
    readmes = {posixpath.dirname(file): file for file in source.find("tasks/", "/README.md")}
    entries: dict[str, Entry] = {}
    holders: dict[str, set[str]] = defaultdict(set)
    listed: dict[str, list[str]] = {}
    for file in source.find("tasks/", ".yaml"):
        config = configs.get(file)
        is_group = "group" in config and "class" not in config
        name = config.get("group" if is_group else "task")
        # Of two files with one name, the harness keeps the first.
        if not isinstance(name, str) or not names_in(name) or name in entries:
            continue
        benchmark = _benchmark_folder(file, readmes)
        entry = configs.entry(file)._replace(benchmark=benchmark)
        if is_group:
            entries[name] = entry._replace(kind="group")
            listed[name] = []
            for member, is_defined_here in _members(config):
                holders[member].add(name)
                listed[name] += [] if is_defined_here else [member]
            continue
        part = next(iter(names_in(config.get("dataset_name"))), "")
        entries[name] = entry._replace(config=part, datasets=dataset_ids([config.get("dataset_path")]))
        for tag in names_in(config.get("tag")):
            entries.setdefault(tag, Entry("tag", benchmark=benchmark))
            holders[name].add(tag)
    for name, entry in entries.items():
        groups = sorted(group for group in holders[name] if entries[group].kind != "task" and group != name)
        absent = sorted(member for member in listed.get(name, ()) if member not in entries)
        problem = f"it lists {absent[0]}, which is no task" if absent else entry.problem
        entries[name] = entry._replace(groups=tuple(groups), problem=problem)
    _pass_up_to_groups(entries)
    kinds = Counter(entry.kind for entry in entries.values())
    counts = {"tasks": kinds["task"], "groups": kinds["group"], "tags": kinds["tag"]}
    benchmarks = {
        folder.removeprefix("tasks/"): from_readme(source.text(file)) for folder, file in readmes.items()
    }
    return TaskList(entries, counts, benchmarks=benchmarks)


def _benchmark_folder(file: str, readmes: dict[str, str]) -> str:
    """The nearest folder with a README, or else the file's top folder."""
    folder = posixpath.dirname(file)
    while folder.count("/") > 1 and folder not in readmes:
        folder = posixpath.dirname(folder)
    return folder.partition("/")[2]


def _pass_up_to_groups(entries: dict[str, Entry]) -> None:
    """A group needs all that its members need, and does not load if one of them does not."""
    waiting = sorted(
        name for name, entry in entries.items() if entry.traits or entry.requires or entry.problem
    )
    while waiting:
        name = waiting.pop()
        member = entries[name]
        for group in member.groups:
            before = entries[group]
            entries[group] = before._replace(
                traits=tuple(sorted({*before.traits, *member.traits})),
                requires=tuple(sorted({*before.requires, *member.requires})),
                problem=before.problem or (member.problem and f"its member {name} does not load"),
            )
            if entries[group] != before:
                waiting.append(group)


def _nested(value: object, key: str | None = None) -> Iterator[object]:
    """A value and all that is inside it. With `key`, only that key of each map is followed."""
    seen: set[int] = set()  # YAML aliases can repeat one list many times over.
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        yield item
        if isinstance(item, list):
            seen.add(id(item))
            waiting += item
        elif isinstance(item, dict):
            seen.add(id(item))
            waiting += [item.get(key) or item.get("group")] if key else item.values()


def _members(group: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """The names that a group lists, at any depth, and whether it gives that task's whole definition."""
    items = list(_nested(group.get("task"), "task"))
    defining = ("dataset_path", "include", "class")
    defined = [item.get("task") for item in items if isinstance(item, dict) and item.keys() & defining]
    for item in items:
        if isinstance(item, str):
            yield item, item in defined or bool(group.keys() & {"dataset_path", "class"})
