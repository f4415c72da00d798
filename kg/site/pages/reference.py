"""The reference pages of the ontology and of its shapes."""

import re
from functools import partial
from textwrap import shorten
from typing import NamedTuple

import pyoxigraph
from markupsafe import Markup

from kg.ontology import ontology_triples, predicates, published_triples, version_path
from kg.site.constraints import name_of, rows_of
from kg.site.contents import Contents, once
from kg.site.diagram import diagram
from kg.site.files import Files
from kg.site.glossary import BORROWED_CLASSES, defined, domains, ranges
from kg.site.layout import render
from kg.site.links import Links, anchor_of
from kg.site.rdf_files import rdf_files
from kg.store import Node, SortedGraph
from kg.terms import Term, Triple, iri, text_of
from kg.vocab import BKG, DEFAULT_BASE, OWL, RDF, RDFS, SH, SKOS, prefixed

_SHAPES = f"{DEFAULT_BASE}shapes#"
_CODE = iri(f"{_SHAPES}code")
_GROUPS = ("Flaws in records", "What nodes hold", "Parts of other shapes", "Annotations")
# A statement's class, if it gives one, and otherwise its predicate.
_TERM = re.compile(rf"^[^ ]+ (?:{re.escape(RDF.type)} )?([^ ]+)".encode(), re.MULTILINE)
_LONGEST_VALUE = 70


class Shape(NamedTuple):
    name: str
    about: str
    targets: list[str]
    code: str | None
    rows: list[tuple[str, list[str]]]


def files(contents: Contents) -> Files:
    return {
        "ontology/index.html": partial(_ontology_page, contents, "ontology"),
        f"{version_path()}/index.html": partial(_ontology_page, contents, version_path()),
        **rdf_files(version_path(), published_triples, compact=False),
        "ontology/diagram.svg": diagram,
        **rdf_files("ontology", published_triples, compact=False),
        "shapes/index.html": partial(_shapes_page, contents),
        **rdf_files("shapes", partial(_shape_triples, contents), compact=False),
    }


def _ontology_page(contents: Contents, folder: str) -> str:
    subjects = [defined(term) for term in dict.fromkeys(triple[0] for triple in ontology_triples())]
    properties = [defined(term) for term in predicates()]
    by_class: dict[Term, list[Node]] = {}
    for node in properties:
        for domain in domains(node.term):
            by_class.setdefault(domain, []).append(node)
    classes = [*(node for node in subjects if node.is_a(OWL.Class)), *map(defined, BORROWED_CLASSES)]
    schemes = [node for node in subjects if node.is_a(SKOS.ConceptScheme)]
    return render(
        "ontology.html",
        contents,
        Links(contents, f"{folder}/index.html"),
        folder,
        version_path=version_path(),
        ontology=next(node for node in subjects if node.is_a(OWL.Ontology)),
        diagram=Markup(diagram(embedded=True)),
        classes=[(node, by_class.get(node.term, [])) for node in classes],
        examples=_examples(contents),
        properties=properties,
        annotations=[n for n in subjects if n.is_a(OWL.AnnotationProperty) and not n.objects(BKG.origin)],
        schemes=[(s, [node for node in subjects if s.term in node.objects(SKOS.inScheme)]) for s in schemes],
        domains=domains,
        ranges=ranges,
    )


@once
def _examples(contents: Contents) -> dict[Term, tuple[Term, str]]:
    """For each class and predicate that the graph uses: a subject, and a statement about it."""
    first: dict[Term, Triple] = {}
    for chunk in contents.graph.chunks():
        # Most chunks bring no new term, and that is quickly seen.
        if new := {term for term in set(_TERM.findall(chunk)) if term.decode() not in first}:
            for match in _TERM.finditer(chunk):
                if match[1] in new:
                    new.remove(match[1])
                    line = chunk[match.start() : chunk.index(b"\n", match.end()) - 2]
                    subject, predicate, value = line.decode().split(" ", 2)
                    first[match[1].decode()] = subject, predicate, value

    def short(term: Term) -> str:
        if not term.startswith("<"):
            text = shorten(text_of(term), _LONGEST_VALUE, placeholder=" …")
            return f'"{text}"' if term.endswith('"') else text
        return "a" if term == RDF.type else prefixed(term).replace(f"<{contents.base}", "<")

    return {term: (triple[0], " ".join(map(short, triple))) for term, triple in first.items()}


def _shape_triples(contents: Contents) -> list[Triple]:
    """Blank nodes are numbered as they come, so that the same shapes give the same bytes."""
    numbers: dict[str, str] = {}

    def named(term: object) -> Term:
        blank = isinstance(term, pyoxigraph.BlankNode)
        return numbers.setdefault(str(term), f"_:b{len(numbers)}") if blank else str(term)

    quads = pyoxigraph.parse(contents.build.read("shapes.ttl"), pyoxigraph.RdfFormat.TURTLE)
    return [(named(quad.subject), str(quad.predicate), named(quad.object)) for quad in quads]


def _shape(node: Node) -> Shape:
    classes = [f"`{name_of(term)}`" for term in node.objects(SH.targetClass)]
    targets = [f"Checks each {name}" for name in classes]
    targets += [f"Checks whatever has `{name_of(term)}`" for term in node.objects(SH.targetSubjectsOf)]
    about = node.text(RDFS.comment) or node.text(SH.message)
    if not about and classes:
        about, targets = f"What each {' and '.join(classes)} holds.", targets[len(classes) :]
    name = name_of(node.term)
    return Shape(name, about or "A part of other shapes.", targets, node.text(_CODE), rows_of(node))


def _group_of(node: Node) -> str:
    if not node.objects(RDF.type):
        return "Annotations"
    if not (node.objects(SH.targetClass) or node.objects(SH.targetSubjectsOf)):
        return "Parts of other shapes"
    return "Flaws in records" if node.objects(SH.message) else "What nodes hold"


def _shapes_page(contents: Contents) -> str:
    groups: dict[str, list[Shape]] = {heading: [] for heading in _GROUPS}
    for node in SortedGraph.of(_shape_triples(contents)).nodes():
        if node.iri.startswith(_SHAPES):
            groups[_group_of(node)].append(_shape(node))
    anchors = {prefixed(term): anchor_of(term) for term in predicates()}
    links = Links(contents, "shapes/index.html")
    return render("shapes.html", contents, links, "shapes", groups=groups, anchors=anchors)
