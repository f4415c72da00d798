"""OpenCompass: a config file is a task, a folder of them a group, and an abbreviation (`abbr`) a tag."""

import ast
import posixpath
from collections import defaultdict
from dataclasses import dataclass, field

from kg.harnesses.readers.literals import Literals, fixed_start, last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.snapshot import Entry, Kind
from kg.harnesses.source import Source

_CONFIGS = "configs/datasets/"


@dataclass(slots=True)
class _Config:
    folders: list[str]
    # Only a file with a `…_datasets` list gives `--datasets` something to run.
    runs: bool = False
    paths: set[str] = field(default_factory=set)
    abbreviations: set[str] = field(default_factory=set)
    open_prefixes: set[str] = field(default_factory=set)
    imports: list[str] = field(default_factory=list)


def read(source: Source) -> TaskList:
    configs: dict[str, _Config] = {}
    for file, module in source.modules(_CONFIGS):
        name = posixpath.basename(file).removesuffix(".py")
        if name != "__init__" and names_in(name):
            configs.setdefault(name, _config(file, module))
    folders: dict[str, list[str]] = defaultdict(list)
    tags: dict[str, list[str]] = defaultdict(list)
    for name, config in configs.items():
        for folder in config.folders:
            folders[folder].append(name)
        for abbreviation in config.abbreviations:
            tags[abbreviation].append(name)

    entries: dict[str, Entry] = {}
    holders: tuple[tuple[Kind, dict[str, list[str]]], ...] = (("tag", tags), ("group", folders))
    for kind, members in holders:
        for name, held in members.items():
            path = configs[held[0]].folders
            above = set(path[: path.index(name)]) - configs.keys() if kind == "group" else set()
            entries[name] = Entry(
                kind, groups=tuple(sorted(above)), run=(_usual_config(name, held, configs),)
            )
    for name, config in configs.items():
        # A short name such as `gpqa_gen` only imports the config that it stands for.
        paths = config.paths or {
            path for other in config.imports if other in configs for path in configs[other].paths
        }
        groups = sorted({*config.folders, *config.abbreviations} - configs.keys())
        entries[name] = Entry(datasets=_hub_ids(paths), groups=tuple(groups))
    top_folders = {file.split("/")[2] for file in source.find(_CONFIGS, "") if file.count("/") > 2}
    counts = {"configs": len(configs), "folders": len(top_folders), "abbreviations": len(tags)}
    return TaskList(
        entries, counts, {prefix for config in configs.values() for prefix in config.open_prefixes}
    )


def _config(file: str, module: ast.Module) -> _Config:
    config, literals = _Config(names_in(file.split("/")[2:-1])), Literals(module)
    for node in ast.walk(module):
        if isinstance(node, ast.Name):
            config.runs |= node.id.endswith("_datasets")
        elif isinstance(node, ast.ImportFrom):
            if any((alias.asname or alias.name).endswith("_datasets") for alias in node.names):
                config.runs = True
                config.imports.append((node.module or "").rpartition(".")[2])
        elif isinstance(node, ast.Dict) or (isinstance(node, ast.Call) and last_name(node.func) == "dict"):
            fields = literals.fields(node)
            # Judge models have an `abbr` and a `path` too.
            if not fields.keys() & {"reader_cfg", "infer_cfg", "eval_cfg"}:
                continue
            config.paths.add(literals.text(fields.get("path")))
            if abbreviation := literals.text(fields.get("abbr")):
                config.abbreviations.add(abbreviation)
            elif (prefix := fixed_start(fields.get("abbr"))).endswith(("-", "_")):
                config.open_prefixes.add(prefix)
    return config


def _hub_ids(paths: set[str]) -> tuple[str, ...]:
    """`opencompass/NAME` is a key into the harness's own table, and a bare word may be a local folder."""
    return dataset_ids(path for path in paths if "/" in path and not path.startswith("opencompass/"))


def _usual_config(holder: str, names: list[str], configs: dict[str, _Config]) -> str:
    """`--datasets` takes only configs. A folder's usual one is `NAME_gen`, or else the plainest that runs."""
    usual = f"{holder}_gen".casefold()
    return min(
        names,
        key=lambda name: (
            not configs[name].runs,
            name.casefold() != usual,
            "_gen" not in name,
            len(name),
            name,
        ),
    )
