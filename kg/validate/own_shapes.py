"""The shapes given with `--shapes`: reading them, refusing faulty or unsafe ones, and running them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path

from kg.errors import InputError, QueryError, did_you_mean
from kg.store.guard import refuse_unsafe
from kg.terms import Term, Triple, line_of, string, text_of
from kg.validate.engines import Engine, EngineName
from kg.validate.idle_shapes import idle_shapes
from kg.validate.messages import ViolationMessages
from kg.validate.rdf_files import read_rdf
from kg.validate.shapes import TARGETS, ShapeGraph
from kg.validate.statements import Statements
from kg.validate.violation import Result, Violation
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
_CONSTRAINT = attrgetter("shape", "component")
_SHAPES_GRAPH_VARIABLE = re.compile(r"[$?](shapesGraph|currentShape)\b")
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
        self._engine_name: EngineName = "pyshacl" if _needs_pyshacl(whole) else engine
        self._engine = Engine(self._shapes.ntriples(), self._engine_name)

    def check(self, data: Statements) -> Iterator[Violation]:
        try:
            results = self._engine.run(data.ntriples[:])
            yield from chain.from_iterable(self._violations(results, data, ()).values())
        except InputError as error:
            raise InputError(f"{self._files}: {error} Correct the shape.") from error
        yield from idle_shapes(self._shapes, data, self._files)

    def _violations(
        self, results: set[Result], data: Statements, outer_shapes: tuple[Term, ...]
    ) -> dict[Term, list[Violation]]:
        """By focus node. Where `sh:node` or `sh:and` failed, its shapes are run again to find the cause."""
        messages = ViolationMessages(self._shapes, data)
        by_focus: dict[Term, list[Violation]] = defaultdict(list)
        for (shape, component), group in groupby(sorted(results, key=_CONSTRAINT), _CONSTRAINT):
            failures = list(group)
            inner = [each for each in self._nested(shape, component) if each not in outer_shapes]
            nodes = {result.value or result.focus for result in failures}
            causes = (
                self._violations(self._run_on(inner, nodes, data), data, (*outer_shapes, *inner))
                if inner
                else {}
            )
            has_message = bool(self._shapes.text(shape, SH.message))
            for result, outer in zip(failures, messages.of_own_shapes(failures, self._files), strict=True):
                found = causes.get(result.value or result.focus, [])
                by_focus[result.focus] += [_with_cause(outer, cause, has_message) for cause in found] or [
                    outer
                ]
        return by_focus

    def _nested(self, shape: Term, component: Term) -> list[Term]:
        if component == SH.AndConstraintComponent:
            return self._shapes.members(self._shapes.first(shape, getattr(SH, "and")))
        return self._shapes.objects(shape, SH.node) if component == SH.NodeConstraintComponent else []

    def _run_on(self, shapes: list[Term], nodes: set[Term], data: Statements) -> set[Result]:
        """Runs just these shapes, on just these nodes. A blank node can't be named as a target."""
        triples = [t for t in self._shapes.triples if t[1] not in TARGETS and not _is_class(t)]
        triples += [(shape, SH.targetNode, node) for shape in shapes for node in nodes if node[0] != "_"]
        return Engine("".join(map(line_of, triples)), self._engine_name).run(data.ntriples[:])

    def _refuse_idle(self, shapes: ShapeGraph) -> None:
        """Refuses a file with no target, an undefined shape or a missing path, which an engine would pass."""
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


def _with_cause(outer: Violation, cause: Violation, keep_message: bool) -> Violation:
    """The inner violation if it is in the same record; else the outer one, with both messages."""
    if cause.about and cause.focus[:-1].partition("#")[0] == outer.focus[:-1].partition("#")[0]:
        message = f"{outer.message} {cause.message}" if keep_message else cause.message
        return replace(cause, severity=outer.severity, message=message)
    return replace(outer, message=f"{outer.message} {cause.message}")


def _declared_prefixes(shapes: ShapeGraph) -> dict[str, str]:
    declarations = (value for _, predicate, value in shapes.triples if predicate == SH.declare)
    return {
        shapes.text(each, SH.prefix) or "": text_of(namespace)
        for each in declarations
        if (namespace := shapes.first(each, SH.namespace)) and namespace[0] != "_"
    }


def _with_usual_prefixes(triple: Triple, declared: dict[str, str]) -> Triple:
    """Declares benchkg's prefixes in a shape's query, where the shapes file has not."""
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
    """Refuses a misspelt or unsupported `sh:` term, which an engine would silently skip."""
    known = _IN_BOTH_ENGINES | _IN_PYSHACL_ONLY
    for _, predicate, _ in triples:
        name = _shacl_name(predicate)
        if name is not None and name not in known:
            advice = did_you_mean(f"sh:{name}", (f"sh:{each}" for each in known)) or " Remove it."
            raise InputError(f"{path}: sh:{name} is no SHACL term that benchkg can run.{advice}")


def _is_class(triple: Triple) -> bool:
    """Whether the triple declares a class. A shape that is also a class targets its instances."""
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
