"""The other ids of a benchmark: its alias records, and the former ids that `slug_aliases` lists."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from kg.findings import Note
from kg.mapping.iris import Iris, segment
from kg.mapping.releases import FormerIri
from kg.redirects import chain_ends
from kg.terms import Triple
from kg.vocab import BKG, DCT


class Aliases:
    """Both arguments have an entry for every record. `unusable` has a note for each slug that is ignored."""

    def __init__(self, canonical_ids: Mapping[str, str | None], slugs: Mapping[str, Sequence[str]]) -> None:
        self._steps = {
            own: other
            for own, other in canonical_ids.items()
            if other in canonical_ids and other and other != own
        }
        self._ends = chain_ends(self._steps)
        self._former: dict[str, str] = {}
        self.unusable: list[tuple[str, Note]] = []
        claims: dict[str, list[str]] = {}
        for own, listed in slugs.items():
            for slug in listed:
                claims.setdefault(slug, []).append(own)
        for slug, owners in claims.items():
            targets = sorted({self._ends.get(own, own) for own in owners})
            if segment(slug) != slug:
                self._ignore(
                    slug, owners, "can't end an IRI", "Write it as it stood in the IRI, in lower case."
                )
            elif slug in canonical_ids:
                if [self._ends.get(slug, slug)] != targets:
                    self._ignore(slug, owners, "is another record's id", "Remove the slug, or that record.")
            elif len(targets) > 1:
                self._ignore(
                    slug, owners, f"is listed by {' and '.join(targets[:5])}", "Keep it in one record."
                )
            else:
                self._former[slug] = targets[0]

    def _ignore(self, slug: str, owners: list[str], problem: str, fix: str) -> None:
        message = f"The slug alias {slug[:100]!r} {problem}, so it leads nowhere."
        self.unusable += [
            (own, Note("unusable-slug-alias", "/page/slug_aliases", message, fix)) for own in owners
        ]

    def of_record(self, record_id: str, iris: Iris) -> Iterator[Triple]:
        """An alias of an alias leads straight to the end, so that one step finds the benchmark's facts."""
        if end := self._ends.get(record_id):
            yield iris.benchmark(record_id), DCT.isReplacedBy, iris.benchmark(end)
        if target := end or self._steps.get(record_id):
            yield iris.benchmark(record_id), BKG.aliasOf, iris.benchmark(target)

    def former_ids(self, placeholders: Collection[str], iris: Iris) -> Iterator[list[Triple]]:
        for slug, target in self._former.items():
            former = FormerIri(iris.benchmark(slug), slug, iris.benchmark(target))
            yield list(former.triples(slug in placeholders))
