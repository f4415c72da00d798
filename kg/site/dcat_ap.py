"""The catalogue's description in the form that DCAT-AP, the profile of European data portals, demands."""

from collections.abc import Iterator

from kg.site.contents import Contents, catalogue
from kg.terms import Triple, string
from kg.vocab import BKG, DCAT, DCT, RDF

DEFAULT_DESCRIPTION = (
    "A knowledge graph of AI benchmarks, with their datasets, lineage, harness tasks and results."
)


def catalogue_for_portals(contents: Contents) -> Iterator[Triple]:
    """The graph's own statements, but with a title and a description, and with the rights as a node."""
    node = catalogue(contents)
    yield from (triple for triple in contents.graph.document(node.term) if triple[1] != DCT.rights)
    yield from ((node.term, DCT.rights, rights) for rights in node.objects(BKG.rightsStatement))
    for predicate, default in ((DCT.title, node.label), (DCT.description, DEFAULT_DESCRIPTION)):
        if not node.objects(predicate):
            yield node.term, predicate, string(default)


def datasets_for_portals(contents: Contents) -> Iterator[Triple]:
    """A portal lists each dataset by a title and a description, which the graph has on its benchmark."""
    for term in catalogue(contents).objects(DCAT.dataset):
        benchmark = contents.build.benchmark(contents.build.id_of(term))
        summary = benchmark.text(DCT.description) or f"The data of the benchmark {benchmark.label}."
        yield term, RDF.type, DCAT.Dataset
        yield from ((term, DCT.title, string(benchmark.label)), (term, DCT.description, string(summary)))
