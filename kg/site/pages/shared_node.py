"""The page of a node that records share, such as a publisher or a task, with all that links to it."""

from collections import Counter
from collections.abc import Iterator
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
# What a page takes over from its members: an organisation from its parts, and a harness from its tasks.
_INHERITED = {
    ("benchmark", PROV.agent): "Benchmarks that name it, or a part of it, as a publisher",
    ("benchmark", BKG.provider): "Benchmarks with results for its models, or those of its parts",
    ("model", BKG.provider): "Models that it or its parts provide",
    ("benchmark", BKG.suggestedTask): "Benchmarks whose records omit a task that loads from their location",
}
_MEMBERSHIP = {"organization": ORG.subOrganizationOf, "harness": BKG.harness}
_ORDER = {
    heading: place for place, key in enumerate(_HEADINGS) for heading in (_HEADINGS[key], _INHERITED.get(key))
}
# Another predicate makes the same link, and says more.
_REPEATS = (DCT.publisher, BKG.task)
_MOST_NAMED = 3


class Referrer(NamedTuple):
    """`subject` is the node that makes the link: the one at `path`, or a fragment of it.

    `targets` are the paths that it links to: the page's own, or those of its members.
    """

    heading: str
    path: str
    subject: Term
    predicate: Term
    targets: list[str]


def names_of(kind: str) -> tuple[str, str]:
    return KINDS.get(kind) or (kind.capitalize(), kind.capitalize())


def _members(contents: Contents, folder: str) -> list[str]:
    """An organisation's parts at any depth, or a harness's tasks."""
    predicate, waiting = _MEMBERSHIP.get(folder.partition("/")[0], ""), [folder]
    found: set[str] = set()
    while waiting:
        paths = map(contents.path_of, incoming(contents).get(waiting.pop(), {}).get(predicate, ()))
        new = [
            path
            for path in paths
            if path not in found and path != folder and not path.startswith("benchmark/")
        ]
        found.update(new)
        waiting += new
    return sorted(found)


def _links_to(contents: Contents, target: str) -> Iterator[tuple[tuple[str, Term], str, Term]]:
    """The key of each link's heading, the path of its page, and its subject."""
    for predicate, subjects in incoming(contents).get(target, {}).items():
        for subject in () if predicate in _REPEATS else subjects:
            if (path := contents.path_of(subject)) in labels(contents):
                yield (path.partition("/")[0], predicate), path, subject


def files(contents: Contents, document: Document) -> Files:
    folder = contents.path_of(document.term)
    own = [(*link, folder) for link in _links_to(contents, folder)]
    inherited = [
        (*link, member)
        for member in _members(contents, folder)
        for link in _links_to(contents, member)
        if link[0] in _INHERITED
    ]
    headings = _HEADINGS | {key: _INHERITED[key] for key, *_ in inherited}
    found: dict[tuple[str, str], Referrer] = {}
    for key, path, subject, target in own + inherited:
        predicate = key[1]
        heading = headings.get(key) or f"Linked as “{defined(predicate).text(RDFS.label)}”"
        row = subject if predicate == BKG.model else path
        targets = found.setdefault((heading, row), Referrer(heading, path, subject, predicate, [])).targets
        targets += [target] * (target not in targets)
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
        (heading, totals[heading], [(r, _note(contents, path, r)) for r in rows])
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
        is_unnamed=kind == "harness" and not totals[_HEADINGS["benchmark", BKG.harness]],
        groups=groups,
        entries=entries(contents),
        labels=labels(contents),
        node_of=contents.graph.node,
    )


def _totals(referrers: list[Referrer]) -> Counter[str]:
    return Counter(referrer.heading for referrer in referrers)


def _note(contents: Contents, folder: str, referrer: Referrer) -> str:
    """What a row must add, lest the bare link say too much."""
    members = {path: labels(contents)[path] for path in referrer.targets if path != folder}
    if referrer.predicate == PROV.agent:
        benchmark = contents.graph.node(referrer.subject.partition("#")[0] + ">")
        return ", ".join(
            attribution.node(DCAT.hadRole).label + (f" ({members[agent]})" if agent in members else "")
            for attribution in benchmark.nodes(PROV.qualifiedAttribution)
            if (agent := contents.path_of(attribution.node(PROV.agent).term)) in referrer.targets
        )
    if referrer.heading == _HEADINGS["benchmark", BKG.harness]:
        harnesses = entries(contents)[referrer.path.partition("/")[2]].harnesses
        return "" if folder.partition("/")[2] in harnesses else "not confirmed"
    names = list(members.values())
    return ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
