"""A user's own shapes: read, vetted, and run on the whole graph by an engine that has what they use."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import InputError, QueryError, did_you_mean
from kg.ontology import ontology_triples
from kg.store.guard import refuse_unsafe
from kg.terms import Term, Triple, is_iri, string, text_of
from kg.validate.engines import Engine, EngineName
from kg.validate.messages import ViolationMessages
from kg.validate.rdf_files import read_rdf
from kg.validate.shapes import TARGETS, ShapeGraph
from kg.validate.statements import Statements
from kg.validate.violation import Violation
from kg.vocab import OWL, PREFIXES, RDF, RDFS, SH, prefixed

_IN_BOTH_ENGINES = frozenset(
    """alternativePath and class closed datatype deactivated declare defaultValue description disjoint equals
    flags group hasValue ignoredProperties in inversePath languageIn lessThan lessThanOrEquals maxCount
    maxExclusive maxInclusive maxLength message minCount minExclusive minInclusive minLength name namespace
    node nodeKind not oneOrMorePath or order path pattern prefix prefixes property qualifiedMaxCount
    qualifiedMinCount qualifiedValueShape qualifiedValueShapesDisjoint select severity sparql targetClass
    targetNode targetObjectsOf targetSubjectsOf uniqueLang xone zeroOrMorePath zeroOrOnePath
    suggestedShapesGraph shapesGraph""".split()  # noqa: SIM905
)
_IN_PYSHACL_ONLY = frozenset(
    """ask condition construct expression filterShape intersection labelTemplate nodes nodeValidator object
    optional parameter predicate propertyValidator returnType rule subject target union validator
    """.split()  # noqa: SIM905
)
_QUERIES = (SH.select, SH.ask, SH.construct)
_REFERENCES = (SH.node, SH.property, SH.qualifiedValueShape, getattr(SH, "not"))
_TERM_TARGETS = (SH.targetClass, SH.targetSubjectsOf, SH.targetObjectsOf)
_SHAPES_GRAPH_VARIABLE = re.compile(r"[$?](shapesGraph|currentShape)\b")
_RETARGET = "Correct the target, or the shape checks nothing."
# Engines paste these into the text of a query, after the guard has read it.
_PASTED = {SH.prefix: re.compile(r"[\w.-]*"), SH.namespace: re.compile(r'[^\s<>"{}|^`\\]*')}


class OwnShapes:
    """The files make one shapes graph, so one may use another's shapes. `owl:imports` is not followed."""

    def __init__(self, paths: Sequence[Path], engine: EngineName) -> None:
        files = {path: read_rdf(path, f"f{number}b") for number, path in enumerate(dict.fromkeys(paths))}
        self._files = ", ".join(map(str, files))
        written = list(dict.fromkeys(triple for triples in files.values() for triple in triples))
        whole = ShapeGraph(written)
        declared = _declared_prefixes(whole)
        for path, triples in files.items():
            _refuse_unknown_terms(path, triples)
            _refuse_unsafe_queries(path, triples, declared)
        self._refuse_idle(whole)
        self._shapes = ShapeGraph(_with_usual_prefixes(triple, declared) for triple in written)
        self._engine = Engine(self._shapes.ntriples(), "pyshacl" if _needs_pyshacl(whole) else engine)

    def check(self, data: Statements) -> Iterator[Violation]:
        try:
            results = self._engine.run(data.ntriples[:])
        except InputError as error:
            raise InputError(f"{self._files}: {error} Correct the shape.") from error
        yield from ViolationMessages(self._shapes, data).of_own_shapes(results, self._files)
        yield from self._unmatched_targets(data)

    def _refuse_idle(self, shapes: ShapeGraph) -> None:
        """Engines pass these in silence, with nothing checked."""
        if not any(_is_class(triple) or triple[1] in TARGETS for triple in shapes.triples):
            raise InputError(
                f"{self._files}: no shape has a target, so nothing would be checked. "
                "Give a shape one, such as sh:targetClass bkg:Benchmark."
            )
        for _, predicate, shape in shapes.triples:
            if predicate in _REFERENCES and shapes.named(shape) == shape and not shapes.describes(shape):
                raise InputError(
                    f"{self._files}: the shape {prefixed(shape)} is used and not defined. "
                    "Define it, or give its file with --shapes too: imports are not fetched."
                )
            if predicate == SH.property and not shapes.first(shape, SH.path):
                raise InputError(f"{self._files}: a property shape has no sh:path. Give it one.")

    def _unmatched_targets(self, data: Statements) -> Iterator[Violation]:
        """A term of the ontology may well have no use in a graph. Any other that has none is a slip."""
        known = {prefixed(term) for triple in ontology_triples() for term in triple if is_iri(term)}
        for shape, predicate, target in self._shapes.triples:
            name = prefixed(target)
            if predicate in _TERM_TARGETS and name not in known and data.ntriples.find(target.encode()) < 0:
                message = f"A shape in {self._files} targets {name}, which is not in the graph."
                message += did_you_mean(name, known)
                yield Violation("unmatched-target", "warning", shape, None, target, None, message, _RETARGET)


def _declared_prefixes(shapes: ShapeGraph) -> dict[str, str]:
    declarations = (value for _, predicate, value in shapes.triples if predicate == SH.declare)
    return {
        shapes.text(each, SH.prefix) or "": text_of(namespace)
        for each in declarations
        if (namespace := shapes.first(each, SH.namespace)) and namespace[0] != "_"
    }


def _with_usual_prefixes(triple: Triple, declared: dict[str, str]) -> Triple:
    """A query may use benchkg's prefixes undeclared, as it may everywhere else."""
    subject, predicate, value = triple
    if predicate not in _QUERIES:
        return triple
    query = text_of(value)
    missing = (prefix for prefix in PREFIXES if prefix not in declared and f"{prefix}:" in query)
    return subject, predicate, string("".join(f"PREFIX {p}: <{PREFIXES[p]}>\n" for p in missing) + query)


def _refuse_unsafe_queries(path: Path, triples: list[Triple], declared: dict[str, str]) -> None:
    for _, predicate, value in triples:
        if predicate in _PASTED and (value[0] == "_" or not _PASTED[predicate].fullmatch(text_of(value))):
            raise InputError(f"{path}: {value[:80]} is no valid {prefixed(predicate)}. Correct it.")
        if predicate in _QUERIES and value[0] != '"':
            raise InputError(f"{path}: the value of {prefixed(predicate)} is no text. Put the query there.")
    for _, predicate, value in triples:
        if predicate in _QUERIES:
            try:
                refuse_unsafe(text_of(value), {**PREFIXES, **declared})
            except (QueryError, ValueError) as error:
                raise InputError(f"{path}: the query of a shape can't be run. {error}") from error


def _shacl_name(term: Term) -> str | None:
    return prefixed(term)[3:] if term.startswith(PREFIXES["sh"], 1) else None


def _refuse_unknown_terms(path: Path, triples: list[Triple]) -> None:
    """Engines pass over a term that they don't know, and the check that it asks for is then never made."""
    known = _IN_BOTH_ENGINES | _IN_PYSHACL_ONLY
    for _, predicate, _ in triples:
        name = _shacl_name(predicate)
        if name is not None and name not in known:
            advice = did_you_mean(f"sh:{name}", (f"sh:{each}" for each in known)) or " Remove it."
            raise InputError(f"{path}: sh:{name} is no SHACL term that benchkg can run.{advice}")


def _is_class(triple: Triple) -> bool:
    """A shape that is also a class targets its instances."""
    return triple[1] == RDF.type and triple[2] in (RDFS.Class, OWL.Class)


def _needs_pyshacl(shapes: ShapeGraph) -> bool:
    """Whether the shapes use what the fast engine would pass over, or read in another way."""
    return any(
        _shacl_name(predicate) in _IN_PYSHACL_ONLY
        or (predicate in _QUERIES and _SHAPES_GRAPH_VARIABLE.search(value))
        or (predicate in (RDF.type, RDFS.subClassOf) and value in (OWL.Class, RDFS.Class))
        or (predicate in (SH.property, SH.node) and shapes.is_recursive(subject))
        for subject, predicate, value in shapes.triples
    )
