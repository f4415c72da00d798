"""Writing files and folders so that a failure, even a kill, leaves the old ones whole."""

import ctypes
import errno
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kg.errors import OutputError

# Lists what a command wrote into a folder, so that its next run can tell that from a user's files.
MARKER = ".kg-output"
_FILE_MANAGER_LITTER = {".DS_Store", "Thumbs.db"}


def file_name(record_id: str, suffix: str) -> str:
    """The id with the suffix. Windows keeps `con`, `aux` and the like for devices, whatever the suffix."""
    is_device = re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", record_id)
    return f"{record_id}-record{suffix}" if is_device else record_id + suffix


@contextmanager
def replace_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` once the block has ended without an error."""
    with _reported(path):
        if path.is_dir():
            raise OutputError(f"{path} is a folder. Give the name of a file.")
        if path.exists() and not path.is_file():  # A pipe or a device can't be replaced.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.new")
        with _sole_writer(target, path):
            draft.unlink(missing_ok=True)  # With the lock held, it is what a killed run left behind.
            try:
                with draft.open("wb") as stream:
                    yield stream
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)


@contextmanager
def replace_folder(
    path: Path, command: str, written_earlier: Callable[[Path], set[str]] | None = None
) -> Iterator[Path]:
    """An empty folder that takes the place of `path` once the block has ended without an error.

    `path` must be new, empty or an earlier output of `command`. An output that lists its own files
    gives `written_earlier` to read that list; any other gets a marker file.
    """
    target = Path(os.path.realpath(path))
    draft, old = (target.with_name(f".{target.name}.{suffix}") for suffix in ("new", "old"))

    def refuse_foreign_files() -> None:
        if target.is_symlink() or (target.exists() and not target.is_dir()):
            raise OutputError(f"{path} is not a folder. Give a new or empty folder.")
        ours = written_earlier(target) if written_earlier else _marked(target, command)
        if foreign := sorted(_files_in(target) - ours):
            more = f" and {len(foreign) - 1} more" if len(foreign) > 1 else ""
            raise OutputError(
                f"{path} holds files that `kg {command}` did not write ({foreign[0]}{more}), "
                "so it is left as it is. Give a new or empty folder, or move them away."
            )

    with _reported(path):
        refuse_foreign_files()
        target.parent.mkdir(parents=True, exist_ok=True)
        with _sole_writer(target, path):
            if old.is_dir() and not target.exists():
                old.rename(target)
            for leftover in (draft, old):
                shutil.rmtree(leftover, ignore_errors=True)
            draft.mkdir()
            try:
                yield draft
                if written_earlier is None:
                    listing = {"command": command, "files": sorted(_files_in(draft))}
                    (draft / MARKER).write_text(json.dumps(listing), "utf-8")
                refuse_foreign_files()
                _swap(draft, target, old)
            finally:
                shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def update_folder(path: Path) -> Iterator[Path]:
    """A copy of the folder that takes its place once the block has ended without an error.

    The copy's files are hard links, so a file must be removed before it is written.
    """

    def link(source: str, copy: str) -> None:
        try:
            os.link(source, copy)
        except OSError:  # Some file systems have no hard links.
            shutil.copy2(source, copy)

    with replace_folder(path, "add", _files_in) as draft:
        if path.exists():
            shutil.copytree(path, draft, symlinks=True, copy_function=link, dirs_exist_ok=True)
        yield draft


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = "Free some space, or write elsewhere." if full else "Give a place that you can write to."
        raise OutputError(f"Could not write {path}: {error.strerror or error}. {fix}") from error


def _files_in(folder: Path) -> set[str]:
    found: set[str] = set()
    for parent, folders, files in os.walk(folder):
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found.update(prefix + name for name in files + links if name not in _FILE_MANAGER_LITTER)
    return found


def _marked(folder: Path, command: str) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        listing = json.loads((folder / MARKER).read_bytes())
        if listing["command"] == command:
            return {MARKER, *listing["files"]}
    return set()


@contextmanager
def _sole_writer(target: Path, shown: Path) -> Iterator[None]:
    """Holds a lock that the system frees when the process dies, so a killed run blocks nobody."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    lock = target.with_name(f".{target.name}.lock")
    with lock.open("w") as stream:
        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder may have removed the file between our opening and locking it.
            if not os.path.samestat(lock.stat(), os.fstat(stream.fileno())):
                raise BlockingIOError
        except (BlockingIOError, FileNotFoundError):
            raise OutputError(
                f"Another kg command is writing {shown}. Wait for it to end, or write elsewhere."
            ) from None
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)


def _swap(draft: Path, target: Path, old: Path) -> None:
    inside = Path.cwd() == target
    if not target.exists():
        draft.rename(target)
    elif inside:
        # Replacing the working folder itself would strand the user's shell in a deleted one.
        old.mkdir()
        for source, destination in ((target, old), (draft, target)):
            for entry in list(source.iterdir()):
                entry.rename(destination / entry.name)
    elif not _exchange(draft, target):
        target.rename(old)
        draft.rename(target)
    shutil.rmtree(old, ignore_errors=True)


def _exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one step, where the system can."""
    if sys.platform == "win32":
        return False
    libc, names = ctypes.CDLL(None), (os.fsencode(first), os.fsencode(second))
    at_working_folder, exchange = -100, 2
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(at_working_folder, names[0], at_working_folder, names[1], exchange) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(*names, exchange) == 0)
