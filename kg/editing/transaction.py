"""Writes several files of a folder at once, so that a failed or killed run leaves the folder as it was."""

import difflib
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from kg.decoding import decode
from kg.errors import OutputError
from kg.findings.text import visible
from kg.output import replace_file, update_folder

# The new content of each file, or None for one that is removed.
Writes = Mapping[Path, bytes | None]


def write_all(folder: Path, writes: Writes) -> None:
    """Files elsewhere, such as those that links lead to, are each replaced whole after the folder."""
    root = Path(os.path.realpath(folder))
    real = {Path(os.path.realpath(path)): content for path, content in writes.items()}
    for path in real:
        if path.parent.is_dir() and not os.access(path.parent, os.W_OK):
            raise OutputError(f"The folder of {path} can't be written to, so nothing was changed.")
    # The working folder can't be swapped for a copy without stranding the user's shell.
    can_swap = len(real) > 1 and not Path.cwd().is_relative_to(root) and not root.is_mount()
    inside = {path: content for path, content in real.items() if can_swap and path.is_relative_to(root)}
    if inside:
        with update_folder(folder) as draft:
            for path, content in inside.items():
                (copy := draft / path.relative_to(root)).unlink(missing_ok=True)  # It is a hard link.
                if content is not None:
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)
                    if path.exists():
                        shutil.copymode(path, copy)
    # New files come first and removals last, so that an interruption loses nothing that was moved.
    for path in sorted(real.keys() - inside.keys(), key=lambda path: (real[path] is None, path.exists())):
        if (content := real[path]) is None:
            path.unlink()
            continue
        mode = path.stat().st_mode if path.exists() else None
        with replace_file(path) as stream:
            stream.write(content)
        if mode is not None:
            path.chmod(mode)


def unified_diff(writes: Writes) -> Iterator[str]:
    """The lines that show what `write_all` would change."""
    for path, content in sorted(writes.items()):
        old = decode(path.read_bytes(), "replace").split("\n") if path.exists() else []
        new = [] if content is None else decode(content, "replace").split("\n")
        names = (str(path) if old else "/dev/null", str(path) if new else "/dev/null")
        yield from map(visible, difflib.unified_diff(old[:-1] or old, new[:-1] or new, *names, lineterm=""))
