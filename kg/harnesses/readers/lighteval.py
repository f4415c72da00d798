"""lighteval: each `LightevalTaskConfig` with a literal name. `mmlu` is the group of all `mmlu:…` tasks."""

from collections import defaultdict

from kg.harnesses.readers.literals import Literals, calls
from kg.harnesses.readers.task_list import TaskList, dataset_ids
from kg.harnesses.snapshot import Entry
from kg.harnesses.source import Source

_MULTILINGUAL = "--load-tasks-multilingual"


def read(source: Source) -> TaskList:
    entries: dict[str, Entry] = {}
    for file, module in source.modules("tasks/", "LightevalTaskConfig"):
        literals = Literals(module)
        for call in calls(module, "LightevalTaskConfig"):
            fields = literals.fields(call)
            if name := literals.text(fields.get("name")):
                subset = literals.text(fields.get("hf_subset"))
                entries[name] = Entry(
                    config="" if subset == "default" else subset,
                    datasets=dataset_ids([literals.text(fields.get("hf_repo"))]),
                    run=(name, _MULTILINGUAL) if file.startswith("tasks/multilingual/") else (),
                )
    tasks = len(entries)
    supersets = defaultdict(list)
    for name in entries:
        supersets[name.partition(":")[0]].append(name)
    for group, names in supersets.items():
        if group and len(names) > 1 and group not in entries:
            multilingual = any(entries[name].run for name in names)
            entries[group] = Entry("group", run=(group, _MULTILINGUAL) if multilingual else ())
            entries |= {name: entries[name]._replace(groups=(group,)) for name in names}
    return TaskList(entries, {"tasks": tasks, "groups": len(entries) - tasks})
