"""The benchmarks of other catalogues that records name as relatives. They keep their own IRIs."""

from collections.abc import Iterator, Mapping

from kg.mapping.across import Outline
from kg.mapping.iris import Iris
from kg.store import BuildFolder, Node
from kg.terms import Term, Triple, string
from kg.vocab import BKG, DCT, RDF, RDFS, SKOS

# What lineage and its warnings need. All else about a benchmark stays with its own catalogue.
# `bkg:kind` stays there too, since queries tell a record by it.
_COPIED = (
    *(DCT.identifier, DCT.title, RDFS.label, SKOS.altLabel, BKG.status, BKG.risk, BKG.saturation),
    *(DCT.issued, BKG.releasedFrom, BKG.releasedUntil),
)
_ASSESSMENTS = (BKG.contaminationAssessment, BKG.saturationAssessment)
_TERMS = (RDFS.label, DCT.title, DCT.rights, DCT.license, BKG.credit)
_STATED_LINKS = (BKG.statesFamily, BKG.statesPredecessor, BKG.statesSuccessor, BKG.statesVariant)


class ExternalBenchmarks:
    """`imported` has the build that holds each imported id.

    Only the named relatives enter the graph, with their ancestors and their aliases.
    """

    def __init__(self, own: Mapping[str, Outline], imported: Mapping[str, BuildFolder], iris: Iris) -> None:
        self._imported, self._iris = imported, iris
        named = {target for outline in own.values() for target in outline.relatives()}
        self.unknown = {target for target in named if iris.is_outside(target)}
        self._nodes: dict[str, Node] = {}
        waiting = list(named)
        while waiting:
            if (key := waiting.pop()) in imported and key not in self._nodes:
                build = imported[key]
                node = self._nodes[key] = build.benchmark(key)
                waiting += map(build.id_of, (*node.objects(BKG.hasParent), *node.objects(BKG.aliasOf)))
        self._known = self._nodes.keys() | (own.keys() & iris.overridden)
        self.outlines = {key: self._outline(key) for key in sorted(self._nodes)}
        self.outlines |= dict.fromkeys(sorted(self.unknown), Outline((), (), (), frozenset(), None, (), None))

    def _linked(self, key: str, predicate: Term) -> tuple[str, ...]:
        ids = map(self._imported[key].id_of, self._nodes[key].objects(predicate))
        return tuple(other for other in ids if other in self._known)

    def _outline(self, key: str) -> Outline:
        families, predecessors, successors, variants = (self._linked(key, link) for link in _STATED_LINKS)
        canonical = next(iter(self._linked(key, BKG.aliasOf)), None)
        return Outline(families, predecessors, successors, frozenset(variants), canonical, (), None)

    def triples(self) -> Iterator[list[Triple]]:
        """In groups that each describe their nodes whole."""
        for key in self.outlines:
            term = self._iris.benchmark(key)
            found = [(term, RDF.type, BKG.ExternalBenchmark), (self._iris.catalogue, BKG.refersTo, term)]
            if key in self.unknown:
                yield [*found, (term, DCT.identifier, string(key)), (term, RDFS.label, string(key))]
            else:
                yield [*found, *self._copied(key)]

    def _copied(self, key: str) -> Iterator[Triple]:
        node, build = self._nodes[key], self._imported[key]
        yield from node.triples((*_COPIED, *_ASSESSMENTS))
        for assessment in (each for link in _ASSESSMENTS for each in node.nodes(link)):
            # Without its class, because the shapes of that class are about this catalogue's records.
            yield from (triple for triple in assessment.triples() if triple[1] != RDF.type)
        for link in _STATED_LINKS:
            yield from ((node.term, link, self._iris.benchmark(other)) for other in self._linked(key, link))
        catalogue = build.catalogue_of(node)
        yield node.term, BKG.fromCatalogue, catalogue.term
        yield catalogue.term, RDF.type, BKG.SourceCatalogue
        yield from catalogue.triples(_TERMS)
