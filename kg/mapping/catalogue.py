"""The graph's description of itself, and the values of its closed lists."""

from collections.abc import Iterator

from kg.config import Config
from kg.mapping.iris import Iris
from kg.mapping.shared import SharedNodes
from kg.ontology import ontology_triples
from kg.resolve.licences import licensing
from kg.terms import Triple, iri, string
from kg.vocab import BKG, DCAT, DCT, PREFIXES, RDF, RDFS, SKOS, VOID


def catalogue_triples(config: Config, iris: Iris, shared: SharedNodes) -> Iterator[Triple]:
    node = iris.catalogue
    yield from ((node, RDF.type, DCAT.Catalog), (node, RDF.type, VOID.Dataset))
    yield node, RDFS.label, string(config.title or "Benchmark catalogue")
    yield node, VOID.uriSpace, string(iris.base)
    yield node, VOID.vocabulary, iri(PREFIXES["bkg"].removesuffix("#"))
    for predicate, text in (
        (DCT.title, config.title),
        (DCT.description, config.description),
        (DCT.rights, config.licence),
        (BKG.credit, config.credit),
    ):
        if text:
            yield node, predicate, string(text)
    if spdx := licensing(config.licence)[0].spdx:
        yield node, DCT.license, shared.licence(spdx)


def concept_triples() -> list[Triple]:
    """Copied from the ontology, so that a query can ask for `skos:notation "high"` of the graph alone."""
    concepts = {subject for subject, predicate, _ in ontology_triples() if predicate == SKOS.inScheme}
    copied = (RDF.type, SKOS.inScheme, SKOS.notation, SKOS.prefLabel)
    return [triple for triple in ontology_triples() if triple[0] in concepts and triple[1] in copied]
