"""The order of the steps: files → records → links → triples → checks → build folder."""

import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal

from kg import resources
from kg.config import Config
from kg.errors import InputError, UsageError
from kg.findings import Finding, Note
from kg.findings.formats import render
from kg.mapping.across import placeholders, triples_across
from kg.mapping.aliases import Aliases
from kg.mapping.catalogue import catalogue_triples, concept_triples
from kg.mapping.external import ExternalBenchmarks
from kg.mapping.joined import JoinedCatalogues
from kg.mapping.own_fields import declaration_triples
from kg.mapping.releases import release_triples
from kg.mapping.run_fields import RUN_TERMS
from kg.mapping.shared import SharedNodes
from kg.ontology import ontology_turtle
from kg.output import replace_folder
from kg.pipeline.batches import Batch, BatchMaker
from kg.pipeline.catalogue_settings import settings_findings
from kg.pipeline.catalogues import Catalogues
from kg.pipeline.finding_records import RecordPlace, records_of
from kg.pipeline.imports import Imports
from kg.pipeline.line_numbers import Flaw, place, unplaced
from kg.pipeline.named_files import among_named_files
from kg.pipeline.previous_release import (
    earlier_releases,
    keep_iris,
    open_previous,
    release_findings,
    write_changes,
)
from kg.pipeline.report import BuildReport, Checked
from kg.pipeline.scores import MappedScores, chunks_of
from kg.resolve.entities import Duplicate
from kg.resolve.linker import Linker
from kg.sources.record_files import find_record_files
from kg.sources.results import find_result_files
from kg.store import SortedGraph
from kg.store.folder import (
    FINDING_RECORDS,
    GRAPH_FILES,
    LEFT_OUT,
    files_of_build,
    records_by_file_name,
    write_manifest,
)
from kg.store.sorting import merge_runs
from kg.store.syntaxes import transcribe
from kg.validate import Validator, Violation, is_rdf_file, shapes_turtle
from kg.validate.own_shapes import OwnShapes
from kg.validate.statements import Statements
from kg.validate.violation import in_order
from kg.vocab import BKG
from kg.workers import Workers, workers

_FILES_IN_A_BATCH = 125
_SEVERITY_ORDER = {"error": 0, "warning": 1, "info": 2}


def _silent(step: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Job:
    """With several `cores` the build forks, which is safe only in a process that has started no threads."""

    paths: Sequence[Path]
    config: Config
    engine: Literal["auto", "pyshacl"] = "auto"
    shapes: Sequence[Path] = ()
    cores: int = 1
    progress: Callable[[str, int, int], None] = _silent


class _Failed(Exception):
    """Leaves the block that would replace the last good build."""


def build(job: Job, output: Path) -> BuildReport:
    run = _Run(job, job.paths)
    with suppress(_Failed), replace_folder(output, "build", files_of_build) as draft:
        run.make_graph(draft, GRAPH_FILES[1:])
        report = run.checked.report
        if not report.ok:
            raise _Failed
        if not report.counts["benchmarks"]:
            errors = [finding for finding in report.findings if finding.severity == "error"]
            raise InputError(
                f"No record could be read, so there is nothing to build.\n{render(errors, 'text')}"
            )
        (draft / "ontology.ttl").write_bytes(ontology_turtle())
        (draft / "shapes.ttl").write_bytes(shapes_turtle())
        (draft / "findings.json").write_bytes(render(report.findings, "json").encode())
        if report.left_out:
            (draft / LEFT_OUT).write_text(json.dumps([row._asdict() for row in report.left_out]), "ascii")
        records = records_of(report.findings, run.places)
        if records != records_by_file_name(report.findings, {place.id for place in run.places}):
            (draft / FINDING_RECORDS).write_text(json.dumps(records), "ascii")
        _copy_own_queries(run.folders, draft / "queries")
        write_manifest(draft, job.config.base, report.counts, RUN_TERMS)
    return run.checked.report


def check(job: Job) -> Checked:
    """All that a build would find, with nothing written. A path may be an RDF file too."""
    rdf_files = [path for path in job.paths if path.is_file() and is_rdf_file(path)]
    run = _Run(
        job, [path for path in job.paths if path not in rdf_files], all(path.is_file() for path in job.paths)
    )
    if len(rdf_files) < len(job.paths):
        with tempfile.TemporaryDirectory(prefix="kg-") as folder:
            run.make_graph(Path(folder), ())
    for file in rdf_files:
        run.add([(unplaced(found, str(file)), found) for found in run.validator.check_file(file)])
    return run.checked


class _Run:
    def __init__(self, job: Job, paths: Sequence[Path], files_only: bool = False) -> None:
        self._files_only = files_only
        self._job = job
        found = find_record_files(paths)
        self._files = list(found.files)
        self._no_records = UsageError(
            f"There are no records in {', '.join(map(str, paths))}. A record is a Markdown page with front "
            "matter, or a JSON or YAML file; `kg init` makes a catalogue to start from."
        )
        if paths and not self._files:
            raise self._no_records
        self._previous = None if files_only else open_previous(job.config)
        self._catalogues = Catalogues(job.config, paths, self._files)
        self._imports = Imports(job.config.base, [each.config for each in self._catalogues])
        self._iris, self.folders = self._imports.iris, self._catalogues.folders
        self.places: list[RecordPlace] = []
        self.validator = Validator(job.engine, job.shapes)
        self._own_shapes = {
            each: OwnShapes(each.config.shapes, job.engine) for each in self._catalogues if each.config.shapes
        }
        self.checked = Checked(BuildReport(skipped=[str(path) for path in found.skipped]))

    def add(self, found: Sequence[tuple[Finding, Flaw | None]]) -> None:
        config, report = self._job.config, self.checked.report
        for finding, flaw in found:
            for graded in self._catalogues.settings_for(finding.file).graded([finding]):
                report.findings.append(graded)
                if isinstance(flaw, Violation):
                    self.checked.violations[graded] = flaw
        report.findings.sort(
            key=lambda f: (_SEVERITY_ORDER[f.severity], f.code, f.file or "", f.line or 0, f.message)
        )
        report.ok = not config.fails(report.findings)

    def make_graph(self, folder: Path, other_syntaxes: Sequence[str]) -> None:
        job, report = self._job, self.checked.report
        catalogues = self._catalogues
        linker = Linker(self.folders)
        linkers = [
            linker if each.config.folders == self.folders else Linker(each.config.folders, self.folders)
            for each in catalogues
        ]
        joined = JoinedCatalogues(job.config, [each.config for each in catalogues], self._iris)
        maker = BatchMaker(self._iris, linker, self.validator, folder / "parts", catalogues, linkers, joined)
        maker.scratch.mkdir()
        chunks = [
            (owner, each.files[i : i + _FILES_IN_A_BATCH])
            for owner, each in enumerate(catalogues)
            for i in range(0, len(each.files), _FILES_IN_A_BATCH)
        ]
        result_chunks = chunks_of(find_result_files(catalogues.results))
        with workers(maker, min(job.cores, max(len(chunks), len(result_chunks)))) as pool:
            batches, files_by_id = self._map_records(pool, chunks)
            self.places = [place for batch in batches for place in batch.places]
            report.left_out = [record for batch in batches for record in batch.left_out]
            if not files_by_id and not report.left_out:
                raise self._no_records

            scores = MappedScores.of(pool, maker.scratch, batches, result_chunks, job.progress)
            report.scores = scores.count

            job.progress("Linking records", 0, 0)
            notes = self._map_across(maker, batches, scores)
            graph_file = folder / "graph.nt"
            report.counts["triples"] = merge_runs(
                [part for batch in batches for part in batch.parts], graph_file
            )
            shutil.rmtree(maker.scratch)
            # A record that an error kept out of a failing build has not vanished.
            previous = self._previous if job.config.fail_on == "never" or not report.left_out else None
            if previous:
                job.progress("Comparing with the previous release", 0, 0)
                lasting, count = keep_iris(previous, folder, job.config.base, maker.linker)
                report.counts["triples"] += count
                notes += lasting.notes
                batches[-1].findings += lasting.unused_corrections()

            job.progress("Checking the graph", 0, 0)
            writing = [pool.start(_transcribe, graph_file, folder / name) for name in other_syntaxes]
            violations = [violation for batch in batches for violation in batch.violations]
            violations += self._check_whole(SortedGraph.open(graph_file), files_by_id)
            # A record that was left out has its own error. Links to it aren't to blame as well.
            unread = {self._iris.benchmark(record.id) for record in report.left_out if record.id}
            violations = [found for found in dict.fromkeys(violations) if found.value not in unread]
            if self._files_only:
                violations = list(among_named_files(violations, self._files, self._iris))
            flaws: Iterator[tuple[str | None, Flaw]] = chain(
                ((self._iris.record_id(found.focus), found) for found in violations),
                catalogues.ids_given_twice(files_by_id),
                self._imports.clashes(files_by_id),
                notes,
            )
            early = [finding for batch in batches for finding in batch.findings]
            for each, its_linker in zip(catalogues, linkers, strict=True):
                ids = {key for key, files in files_by_id.items() if each in map(catalogues.of, files)}
                early += its_linker.check_corrections(ids, files_by_id)
                early += settings_findings(each.config, each.replaced, ids)
            has_changed = previous is not None and write_changes(previous, folder, job.config)
            early += release_findings(job.config, previous, has_changed)
            placed = place(flaws, files_by_id, catalogues.of, self._iris)
            self.add([*((finding, None) for finding in early), *placed])
            if not report.ok and writing:
                raise _Failed
            job.progress("Writing the graph", 0, 0)
            for wait in writing:
                wait()

    def _check_whole(self, graph: SortedGraph, files_by_id: dict[str, list[str]]) -> Iterator[Violation]:
        """A catalogue's shapes judge its own records alone, and nothing judges an imported catalogue's."""
        for found in self.validator.check_whole(graph):
            if found.severity == "error" or not graph.node(found.focus).is_a(BKG.ExternalBenchmark):
                yield found
        for catalogue, shapes in self._own_shapes.items():
            for found in in_order(shapes.check(Statements(graph.ntriples))):
                files = files_by_id.get(self._iris.record_id(found.focus) or "")
                if not files or catalogue in map(self._catalogues.of, files):
                    yield found

    def _map_records(
        self, pool: Workers[BatchMaker], chunks: list[tuple[int, list[Path]]]
    ) -> tuple[list[Batch], dict[str, list[str]]]:
        batches: list[Batch] = []
        for wait in [pool.start(BatchMaker.map_files, *chunk, ()) for chunk in chunks]:
            self._job.progress("Reading records", len(batches) * _FILES_IN_A_BATCH, len(self._files))
            batches.append(wait())
        files_by_id: dict[str, list[str]] = defaultdict(list)
        for batch in batches:
            for record_id, file in batch.seen:
                files_by_id[record_id].append(file)
        # To keep one of two records with an id would make the graph depend on the files' names.
        twice = {record_id for record_id, files in files_by_id.items() if len(files) > 1}
        for index, batch in enumerate(batches):
            if not twice.isdisjoint(batch.mapped):
                batches[index] = pool.start(BatchMaker.map_files, *chunks[index], twice)()
        return batches, dict(files_by_id)

    def _map_across(
        self, maker: BatchMaker, batches: list[Batch], scores: MappedScores
    ) -> list[tuple[str | None, Note]]:
        """Adds the batches of scores, and one of what no single record or run gives, with its flaws."""
        mapped = dict(sorted(chain.from_iterable(batch.mapped.items() for batch in batches)))
        outlines = {record_id: found.outline for record_id, found in mapped.items()}
        duplicates = maker.linker.duplicates(found.fingerprint for found in mapped.values())
        shared = SharedNodes(self._iris, maker.linker.tasks.task)
        for batch in batches:
            shared.found.update(batch.shared)
        if self._job.config.all_tasks:
            for task in maker.linker.tasks.all_tasks():
                shared.task(task)
        findings = [*scores.describe_models(maker.linker, shared), *scores.findings()]
        catalogue = [
            *catalogue_triples(maker.joined.settings_of_the_whole(), self._iris, shared),
            *release_triples(self._job.config, self._iris, earlier_releases(self._previous)),
            *maker.joined.triples(shared),
            *self._imports.triples(),
            *declaration_triples((field for each in self._catalogues for field in each.fields), self._iris),
        ]
        aliases = Aliases(
            {record_id: outline.canonical_id for record_id, outline in outlines.items()},
            {record_id: found.slug_aliases for record_id, found in mapped.items()},
        )
        external = ExternalBenchmarks(outlines, self._imports.builds, self._iris)
        links = triples_across(outlines, external.outlines, aliases, duplicates, self._iris, shared)
        across = chain(external.triples(), links)
        # The shared nodes come last, because the links across records add to them.
        groups = chain(
            [catalogue, concept_triples()], across, scores.best_scores(self._iris), shared.found.by_node()
        )
        batches += (*scores.batches, Batch(findings=findings))
        maker.write_parts(groups, batches[-1])
        self.checked.report.counts = {
            "benchmarks": len(outlines),
            "placeholders": len(placeholders(outlines | external.outlines)),
        }
        unknown = self._imports.unknown_relatives(outlines)
        return [*map(_likely_duplicate, duplicates), *aliases.unusable, *unknown]


def _transcribe(maker: BatchMaker, source: Path, target: Path) -> None:
    transcribe(source, target)


def _likely_duplicate(duplicate: Duplicate) -> tuple[str, Note]:
    message = f"{duplicate.second} may be the same benchmark as {duplicate.first}: {duplicate.reason}"
    fix = "If so, make one an alias with disposition.canonical_id; if not, say so in corrections.yaml."
    return duplicate.second, Note("likely-duplicate", "/page/id", message.removesuffix(".") + ".", fix)


def _copy_own_queries(folders: Sequence[Path], target: Path) -> None:
    for folder in reversed(folders):
        if (folder / "queries").resolve() != resources.QUERIES.resolve():
            for query in folder.glob("queries/*.rq"):
                target.mkdir(exist_ok=True)
                shutil.copyfile(query, target / query.name)
