"""HELM: the functions marked `@run_spec_function`, and the datasets that their scenarios load."""

import ast

from kg.harnesses.readers.literals import Literals, calls, last_name
from kg.harnesses.readers.task_list import TaskList, dataset_ids
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source


def read(source: Source) -> TaskList:
    scenarios = _scenario_datasets(source)
    entries: dict[str, Entry] = {}
    for _, module in source.modules("benchmark/run_specs/", "run_spec_function"):
        literals = Literals(module)
        for function in ast.walk(module):
            if not isinstance(function, ast.FunctionDef):
                continue
            for mark in function.decorator_list:
                if not isinstance(mark, ast.Call) or last_name(mark.func) != "run_spec_function":
                    continue
                if name := literals.text(mark.args[0] if mark.args else literals.fields(mark).get("name")):
                    classes = {
                        literals.text(node) for node in ast.walk(function) if isinstance(node, ast.Constant)
                    }
                    used = [found for found in classes if ".scenarios." in found]
                    # With several scenarios, the parameters decide which data is loaded.
                    datasets = scenarios.get(used[0], ()) if len(used) == 1 else ()
                    entries[name] = Entry(datasets=datasets, run=_run_entry(name, function.args))
    return TaskList(entries, {"run specs": len(entries)})


def _run_entry(name: str, arguments: ast.arguments) -> tuple[str, ...]:
    """The run entry with a blank for each parameter that has no default."""
    required = arguments.args[: len(arguments.args) - len(arguments.defaults)]
    required += [
        arg for arg, given in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if not given
    ]
    blanks = ",".join(f"{argument.arg}={argument.arg.upper()}" for argument in required)
    return (f"{name}:{blanks}",) if blanks else ()


def _scenario_datasets(source: Source) -> dict[str, tuple[str, ...]]:
    """The ids that each scenario class passes to `load_dataset`, by the class's full name."""
    found = {}
    for file, module in source.modules("benchmark/scenarios/", "load_dataset"):
        for scenario in module.body:
            if isinstance(scenario, ast.ClassDef):
                literals = Literals(module, scenario)
                paths = (
                    literals.text(call.args[0] if call.args else literals.fields(call).get("path"))
                    for call in calls(scenario, "load_dataset")
                    if ast.unparse(call.func) in ("load_dataset", "datasets.load_dataset")
                )
                found[f"helm.{file.removesuffix('.py').replace('/', '.')}.{scenario.name}"] = dataset_ids(
                    paths
                )
    return found
