"""Writing the whole site into a folder."""

from collections.abc import Callable
from pathlib import Path

from kg.output import replace_folder
from kg.site.site import Site
from kg.store import BuildFolder


def write_site(
    build: BuildFolder, folder: Path, progress: Callable[[str, int, int], None] | None = None
) -> int:
    """Returns the number of files. `progress` is called with a step, the work done and the total."""
    site = Site(build)
    paths = list(site.paths())
    with replace_folder(folder, "site") as draft:
        for done, path in enumerate(paths):
            if file := site.file(path):
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(file.read())
            if progress:
                progress("Writing the site", done, len(paths))
    return len(paths)
