"""OpenCompass: a config file is a task, a folder of them a group, and an abbreviation (`abbr`) a tag."""

import ast
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, field

from kg.harnesses.known import config_stem, squashed
from kg.harnesses.readers.definitions import Definitions
from kg.harnesses.readers.descriptions import plain_title, with_reference
from kg.harnesses.readers.literals import Literals, fixed_start, last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import maps_in, parse
from kg.harnesses.snapshot import Description, Entry, Kind, Trait
from kg.harnesses.source import Source

_CONFIGS = "configs/datasets/"
# Folders that only sort the benchmarks below them.
_SHELVES = ("subjective",)
# By the names of the inferencers and evaluators that a config uses.
_TRAITS: dict[Trait, re.Pattern[str]] = {
    "base-model": re.compile(r"(?:PPL|PPLOnly|LL)Inferencer"),
    "judge": re.compile(r"GenericLLMEvaluator"),
    "judge-config": re.compile(r"LMEvaluator"),
    "runs-code": re.compile(
        r"(?:Human[Ee]val|MBPP|LCB|LCPassK|LCE|LiveCodeBench|BigCodeBench|DS1000|TACO|APPS|SciCode|MultiplE"
        r"|CIBench|Code(?:Compass)?E|OJBench)\w*valuator|I?PythonInterpreter"
    ),
}


@dataclass(slots=True)
class _Config:
    folders: list[str]
    paths: set[str] = field(default_factory=set)
    abbreviations: set[str] = field(default_factory=set)
    open_prefixes: set[str] = field(default_factory=set)
    traits: set[Trait] = field(default_factory=set)
    # The config files that it imports, and those of them that it takes datasets from.
    imports: list[str] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)
    # Whether it says how to prompt the model, as every dataset must.
    has_prompt: bool = False
    problem: str = ""

    @property
    def benchmark(self) -> str:
        return _benchmark_folder(self.folders)


def read(source: Source) -> TaskList:
    definitions = Definitions(source, "opencompass")
    files = {file: _config(file, module, definitions) for file, module in source.modules(_CONFIGS)}
    tasks: dict[str, Entry] = {}
    configs: dict[str, _Config] = {}
    for file, config in files.items():
        name = posixpath.basename(file).removesuffix(".py")
        if name != "__init__" and names_in(name) and name not in configs:
            configs[name], tasks[name] = config, _task(file, files, definitions)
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
            path, usual = configs[held[0]].folders, _usual_config(name, held, tasks)
            above = set(path[: path.index(name)]) - configs.keys() if kind == "group" else set()
            entries[name] = tasks[usual]._replace(
                kind=kind,
                datasets=(),
                groups=tuple(sorted(above)),
                run=(usual,),
                problem=tasks[usual].problem and "none of its configs loads",
            )
    for name, config in configs.items():
        groups = sorted({*config.folders, *config.abbreviations} - configs.keys())
        entries[name] = tasks[name]._replace(groups=tuple(groups))
    top_folders = {file.split("/")[2] for file in source.find(_CONFIGS, "") if file.count("/") > 2}
    counts = {"configs": len(configs), "folders": len(top_folders), "abbreviations": len(tags)}
    prefixes = {prefix for config in configs.values() for prefix in config.open_prefixes}
    return TaskList(entries, counts, prefixes, _descriptions(source))


def _benchmark_folder(folders: list[str]) -> str:
    return next((folder for folder in folders if folder not in _SHELVES), "")


def _config(file: str, module: ast.Module, definitions: Definitions) -> _Config:
    config, literals = _Config(names_in(file.split("/")[2:-1])), Literals(module)
    config.problem = next(filter(None, map(_statement_problem, module.body)), "")
    for node in ast.walk(module):
        if isinstance(node, ast.Name | ast.Constant):
            used = last_name(node) or literals.text(node)
            config.has_prompt |= used == "infer_cfg"
            config.traits |= {trait for trait, names in _TRAITS.items() if names.fullmatch(used)}
        elif isinstance(node, ast.ImportFrom):
            _add_import(config, node, definitions.file_of(node.module or "", file, node.level), definitions)
        elif isinstance(node, ast.Dict) or (isinstance(node, ast.Call) and last_name(node.func) == "dict"):
            fields = literals.fields(node)
            config.has_prompt |= "infer_cfg" in fields
            # Judge models have an `abbr` and a `path` too.
            if not fields.keys() & {"reader_cfg", "infer_cfg", "eval_cfg"}:
                continue
            config.paths.add(literals.text(fields.get("path")))
            if abbreviation := literals.text(fields.get("abbr")):
                config.abbreviations.add(abbreviation)
            elif (prefix := fixed_start(fields.get("abbr"))).endswith(("-", "_")):
                config.open_prefixes.add(prefix)
    return config


def _statement_problem(statement: ast.stmt) -> str:
    """`--datasets` joins the values of all names that end in `_datasets`, so each must be a list."""
    match statement:
        case ast.ImportFrom(names=[ast.alias(name="*")]):
            return "it imports * outside read_base"
        case (
            ast.FunctionDef(name=name)
            | ast.Assign(targets=[ast.Name(id=name)], value=ast.Dict() | ast.Call(func=ast.Name(id="dict")))
        ) if name.endswith("_datasets"):
            return f"its {name} is no list"
    return ""


def _add_import(config: _Config, node: ast.ImportFrom, file: str | None, definitions: Definitions) -> None:
    if file is None:
        return
    config.imports.append(file)
    if any(alias.name == "*" or alias.name.endswith("_datasets") for alias in node.names):
        config.bases.append(file)
    for alias in node.names:
        if not (definitions.names(file) if alias.name == "*" else definitions.has(file, alias.name)):
            config.problem = f"it imports {alias.name} from {node.module}, which the package lacks"


def _reached(file: str, files: dict[str, _Config], link: str) -> list[_Config]:
    """The config and those that it leads to through `link`, at any depth."""
    found = [file]
    for known in found:
        found += [other for other in getattr(files[known], link) if other in files and other not in found]
    return [files[known] for known in found]


def _task(file: str, files: dict[str, _Config], definitions: Definitions) -> Entry:
    # A short name such as `gpqa_gen` only imports the config that it stands for.
    config, bases = files[file], _reached(file, files, "bases")
    paths = config.paths or {path for base in bases for path in base.paths}
    imported = _reached(file, files, "imports")
    problem = next(filter(None, (other.problem for other in imported)), "")
    if not problem and not any(name.endswith("_datasets") for name in definitions.names(file)):
        problem = "it defines no list of datasets"
    if not problem and not any(other.has_prompt for other in imported):
        problem = "its datasets have no infer_cfg"
    traits = {trait for base in bases for trait in base.traits}
    if "_gen" in posixpath.basename(file):  # Its likelihood inferencer is in a branch that is never taken.
        traits.discard("base-model")
    return Entry(
        datasets=_hub_ids(paths), traits=tuple(sorted(traits)), problem=problem, benchmark=config.benchmark
    )


def _hub_ids(paths: set[str]) -> tuple[str, ...]:
    """`opencompass/NAME` is a key into the harness's own table, and a bare word may be a local folder."""
    return dataset_ids(path for path in paths if "/" in path and not path.startswith("opencompass/"))


def _usual_config(holder: str, names: list[str], tasks: dict[str, Entry]) -> str:
    """`--datasets` takes only configs. A folder's usual one is `NAME_gen`, or the plainest that loads."""
    return min(
        names,
        key=lambda name: (
            bool(tasks[name].problem),
            squashed(config_stem(name)) != squashed(holder),
            "_gen" not in name,
            # `NAME_gen` may stand for a config that needs a judge, beside one that runs as it is.
            "judge" in tasks[name].traits,
            len(name),
            name,
        ),
    )


def _descriptions(source: Source) -> dict[str, Description]:
    """From `dataset-index.yml`, which only a checkout has. A folder of several benchmarks gets none."""
    found: dict[str, set[Description]] = defaultdict(set)
    for row in maps_in(parse(source.project_files.get("dataset-index.yml", b""))):
        for listed in maps_in(list(row.values())):
            about = Description(plain_title(listed.get("name")), category=plain_title(listed.get("category")))
            for path in names_in(listed.get("configpath")) or names_in(listed.get("configpath_llmjudge")):
                folder = _benchmark_folder(path.partition(_CONFIGS)[2].split("/"))
                found[folder].add(with_reference(about, listed.get("paper")))
    return {folder: min(listed) for folder, listed in found.items() if folder and len(listed) == 1}
