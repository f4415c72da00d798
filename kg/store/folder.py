"""The build folder: its files, its manifest, and the checks that opening it makes."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from kg.errors import InputError, UsageError, did_you_mean
from kg.findings import Finding
from kg.store.graph import Node, SortedGraph
from kg.terms import iri, text_of
from kg.vocab import BKG, DCT, SKOS

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
LEFT_OUT = "left-out.json"  # Only in a build that left records out.
GRAPH_FILES = ("graph.nt", "graph.ttl", "graph.jsonld")
FILES = (*GRAPH_FILES, "ontology.ttl", "shapes.ttl", "findings.json")


def write_manifest(folder: Path, base: str, counts: dict[str, int]) -> None:
    files = {}
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as stream:
            files[path.relative_to(folder).as_posix()] = hashlib.file_digest(stream, "sha256").hexdigest()
    manifest = {"format_version": FORMAT_VERSION, "base": base, "counts": counts, "files": files}
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")


def files_of_build(folder: Path) -> set[str]:
    """The files in `folder` that a build wrote. A damaged build is known by its full set of names."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] and "graph.nt" in manifest["files"]:
            return {MANIFEST, *manifest["files"]}
    if all((folder / name).is_file() for name in FILES):
        queries = {f"queries/{path.name}" for path in folder.glob("queries/*.rq")}
        return {MANIFEST, *FILES, LEFT_OUT, *queries}
    return set()


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise UsageError(f"There is no build in {folder}. Run `kg build`, or name a build folder.")
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{folder} has build format {manifest['format_version']}, from a newer benchkg; this one "
                f"reads up to {FORMAT_VERSION}. Upgrade benchkg, or run `kg build` again."
            )
        shaped = isinstance(manifest["base"], str) and manifest["files"].keys() >= set(FILES)
        if shaped and manifest["counts"].keys() >= {"benchmarks", "placeholders", "triples"}:
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise damaged(folder, f"{MANIFEST} is not a build's manifest")


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The build in {folder} is damaged: {cause}. Run `kg build` again.")


@dataclass(frozen=True)
class BuildFolder:
    """A finished build. `files` maps each file's name to its SHA-256."""

    path: Path
    base: str
    counts: dict[str, int]
    files: dict[str, str]
    graph: SortedGraph

    @classmethod
    def open(cls, path: Path) -> "BuildFolder":
        while True:
            manifest = read_manifest(path)
            if not (path / "graph.nt").is_file():
                raise damaged(path, "graph.nt is missing")
            graph = SortedGraph.open(path / "graph.nt")
            checksum = hashlib.sha256()
            for chunk in graph.chunks():
                checksum.update(chunk)
            if checksum.hexdigest() == manifest["files"]["graph.nt"]:
                return cls(path, manifest["base"], manifest["counts"], manifest["files"], graph)
            if read_manifest(path) == manifest:  # Otherwise a new build has just landed.
                raise damaged(path, f"graph.nt does not match its checksum in {MANIFEST}")

    def read(self, name: str) -> bytes:
        """One of the build's files, checked against the manifest."""
        try:
            content = (self.path / name).read_bytes()
        except FileNotFoundError:
            raise damaged(self.path, f"{name} is missing") from None
        if hashlib.sha256(content).hexdigest() != self.files.get(name):
            raise damaged(self.path, f"{name} does not match its checksum in {MANIFEST}")
        return content

    def findings(self) -> list[Finding]:
        return [Finding(**row) for row in json.loads(self.read("findings.json"))]

    @property
    def catalogue(self) -> Node:
        """The node that carries the catalogue's title, licence and credit."""
        return self.graph.node(iri(f"{self.base}catalogue"))

    @cached_property
    def ids(self) -> list[str]:
        """The ids of all records, sorted."""
        return sorted(self.id_of(subject) for subject, _, _ in self.graph.triples([BKG.record]))

    def benchmark(self, record_id: str) -> Node:
        """The benchmark or placeholder with exactly this id; a false node if there is none."""
        return self.graph.node(iri(f"{self.base}benchmark/{record_id}"))

    def benchmarks(self) -> Iterator[Node]:
        return map(self.benchmark, self.ids)

    def id_of(self, term: str) -> str:
        """The id in the IRI of a benchmark, a placeholder or a part of one."""
        return term[len(self.base) + len("<benchmark/") : -1].partition("#")[0]

    def find_id(self, wanted: str) -> str:
        """The id that an id, name or alias means. An exact id wins, a placeholder's too."""
        wanted = wanted.strip()
        if wanted.isascii() and self.benchmark(wanted).text(DCT.identifier) == wanted:
            return wanted
        matches = sorted(self._ids_by_name.get(wanted.casefold(), ()))
        if len(matches) > 1:
            raise UsageError(f"{wanted!r} fits {len(matches)} records: {', '.join(matches)}. Give one id.")
        if not matches:
            hint = did_you_mean(wanted, self.ids) or did_you_mean(wanted, self._ids_by_name)
            hint = hint or " `kg query benchmarks` lists them."
            raise UsageError(f"No benchmark has the id, name or alias {wanted!r}.{hint}")
        return matches[0]

    @cached_property
    def _ids_by_name(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        start = f"<{self.base}benchmark/"
        for subject, _, name in self.graph.triples([DCT.identifier, DCT.title, SKOS.altLabel]):
            if subject.startswith(start) and "#" not in subject[len(start) :]:
                names.setdefault(text_of(name).casefold(), set()).add(self.id_of(subject))
        return names
