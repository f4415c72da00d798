"""The facts worth comparing that stand in no envelope: derived links, corrections and settings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kg.store import BuildFolder, Node
from kg.terms import Term, text_of
from kg.vocab import BKG, CITO, DCAT, DCT, FOAF, ORG, PROV, RDF, SKOS

Path = tuple[str, ...]


class Fact(NamedTuple):
    """`echoes` names the fields that it only repeats. It is news when it changes and they don't."""

    value: Any
    echoes: tuple[Path, ...] = ()
    derived: bool = True


Facts = dict[Path, Fact]


def facts_of_record(benchmark: Node) -> Facts:
    dataset, metric, record = (benchmark.node(part) for part in (BKG.dataset, BKG.metric, BKG.record))
    distinct = _ids(benchmark, BKG.notToBeConfusedWith)
    facts = {
        "corrected_links": Fact(record.texts(BKG.correctedLink), derived=False),
        "correction_reason": Fact(record.text(BKG.correctionReason), derived=False),
        "licence": Fact(dataset.notation(DCT.license)),
        # A record with no dataset block says as little as one with no licence in it.
        "licence_status": Fact(dataset.notation(BKG.licenceStatus) or "unstated"),
        "commercial_use": Fact(dataset.notation(BKG.commercialUse) or "needs-reading"),
        "licences_named": Fact(sorted(_grants(dataset)), _page("dataset.license")),
        "publishers": Fact(sorted(_publishers(benchmark))),
        "people": Fact(_labels(benchmark, DCT.creator), _page("publisher.authors")),
        "paper": Fact(benchmark.node(CITO.isDescribedBy).text(FOAF.page), _page("paper.arxiv", "paper.url")),
        "data_location": Fact(dataset.node(BKG.location).text(FOAF.page), _page("dataset.url")),
        "repository": Fact(benchmark.node(BKG.repository).text(FOAF.page), _page("repo_url")),
        "languages": Fact(
            _labels(dataset, DCT.language, BKG.programmingLanguage), _page("dataset.languages")
        ),
        "modalities": Fact(_labels(dataset, BKG.modality), _page("dataset.modalities")),
        "metrics": Fact(_labels(metric, BKG.measure), _page("metric.name")),
        "unit": Fact(metric.notation(BKG.unit), _page("metric.unit")),
        "suggested_tasks": Fact(_tasks(benchmark, BKG.suggestedTask)),
        "tasks_with_other_data": Fact(_tasks(benchmark, BKG.taskWithOtherData)),
        "possible_duplicates": Fact(_ids(benchmark, BKG.possibleDuplicateOf)),
        "not_to_be_confused_with": Fact(distinct),
        "mentions": Fact([other for other in _ids(benchmark, BKG.mentions) if other not in distinct]),
    }
    claims: Facts = {
        ("task", *_task(claim)): Fact(claim.notation(BKG.check)) for claim in benchmark.nodes(BKG.taskClaim)
    }
    return {**claims, **{(name,): fact for name, fact in facts.items()}}


def facts_of_catalogue(build: BuildFolder) -> Facts:
    settings = {
        "title": DCT.title,
        "description": DCT.description,
        "licence": DCT.rights,
        "credit": BKG.credit,
    }
    facts: Facts = {("base",): Fact(build.base, derived=False)}
    facts |= {(name,): Fact(build.catalogue.text(term), derived=False) for name, term in settings.items()}
    placeholders = []
    kinds = (BKG.Placeholder, BKG.Harness, BKG.HarnessTask, ORG.Organization)
    for subject, _, kind in build.graph.triples([f"{RDF.type} {kind}" for kind in kinds]):
        node = build.graph.node(subject)
        if kind == BKG.Placeholder:
            placeholders.append(build.id_of(subject))
        elif kind == BKG.Harness:
            facts["harness_version", *node.texts(SKOS.notation)] = Fact(node.text(BKG.harnessVersion))
        elif kind == BKG.HarnessTask:
            newer = [*_labels(node, BKG.supersededBy), *node.texts(BKG.supersededByName)]
            facts["task_replacements", *_task(node)] = Fact(sorted(newer))
            facts["task_data", *_task(node)] = Fact(_labels(node, BKG.loads))
        else:
            key = node.iri.removeprefix(f"{build.base}organization/")
            facts["organization_name", key] = Fact(node.label)
            facts["organization_parents", key] = Fact(_labels(node, ORG.subOrganizationOf))
    return {**facts, ("placeholders",): Fact(sorted(placeholders))}


def _page(*fields: str) -> tuple[Path, ...]:
    return tuple(("page", *field.split(".")) for field in fields)


def _labels(node: Node, *predicates: Term) -> list[str]:
    return sorted(found.label for predicate in predicates for found in node.nodes(predicate))


def _ids(node: Node, predicate: Term) -> list[str]:
    return sorted(text_of(term).rpartition("/")[2] for term in node.objects(predicate))


def _task(node: Node) -> tuple[str, str]:
    return node.notation(BKG.harness) or "", node.text(BKG.taskName) or ""


def _tasks(node: Node, predicate: Term) -> list[str]:
    return sorted(" ".join(_task(task)) for task in node.nodes(predicate))


def _grants(dataset: Node) -> Iterator[str]:
    for grant in dataset.nodes(BKG.licenceGrant):
        spdx, scopes = grant.node(BKG.grantedLicence).label, _labels(grant, BKG.covers)
        yield f"{spdx} ({', '.join(scopes)})" if scopes else spdx


def _publishers(benchmark: Node) -> Iterator[str]:
    for attribution in benchmark.nodes(PROV.qualifiedAttribution):
        agent, role = attribution.node(PROV.agent), attribution.notation(DCAT.hadRole)
        yield f"{agent.label} ({role}{', a person' if agent.is_a(FOAF.Person) else ''})"
