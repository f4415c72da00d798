"""Warnings for a user's shapes that check nothing, because a target or a path matches no statement."""

from collections.abc import Iterator

from kg.errors import did_you_mean
from kg.ontology import ontology_triples, predicates
from kg.terms import Term, is_iri
from kg.validate.paths import predicates_in
from kg.validate.shapes import ShapeGraph
from kg.validate.statements import Statements
from kg.validate.violation import Violation
from kg.vocab import OWL, RDF, RDFS, SCHEMA, SH, prefixed

_FIX = "Correct it, or remove the shape."
_DOMAINS = (RDFS.domain, SCHEMA.domainIncludes)
_NAME_CLASSES = (*_DOMAINS, RDFS.range, SCHEMA.rangeIncludes, RDFS.subClassOf)
_NAME_PREDICATES = (
    SH.targetSubjectsOf,
    SH.targetObjectsOf,
    SH.equals,
    SH.disjoint,
    SH.lessThan,
    SH.lessThanOrEquals,
)


def idle_shapes(shapes: ShapeGraph, data: Statements, files: str) -> Iterator[Violation]:
    """One warning for each such target or path. An ontology term that this graph doesn't use gets none."""
    for shape, value, problem, hint in (*_unknown_terms(shapes, data), *_misplaced_paths(shapes, data)):
        message = f"A shape in {files} {problem}, so it checks nothing.{hint}"
        yield Violation("unmatched-target", "warning", shape, None, value, None, message, _FIX)


def _unknown_terms(shapes: ShapeGraph, data: Statements) -> Iterator[tuple[Term, Term, str, str]]:
    classes = {term for term, _, kind in ontology_triples() if kind == OWL.Class}
    classes |= {value for _, says, value in ontology_triples() if says in _NAME_CLASSES}
    # A parameter of a constraint component has a path too, which names a predicate of the shapes.
    parameters = {value for _, says, value in shapes.triples if says == SH.parameter}
    for shape, says, value in shapes.triples:
        if says == SH.targetNode and is_iri(value) and data.ntriples.find(value.encode()) < 0:
            yield shape, value, f"targets the node {prefixed(value)}, which is not in the graph", ""
        elif says == SH.targetClass and value not in classes:
            if not data.subjects(RDF.type, value) and not data.subjects(RDFS.subClassOf, value):
                hint = did_you_mean(prefixed(value), map(prefixed, classes))
                yield shape, value, f"targets {prefixed(value)}, which is no class of the graph", hint
        elif (says == SH.path and shape not in parameters) or says in _NAME_PREDICATES:
            named = predicates_in(shapes.path(shape) or value) if says == SH.path else {value}
            for term in sorted(named - predicates().keys()):
                if not data.by_subject(term) and not _forbids_values(shapes, shape):
                    hint = did_you_mean(prefixed(term), map(prefixed, predicates()))
                    yield shape, term, f"reads {prefixed(term)}, which is no predicate of the graph", hint


def _misplaced_paths(shapes: ShapeGraph, data: Statements) -> Iterator[tuple[Term, Term, str, str]]:
    """A path that belongs to another class than the target, such as `bkg:size` on `bkg:Benchmark`."""
    domains: dict[Term, list[Term]] = {}
    for predicate, says, kind in ontology_triples():
        if says in _DOMAINS:
            domains.setdefault(predicate, []).append(kind)
    for holder, says, kind in shapes.triples:
        if says != SH.targetClass or not (instances := set(data.subjects(RDF.type, kind))):
            continue
        for shape in (holder, *shapes.objects(holder, SH.property)):
            path = shapes.first(shape, SH.path)
            if path not in domains or _forbids_values(shapes, shape):
                continue
            fits = kind in domains[path] or any(
                instances & {*data.subjects(RDF.type, d)} for d in domains[path]
            )
            if not fits and instances.isdisjoint(data.by_subject(path)):
                hint = f" It belongs to {' and '.join(map(prefixed, domains[path]))}."
                yield shape, path, f"reads {prefixed(path)}, which no {prefixed(kind)} has", hint


def _forbids_values(shapes: ShapeGraph, shape: Term) -> bool:
    return shapes.text(shape, SH.maxCount) == "0"
