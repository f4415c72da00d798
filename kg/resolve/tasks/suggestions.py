"""Tasks that load a record's dataset, and which the record doesn't list."""

from kg.harnesses.known import squashed
from kg.resolve.entities import Location
from kg.resolve.tasks.index import TaskIndex
from kg.resolve.tasks.subject import Subject, pieces

MOST_FOR_A_HARNESS = 5
_MOST_DATASETS = 3


def unlisted_tasks(subject: Subject, location: Location, index: TaskIndex, listed: set[str]) -> list[str]:
    """The likeliest first. A group stands for its tasks."""
    loading = index.loading(location.inside or location)
    if not loading:
        return []
    holding_listed = {group for name in listed for group in index.ancestors(name)}
    candidates = {
        name
        for name in _for_this_benchmark(subject, location, index, listed)
        if name not in listed
        and name not in holding_listed
        and index.ancestors(name).isdisjoint(listed)
        and _is_worth_offering(name, subject, index)
    }
    outermost = [name for name in candidates if index.ancestors(name).isdisjoint(candidates)]
    return sorted(outermost, key=lambda name: (not subject.begins(name), len(name), name))[
        :MOST_FOR_A_HARNESS
    ]


def _is_worth_offering(name: str, subject: Subject, index: TaskIndex) -> bool:
    entry = index.entries[name]
    if entry.kind == "tag":
        # An OpenCompass abbreviation is only a label in its reports.
        return index.key != "opencompass" and subject.is_in(name)
    # A task that blends many datasets is a benchmark of its own.
    return len(entry.datasets) <= _MOST_DATASETS or subject.is_in(name)


def _for_this_benchmark(
    subject: Subject, location: Location, index: TaskIndex, listed: set[str]
) -> list[str]:
    """A benchmark that is one part of a dataset shares its data only with the tasks for that part."""
    dataset = location.inside or location
    loading = list(index.loading(dataset))
    if location.inside is None and subject.is_all_of(dataset.name):
        return loading
    configs = {index.entries[name].config for name in loading if index.entries[name].kind == "task"}
    own_configs = {index.entries[name].config for name in listed.intersection(loading)} - {""}
    is_part = subject.is_subset or subject.has_family or location.inside is not None
    # What the id adds to the dataset's name says which part it is: `anatomy` in `mmlu_anatomy`.
    title = squashed(dataset.name.rpartition("/")[2])
    telling = {piece for piece in pieces(subject.id) if piece not in title}
    if not is_part and configs == {""} and len(telling) == len(set(pieces(subject.id))):
        return loading
    if not telling and location.inside is None and not subject.is_subset:
        return loading
    part = "".join(piece for piece in pieces(subject.id) if piece in telling)
    return [
        name
        for name in loading
        if (len(configs) > 1 and index.entries[name].config in own_configs)
        or (part and _names_part(name, index.entries[name].config, part, subject))
    ]


def _names_part(name: str, config: str, part: str, subject: Subject) -> bool:
    """`physics` is the config `physics`, but not `college_physics`."""
    return squashed(config) in (part, squashed(subject.id)) or subject.is_in(name)
