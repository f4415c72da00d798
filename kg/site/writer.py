"""Writing the whole site into a folder."""

from collections.abc import Callable
from pathlib import Path

from kg.output import replace_folder
from kg.site.contents import Contents, aliases_of, catalogue, incoming, lineage
from kg.site.routes import bundles, files_of
from kg.store import BuildFolder
from kg.workers import workers

_BUNDLES_A_TASK = 100
# Below this, starting processes costs more than it saves.
_FEWEST_TASKS_FOR_WORKERS = 6


def write_site(
    build: BuildFolder,
    folder: Path,
    progress: Callable[[str, int, int], None] | None = None,
    cores: int = 1,
    with_engine: bool = False,
) -> int:
    """Returns the number of files. `progress` is called with a step, the work done and the total."""
    show = progress or (lambda step, done, total: None)
    contents = Contents(build, live=False, with_engine=with_engine)
    with replace_folder(folder, "site") as draft:
        show("Reading the graph", 0, 0)
        first, *rest = bundles(contents)
        tasks = [[first], *(rest[at : at + _BUNDLES_A_TASK] for at in range(0, len(rest), _BUNDLES_A_TASK))]
        for shared in (catalogue, incoming, aliases_of, lineage):  # Read once, before the workers fork.
            shared(contents)
        count = 0
        with workers(contents, cores if len(tasks) >= _FEWEST_TASKS_FOR_WORKERS else 1) as pool:
            for done, result in enumerate([pool.start(_write, task, draft) for task in tasks]):
                show("Writing pages", done, len(tasks))
                count += result()
    return count


def _write(contents: Contents, names: list[str], folder: Path) -> int:
    count, made = 0, set[Path]()
    for bundle in names:
        for path, make in files_of(contents, bundle).items():
            target, content = folder / path, make()
            if (parent := target.parent) not in made:
                parent.mkdir(parents=True, exist_ok=True)
                made.add(parent)
            if isinstance(content, Path):
                target.write_bytes(contents.build.content(content.name))
            else:
                target.write_bytes(content.encode() if isinstance(content, str) else content)
            count += 1
    return count
