"""The catalogue's description in the form that DCAT-AP, the profile of European data portals, demands."""

from collections.abc import Iterable, Iterator

from kg.site.contents import Contents, catalogue
from kg.terms import Triple, string
from kg.vocab import BKG, DCAT, DCT, RDF

DEFAULT_DESCRIPTION = (
    "A knowledge graph of AI benchmarks, with their datasets, lineage, harness tasks and results."
)


def titled_catalogue(contents: Contents) -> Iterator[Triple]:
    """The graph's own statements about the catalogue, with a title and a description where it has none."""
    node = catalogue(contents)
    yield from contents.graph.document(node.term)
    for predicate, default in ((DCT.title, node.label), (DCT.description, DEFAULT_DESCRIPTION)):
        if not node.objects(predicate):
            yield node.term, predicate, string(default)


def titled_datasets(contents: Contents) -> Iterator[Triple]:
    """A portal lists each dataset by a title and a description, which the graph has on its benchmark."""
    for term in catalogue(contents).objects(DCAT.dataset):
        benchmark = contents.build.benchmark(contents.build.id_of(term))
        summary = benchmark.text(DCT.description) or f"The data of the benchmark {benchmark.label}."
        yield term, RDF.type, DCAT.Dataset
        yield from ((term, DCT.title, string(benchmark.label)), (term, DCT.description, string(summary)))


def with_rights_as_nodes(triples: Iterable[Triple]) -> Iterator[Triple]:
    """DCAT-AP refuses text under `dct:rights`, so the node that carries the same text takes its place."""
    for subject, predicate, value in triples:
        if predicate != DCT.rights:
            yield subject, DCT.rights if predicate == BKG.rightsStatement else predicate, value
