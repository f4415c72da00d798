"""Pairs of records that are likely one benchmark. They are suggested, never merged."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from kg.records.models import Envelope
from kg.resolve.entities import Citation, Duplicate, RecordLinks
from kg.resolve.papers import same_papers
from kg.resolve.rules import DuplicateRule, Rule

# Among more records of one name than this, each is compared with the next alone, to stay linear.
_LARGEST_GROUP = 12
# `+` and `#` tell HumanEval+ from HumanEval, and a point between digits tells 1.1 from 11.
_IGNORED = re.compile(r"(?<!\d)\.|\.(?!\d)|[^\w+#.]|_")
_NAME_AND_REMARK = re.compile(r"([^()]+)\([^()]+\)")


class Fingerprint(NamedTuple):
    """What the comparison needs of one record. Names are folded."""

    id: str
    name: str
    other_names: tuple[str, ...]
    is_subset: bool
    is_alias: bool
    family: str | None
    size: int | None
    location: str | None
    repository: str | None
    paper: str | None
    citation: Citation | None
    # The ids that the record tells apart from itself, by lineage or in its body.
    apart: tuple[str, ...]

    @property
    def sources(self) -> dict[str, str | None]:
        return {"dataset location": self.location, "paper": self.paper, "repository": self.repository}


def fingerprint(record: Envelope, links: RecordLinks) -> Fingerprint:
    page, lineage = record.page, record.page.lineage
    name = _folded(page.name)
    other_names = [page.id, *page.aliases]
    if match := _NAME_AND_REMARK.fullmatch(page.name):
        other_names.append(match[1])
    apart = [lineage.family, lineage.predecessor, *lineage.successors, *lineage.variants]
    apart += [mention.target for mention in links.mentions if mention.distinct]
    return Fingerprint(
        id=page.id,
        name=name,
        other_names=tuple(sorted(set(map(_folded, other_names)) - {name, ""})),
        is_subset=page.page_kind == "subset",
        is_alias=record.disposition.status == "alias"
        or record.disposition.canonical_id not in (None, page.id),
        family=lineage.family,
        size=page.dataset.size,
        location=links.location.key if links.location else None,
        repository=links.repository.key if links.repository else None,
        paper=links.paper.key if links.paper else None,
        citation=links.citation,
        apart=tuple(filter(None, apart)),
    )


def likely_duplicates(fingerprints: Iterable[Fingerprint]) -> list[Duplicate]:
    """Sorted pairs, each once."""
    found: dict[tuple[str, str], tuple[str, Rule]] = {}
    records = list(fingerprints)
    joined = same_papers(record.citation for record in records if record.citation)
    main_key: dict[str | None, str] = {paper.key: main.key for paper, (main, _) in joined.items()}
    records = [record._replace(paper=main_key.get(record.paper, record.paper)) for record in records]
    for first, second in _sharing_a_name(records):
        if first.id != second.id and (reason := _reason(first, second)):
            found[first.id, second.id] = reason
    return [Duplicate(*pair, *reason) for pair, reason in sorted(found.items())]


def _folded(name: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", name).casefold())


def _sharing_a_name(fingerprints: Iterable[Fingerprint]) -> Iterator[tuple[Fingerprint, Fingerprint]]:
    groups: defaultdict[str, list[Fingerprint]] = defaultdict(list)
    for record in sorted(fingerprints, key=lambda record: record.id):
        if not record.is_alias:
            for name in filter(None, (record.name, *record.other_names)):
                groups[name].append(record)
    for group in groups.values():
        yield from combinations(group, 2) if len(group) <= _LARGEST_GROUP else pairwise(group)


def _reason(first: Fingerprint, second: Fingerprint) -> tuple[str, Rule] | None:
    if first.id in second.apart or second.id in first.apart:
        return None
    if first.is_subset != second.is_subset or _differ(first.family, second.family):
        return None
    mine, theirs = first.sources, second.sources
    shared = next((what for what in mine if mine[what] and mine[what] == theirs[what]), None)
    if first.name == second.name:
        if shared:
            return f"They have the same name and the same {shared}.", DuplicateRule.NAME_AND_SOURCE
        # Unrelated benchmarks do share names.
        if _differ(first.paper, second.paper) or _differ(first.location, second.location):
            return None
        return "They have the same name, and neither paper nor dataset tells them apart.", DuplicateRule.NAME
    # An alias is weak evidence: a part often goes by the name of the whole, and siblings share everything.
    is_related = first.is_subset or (first.family and second.family) or _differ(first.size, second.size)
    if is_related or not shared or not (_goes_by(first, second) or _goes_by(second, first)):
        return None
    return f"One goes by the other's name, and they have the same {shared}.", DuplicateRule.ALIAS_AND_SOURCE


def _goes_by(record: Fingerprint, other: Fingerprint) -> bool:
    return other.name in record.other_names or _folded(other.id) in record.other_names


def _differ(mine: object, theirs: object) -> bool:
    return mine is not None and theirs is not None and mine != theirs
