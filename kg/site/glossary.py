"""The ontology as nodes, for the labels and definitions that pages show."""

from functools import cache

from kg.ontology import ontology_triples
from kg.store import Node, SortedGraph
from kg.terms import Term
from kg.vocab import SKOS


@cache
def _ontology() -> SortedGraph:
    return SortedGraph.of(ontology_triples())


def defined(term: Term) -> Node:
    return _ontology().node(term)


def definition(term: Term) -> str:
    return defined(term).text(SKOS.definition) or defined(term).text(SKOS.scopeNote) or ""


def notation(concept: Term) -> str:
    """`high` for `bkg:risk-high`."""
    return concept[:-1].rpartition("#")[2].partition("-")[2]
