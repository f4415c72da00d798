"""Tasks that load a record's dataset, and which the record doesn't list."""

from kg.harnesses.known import squashed
from kg.resolve.entities import Location
from kg.resolve.tasks.index import TaskIndex
from kg.resolve.tasks.subject import Subject, pieces

_MOST_FOR_A_HARNESS = 5
_MOST_DATASETS = 3


def unlisted_tasks(subject: Subject, location: Location, index: TaskIndex, listed: set[str]) -> list[str]:
    """The likeliest first. A group stands for its tasks."""
    if not index.loading(location.inside or location):
        return []
    covered = listed.union(*map(index.ancestors, listed))
    candidates = {
        name
        for name in _for_this_benchmark(subject, location, index, listed) - covered
        if index.ancestors(name).isdisjoint(listed) and _is_worth_offering(name, subject, index)
    }
    outermost = [name for name in candidates if index.ancestors(name).isdisjoint(candidates)]
    outermost.sort(key=lambda name: (not subject.begins(name), len(name), name))
    return outermost[:_MOST_FOR_A_HARNESS]


def _is_worth_offering(name: str, subject: Subject, index: TaskIndex) -> bool:
    entry = index.entries[name]
    if entry.kind == "tag":
        # An OpenCompass abbreviation is only a label in its reports.
        return index.key != "opencompass" and subject.is_in(name)
    # A task that blends many datasets is a benchmark of its own.
    return len(entry.datasets) <= _MOST_DATASETS or subject.is_in(name)


def _for_this_benchmark(subject: Subject, location: Location, index: TaskIndex, listed: set[str]) -> set[str]:
    """A benchmark that is one part of a dataset shares its data only with the tasks for that part."""
    dataset = location.inside or location
    loading = {name: index.entries[name] for name in index.loading(dataset)}
    configs = {entry.config for entry in loading.values() if entry.kind == "task"}
    # What the id adds to the dataset's name says which part it is: `anatomy` in `mmlu_anatomy`.
    title, words = squashed(dataset.name.rpartition("/")[2]), pieces(subject.id)
    telling = [word for word in words if word not in title]
    is_undivided = configs == {""} and telling == words and not subject.has_family
    is_all = not telling or is_undivided or subject.is_all_of(dataset.name)
    if is_all and location.inside is None and not subject.is_subset:
        return set(loading)
    own_configs = {loading[name].config for name in listed & loading.keys() if len(configs) > 1} - {""}
    # `physics` is the config `physics`, but not `college_physics`.
    parts = ("".join(telling), squashed(subject.id))
    named = {name for name in loading if squashed(loading[name].config) in parts or subject.is_in(name)}
    return {name for name in loading if loading[name].config in own_configs or (telling and name in named)}
