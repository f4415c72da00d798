"""pySHACL, the reference engine."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from typing import Any

import pyshacl
from rdflib import SH, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from kg.errors import InputError
from kg.terms import Term, datatype_of, string, text_of, triple_of
from kg.validate.violation import Result


def run_pyshacl(data: str, shapes: str) -> Iterator[Result]:
    """Validates the data against the shapes. Both are given as N-Triples."""
    with _quietly():
        graph, shapes_graph = _graph(data), _graph(shapes)
        try:
            _, report, _ = pyshacl.validate(
                graph, shacl_graph=shapes_graph, advanced=True, inplace=True, do_owl_imports=False
            )
        except Exception as error:  # Its own errors, and rdflib's, re's and pyparsing's.
            report = error
    if isinstance(report, Exception):
        cause = str(report).partition("\nFor reference")[0].rstrip(". ")
        raise InputError(f"pySHACL could not run the shapes: {cause}.") from report
    for found in report.objects(None, SH.result):
        path, value = report.value(found, SH.resultPath), report.value(found, SH.value)
        yield Result.of(
            _term(report.value(found, SH.sourceShape)),
            _term(report.value(found, SH.sourceConstraintComponent)),
            _term(report.value(found, SH.focusNode)),
            None if value is None else _term(value),
            _term(path) if isinstance(path, URIRef) else None,
            [str(message) for message in report.objects(found, SH.resultMessage)],
        )


class _OrderedLiteral(Literal):
    """A literal that is never less than one of another kind, as SHACL asks. rdflib would invent an order."""

    __slots__ = ()

    def __lt__(self, other: Any) -> bool:
        return self._compares_with(other) and super().__lt__(other) is True

    def __le__(self, other: Any) -> bool:
        return self._compares_with(other) and super().__le__(other) is True

    def _compares_with(self, other: Any) -> bool:
        if not isinstance(other, Literal) or self.ill_typed or other.ill_typed:
            return False
        numbers = {type(self.value), type(other.value)} <= {int, float, Decimal}
        return numbers or self.datatype == other.datatype


@contextmanager
def _quietly() -> Iterator[None]:
    """Silences pySHACL's and rdflib's logs, which repeat errors that are reported anyway."""
    level = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(level)


def _graph(ntriples: str) -> Graph:
    """Loads N-Triples unchanged. rdflib's own parser would rename blank nodes and respell literals."""
    graph, node = Graph(), cache(_node)
    for subject, predicate, value in map(triple_of, filter(None, ntriples.split("\n"))):
        graph.add((node(subject), node(predicate), node(value)))
    return graph


def _node(term: Term) -> Node:
    if term[0] != '"':
        return URIRef(term[1:-1]) if term[0] == "<" else BNode(term[2:])
    language = term[term.rindex('"') + 2 :] if term[-1] not in '">' else None
    return _OrderedLiteral(text_of(term), language, datatype_of(term), normalize=False)


def _term(node: Node) -> Term:
    if isinstance(node, Literal):
        suffix = f"@{node.language}" if node.language else f"^^<{node.datatype}>" if node.datatype else ""
        return string(str(node)) + suffix
    return f"_:{node}" if isinstance(node, BNode) else f"<{node}>"
