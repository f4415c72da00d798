"""Runs every resolver on a record, then lays the maintainer's corrections over the result."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from kg.findings import Finding, Note
from kg.records.models import CoveredModel, Envelope, VerifiedResult
from kg.resolve.addresses import address_of
from kg.resolve.agents import Agents, authors
from kg.resolve.concepts import modalities_of, unit_of
from kg.resolve.corrections import Corrections, Place
from kg.resolve.duplicates import Fingerprint, fingerprint, likely_duplicates
from kg.resolve.entities import Agent, Duplicate, Location, RecordLinks
from kg.resolve.languages import languages_of
from kg.resolve.licences import licensing
from kg.resolve.locations import Locations
from kg.resolve.mentions import mentions_of
from kg.resolve.metrics import measures_of
from kg.resolve.models import Joins, ModelId, join_models
from kg.resolve.overrides import Override, override_of
from kg.resolve.papers import citation_of, paper_of
from kg.resolve.rules import CorrectionRule
from kg.resolve.same_as import outside_iri
from kg.resolve.score_links import ScoredRecord, ScoreLink, ScoreLinker
from kg.resolve.tasks import TaskLinker
from kg.runs import ModelReference
from kg.terms import web_iri

__all__ = ["Fingerprint", "Linker"]

_NO_OVERRIDE = Override()


class Linker:
    """Links records. `folders` may hold `corrections.yaml` and `harnesses/`; the most specific is first."""

    fingerprint = staticmethod(fingerprint)

    def __init__(self, folders: Sequence[Path] = (), snapshots_in: Sequence[Path] | None = None) -> None:
        self._arguments = tuple(folders), tuple(folders if snapshots_in is None else snapshots_in)
        self._corrections = Corrections(folders)
        self._locations = Locations(self._corrections.renames)
        self._agents = Agents(self._corrections.organizations)
        snapshots = [folder / "harnesses" for folder in self._arguments[1] if (folder / "harnesses").is_dir()]
        self.tasks = TaskLinker(snapshots, self._locations.locate)
        self._overrides = {
            record_id: override_of(record_id, row, place, self._agents, self._locations, self.tasks)
            for record_id, (row, place) in self._corrections.records.items()
        }

    def __reduce__(self) -> tuple[type["Linker"], tuple[tuple[Path, ...], ...]]:
        """A worker process makes its own: the caches can't be pickled."""
        return Linker, self._arguments

    def link(self, record: Envelope) -> RecordLinks:
        """All that follows from this record. Other records make no difference."""
        page, links = record.page, RecordLinks()
        override = self._overrides.get(page.id, _NO_OVERRIDE)
        # By the name that the link has in the corrections file, so that an override silences its own.
        notes: dict[str, Iterable[Note]] = {}
        links.attributions, notes["publishers"] = self._agents.attributions(page)
        links.authors, notes["authors"] = authors(page.publisher.authors)
        links.location, notes["location"] = self._place(page.dataset.url, "/page/dataset/url")
        links.repository, notes["repository"] = self._place(page.repo_url, "/page/repo_url")
        links.source_datasets = tuple(filter(None, map(self._locations.locate, page.dataset.source_datasets)))
        links.same_as = tuple(filter(None, (outside_iri(url) or web_iri(url) for url in page.same_as)))
        called = filter(None, (page.id, page.name, page.lineage.family, *page.aliases))
        bodies = (name for each in links.attributions for name in (each.agent.name, *each.agent.other_names))
        addresses = (place.name for place in (links.location, links.repository) if place)
        links.licensing, notes["licence"] = licensing(page.dataset.license, called, bodies, addresses)
        links.paper, notes["paper"] = paper_of(page.paper)
        about_code = page.category == "coding" or "code" in page.dataset.modalities
        languages = languages_of(page.dataset.languages, about_code)
        links.languages, links.programming_languages, notes["languages"] = languages
        links.modalities, notes["modalities"] = modalities_of(page.dataset.modalities)
        notes["metrics"] = _link_measures(page.metric.name, links)
        unit_notes = list(_link_units(record, links, override))
        self._link_providers(record, links, override)
        links.claims, notes["tasks"] = self.tasks.claims(page)
        links.mentions = mentions_of(page.id, record.body)
        override.apply(links)
        # Suggestions follow from the corrected tasks and location, and can then be corrected too.
        suggested, with_other_data, task_notes = self.tasks.suggest(page, links.claims, links.location)
        links.suggested_tasks, links.tasks_with_other_data = suggested, with_other_data
        override.apply(links)
        links.citation = citation_of(links.paper, None if "paper" in override.names else page.paper)
        links.commands = self.tasks.commands(page, links)
        links.notes = [note for name, own in notes.items() if name not in override.names for note in own]
        links.notes += (*unit_notes, *override.notes)
        links.notes += [note for note in task_notes if not override.silences(note)]
        return links

    def duplicates(self, fingerprints: Iterable[Fingerprint]) -> list[Duplicate]:
        """Sorted. A record with a `duplicates` correction has only those that corrections list."""
        records = list(fingerprints)
        listed = {key: o for key, o in self._overrides.items() if "duplicates" in o.names}
        pairs = (p for p in likely_duplicates(records) if p.first not in listed and p.second not in listed)
        found, ids = {(pair.first, pair.second): pair for pair in pairs}, {record.id for record in records}
        for record_id in sorted(listed.keys() & ids):
            evidence = listed[record_id].evidence
            for other in ids.intersection(listed[record_id].duplicates):
                first, second = sorted((record_id, other))
                found[first, second] = Duplicate(first, second, evidence, CorrectionRule.BY_MAINTAINER)
        return [found[pair] for pair in sorted(found)]

    def check_corrections(self, own_ids: Collection[str], ids: Collection[str]) -> list[Finding]:
        """A warning for each correction whose record is not in `own_ids`, or whose target is not in `ids`."""
        return self._corrections.unused(own_ids, ids)

    def score_linker(self, records: Iterable[ScoredRecord]) -> ScoreLinker:
        corrected = {
            task: ScoreLink(row.benchmark, row.scope, "correction")
            for task, (row, _) in self._corrections.scores.items()
        }
        return ScoreLinker(records, self.tasks.task, self._locations.locate, corrected)

    def join_models(self, models: Collection[ModelId], references: Iterable[ModelReference]) -> Joins:
        corrected = {model_id: other for model_id, (other, _) in self._corrections.models.items()}
        return join_models(models, references, corrected)

    def check_model_corrections(self, ids: Collection[str]) -> list[Finding]:
        return self._corrections.unused_models(ids)

    @property
    def stated_moves(self) -> dict[str, tuple[str | None, Place]]:
        """Where the corrections say that former IRIs went."""
        return self._corrections.moved

    def organization(self, name: str) -> Agent:
        return self._agents.agent(name)

    def _place(self, url: str | None, pointer: str) -> tuple[Location | None, list[Note]]:
        location = self._locations.locate(url) if url else None
        if location or not url:
            return location, []
        what = "a paper" if address_of(url) else "not one web address"
        message = f"{url[:200]!r} is {what}, so it is linked to no location."
        fix = "Give the one http(s) URL at which the files are, or leave the field empty."
        return None, [Note("unresolved-location", pointer, message, fix)]

    def _link_providers(self, record: Envelope, links: RecordLinks, override: Override) -> None:
        names: dict[str, str] = {}
        for row in record.models_covered:
            if text := row.provider or row.provider_display:
                name, earlier = row.provider_display or text, names.get(text, text)
                # Rows may disagree. A display name wins, and then the least, whatever the rows' order.
                names[text] = min(name, earlier, key=lambda spelling: (spelling == text, spelling))
        for text, name in names.items():
            if agent := override.providers.get(text, self._agents.agent(name)):
                links.providers[text] = agent


def _link_units(record: Envelope, links: RecordLinks, override: Override) -> Iterator[Note]:
    blocks: dict[str, Sequence[VerifiedResult | CoveredModel]] = {
        "/disposition/verified_results": record.disposition.verified_results,
        "/disposition/cited_results": record.disposition.cited_results,
        "/models_covered": record.models_covered,
    }
    first_pointer = {record.page.metric.unit: "/page/metric/unit"}
    for block, rows in blocks.items():
        for index, row in enumerate(rows):
            first_pointer.setdefault(row.unit, f"{block}/{index}/unit")
    for text, pointer in first_pointer.items():
        if text and (unit := override.units.get(text, unit_of(text))):
            links.units[text] = unit
        elif text and text not in override.units:
            message = f"{text[:80]!r} names no unit, so it stays as text."
            yield Note("unresolved-unit", pointer, message, "Give a short unit, such as % or points.")


def _link_measures(name: str | None, links: RecordLinks) -> list[Note]:
    links.measures = measures_of(name) if name else ()
    if links.measures or not name:
        return []
    message = f"{name[:80]!r} names no measure, so it stays as text."
    fix = "Start with the measure's name, such as accuracy, and put the explanation in brackets."
    return [Note("unresolved-metric", "/page/metric/name", message, fix)]
