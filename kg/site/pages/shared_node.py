"""The page of a node that records share, such as a publisher or a task, with all that links to it."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import NamedTuple

from kg.site.contents import Contents, incoming, labels
from kg.site.document import Document, DocumentRenderer
from kg.site.entries import entries
from kg.site.files import Files
from kg.site.glossary import defined
from kg.site.layout import render
from kg.site.links import Links
from kg.site.paging import Page, paged
from kg.terms import Term
from kg.vocab import BKG, CITO, DCAT, DCT, FOAF, ORG, PROV, RDFS

# The first step of a path: what one such node is called, and what all of them are.
KINDS = {
    "benchmark": ("Benchmark", "Benchmarks"),
    "organization": ("Organisation", "Publishers and providers"),
    "location": ("Location of data or code", "Datasets and repositories"),
    "paper": ("Paper", "Papers"),
    "harness": ("Harness", "Harnesses"),
    "task": ("Harness task", "Tasks"),
    "model": ("Model", "Models"),
    "topic": ("Topic", "Topics"),
    "measure": ("Measure", "Measures"),
    "modality": ("Modality", "Modalities"),
    "programming-language": ("Programming language", "Programming languages"),
    "unit": ("Unit", "Units"),
}
# By the kind of page that links and its predicate, in the order of the page.
_HEADINGS = {
    ("benchmark", PROV.agent): "Benchmarks that name it as a publisher",
    ("benchmark", BKG.location): "Benchmarks whose data is here",
    ("benchmark", BKG.repository): "Benchmarks whose code is here",
    ("benchmark", CITO.isDescribedBy): "Benchmarks that it describes",
    ("benchmark", BKG.harness): "Benchmarks whose records name a task in it",
    ("benchmark", BKG.runBy): "Benchmarks that it runs",
    ("benchmark", BKG.taskWithOtherData): "Benchmarks that give another location for their data",
    ("benchmark", BKG.suggestedTask): "Benchmarks with the same location, whose records do not name it",
    ("benchmark", BKG.model): "Results",
    ("benchmark", DCAT.theme): "Benchmarks that measure it, directly or by proxy",
    ("benchmark", BKG.measure): "Benchmarks that are scored by it",
    ("benchmark", BKG.modality): "Benchmarks with this kind of content",
    ("benchmark", BKG.programmingLanguage): "Benchmarks in this language",
    ("benchmark", BKG.unit): "Benchmarks with scores in this unit",
    ("organization", ORG.subOrganizationOf): "Its parts",
    ("model", BKG.provider): "Models that it provides",
    ("model", BKG.checkpointOf): "Its checkpoints",
    ("model", BKG.adaptationOf): "Models adapted from it",
    ("model", BKG.baseModel): "Models that are built on it",
    ("model", BKG.sameModelAs): "Its other ids",
    ("benchmark", BKG.provider): "Benchmarks with results for its models",
    ("location", DCT.isPartOf): "Paths inside it",
    ("task", BKG.harness): "Its tasks in this graph",
    ("task", BKG.loads): "Tasks that load it",
    ("task", BKG.inGroup): "Tasks in it",
    ("task", BKG.adaptedFrom): "Tasks adapted from it",
    ("task", BKG.supersededBy): "Tasks that it replaces",
}
_ORDER = {heading: place for place, heading in enumerate(_HEADINGS.values())}
# Another predicate makes the same link, and says more.
_REPEATS = (DCT.publisher, BKG.task)


class Referrer(NamedTuple):
    """`subject` is the node that makes the link: the one at `path`, or a fragment of it."""

    heading: str
    path: str
    subject: Term


def names_of(kind: str) -> tuple[str, str]:
    return KINDS.get(kind) or (kind.capitalize(), kind.capitalize())


def files(contents: Contents, document: Document) -> Files:
    folder = contents.path_of(document.term)
    found: dict[tuple[str, str], Referrer] = {}
    for predicate, subjects in incoming(contents).get(folder, {}).items():
        for subject in () if predicate in _REPEATS else subjects:
            path = contents.path_of(subject)
            heading = _HEADINGS.get((path.partition("/")[0], predicate))
            heading = heading or f"Linked as “{defined(predicate).text(RDFS.label)}”"
            if path in labels(contents):
                key = subject if predicate == BKG.model else path
                found.setdefault((heading, key), Referrer(heading, path, subject))
    referrers = sorted(
        found.values(),
        key=lambda r: (_ORDER.get(r.heading, len(_ORDER)), r.heading, labels(contents)[r.path].casefold()),
    )
    return paged(folder, referrers, partial(list_page, contents, document, referrers))


def list_page(contents: Contents, document: Document, referrers: list[Referrer], page: Page[Referrer]) -> str:
    links, node, path = (
        Links(contents, page.path),
        document.node(document.term),
        contents.path_of(document.term),
    )
    totals = (
        contents.kept(("headings", page.folder), lambda: _totals(referrers))
        if page.last > 1
        else _totals(referrers)
    )
    groups = [
        (heading, totals[heading], [(r, _note(contents, node.term, r)) for r in rows])
        for heading, rows in groupby(page.items, lambda referrer: referrer.heading)
    ]
    kind = path.partition("/")[0]
    return render(
        "shared_node.html",
        contents,
        links,
        path,
        node=node,
        kind=kind,
        kind_name=names_of(kind)[0],
        described=page.number == 1 and page.folder == path,
        reading=DocumentRenderer(document, links),
        people=[part for part in document.nodes.values() if part.is_a(FOAF.Person)],
        page=page,
        groups=groups,
        entries=entries(contents),
        labels=labels(contents),
        node_of=contents.graph.node,
    )


def _totals(referrers: list[Referrer]) -> Counter[str]:
    return Counter(referrer.heading for referrer in referrers)


def _note(contents: Contents, target: Term, referrer: Referrer) -> str:
    """What a benchmark's row must add, lest the bare link say too much."""
    if referrer.heading == _HEADINGS["benchmark", PROV.agent]:
        attributions = contents.graph.node(referrer.subject.partition("#")[0] + ">").nodes(
            PROV.qualifiedAttribution
        )
        return ", ".join(a.node(DCAT.hadRole).label for a in attributions if target in a.objects(PROV.agent))
    if referrer.heading == _HEADINGS["benchmark", BKG.harness]:
        harnesses = entries(contents)[referrer.path.partition("/")[2]].harnesses
        return "" if contents.path_of(target).partition("/")[2] in harnesses else "not confirmed"
    return ""
