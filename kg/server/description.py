"""The endpoint's SPARQL 1.1 Service Description."""

from kg.server.limits import Limits
from kg.server.reloading import ServedBuild
from kg.terms import Term, integer, iri, line_of, string, web_iri
from kg.vocab import DCT, RDF, RDFS, VOID

_RESULT_FORMATS = (
    *("SPARQL_Results_JSON", "SPARQL_Results_XML", "SPARQL_Results_CSV", "SPARQL_Results_TSV"),
    *("Turtle", "N-Triples", "JSON-LD", "RDF_XML"),
)


def _sd(name: str) -> Term:
    return iri(f"http://www.w3.org/ns/sparql-service-description#{name}")


def service_description(url: str, served: ServedBuild, limits: Limits) -> bytes:
    """As N-Triples. `url` is where the client found the endpoint."""
    build, graph = served.build, iri(served.graph_iri)
    url = web_iri(url) or f"{build.base}sparql"
    service, dataset = iri(f"{url}#service"), iri(f"{url}#dataset")
    triples = [
        (service, RDF.type, _sd("Service")),
        (service, _sd("endpoint"), iri(url)),
        (service, _sd("supportedLanguage"), _sd("SPARQL11Query")),
        (service, _sd("defaultEntailmentRegime"), iri("http://www.w3.org/ns/entailment/Simple")),
        (service, _sd("defaultDataset"), dataset),
        (service, RDFS.comment, string(f"Read-only. SERVICE and FROM are refused. {limits}")),
        (service, RDFS.seeAlso, iri(f"{url.removesuffix('sparql')}.well-known/sparql-examples")),
        *((service, _sd("resultFormat"), iri(f"http://www.w3.org/ns/formats/{n}")) for n in _RESULT_FORMATS),
        (dataset, RDF.type, _sd("Dataset")),
        (dataset, _sd("defaultGraph"), graph),
        (graph, RDF.type, _sd("Graph")),
        (graph, VOID.triples, integer(build.counts["triples"])),
        *((graph, p, value) for p in (DCT.title, DCT.license) for value in build.catalogue.objects(p)),
    ]
    return "".join(map(line_of, triples)).encode()
