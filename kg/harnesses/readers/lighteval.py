"""lighteval: each `LightevalTaskConfig` with a literal name. `mmlu` is the group of all `mmlu:…` tasks."""

import ast
import re
from collections import defaultdict

from kg.harnesses.readers.descriptions import plain_title, with_reference
from kg.harnesses.readers.literals import Literals, calls
from kg.harnesses.readers.task_list import TaskList, dataset_ids
from kg.harnesses.snapshot import Description, Entry, Trait
from kg.harnesses.source import Source

_MULTILINGUAL = "--load-tasks-multilingual"
# The extra lacks language-data, without which these tasks fail to load.
_MULTILINGUAL_NEEDS = ("lighteval[multilingual]", "language-data")
_TABLE = "TASKS_TABLE"
_TRAITS: dict[Trait, re.Pattern[str]] = {
    "judge": re.compile(r"\bJudgeLLM"),
    "runs-code": re.compile(r"\bcodegen_metrics\b"),
}


def read(source: Source) -> TaskList:
    entries: dict[str, Entry] = {}
    benchmarks = {}
    for file, module in source.modules("tasks/", "LightevalTaskConfig"):
        literals, in_table, code = Literals(module), _calls_in_table(module), source.text(file)
        key = file.removesuffix(".py").removesuffix("/main").replace("tasks/", "")
        is_multilingual = file.startswith("tasks/multilingual/")
        benchmarks[key] = _description(ast.get_docstring(module) or "")
        for call in calls(module, "LightevalTaskConfig"):
            fields = literals.fields(call)
            name, subset = literals.text(fields.get("name")), literals.text(fields.get("hf_subset"))
            if name and (name not in entries or entries[name].problem):
                entries[name] = Entry(
                    config="" if subset == "default" else subset,
                    datasets=dataset_ids([literals.text(fields.get("hf_repo"))]),
                    run=(name, _MULTILINGUAL) if is_multilingual else (),
                    requires=_MULTILINGUAL_NEEDS if is_multilingual else (),
                    traits=tuple(trait for trait, mark in _TRAITS.items() if mark.search(code)),
                    problem=_problem(name, call in in_table),
                    benchmark=key,
                )
    counts = {"tasks": len(entries), "groups": _add_groups(entries)}
    return TaskList(entries, counts, benchmarks=benchmarks)


def _problem(name: str, is_in_table: bool) -> str:
    if not is_in_table:
        return f"it is in no {_TABLE}"
    return "the command line splits its name at the comma" if "," in name else ""


def _calls_in_table(module: ast.Module) -> set[ast.Call]:
    """The calls that the module's table of tasks is made from, through any variables and functions."""
    statements: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in module.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            statements[statement.name].append(statement)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                statements[node.id].append(statement)
            elif isinstance(node, ast.Attribute) and node.attr in ("append", "extend"):
                statements[ast.unparse(node.value)].append(statement)
    found: set[ast.Call] = set()
    waiting = statements.pop(_TABLE, [])
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Call):
                found.add(node)
            elif isinstance(node, ast.Name):
                waiting += statements.pop(node.id, [])
    return found


def _add_groups(entries: dict[str, Entry]) -> int:
    """Adds the groups and counts them. Where a task has its group's name, that name runs the group."""
    supersets = defaultdict(list)
    for name in entries:
        supersets[name.partition(":")[0]].append(name)
    groups = {group: names for group, names in supersets.items() if group and len(names) > 1}
    for group, names in groups.items():
        loading = [name for name in names if _TABLE not in entries[name].problem]
        if len(loading) < 2 and group in loading:
            continue
        # A multilingual task joins a group of ordinary ones only on request.
        first = min((entries[name] for name in loading or names), key=lambda entry: bool(entry.run))
        entries[group] = Entry(
            "group",
            run=(group, _MULTILINGUAL) if first.run else (),
            traits=first.traits,
            requires=first.requires,
            problem="" if len(loading) > 1 else f"it needs two tasks in a {_TABLE} to be a group",
            benchmark=first.benchmark,
        )
        entries |= {name: entries[name]._replace(groups=(group,)) for name in loading if name != group}
    return sum(entry.kind == "group" for entry in entries.values())


def _description(docstring: str) -> Description:
    """A module's docstring gives each field as a `key:` line with its value below."""
    fields = dict(re.findall(r"^(\w+):\n(.+)", docstring, re.M))
    return with_reference(Description(plain_title(fields.get("name"))), fields.get("paper"))
