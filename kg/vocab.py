"""The namespaces of the graph. `BKG.size` is the term `<https://w3id.org/benchkg/ontology#size>`."""

from kg.terms import Term

DEFAULT_BASE = "https://w3id.org/benchkg/"

PREFIXES = {
    "bkg": "https://w3id.org/benchkg/ontology#",
    "cito": "http://purl.org/spar/cito/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dct": "http://purl.org/dc/terms/",
    "dqv": "http://www.w3.org/ns/dqv#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "mls": "http://www.w3.org/ns/mls#",
    "oa": "http://www.w3.org/ns/oa#",
    "org": "http://www.w3.org/ns/org#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


class Namespace:
    def __init__(self, prefix: str) -> None:
        self._iri = PREFIXES[prefix]

    def __getattr__(self, name: str) -> Term:
        if name.startswith("_"):
            raise AttributeError(name)
        term = f"<{self._iri}{name}>"
        setattr(self, name, term)
        return term


BKG, CITO, DCAT, DCT = Namespace("bkg"), Namespace("cito"), Namespace("dcat"), Namespace("dct")
DQV, FOAF, MLS, OA = Namespace("dqv"), Namespace("foaf"), Namespace("mls"), Namespace("oa")
ORG, OWL, PROV, RDF = Namespace("org"), Namespace("owl"), Namespace("prov"), Namespace("rdf")
RDFS, SCHEMA, SH = Namespace("rdfs"), Namespace("schema"), Namespace("sh")
SKOS, VOID = Namespace("skos"), Namespace("void")


def concept(scheme: str, notation: str) -> Term:
    """A value of a closed list: `concept("risk", "high")` is `bkg:risk-high`."""
    return f"<{PREFIXES['bkg']}{scheme}-{notation}>"


def prefixed(term: Term) -> str:
    """`bkg:size` for a term of a known namespace; any other term as it is."""
    for prefix, namespace in PREFIXES.items():
        if term.startswith(namespace, 1) and term[0] == "<":
            return f"{prefix}:{term[len(namespace) + 1 : -1]}"
    return term
