"""The build folder: its files, its manifest, and the checks that opening it makes."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from kg.errors import InputError, UsageError, did_you_mean
from kg.findings import Finding
from kg.store.graph import Node, RunSection, SortedGraph
from kg.store.model_names import ModelNames
from kg.store.score_index import INDEX_FILE, DamagedIndex, index_lines, indexed_ntriples, run_section
from kg.terms import Term, iri, text_of, triple_of
from kg.vocab import BKG, DCT, SKOS

if TYPE_CHECKING:
    from mmap import mmap

    from kg.resolve.benchmark_names import BenchmarkNames

FORMAT_VERSION = 1
# Raised when a release corrects licence verdicts or commands. Release 1.0 wrote none, which counts as 1.
RULES_VERSION = 2
REBUILD_WARNING = (
    "This graph was built by an earlier benchkg, whose licence verdicts and commands can be wrong. "
    "Run `kg build` again before you rely on them."
)
MANIFEST = "manifest.json"
LEFT_OUT = "left-out.json"  # Only in a build that left records out.
CHANGES = "changes.json"  # Only in a build that had a previous release.
FINDING_RECORDS = "finding-records.json"  # Only where the files' names do not tell.
GRAPH_FILES = ("graph.nt", "graph.ttl", "graph.jsonld")
FILES = (*GRAPH_FILES, "ontology.ttl", "shapes.ttl", "findings.json")
# Up to this size, reading all runs costs a command less than it takes to start.
_MOST_RUN_BYTES_WITHOUT_INDEX = 2_000_000
_MOST_BYTES_READ_AT_ONCE = 1_000_000


def write_manifest(folder: Path, base: str, counts: dict[str, int], run_terms: Collection[Term]) -> None:
    """A build with many scores also gets their index, and a checksum of the rest of the graph."""
    from concurrent.futures import ThreadPoolExecutor  # Commands that only read a build are spared it.

    with ThreadPoolExecutor(len(GRAPH_FILES)) as threads:  # Hashing lets other threads run.
        checksums = {path: threads.submit(_file_sha256, path) for path in folder.rglob("*") if path.is_file()}
        if runs := _index_runs(folder, base, run_terms):
            checksums[folder / INDEX_FILE] = threads.submit(_file_sha256, folder / INDEX_FILE)
    files = {path.relative_to(folder).as_posix(): checksums[path].result() for path in sorted(checksums)}
    versions = {"format_version": FORMAT_VERSION, "rules_version": RULES_VERSION}
    manifest = {**versions, "base": base, "counts": counts, "files": files, **runs}
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")


def _index_runs(folder: Path, base: str, run_terms: Collection[Term]) -> dict[str, Any]:
    """Writes the index of scores, if they are many, and returns what the manifest says of it."""
    graph = SortedGraph.open(folder / "graph.nt")
    start, end = run_section(graph, base)
    if end - start <= _MOST_RUN_BYTES_WITHOUT_INDEX:
        return {}
    with (folder / INDEX_FILE).open("wb") as index:
        index.writelines(index_lines(graph, base))
    graph.runs = RunSection(start, end, frozenset(), lambda: None)
    return {
        "runs": {
            "start": start,
            "end": end,
            "index_size": (folder / INDEX_FILE).stat().st_size,
            "sha256_of_the_rest": _sha256(graph.chunks(with_runs=False)),
            "terms": sorted(run_terms),
        }
    }


def _file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _sha256(chunks: Iterable[bytes]) -> str:
    checksum = hashlib.sha256()
    for chunk in chunks:
        checksum.update(chunk)
    return checksum.hexdigest()


def files_of_build(folder: Path) -> set[str]:
    """The files in `folder` that a build wrote. A damaged build is known by its full set of names."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] and "graph.nt" in manifest["files"]:
            return {MANIFEST, *manifest["files"]}
    if all((folder / name).is_file() for name in FILES):
        queries = {f"queries/{path.name}" for path in folder.glob("queries/*.rq")}
        return {MANIFEST, *FILES, LEFT_OUT, CHANGES, FINDING_RECORDS, INDEX_FILE, *queries}
    return set()


def records_by_file_name(findings: Iterable[Finding], ids: Collection[str | None]) -> list[str | None]:
    """For each finding, the id that its file is named after, if a record has it."""
    stems = (
        PureWindowsPath(finding.file or "").stem for finding in findings
    )  # It takes both kinds of slash.
    return [stem if stem in ids else None for stem in stems]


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
        if runs := manifest.get("runs"):
            shaped &= 0 <= runs["start"] <= runs["end"] and {"index_size", "terms"} <= runs.keys()
            shaped &= "sha256_of_the_rest" in runs
        if shaped and manifest["counts"].keys() >= {"benchmarks", "placeholders", "triples"}:
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise damaged(folder, f"{MANIFEST} is not a build's manifest")


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The build in {folder} is damaged: {cause}. Run `kg build` again.")


def _changed(folder: Path, name: str) -> InputError:
    return damaged(folder, f"{name} does not match its checksum in {MANIFEST}")


@dataclass(frozen=True)
class BuildFolder:
    """A finished build. `files` maps each file's name to its SHA-256."""

    path: Path
    base: str
    counts: dict[str, int]
    files: dict[str, str]
    graph: SortedGraph
    score_index: SortedGraph | None = None
    # What to say wherever one of its licence verdicts or commands is shown. Empty for a current build.
    rebuild_warnings: tuple[str, ...] = ()
    held: dict[str, "bytes | mmap"] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path) -> "BuildFolder":
        """Checks the graph against the manifest. The runs of a large build are checked when they are read."""
        while True:
            manifest = read_manifest(path)
            try:
                build = cls.unchecked(path, manifest)
                runs = manifest.get("runs")
                checksum = runs["sha256_of_the_rest"] if runs else manifest["files"]["graph.nt"]
                if _sha256(build.graph.chunks(with_runs=False)) != checksum:
                    raise _changed(path, "graph.nt")
                return build
            except InputError:
                if read_manifest(path) == manifest:  # Otherwise a new build has just landed.
                    raise

    @classmethod
    def unchecked(cls, path: Path, manifest: dict[str, Any], trust_runs: bool = False) -> "BuildFolder":
        """Opens the files without reading them."""
        runs = manifest.get("runs")
        for name in ("graph.nt", INDEX_FILE) if runs else ("graph.nt",):
            if not (path / name).is_file():
                raise damaged(path, f"{name} is missing")
        graph, index = SortedGraph.open(path / "graph.nt"), None

        @cache
        def verify() -> None:
            chunks = graph.chunks_between(0, len(graph.ntriples))
            if not trust_runs and _sha256(chunks) != manifest["files"]["graph.nt"]:
                raise _changed(path, "graph.nt")

        if runs:
            index = SortedGraph.open(path / INDEX_FILE)
            if len(index.ntriples) != runs["index_size"]:
                raise _changed(path, INDEX_FILE)
            if len(graph.ntriples) < runs["end"]:
                raise _changed(path, "graph.nt")
            graph.runs = RunSection(runs["start"], runs["end"], frozenset(runs["terms"]), verify)
        rules = manifest.get("rules_version")
        warnings = () if isinstance(rules, int) and rules >= RULES_VERSION else (REBUILD_WARNING,)
        return cls(path, manifest["base"], manifest["counts"], manifest["files"], graph, index, warnings)

    def holding_its_files(self) -> "BuildFolder":
        """The same build, which goes on reading its own files after another build has replaced them."""
        present = (name for name in self.files if (self.path / name).is_file())
        return replace(self, held={name: self.unchecked_content(name) for name in present})

    def unchecked_content(self, name: str) -> "bytes | mmap":
        """One of the build's files. A large one is mapped, not read."""
        if name in self.held:
            return self.held[name]
        file = self.path / name
        try:
            is_large = file.stat().st_size > _MOST_BYTES_READ_AT_ONCE
            return SortedGraph.open(file).ntriples if is_large else file.read_bytes()
        except FileNotFoundError:
            raise damaged(self.path, f"{name} is missing") from None

    def content(self, name: str) -> "bytes | mmap":
        """One of the build's files, checked against the manifest."""
        content = self.unchecked_content(name)
        if hashlib.sha256(content).hexdigest() != self.files.get(name):
            raise _changed(self.path, name)
        return content

    def read(self, name: str) -> bytes:
        return bytes(self.content(name))

    def finding_records(self) -> list[str | None]:
        """For each of the findings, the id of the record that it is about, if there is one."""
        if FINDING_RECORDS in self.files:
            return list(json.loads(self.read(FINDING_RECORDS)))
        return records_by_file_name(self.findings(), set(self.ids))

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

    def catalogue_of(self, benchmark: Node) -> Node:
        """The catalogue whose licence and credit cover what this graph says of a benchmark."""
        return (benchmark.node(BKG.record) or benchmark).node(BKG.fromCatalogue) or self.catalogue

    @cached_property
    def external(self) -> dict[str, Node]:
        """The benchmarks of other catalogues that records name as relatives, by id."""
        lines = self.graph.lines_from(f"<{self.base}catalogue> {BKG.refersTo} ")
        nodes = (self.graph.node(triple_of(line)[2]) for line in lines)
        return {node.text(DCT.identifier) or node.iri: node for node in nodes}

    def benchmark(self, record_id: str) -> Node:
        """The benchmark, placeholder or external benchmark with exactly this id; a false node if none."""
        return self.external.get(record_id) or self.graph.node(iri(f"{self.base}benchmark/{record_id}"))

    def benchmarks(self) -> Iterator[Node]:
        return map(self.benchmark, self.ids)

    def id_of(self, term: str) -> str:
        """The id in the IRI of a benchmark, a placeholder or a part of one."""
        if self.external and (node := self.graph.node(term)).is_a(BKG.ExternalBenchmark):
            return node.text(DCT.identifier) or node.iri
        return term[len(self.base) + len("<benchmark/") : -1].partition("#")[0]

    def find_id(self, wanted: str) -> str:
        """The id that an id, name or alias means. An exact id wins, a placeholder's too.

        A benchmark's IRI means its id, and a former id means the record that replaces it.
        """
        wanted = wanted.strip().removeprefix(f"{self.base}benchmark/")
        node = self.benchmark(wanted if wanted.isascii() and "#" not in wanted else "")
        if node.is_a(BKG.FormerIri) and node.objects(DCT.isReplacedBy):
            node = self.benchmark(wanted := self._current_id(wanted))
        if node.text(DCT.identifier) == wanted:
            return wanted
        if node.is_a(BKG.FormerIri):
            since = f" after version {version}" if (version := node.text(BKG.lastVersion)) else ""
            raise UsageError(f"{wanted} was removed from the catalogue{since}, and nothing replaces it.")
        matches = sorted(self.ids_by_name.get(wanted.casefold(), ()))
        if len(matches) > 1:
            matches = sorted(set(map(self._current_id, matches)))
        if len(matches) > 1:
            raise UsageError(f"{wanted!r} fits {len(matches)} records: {', '.join(matches)}. Give one id.")
        if not matches:
            hint = did_you_mean(wanted, self.ids) or did_you_mean(wanted, self.ids_by_name)
            hint = hint or " `kg query benchmarks` lists them."
            raise UsageError(f"No benchmark has the id, name or alias {wanted!r}.{hint}")
        return matches[0]

    def _current_id(self, record_id: str) -> str:
        node = self.benchmark(record_id)
        replacements = node.objects(DCT.isReplacedBy) or node.objects(BKG.aliasOf)
        return self.id_of(replacements[0]) if replacements else record_id

    @cached_property
    def former_ids(self) -> dict[str, list[str]]:
        """For a record's id, the ids with no record of their own that it replaces."""
        found: dict[str, list[str]] = {}
        for old, _, new in self.graph.triples([DCT.isReplacedBy]):
            is_benchmark = old == iri(f"{self.base}benchmark/{self.id_of(old)}")
            if is_benchmark and self.graph.node(old).is_a(BKG.FormerIri):
                found.setdefault(self.id_of(new), []).append(self.id_of(old))
        return found

    @cached_property
    def ids_by_name(self) -> dict[str, set[str]]:
        """For each id, name and alias, case-folded: the ids of the benchmarks that have it."""
        names: dict[str, set[str]] = {}
        start = f"<{self.base}benchmark/"
        for subject, _, name in self.graph.triples([DCT.identifier, DCT.title, SKOS.altLabel]):
            if subject.startswith(start) and "#" not in subject[len(start) :]:
                names.setdefault(text_of(name).casefold(), set()).add(self.id_of(subject))
        return names

    @cached_property
    def benchmark_names(self) -> "BenchmarkNames":
        """Matches free text, such as `MMLU (5-shot)`, to this build's records."""
        from kg.resolve.benchmark_names import BenchmarkNames, NamedBenchmark

        def named(node: Node) -> NamedBenchmark:
            dataset = node.node(BKG.dataset)
            languages = dataset.nodes(DCT.language) + dataset.nodes(BKG.programmingLanguage)
            return NamedBenchmark(
                self.id_of(node.term),
                node.label,
                (*node.texts(SKOS.altLabel), *self.former_ids.get(self.id_of(node.term), ())),
                tuple(name for one in languages for name in (one.text(SKOS.notation) or "", one.label)),
                self.id_of(node.objects(BKG.aliasOf)[0]) if node.objects(BKG.aliasOf) else None,
            )

        return BenchmarkNames(map(named, self.benchmarks()))

    def model(self, model_id: str) -> Node:
        """The model with exactly this id; a false node if there is none."""
        return self.graph.node(self.model_names.by_id.get(model_id, "<>"))

    def model_ids(self, wanted: str) -> list[str]:
        """All ids of the model that an id or a name means. The one that stands for them all is first."""
        return self.model_names.ids(wanted.strip())

    def means_model(self, wanted: str) -> bool:
        """Whether a name that may be either is a model's. A benchmark's id, name or alias comes first."""
        wanted = wanted.strip()
        if (wanted.isascii() and self.benchmark(wanted)) or wanted.casefold() in self.ids_by_name:
            return False
        models = self.model_names
        return bool(models.fitting(wanted) or models.with_words(wanted) or ("/" in wanted and models.by_id))

    def model_variants(self, models: Iterable[Term]) -> list[Node]:
        """The checkpoints and adaptations of these models, and the models that are built on them."""
        found = {term for model in models for term in self.model_names.made_from.get(model, ())}
        return [self.graph.node(term) for term in sorted(found)]

    @cached_property
    def model_names(self) -> ModelNames:
        return ModelNames(self.graph, self.base)

    def scores_of(self, term: Term) -> bytes:
        """The scores of one benchmark or model, with their runs and protocols, as sorted N-Triples."""
        try:
            return indexed_ntriples(self._score_index, self.graph, term)
        except DamagedIndex:
            raise damaged(self.path, f"graph.nt and {INDEX_FILE} do not match") from None

    @cached_property
    def _score_index(self) -> SortedGraph:
        return self.score_index or SortedGraph(b"".join(index_lines(self.graph, self.base)))
