"""The reference pages of the ontology and of its shapes."""

from functools import partial

import pyoxigraph
from markupsafe import Markup

from kg.ontology import ontology_triples, predicates, published_triples
from kg.site.contents import Contents
from kg.site.diagram import diagram
from kg.site.files import Files
from kg.site.glossary import defined, domains, ranges
from kg.site.layout import render
from kg.site.links import Links
from kg.site.rdf_files import rdf_files
from kg.store import Node, SortedGraph
from kg.terms import Term, Triple, iri
from kg.vocab import BKG, DEFAULT_BASE, OWL, RDF, SKOS

_SHAPES = f"{DEFAULT_BASE}shapes#"


def files(contents: Contents) -> Files:
    return {
        "ontology/index.html": partial(_ontology_page, contents),
        "ontology/diagram.svg": diagram,
        **rdf_files("ontology", published_triples, compact=False),
        "shapes/index.html": partial(_shapes_page, contents),
        **rdf_files("shapes", partial(_shape_triples, contents), compact=False),
    }


def _ontology_page(contents: Contents) -> str:
    subjects = [defined(term) for term in dict.fromkeys(triple[0] for triple in ontology_triples())]
    properties = [defined(term) for term in predicates()]
    by_class: dict[Term, list[Node]] = {}
    for node in properties:
        for domain in domains(node.term):
            by_class.setdefault(domain, []).append(node)
    schemes = [node for node in subjects if node.is_a(SKOS.ConceptScheme)]
    return render(
        "ontology.html",
        contents,
        Links(contents, "ontology/index.html"),
        "ontology",
        ontology=next(node for node in subjects if node.is_a(OWL.Ontology)),
        diagram=Markup(diagram(embedded=True)),
        classes=[(node, by_class.get(node.term, [])) for node in subjects if node.is_a(OWL.Class)],
        properties=properties,
        annotations=[n for n in subjects if n.is_a(OWL.AnnotationProperty) and not n.objects(BKG.origin)],
        schemes=[(s, [node for node in subjects if s.term in node.objects(SKOS.inScheme)]) for s in schemes],
        domains=domains,
        ranges=ranges,
    )


def _shape_triples(contents: Contents) -> list[Triple]:
    """Blank nodes are numbered as they come, so that the same shapes give the same bytes."""
    numbers: dict[str, str] = {}

    def named(term: object) -> Term:
        blank = isinstance(term, pyoxigraph.BlankNode)
        return numbers.setdefault(str(term), f"_:b{len(numbers)}") if blank else str(term)

    quads = pyoxigraph.parse(contents.build.read("shapes.ttl"), pyoxigraph.RdfFormat.TURTLE)
    return [(named(quad.subject), str(quad.predicate), named(quad.object)) for quad in quads]


def _shapes_page(contents: Contents) -> str:
    nodes = SortedGraph.of(_shape_triples(contents)).nodes()
    own = [node for node in nodes if node.iri.startswith(_SHAPES)]
    return render(
        "shapes.html",
        contents,
        Links(contents, "shapes/index.html"),
        "shapes",
        shapes=[node for node in own if node.objects(RDF.type)],
        annotations=[node for node in own if not node.objects(RDF.type)],
        code=iri(f"{_SHAPES}code"),
    )
