"""The little of each record that lists and the search need, from one pass over the graph."""

from dataclasses import dataclass, field

from kg.describe.facts import DOUBTFUL_DISPOSITIONS
from kg.site.contents import Contents, aliases, once
from kg.site.glossary import notation
from kg.terms import text_of
from kg.vocab import BKG, DCAT, DCT, SKOS

_TEXTS = {DCT.title: "name", DCT.description: "summary", DCT.issued: "released"}
_CONCEPTS = {
    BKG.category: "category",
    BKG.kind: "kind",
    BKG.status: "status",
    BKG.risk: "risk",
    BKG.saturation: "saturation",
}
_LISTS = {SKOS.altLabel: "aliases", DCAT.keyword: "tags", BKG.subcategory: "tags"}


@dataclass(slots=True)
class Entry:
    """`tasks` are all that the record names; `harnesses` are only those with a confirmed task.

    An alias has the verdicts of its canonical record.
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
    alias_of: str | None = None
    disposition: str | None = None
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)
    harnesses: list[str] = field(default_factory=list)


@once
def entries(contents: Contents) -> dict[str, Entry]:
    """Every record by its id, in the order of their names."""
    found: dict[str, Entry] = {}
    start = f"<{contents.base}benchmark/"
    wanted = [*_TEXTS, *_CONCEPTS, *_LISTS, BKG.aliasOf, BKG.runBy, BKG.commercialUse, BKG.taskName]
    wanted.append(BKG.disposition)
    for subject, predicate, value in contents.graph.triples(wanted):
        if not subject.startswith(start):
            continue
        record_id, _, fragment = subject[len(start) : -1].partition("#")
        entry = found.get(record_id) or found.setdefault(record_id, Entry(record_id))
        if predicate == BKG.commercialUse:
            entry.commercial = notation(value)
        elif predicate == BKG.disposition:
            entry.disposition = notation(value) if notation(value) in DOUBTFUL_DISPOSITIONS else None
        elif predicate == BKG.taskName:
            entry.tasks.append(text_of(value))
        elif fragment:
            continue
        elif predicate in _TEXTS:
            setattr(entry, _TEXTS[predicate], text_of(value))
        elif predicate in _CONCEPTS:
            setattr(entry, _CONCEPTS[predicate], notation(value))
        elif predicate in _LISTS:
            getattr(entry, _LISTS[predicate]).append(text_of(value))
        elif predicate == BKG.aliasOf:
            entry.alias_of = contents.build.id_of(value)
        elif (harness := contents.path_of(value).split("/")[1]) not in entry.harnesses:
            entry.harnesses.append(harness)
    for alias, canonical in aliases(contents).items():
        for verdict in ("status", "risk", "saturation", "commercial", "disposition"):
            setattr(
                found[alias],
                verdict,
                getattr(found.get(canonical), verdict, None) or getattr(found[alias], verdict),
            )
    return {entry.id: entry for entry in sorted(found.values(), key=lambda e: (e.name.casefold(), e.id))}
