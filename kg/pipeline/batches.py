"""The work on some files that needs no other record: read, link, map, check, and write sorted parts."""

import os
import pickle
import tempfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kg.findings import Finding
from kg.mapping.across import Outline
from kg.mapping.derived import DerivedRecord
from kg.mapping.iris import Iris
from kg.mapping.joined import JoinedCatalogues
from kg.mapping.own_fields import value_triples
from kg.mapping.shared import SharedFacts, SharedNodes
from kg.mapping.stated import StatedRecord
from kg.pipeline.catalogues import Catalogue, overridden_note
from kg.pipeline.finding_records import RecordPlace
from kg.pipeline.report import LeftOut
from kg.resolve.duplicates import Fingerprint
from kg.resolve.linker import Linker
from kg.resolve.record_runs import record_runs
from kg.resolve.score_links import ScoredRecord
from kg.runs import Run
from kg.sources.record_files import read_records
from kg.store.sorting import sorted_ntriples
from kg.terms import Term, Triple
from kg.validate import Validator, Violation

# Checking a part of this size at a time keeps validation linear and its memory flat.
_TRIPLES_IN_A_PART = 40_000


class Mapped(NamedTuple):
    outline: Outline
    fingerprint: Fingerprint
    scored: ScoredRecord
    slug_aliases: tuple[str, ...]


@dataclass
class Batch:
    """`seen` has the id and file of every record whose id could be told, mapped or not."""

    seen: list[tuple[str, str]] = field(default_factory=list)
    places: list[RecordPlace] = field(default_factory=list)
    mapped: dict[str, Mapped] = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    shared: SharedFacts = field(default_factory=SharedFacts)
    parts: list[Path] = field(default_factory=list)
    record_runs: Path | None = None  # the records' own scores, pickled until all records are known


@dataclass
class BatchMaker:
    """`linker` has the corrections of all catalogues, and each of `linkers` those of one."""

    iris: Iris
    linker: Linker
    validator: Validator
    scratch: Path
    catalogues: Sequence[Catalogue]
    linkers: Sequence[Linker]
    joined: JoinedCatalogues

    def map_files(self, owner: int, files: Sequence[Path], excluded: Collection[str]) -> Batch:
        """`owner` is the index of the files' catalogue."""
        shared = SharedNodes(self.iris, self.linker.tasks.task)
        batch = Batch(shared=shared.found)
        runs: list[Run] = []
        self.write_parts(self._map_records(owner, files, excluded, batch, shared, runs), batch)
        if runs:
            batch.record_runs = self._scratch_file(pickle.dumps(runs))
        return batch

    def _map_records(
        self,
        owner: int,
        files: Sequence[Path],
        excluded: Collection[str],
        batch: Batch,
        shared: SharedNodes,
        runs: list[Run],
    ) -> Iterable[list[Triple]]:
        catalogue, linker = self.catalogues[owner], self.linkers[owner]
        overridden = self.iris.overridden.difference(catalogue.config.overrides)

        def organization(name: str) -> Term:
            return shared.organization(linker.organization(name))

        for file in files:
            for reading in read_records(file, catalogue.fields):
                if reading.id in overridden:
                    batch.findings += reading.origin.locate([overridden_note(reading.id)])
                    continue
                record = reading.record
                batch.findings += reading.findings
                origin = reading.origin
                batch.places.append(RecordPlace(origin.file, origin.pointer, origin.line or 0, reading.id))
                if reading.id:
                    batch.seen.append((reading.id, str(file)))
                if record is None or record.page.id in excluded or record.page.id in self.iris.imported:
                    batch.left_out.append(LeftOut(reading.origin.file, reading.id))
                    continue
                links = linker.link(record)
                if links.notes:
                    batch.findings += reading.origin.locate(links.notes)
                fingerprint = linker.fingerprint(record, links)
                batch.mapped[record.page.id] = Mapped(
                    Outline.of(record, links, self.iris),
                    fingerprint,
                    ScoredRecord.of(record, links, reading.slug_aliases),
                    reading.slug_aliases,
                )
                runs += record_runs(record)
                stated = StatedRecord(record, self.iris)
                triples = stated.triples + DerivedRecord(record, links, stated, self.iris, shared).triples
                if reading.own:
                    triples += value_triples(reading.own, stated, self.iris, organization)
                yield triples + self.joined.record_triples(catalogue.config, stated)

    def write_parts(self, groups: Iterable[list[Triple]], batch: Batch) -> None:
        """Checks and writes the triples. A group describes its nodes whole, so it is never cut."""
        part: list[Triple] = []
        for group in groups:
            part += group
            if len(part) >= _TRIPLES_IN_A_PART:
                self._write_part(part, batch)
                part = []
        if part:
            self._write_part(part, batch)

    def _write_part(self, part: list[Triple], batch: Batch) -> None:
        ntriples = sorted_ntriples(part)
        batch.violations += self.validator.check_part(ntriples)
        batch.parts.append(self._scratch_file(ntriples))

    def _scratch_file(self, content: bytes) -> Path:
        handle, name = tempfile.mkstemp(dir=self.scratch)
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
        return Path(name)
