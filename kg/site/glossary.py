"""The ontology as nodes, for the labels and definitions that pages show."""

from functools import cache

from kg.ontology import ontology_triples
from kg.store import Node, SortedGraph
from kg.terms import Term
from kg.vocab import DCT, FOAF, ORG, RDFS, SCHEMA, SKOS

# The graph uses these as their own vocabularies define them, so our ontology is silent on them.
BORROWED_CLASSES = {
    ORG.Organization: "It publishes a benchmark or provides a model. It is a foaf:Organization too.",
    FOAF.Person: "An author, or a person who publishes a benchmark.",
    DCT.LicenseDocument: "A licence, under its SPDX address. Its skos:notation is the SPDX id.",
}


@cache
def _ontology() -> SortedGraph:
    return SortedGraph.of(ontology_triples())


def defined(term: Term) -> Node:
    return _ontology().node(term)


def definition(term: Term) -> str:
    return (
        defined(term).text(SKOS.definition)
        or defined(term).text(SKOS.scopeNote)
        or BORROWED_CLASSES.get(term, "")
    )


def domains(predicate: Term) -> list[Term]:
    """The ontology gives a single domain or range with `rdfs:`, and several with `schema:`."""
    return defined(predicate).objects(RDFS.domain) or defined(predicate).objects(SCHEMA.domainIncludes)


def ranges(predicate: Term) -> list[Term]:
    return defined(predicate).objects(RDFS.range) or defined(predicate).objects(SCHEMA.rangeIncludes)
