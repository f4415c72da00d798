"""The files of a harness's package, from a wheel or a checkout. They are read as data, never run."""

import ast
import os
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kg.errors import InputError, UsageError
from kg.harnesses.known import HARNESSES, IMPORTABLE

_LARGEST_FILE = 20_000_000
_PROJECT_FILES = ("dataset-index.yml",)
_VERSION = re.compile(r"""^(?:__version__|version) ?[=:] ?["']?(\d[\w.+!-]{0,60})""", re.M | re.I)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


@dataclass(slots=True)
class Source:
    """`files` are sorted paths inside the package, such as `tasks/arc/arc_easy.yaml`."""

    version: str | None
    files: list[str]
    read: Callable[[str], bytes]
    # The top-level files of a checkout that a wheel lacks, such as OpenCompass's `dataset-index.yml`.
    project_files: dict[str, bytes] = field(default_factory=dict)
    # The files that a reader could not parse.
    skipped: set[str] = field(default_factory=set)

    def find(self, folder: str, suffix: str) -> list[str]:
        return [file for file in self.files if file.startswith(folder) and file.endswith(suffix)]

    def modules(self, folder: str, containing: str = "") -> Iterator[tuple[str, ast.Module]]:
        """The syntax tree of each Python file under `folder` that holds the text `containing`."""
        for file in self.find(folder, ".py"):
            if containing.encode() in self.read(file) and (tree := self.module(file)):
                yield file, tree

    def module(self, file: str) -> ast.Module | None:
        """The file's syntax tree; None, with the file noted as skipped, if it is no valid Python."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.read(file))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.skipped.add(file)
            return None

    def text(self, file: str) -> str:
        return self.read(file).decode("utf-8", "replace")


@contextmanager
def open_source(path: Path, harness: str) -> Iterator[Source]:
    if path.is_dir():
        yield _checkout(path, harness)
        return
    if not path.is_file():
        raise UsageError(f"There is no wheel or checkout at {path}. {download_hint(harness)}")
    with _damage_reported(path, harness):
        archive = zipfile.ZipFile(path)
    with archive:
        yield _wheel(archive, path, harness)


def download_hint(harness: str) -> str:
    return f"Get its wheel with `pip download --no-deps {HARNESSES[harness].distribution}`."


@contextmanager
def _damage_reported(path: Path, harness: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged, or is no wheel: {error}. {download_hint(harness)}") from error


def _wheel(archive: zipfile.ZipFile, path: Path, harness: str) -> Source:
    def read(name: str) -> bytes:
        _refuse_huge(archive.getinfo(name).file_size, f"{name} in {path}")
        with _damage_reported(path, harness):
            return archive.read(name)

    names = sorted({name for name in archive.namelist() if not name.endswith("/")})
    prefix = f"{HARNESSES[harness].package}/"
    files = [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
    if not files:
        tops = {name.partition("/")[0] for name in names}
        raise _wrong_source(path, harness, tops.__contains__)
    with _damage_reported(path, harness):
        if broken := archive.testzip():
            raise zipfile.BadZipFile(f"{broken} fails its checksum")
    metadata = [name for name in names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
    version = _stated_version(read(metadata[0])) if metadata else None
    return Source(version, files, lambda file: read(prefix + file))


def _checkout(path: Path, harness: str) -> Source:
    known = HARNESSES[harness]
    places = [path / "src" / known.package, path / known.package]
    if path.resolve().name == known.package:
        places.append(path)
    root = next((place for place in places if place.is_dir()), None)
    if root is None:
        raise _wrong_source(
            path, harness, lambda name: (path / name).is_dir() or (path / "src" / name).is_dir()
        )

    def read(file: str) -> bytes:
        _refuse_huge((root / file).stat().st_size, str(root / file))
        return (root / file).read_bytes()

    files = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name != "__pycache__" and not name.startswith(".")]
        found = (Path(parent, name) for name in names)
        files += [file.relative_to(root).as_posix() for file in found if file.is_file()]
    above = root.resolve().parent
    project = above.parent if above.name == "src" else above
    stating = [
        *sorted(above.glob(f"{known.distribution.replace('-', '_')}-*.dist-info/METADATA")),
        *(project / name for name in ("pyproject.toml", "setup.cfg", "PKG-INFO")),
        root / "__init__.py",
    ]
    versions = (_stated_version(file.read_bytes()) for file in stating if file.is_file())
    beside = {name: (project / name).read_bytes() for name in _PROJECT_FILES if (project / name).is_file()}
    return Source(next(filter(None, versions), None), sorted(files), read, beside)


def _stated_version(content: bytes) -> str | None:
    match = _VERSION.search(content.decode("utf-8", "replace"))
    return match[1] if match else None


def _refuse_huge(size: int, shown: str) -> None:
    if size > _LARGEST_FILE:
        raise InputError(
            f"{shown} has {size:,} bytes, too many for a task's file. Give the harness's own source."
        )


def _wrong_source(path: Path, harness: str, holds: Callable[[str], bool]) -> InputError:
    known = HARNESSES[harness]
    other = next((key for key in IMPORTABLE if holds(HARNESSES[key].package)), None)
    fix = f"It holds {HARNESSES[other].name}: use `kg import {other}`." if other else download_hint(harness)
    return InputError(f"{path} is not {known.name}: it has no package `{known.package}`. {fix}")
