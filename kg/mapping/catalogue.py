"""The graph's description of itself, and the values of its closed lists."""

from collections.abc import Iterator

from kg.config import Config
from kg.mapping.iris import Iris, part
from kg.mapping.shared import SharedNodes
from kg.ontology import ONTOLOGY, ontology_triples
from kg.resolve.licences import licensing
from kg.terms import Term, Triple, iri, string, web_iri
from kg.vocab import BKG, DCAT, DCT, RDF, RDFS, SKOS, VOID


def catalogue_triples(config: Config, iris: Iris, shared: SharedNodes) -> Iterator[Triple]:
    node = iris.catalogue
    yield from ((node, RDF.type, DCAT.Catalog), (node, RDF.type, VOID.Dataset))
    yield node, RDFS.label, string(config.title or "Benchmark catalogue")
    yield node, VOID.uriSpace, string(iris.base)
    yield node, VOID.vocabulary, ONTOLOGY
    yield from terms_triples(node, config, shared)


def terms_triples(node: Term, config: Config, shared: SharedNodes) -> Iterator[Triple]:
    """A catalogue's title, description, licence and credit."""
    for predicate, text in (
        (DCT.title, config.title),
        (DCT.description, config.description),
        (DCT.rights, config.licence),
        (BKG.credit, config.credit),
    ):
        if text:
            yield node, predicate, string(text)
    yield from rights_statement(node, config.licence)
    if spdx := licensing(config.licence)[0].spdx:
        yield node, DCT.license, shared.licence(spdx)
    elif address := web_iri(config.licence or ""):
        yield node, DCT.license, iri(address)


def rights_statement(holder: Term, text: str | None) -> Iterator[Triple]:
    """`dct:rights` holds the text itself. DCAT expects a node, so this gives one beside it."""
    if text:
        node = part(holder, "rights")
        yield holder, BKG.rightsStatement, node
        yield node, RDF.type, DCT.RightsStatement
        yield node, RDFS.label, string(text)


def concept_triples() -> list[Triple]:
    """Copied from the ontology, so that a query can ask for `skos:notation "high"` of the graph alone."""
    kinds = (SKOS.Concept, SKOS.ConceptScheme)
    concepts = {term for term, says, kind in ontology_triples() if says == RDF.type and kind in kinds}
    copied = (RDF.type, RDFS.label, SKOS.inScheme, SKOS.notation, SKOS.prefLabel)
    return [triple for triple in ontology_triples() if triple[0] in concepts and triple[1] in copied]
