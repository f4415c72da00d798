"""The catalogues of one build: which `kg.toml`, corrections and own fields go with which record files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from kg.config import FILE_NAME, Config, folders_of, load_config
from kg.errors import InputError
from kg.findings import Note
from kg.records.own_fields import BadDeclaration, OwnField, declared_fields
from kg.sources.file import display_name

_MOST_FILES_NAMED = 5


@dataclass(frozen=True, eq=False)
class Catalogue:
    config: Config
    fields: tuple[OwnField, ...]
    files: list[Path]
    replaced: Config | None = None  # its own settings, where the build uses others


class Catalogues(list[Catalogue]):
    """`config` has the build's settings. The records of another `kg.toml` keep its settings instead."""

    def __init__(self, config: Config, paths: Sequence[Path], files: Sequence[Path]) -> None:
        super().__init__(_catalogues(config, paths, files))
        self._config = config
        configs = [config, *(each.config for each in self)]
        self.folders = tuple(dict.fromkeys(folder for each in configs for folder in each.folders))
        with_results = [config] if "results" in config.given else configs
        self.results = tuple(dict.fromkeys(path for each in with_results for path in each.results))
        self._by_file = {str(file): each for each in self[1:] for file in each.files}
        self._by_name = {display_name(file): each.config for file, each in self._by_file.items()}

    def of(self, file: str) -> Catalogue:
        return self._by_file.get(file, self[0])

    def settings_for(self, shown_file: str | None) -> Config:
        """The settings that grade the findings in a file."""
        return self._by_name.get(shown_file or "", self._config)

    def ids_given_twice(self, files_by_id: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, Note]]:
        for key, files in files_by_id.items():
            if len(files) < 2:
                continue
            names = sorted(set(map(display_name, files)))
            hidden = len(names) - _MOST_FILES_NAMED
            where = ", ".join(names[:_MOST_FILES_NAMED]) + (f" and {hidden} more files" if hidden > 0 else "")
            fix = "Keep one record, or give each its own id."
            if len(set(map(self.of, files))) > 1:
                fix = (
                    f'To choose one, add overrides = ["{key}"] to the kg.toml of the catalogue whose record '
                    "is to stand. If they are different benchmarks, give one of them another id."
                )
            message = f"The id {key!r} is given {len(files)} times, in {where}."
            yield key, Note("duplicate-id", "/page/id", message, fix)


def _catalogues(config: Config, paths: Sequence[Path], files: Sequence[Path]) -> list[Catalogue]:
    roots = {path.resolve(): path for path in paths}
    nearest = cache(_nearest_settings)

    @cache
    def home(folder: Path) -> tuple[Path | None, Path | None, tuple[Path, ...]]:
        """A folder's own settings file, the nearest one however far above, and its folders of corrections."""
        real = folder.resolve()
        root = next((each for each in (real, *real.parents) if each in roots), real)
        file = nearest(real)
        if file and file.parent.is_relative_to(root) and file.parent != root:
            return file, file, (*folders_of(folder)[:1], *folders_of(file.parent)[:1])
        is_own = file and (file.parent in (root, root.parent) or file == _resolved(config.file))
        return file if is_own else None, file, folders_of(roots.get(root, folder))

    groups: dict[Path | None, list[Path]] = defaultdict(list)
    for file in files:
        groups[home(file.parent)[0]].append(file)
    found = []
    for own, its_files in groups.items():
        homes = [home(folder) for folder in dict.fromkeys(file.parent for file in its_files)]
        folders = [folder for _, _, its in homes for folder in its]
        is_first = own == _resolved(config.file) or (own is None and "config" in config.given)
        its_own = load_config([own.parent], own) if own and not is_first else None
        if is_first or (len(groups) == 1 and "config" in config.given):
            settings, replaced = config, its_own
        else:
            settings, replaced = its_own or Config(), None
        settings = replace(settings, folders=tuple(dict.fromkeys([*settings.folders, *folders])))
        others = {above for _, above, _ in homes if above and above != _resolved(settings.file)}
        fields = _with_private_fields(_fields(settings), sorted(others))
        found.append(Catalogue(settings, fields, its_files, replaced))
    return sorted(found, key=lambda catalogue: catalogue.config.file != config.file)


def _resolved(file: Path | None) -> Path | None:
    return file and file.parent.resolve() / file.name


def _nearest_settings(folder: Path) -> Path | None:
    return next(
        (each / FILE_NAME for each in (folder, *folder.parents) if (each / FILE_NAME).is_file()), None
    )


def _fields(config: Config) -> tuple[OwnField, ...]:
    try:
        return declared_fields(config.fields)
    except BadDeclaration as error:
        raise InputError(f"{config.place(f'fields.{error.key}', 'fields')}: {error}") from None


def _with_private_fields(fields: tuple[OwnField, ...], files_above: Sequence[Path]) -> tuple[OwnField, ...]:
    """A field stays private when its `kg.toml` is not the build's, as with `--config` or single files."""
    private = [
        field
        for file in files_above
        if b"private" in file.read_bytes()
        for field in _fields(load_config([file], file))
        if field.private
    ]
    return (*private, *fields)


def overridden_note(key: str) -> Note:
    message = f"Another catalogue of this build overrides {key}, so this record is not used."
    return Note("overridden-record", "/page/id", message, "To use it, take its id out of `overrides`.")
