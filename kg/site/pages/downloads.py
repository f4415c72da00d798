"""The catalogue's own page: its dumps with their checksums, described in VoID and DCAT."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from kg.export.bibtex import catalogue_bibtex, catalogue_citation
from kg.mapping.iris import Iris, segment
from kg.mapping.releases import releases_of
from kg.site.contents import Contents, catalogue, once
from kg.site.dcat_ap import titled_catalogue, titled_datasets, with_rights_as_nodes
from kg.site.entries import entries
from kg.site.files import Files, media_type_of
from kg.site.layout import render
from kg.site.links import Links
from kg.site.rdf_files import rdf_files, serialized
from kg.site.schema_org import catalogue_markup
from kg.terms import XSD, Term, Triple, integer, iri, string
from kg.vocab import BKG, DCAT, DCT, FOAF, PREFIXES, RDF, VOID

# The findings stay behind: they name files on the maintainer's machine.
DUMPS = {
    "graph.ttl": "The graph, as Turtle",
    "graph.nt": "The graph, as sorted N-Triples",
    "graph.jsonld": "The graph, as JSON-LD",
    "ontology.ttl": "The ontology",
    "shapes.ttl": "The SHACL shapes that check the graph",
}
_GRAPH_DUMPS = [name for name in DUMPS if name.startswith("graph.")]
_MEMBERS = (DCAT.record, DCAT.resource, DCAT.dataset)
_SPDX = "http://spdx.org/rdf/terms#"


def files(contents: Contents) -> Files:
    def whole() -> list[Triple]:
        return [*titled_catalogue(contents), *_description(contents), *titled_datasets(contents)]

    def summary() -> bytes:
        triples = (*titled_catalogue(contents), *_description(contents))
        return serialized(triple for triple in triples if triple[1] not in _MEMBERS)

    sources = {name: name for name in DUMPS} | {copy: name for name, copy in _versioned(contents).items()}
    checksums = "".join(f"{contents.build.files[source]}  {name}\n" for name, source in sources.items())
    return {
        "catalogue/index.html": partial(_page, contents),
        **rdf_files("catalogue", whole),
        "catalogue/dcat-ap.ttl": lambda: serialized(with_rights_as_nodes(whole())),
        ".well-known/void": summary,
        "dumps/SHA256SUMS": lambda: checksums,
        **{
            f"dumps/{name}": partial(contents.build.path.joinpath, source) for name, source in sources.items()
        },
    }


def _versioned(contents: Contents) -> dict[str, str]:
    """For each dump of the graph, the name of its copy that has the version in it."""
    version = catalogue(contents).text(DCAT.version)
    return {name: name.replace(".", f"-{segment(version)}.") for name in _GRAPH_DUMPS} if version else {}


@once
def _sizes(contents: Contents) -> dict[str, int]:
    return {name: len(contents.build.unchecked_content(name)) for name in DUMPS}


@once
def _classes(contents: Contents) -> dict[Term, int]:
    """How many nodes each class has, most first."""
    counts = Counter(kind for _, _, kind in contents.graph.triples([RDF.type]))
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _description(contents: Contents) -> Iterator[Triple]:
    base, node = contents.base, catalogue(contents)
    graph = node.term
    yield graph, FOAF.homepage, iri(base)
    yield graph, VOID.triples, integer(contents.build.counts["triples"])
    yield graph, VOID.classes, integer(len(_classes(contents)))
    yield graph, VOID.rootResource, graph
    if contents.live:
        yield graph, VOID.sparqlEndpoint, iri(f"{base}sparql")
    if first := next(iter(entries(contents)), None):
        yield graph, VOID.exampleResource, iri(f"{base}benchmark/{first}")
    for name in _GRAPH_DUMPS:
        dump, checksum = iri(f"{base}catalogue#{name}"), iri(f"{base}catalogue#{name}-sha256")
        address = iri(f"{base}dumps/{name}")
        if copy := _versioned(contents).get(name):
            yield dump, DCAT.downloadURL, iri(f"{base}dumps/{copy}")
        yield from (
            (graph, VOID.dataDump, address),
            (graph, DCAT.distribution, dump),
            (dump, RDF.type, DCAT.Distribution),
            (dump, DCT.title, string(DUMPS[name])),
            (dump, DCAT.downloadURL, address),
            (dump, DCAT.accessURL, address),
            (
                dump,
                DCAT.mediaType,
                iri(f"https://www.iana.org/assignments/media-types/{media_type_of(name)}"),
            ),
            (dump, DCAT.byteSize, f'"{_sizes(contents)[name]}"^^<{XSD}nonNegativeInteger>'),
            *((dump, DCT.license, licence) for licence in node.objects(DCT.license)),
            (dump, iri(f"{_SPDX}checksum"), checksum),
            (checksum, RDF.type, iri(f"{_SPDX}Checksum")),
            (checksum, iri(f"{_SPDX}algorithm"), iri(f"{_SPDX}checksumAlgorithm_sha256")),
            (checksum, iri(f"{_SPDX}checksumValue"), f'"{contents.build.files[name]}"^^<{XSD}hexBinary>'),
        )
    for kind, count in _own_classes(contents).items():
        partition = iri(f"{base}catalogue#class-{kind[:-1].rpartition('#')[2]}")
        yield graph, VOID.classPartition, partition
        yield partition, iri(f"{PREFIXES['void']}class"), kind
        yield partition, VOID.entities, integer(count)


def _own_classes(contents: Contents) -> dict[Term, int]:
    return {kind: count for kind, count in _classes(contents).items() if kind.startswith(PREFIXES["bkg"], 1)}


def _page(contents: Contents) -> str:
    downloads = {f"{contents.base}dumps/{name}": media_type_of(name) for name in _GRAPH_DUMPS}
    return render(
        "downloads.html",
        contents,
        Links(contents, "catalogue/index.html"),
        "catalogue",
        dumps=[
            (name, about, _sizes(contents)[name], contents.build.files[name]) for name, about in DUMPS.items()
        ],
        versioned=_versioned(contents),
        citation=catalogue_citation(contents.build),
        bibtex=catalogue_bibtex(contents.build),
        releases=[(each.node(Iris(contents.base)), each) for each in releases_of(catalogue(contents))],
        counts=contents.build.counts,
        rules=list(contents.graph.instances(BKG.Rule)),
        classes=_own_classes(contents),
        example=next(iter(entries(contents)), "ID"),
        markup=catalogue_markup(contents, downloads),
    )
