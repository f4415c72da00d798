"""A catalogue over time, as triples: its releases, and the IRIs that outlive what they named."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.config import Config
from kg.mapping.iris import Iris, part, segment
from kg.store import Node
from kg.terms import TRUE, Term, Triple, date, string
from kg.vocab import BKG, DCAT, DCT, FOAF, OWL, RDF, RDFS

_DOI_RESOLVER = "https://doi.org/"


class Release(NamedTuple):
    version: str | None
    issued: str | None
    doi: str | None

    @classmethod
    def of(cls, node: Node) -> "Release":
        """From the node of a release, or of the catalogue."""
        doi = (node.text(DCT.identifier) or "").removeprefix(_DOI_RESOLVER)
        return cls(node.text(DCAT.version), node.text(DCT.issued), doi or None)

    @property
    def doi_url(self) -> str | None:
        return self.doi and _DOI_RESOLVER + self.doi

    def node(self, iris: Iris) -> Term:
        return part(iris.catalogue, f"release-{segment(self.version or '')}")

    def triples(self, node: Term) -> Iterator[Triple]:
        if self.version:
            yield node, DCAT.version, string(self.version)
        if self.issued:
            yield node, DCT.issued, date(self.issued)
        if self.doi_url:
            yield node, DCT.identifier, string(self.doi_url)


def releases_of(catalogue: Node) -> list[Release]:
    """The releases that have a version, newest first."""
    found: dict[Term, Release] = {}
    node = catalogue.node(DCAT.hasCurrentVersion) or catalogue.node(DCAT.previousVersion)
    while node and node.term not in found:
        found[node.term] = Release.of(node)
        node = node.node(DCAT.previousVersion)
    return list(found.values())


def release_triples(config: Config, iris: Iris, earlier: Sequence[Release]) -> Iterator[Triple]:
    """What `kg.toml` says of this release, and the chain of the `earlier` ones, which come newest first."""
    catalogue, current = iris.catalogue, Release(config.version, config.issued, config.doi)
    yield from current.triples(catalogue)
    if config.publisher:
        publisher, name = part(catalogue, "publisher"), string(config.publisher)
        yield from ((catalogue, DCT.publisher, publisher), (publisher, RDF.type, FOAF.Agent))
        yield from ((publisher, FOAF.name, name), (publisher, RDFS.label, name))
    chain = [release for release in earlier if release.version != current.version]
    if chain:
        yield catalogue, DCAT.previousVersion, chain[0].node(iris)
    if current.version:
        chain.insert(0, current)
        yield catalogue, DCAT.hasCurrentVersion, current.node(iris)
    for release, older in zip(chain, [*chain[1:], None], strict=False):
        node = release.node(iris)
        yield from ((catalogue, DCAT.hasVersion, node), (node, RDF.type, BKG.Release))
        yield node, RDFS.label, string(f"Version {release.version}")
        yield from release.triples(node)
        if older:
            yield node, DCAT.previousVersion, older.node(iris)


class FormerIri(NamedTuple):
    """An IRI that no longer names anything in the catalogue. One with no `replacement` is a tombstone."""

    term: Term
    name: str
    replacement: Term | None = None
    last_version: str | None = None

    @classmethod
    def of(cls, node: Node) -> "FormerIri":
        replacement = next(iter(node.objects(DCT.isReplacedBy)), None)
        return cls(node.term, node.text(BKG.formerName) or "", replacement, node.text(BKG.lastVersion))

    def triples(self, is_placeholder: bool) -> Iterator[Triple]:
        """A placeholder has its own label, and as an alias it passes lineage on to its replacement."""
        yield from ((self.term, RDF.type, BKG.FormerIri), (self.term, OWL.deprecated, TRUE))
        yield self.term, BKG.formerName, string(self.name)
        if not is_placeholder:
            yield self.term, RDFS.label, string(self.name)
        if self.last_version:
            yield self.term, BKG.lastVersion, string(self.last_version)
        if self.replacement:
            yield self.term, DCT.isReplacedBy, self.replacement
            if is_placeholder:
                yield self.term, BKG.aliasOf, self.replacement
