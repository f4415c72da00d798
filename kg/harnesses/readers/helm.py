"""HELM: the functions marked `@run_spec_function`, their scenarios, and the run entries that use them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from kg.harnesses.known import HELM_MODEL_PARAMETERS
from kg.harnesses.readers.definitions import Definitions
from kg.harnesses.readers.descriptions import first_paper, first_url, plain_title
from kg.harnesses.readers.literals import Literals, calls, last_name, required_arguments
from kg.harnesses.readers.task_list import TaskList, dataset_ids, names_in
from kg.harnesses.readers.yaml_files import maps_in, read_map
from kg.harnesses.snapshot import Description, Entry, Trait
from kg.harnesses.source import Source

_RUN_ENTRY = re.compile(r'^[^#\n]*?description: *"(\w+):([^"]+)"', re.M)
_RUNS_CODE = re.compile(r"code_metrics|code_eval_acc|codeinsights_|BigCodeBenchAnnotator|SQLAnnotator")
_MEDIA: dict[str, Trait] = {
    "vision_language": "images",
    "image_generation": "images",
    "audio_language": "audio",
}


def read(source: Source) -> TaskList:
    scenarios, described, values = _Scenarios(source), _schema_descriptions(source), _parameter_values(source)
    entries: dict[str, Entry] = {}
    benchmarks = {}
    for name, function in _run_specs(source):
        texts = (node.value for node in ast.walk(function) if isinstance(node, ast.Constant))
        used = sorted({text for text in texts if isinstance(text, str) and _is_scenario(text)})
        # With several scenarios, the parameters decide which data is loaded.
        datasets, about = scenarios.read(used[0]) if len(used) == 1 else ((), Description())
        required = required_arguments(function)
        parameters = [argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)]
        # A class's name may be only the start of one that an f-string completes.
        absent = used and not any(scenarios.exists(each) or not each.endswith("Scenario") for each in used)
        entries[name] = Entry(
            datasets=datasets,
            run=(f"{name}:{','.join(f'{key}={key.upper()}' for key in required)}",) if required else (),
            traits=_traits(function, used),
            choices=tuple((key, tuple(sorted(values[name, key]))) for key in parameters if values[name, key]),
            problem=f"it needs {used[0]}, which the package lacks" if absent else "",
            benchmark=name,
        )
        schema = described.get(name, Description())
        benchmarks[name] = schema._replace(paper_url=schema.paper_url or about.paper_url)
    return TaskList(entries, {"run specs": len(entries)}, benchmarks=benchmarks)


def _is_scenario(text: str) -> bool:
    return bool(re.fullmatch(r"helm\.benchmark\.scenarios\.[\w.]+\.\w+", text))


def _run_specs(source: Source) -> Iterator[tuple[str, ast.FunctionDef]]:
    for _, module in source.modules("benchmark/run_specs/", "run_spec_function"):
        literals = Literals(module)
        for function in ast.walk(module):
            if not isinstance(function, ast.FunctionDef):
                continue
            for mark in function.decorator_list:
                if not isinstance(mark, ast.Call) or last_name(mark.func) != "run_spec_function":
                    continue
                if name := literals.text(mark.args[0] if mark.args else literals.fields(mark).get("name")):
                    yield name, function


def _traits(function: ast.FunctionDef, scenarios: list[str]) -> tuple[Trait, ...]:
    code = ast.unparse(function)
    found = {trait for folder, trait in _MEDIA.items() if any(f".{folder}." in name for name in scenarios)}
    if _RUNS_CODE.search(code) or any(name.endswith(".CodeScenario") for name in scenarios):
        found.add("runs-code")
    elif "AnnotatorSpec" in code:
        found.add("judge")
    return tuple(sorted(found))


class _Scenarios:
    """The scenario classes, by their full names."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._definitions = Definitions(source, "helm")

    def _place(self, scenario: str) -> tuple[str, str]:
        module, _, name = scenario.rpartition(".")
        return self._definitions.file_of(module) or "", name

    def exists(self, scenario: str) -> bool:
        return self._definitions.has(*self._place(scenario))

    def read(self, scenario: str) -> tuple[tuple[str, ...], Description]:
        """The ids that the class passes to `load_dataset`, and the paper that its docstring cites first."""
        file, name = self._place(scenario)
        module = self._source.module(file) if self.exists(scenario) else None
        for node in module.body if module else ():
            if module and isinstance(node, ast.ClassDef) and node.name == name:
                literals = Literals(module, node)
                paths = (
                    literals.text(call.args[0] if call.args else literals.fields(call).get("path"))
                    for call in calls(node, "load_dataset")
                    if ast.unparse(call.func) in ("load_dataset", "datasets.load_dataset")
                )
                return dataset_ids(paths), Description(paper_url=first_paper(ast.get_docstring(node) or ""))
        return (), Description()


def _schema_descriptions(source: Source) -> dict[str, Description]:
    """What the leaderboards' schema files say of each run group. Most are named like their run spec."""
    found: dict[str, Description] = {}
    for file in source.find("benchmark/static/schema_", ".yaml"):
        for group in maps_in(read_map(source, file).get("run_groups")):
            text = " ".join(names_in(str(group.get("description", "")).split()))
            paper = first_paper(text)
            for name in [] if group.get("subgroups") else names_in(group.get("name")):
                if name not in found or (paper and not found[name].paper_url):
                    title = plain_title(group.get("display_name"))
                    found[name] = Description(
                        title, paper_url=paper, homepage="" if paper else first_url(text)
                    )
    return found


def _parameter_values(source: Source) -> dict[tuple[str, str], set[str]]:
    """By run spec and parameter. Only a checkout has the `run_entries` files that give them."""
    values: dict[tuple[str, str], set[str]] = defaultdict(set)
    for file in source.find("benchmark/presentation/run_entries", ".conf"):
        for name, parameters in _RUN_ENTRY.findall(source.text(file)):
            for key, _, value in (pair.partition("=") for pair in parameters.split(",")):
                # A path is one of the authors' own machines.
                if key not in HELM_MODEL_PARAMETERS and names_in(value) and not value.startswith("/"):
                    values[name, key].add(value)
    return values
