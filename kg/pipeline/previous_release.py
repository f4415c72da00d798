"""The steps of a build that concern its release, and the previous one."""

from collections.abc import Iterator
from pathlib import Path

from kg.config import Config
from kg.diff import compare
from kg.errors import InputError, UsageError
from kg.findings import Finding, Note
from kg.mapping.releases import Release, releases_of
from kg.releases.changes import changes_json
from kg.releases.lasting_iris import LastingIris
from kg.resolve.linker import Linker
from kg.store import BuildFolder, SortedGraph
from kg.store.folder import CHANGES, MANIFEST
from kg.store.sorting import insert_triples
from kg.vocab import DCAT

_NEEDED_BY_A_RELEASE = ("title", "description", "publisher", "issued", "licence")


def open_previous(config: Config) -> BuildFolder | None:
    if config.previous is None:
        return None
    if not (config.previous / MANIFEST).is_file():
        raise UsageError(
            f"The previous release, {config.previous}, is no build folder. Name the folder that `kg build` "
            "wrote for it, not its site or its records. A first release needs no `previous`."
        )
    try:
        return BuildFolder.open(config.previous)
    except InputError as error:
        cause = str(error).removesuffix(" Run `kg build` again.")
        raise InputError(f"The previous release can't be read. {cause} Restore it from a copy.") from None


def earlier_releases(previous: BuildFolder | None) -> list[Release]:
    return releases_of(previous.catalogue) if previous else []


def keep_iris(previous: BuildFolder, folder: Path, base: str, linker: Linker) -> tuple[LastingIris, int]:
    """Adds the moved IRIs and the tombstones to the folder's graph, and counts their triples."""
    lasting = LastingIris(previous, _draft(folder, base), linker.stated_moves, linker.organization)
    return lasting, insert_triples(list(lasting.triples()), folder / "graph.nt")


def write_changes(previous: BuildFolder, folder: Path, config: Config) -> bool:
    """Returns whether anything changed. A release that is built again keeps its list of changes."""
    diff, since = compare(previous, _draft(folder, config.base)), previous.catalogue.text(DCAT.version)
    if diff or since is None or since != config.version:
        (folder / CHANGES).write_bytes(changes_json(diff, since))
    elif CHANGES in previous.files:
        (folder / CHANGES).write_bytes(previous.read(CHANGES))
    return bool(diff)


def release_findings(config: Config, previous: BuildFolder | None, has_changed: bool) -> Iterator[Finding]:
    file = str(config.file) if config.file else None

    def at(key: str, code: str, message: str, fix: str) -> Finding:
        return Note(code, "", message, fix).at(file, config.lines.get(key), None)

    if config.version and (missing := [key for key in _NEEDED_BY_A_RELEASE if not getattr(config, key)]):
        message = f"Version {config.version} has no {', '.join(missing)}, which a citation or DCAT-AP needs."
        yield at("version", "release-incomplete", message, "Add each to kg.toml.")
    if previous and previous.base != config.base:
        message = f"The previous release's IRIs start with {previous.base}, and these with {config.base}."
        fix = "Keep the base, or have the old host redirect each path to the same path under the new base."
        yield at("base", "base-changed", message, fix)
    versions = [release.version for release in earlier_releases(previous)]
    if config.version in (versions if has_changed else versions[1:]):
        message = f"Version {config.version} has been released already, with other content."
        yield at("version", "version-reused", message, "Give this release its own version, date and DOI.")


def _draft(folder: Path, base: str) -> BuildFolder:
    return BuildFolder(folder, base, {}, {"graph.nt": ""}, SortedGraph.open(folder / "graph.nt"))
