"""One IRI's statements with those of its fragments, and which fragments its page has shown so far."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple, cast

from markupsafe import Markup

from kg.ontology import predicates
from kg.site.contents import Contents
from kg.site.glossary import defined
from kg.site.links import Links
from kg.store import Node, SortedGraph
from kg.terms import Term, Triple, is_iri, text_of, web_iri
from kg.vocab import BKG, RDF, RDFS, SKOS, prefixed


class Shown(NamedTuple):
    text: str
    href: str | None


class Statement(NamedTuple):
    predicate: Term
    label: str
    values: list[Shown]


class Document:
    def __init__(self, contents: Contents, term: Term) -> None:
        self.term, self._graph = term, contents.graph

    @cached_property
    def triples(self) -> list[Triple]:
        return self._graph.document(self.term)

    @cached_property
    def nodes(self) -> dict[Term, Node]:
        """They look each other up here, which saves a search of the graph for each row of a page."""
        nodes: dict[Term, Node] = {}
        for subject, predicate, value in self.triples:
            if subject not in nodes:
                nodes[subject] = Node(cast(SortedGraph, self), subject, {})
            nodes[subject].statements.setdefault(predicate, []).append(value)
        return nodes

    def node(self, term: Term) -> Node:
        return self.nodes[term] if term in self.nodes else self._graph.node(term)


class DocumentRenderer:
    """One rendering of a document. It sees to it that each fragment IRI gets one element with its id."""

    def __init__(self, document: Document, links: Links) -> None:
        self._document, self.links = document, links
        self._placed = {document.term}

    def at(self, node: Node) -> Markup:
        """The `id` attribute, for the first element that shows a fragment of this page."""
        if node.term in self._placed or node.term not in self._document.nodes:
            return Markup()
        self._placed.add(node.term)
        return Markup(' id="{}"').format(node.iri.partition("#")[2])

    def statements(self, node: Node, but: Collection[Term] = ()) -> list[Statement]:
        rows = []
        for predicate, values in node.statements.items():
            if predicate not in but and predicate not in (RDF.type, RDFS.label):
                label = defined(predicate).text(RDFS.label) or prefixed(predicate)
                rows.append(Statement(predicate, label, [self.shown(value) for value in values]))
        return sorted(rows, key=lambda row: row.label.casefold())

    def former_parts(self) -> list[Node]:
        """The fragments that have moved or were removed, by name."""
        parts = (node for term, node in self._document.nodes.items() if term != self._document.term)
        return sorted((node for node in parts if node.is_a(BKG.FormerIri)), key=lambda node: node.label)

    def rest(self, shown: Collection[Term]) -> Iterator[tuple[Node, str, list[Statement]]]:
        """All about the fragments not yet placed, and the others' stated facts that are not in `shown`."""
        stated = predicates()
        for term, node in self._document.nodes.items():
            if node.is_a(BKG.FormerIri):
                continue
            if term not in self._placed:
                yield node, _kind_of(node), self.statements(node)
            elif left := {p for p in node.statements if p not in shown and stated.get(p, True)}:
                yield node, _kind_of(node), self.statements(node, node.statements.keys() - left)

    def shown(self, value: Term) -> Shown:
        text = text_of(value)
        if not is_iri(value):
            return Shown(text, None if " " in text else web_iri(text))
        node = self._document.node(value)
        label = node.text(RDFS.label) or node.text(SKOS.prefLabel)
        return Shown(label or (text.partition("#")[2] if node else text) or text, self.links.term(value))


def _kind_of(node: Node) -> str:
    labels = (defined(kind).text(RDFS.label) for kind in node.objects(RDF.type))
    return node.text(BKG.pointer) or next(filter(None, labels), None) or node.label
