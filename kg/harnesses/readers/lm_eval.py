"""lm-evaluation-harness: the YAML files under `tasks`, indexed by the harness's own rules."""

import posixpath
from collections import Counter, defaultdict
from typing import Any

from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import read_map
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source

_LONGEST_CHAIN = 50


class _Configs:
    """Each file's settings, merged over those of the files that it includes."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files = set(source.files)
        self._merged: dict[str, dict[str, Any]] = {}

    def get(self, file: str, depth: int = 0) -> dict[str, Any]:
        """Empty if the file or one that it includes is unreadable, absent or part of a cycle."""
        if file in self._merged or file not in self._files or depth > _LONGEST_CHAIN:
            return self._merged.get(file, {})
        self._merged[file] = {}
        own = read_map(self._source, file)
        merged: dict[str, Any] = {}
        for name in names_in(own.get("include")):
            included = self.get(posixpath.normpath(posixpath.join(posixpath.dirname(file), name)), depth + 1)
            if not included:
                self._source.skipped.add(file)
                return {}
            merged |= included
        self._merged[file] = merged | own
        return self._merged[file]


def read(source: Source) -> TaskList:
    configs = _Configs(source)
    entries: dict[str, Entry] = {}
    holders: dict[str, set[str]] = defaultdict(set)
    for file in source.find("tasks/", ".yaml"):
        config = configs.get(file)
        is_group = "group" in config and "class" not in config
        name = config.get("group" if is_group else "task")
        # Of two files with one name, the harness keeps the first.
        if not isinstance(name, str) or not names_in(name) or name in entries:
            continue
        if is_group:
            entries[name] = Entry("group")
            for member in _members(config):
                holders[member].add(name)
            continue
        part = next(iter(names_in(config.get("dataset_name"))), "")
        entries[name] = Entry("task", part, dataset_ids([config.get("dataset_path")]))
        for tag in names_in(config.get("tag")):
            entries.setdefault(tag, Entry("tag"))
            holders[name].add(tag)
    for name, entry in entries.items():
        groups = sorted(group for group in holders[name] if entries[group].kind != "task" and group != name)
        entries[name] = entry._replace(groups=tuple(groups))
    kinds = Counter(entry.kind for entry in entries.values())
    return TaskList(entries, {"tasks": kinds["task"], "groups": kinds["group"], "tags": kinds["tag"]})


def _members(group: dict[str, Any]) -> set[str]:
    """The names that a group lists, at any depth of the groups that it defines in place."""
    found: set[str] = set()
    seen: set[int] = set()  # YAML aliases can repeat one list many times over.
    waiting = [group.get("task")]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            found.add(item)
        elif id(item) not in seen:
            seen.add(id(item))
            if isinstance(item, list):
                waiting += item
            elif isinstance(item, dict):
                waiting.append(item.get("task") or item.get("group"))
    return found
