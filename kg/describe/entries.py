"""The little of each record that lists and the search need, from one pass over the graph."""

from dataclasses import dataclass, field
from functools import cache

from kg.describe.facts import DOUBTFUL_DISPOSITIONS, NOT_STATED
from kg.redirects import chain_ends
from kg.store import BuildFolder
from kg.terms import Term, text_of
from kg.vocab import BKG, DCAT, DCT, ORG, RDFS, SCHEMA, SKOS

UNCLEAR = "unclear"
_TEXTS = {
    DCT.title: "name",
    DCT.description: "summary",
    DCT.issued: "released",
    BKG.publisherText: "publisher_text",
}
_CONCEPTS = {
    BKG.category: "category",
    BKG.kind: "kind",
    BKG.status: "status",
    BKG.risk: "risk",
    BKG.saturation: "saturation",
    BKG.commercialUse: "commercial",
    BKG.licenceStatus: "licence_status",
}
_LISTS = {SKOS.altLabel: "aliases", DCAT.keyword: "tags", BKG.subcategory: "tags"}
_NAMED_NODES = {DCAT.theme: "themes", DCT.publisher: "publishers"}
_CONTENT = (DCT.language, BKG.programmingLanguage, BKG.modality)
_OF_PARTS = {
    *(*_CONTENT, BKG.taskName, BKG.disposition),
    *(BKG.commercialUse, DCT.license, BKG.licenceStatus, BKG.wordsNotUnderstood),
}
_SCANNED = (*_TEXTS, *_CONCEPTS, *_LISTS, *_NAMED_NODES, *_OF_PARTS, BKG.aliasOf, DCT.isReplacedBy, BKG.runBy)
_INHERITED = ("status", "risk", "saturation", "commercial", "disposition")


@dataclass(slots=True)
class Entry:
    """`tasks` are all that the record names; `harnesses` are only those with a confirmed task.

    `content` names the data's languages and modalities. An alias has the verdicts of its canonical record.
    """

    id: str
    name: str = ""
    summary: str = ""
    released: str = ""
    category: str = ""
    kind: str = ""
    status: str | None = None
    risk: str | None = None
    saturation: str | None = None
    commercial: str | None = None
    spdx: str | None = None
    licence_status: str | None = None
    has_unread_terms: bool = False
    alias_of: str | None = None
    disposition: str | None = None
    publisher_text: str = ""
    former_ids: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    themes: list[str] = field(default_factory=list)
    content: list[str] = field(default_factory=list)
    publishers: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)
    harnesses: list[str] = field(default_factory=list)

    @property
    def licence(self) -> str:
        return licence_name(self.spdx, self.licence_status, self.has_unread_terms)


def licence_name(spdx: str | None, status: str | None, has_unread_terms: bool) -> str:
    """The data's SPDX id, or else a word for why it has none, such as `mixed`."""
    if spdx or status not in (None, "unstated"):
        return spdx or status or ""
    return UNCLEAR if has_unread_terms else NOT_STATED


def read_entries(build: BuildFolder) -> dict[str, Entry]:
    """Every record by its id, in the order of their names."""
    found: dict[str, Entry] = {}
    names_of = cache(lambda term: _names(build, term))
    for name, predicate, value in build.graph.statements_under(f"{build.base}benchmark/", _SCANNED):
        record_id, _, fragment = name.partition("#")
        if fragment and predicate not in _OF_PARTS:
            continue
        entry = found.get(record_id) or found.setdefault(record_id, Entry(record_id))
        if predicate in _CONCEPTS:
            setattr(entry, _CONCEPTS[predicate], _notation(value))
        elif predicate in _LISTS:
            getattr(entry, _LISTS[predicate]).append(text_of(value))
        elif predicate in _TEXTS:
            setattr(entry, _TEXTS[predicate], text_of(value))
        elif predicate in _CONTENT:
            entry.content += names_of(value)
        elif predicate in _NAMED_NODES:
            getattr(entry, _NAMED_NODES[predicate]).extend(names_of(value))
        else:
            _read_link(build, entry, predicate, value)
    steps = {entry.id: entry.alias_of for entry in found.values() if entry.alias_of}
    for alias, canonical in chain_ends(steps).items():
        if canonical in found and found[alias].kind:
            _inherit(found[alias], found[canonical])
        elif canonical in found:
            found[canonical].former_ids.append(alias)
    records = (entry for entry in found.values() if entry.kind)
    return {entry.id: entry for entry in sorted(records, key=lambda e: (e.name.casefold(), e.id))}


def _read_link(build: BuildFolder, entry: Entry, predicate: Term, value: Term) -> None:
    if predicate == DCT.license:
        entry.spdx = build.graph.node(value).text(SKOS.notation)
    elif predicate == BKG.wordsNotUnderstood:
        entry.has_unread_terms = True
    elif predicate == BKG.disposition:
        entry.disposition = _notation(value) if _notation(value) in DOUBTFUL_DISPOSITIONS else None
    elif predicate == BKG.taskName:
        entry.tasks.append(text_of(value))
    elif predicate in (BKG.aliasOf, DCT.isReplacedBy):
        entry.alias_of = build.id_of(value)
    elif (harness := value.removeprefix(f"<{build.base}task/").partition("/")[0]) not in entry.harnesses:
        entry.harnesses.append(harness)


def _inherit(alias: Entry, canonical: Entry) -> None:
    for verdict in _INHERITED:
        setattr(alias, verdict, getattr(canonical, verdict) or getattr(alias, verdict))
    if canonical.licence != NOT_STATED:
        alias.spdx, alias.licence_status = canonical.spdx, canonical.licence_status
        alias.has_unread_terms = canonical.has_unread_terms


def _names(build: BuildFolder, term: Term) -> list[str]:
    """A node's label and other names. An organisation also goes by the names of those that it is part of."""
    names, seen, node = [], set(), build.graph.node(term)
    while node and node.term not in seen:
        seen.add(node.term)
        names += [*node.texts(RDFS.label), *node.texts(SCHEMA.alternateName)]
        node = node.node(ORG.subOrganizationOf)
    return names


@cache
def _notation(concept: Term) -> str:
    """`high` for `bkg:risk-high`."""
    return concept[:-1].rpartition("#")[2].partition("-")[2]
