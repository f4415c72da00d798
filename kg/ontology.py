"""The ontology, read from its Turtle source, and the form in which it is published."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import pyoxigraph

from kg import resources
from kg.terms import XSD, Term, Triple, iri, line_of, text_of
from kg.vocab import BKG, OWL, PREFIXES, RDF, RDFS, SCHEMA, SKOS, concept

ONTOLOGY = iri(PREFIXES["bkg"].removesuffix("#"))

# OWL 2 has no datatype for these, and reasoners refuse an ontology that names one as a range.
_NOT_IN_OWL = {iri(f"{XSD}{name}") for name in ("date", "gYear", "gYearMonth", "time", "duration")}
# On another vocabulary's term, a label or a note of ours would show up in everyone's merged graph.
_LOCAL_ANNOTATIONS = {RDFS.label: BKG.localLabel, SKOS.scopeNote: BKG.localNote}


@cache
def ontology_triples() -> tuple[Triple, ...]:
    """The statements of `ontology/terms.ttl` and `ontology/concepts.ttl`, as they are written."""
    turtle = b"\n".join((resources.ONTOLOGY / name).read_bytes() for name in ("terms.ttl", "concepts.ttl"))
    quads = pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)
    return tuple((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in quads)


@cache
def predicates() -> dict[Term, bool]:
    """Every predicate of the graph, and whether it is stated rather than derived."""
    stated = concept("origin", "stated")
    return {term: origin == stated for term, says, origin in ontology_triples() if says == BKG.origin}


def version_path() -> str:
    """The path of this version's IRI under the default base, such as `ontology/1.1`."""
    return next(
        f"ontology/{text_of(value)}" for _, says, value in ontology_triples() if says == OWL.versionInfo
    )


def ontology_turtle() -> bytes:
    """The published ontology as one Turtle document."""
    triples = pyoxigraph.parse("".join(map(line_of, published_triples())), pyoxigraph.RdfFormat.N_TRIPLES)
    return pyoxigraph.serialize(triples, format=pyoxigraph.RdfFormat.TURTLE, prefixes=PREFIXES) or b""


def published_triples() -> list[Triple]:
    """The ontology for reasoners and other people's graphs, with each term's statements together."""
    terms = dict.fromkeys(subject for subject, _, _ in ontology_triples())
    position = {term: index for index, term in enumerate(terms)}
    triples = [
        *(published for triple in ontology_triples() for published in _published(*triple)),
        *((term, RDFS.isDefinedBy, ONTOLOGY) for term in terms if _is_ours(term)),
        *((first, OWL.disjointWith, second) for first, second in combinations(_disjoint_classes(), 2)),
    ]
    return sorted(triples, key=lambda triple: position[triple[0]])


def _published(subject: Term, predicate: Term, value: Term) -> Iterator[Triple]:
    if predicate == RDFS.range and value in _NOT_IN_OWL:
        predicate = SCHEMA.rangeIncludes
    elif not _is_ours(subject):
        predicate = _LOCAL_ANNOTATIONS.get(predicate, predicate)
    yield subject, predicate, value
    if (subject, predicate) == (ONTOLOGY, OWL.versionInfo):
        yield ONTOLOGY, OWL.versionIRI, iri(f"{text_of(ONTOLOGY)}/{text_of(value)}")


def _disjoint_classes() -> list[Term]:
    """Our classes that lie under no other of ours. No node belongs to two of them.

    Placeholders and external benchmarks are exceptions: the same IRI is a benchmark in another build.
    """
    triples = ontology_triples()
    narrower = {term for term, says, other in triples if says == RDFS.subClassOf and _is_ours(other)}
    classes = [term for term, says, kind in triples if (says, kind) == (RDF.type, OWL.Class)]
    elsewhere = (BKG.Placeholder, BKG.ExternalBenchmark)
    return [term for term in classes if _is_ours(term) and term not in {*narrower, *elsewhere}]


def _is_ours(term: Term) -> bool:
    return term.startswith(PREFIXES["bkg"], 1)
