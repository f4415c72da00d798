"""A user's own shapes: read, vetted, and run on the whole graph by an engine that has what they use."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import InputError, QueryError, did_you_mean
from kg.terms import Term, Triple, text_of
from kg.validate.engines import Engine, EngineName
from kg.validate.rdf_files import read_rdf
from kg.validate.shapes import TARGETS, ShapeGraph
from kg.validate.statements import Statements
from kg.validate.violation import Violation
from kg.validate.wording import Wording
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
_SHAPES_GRAPH_VARIABLE = re.compile(r"[$?](shapesGraph|currentShape)\b")


class OwnShapes:
    """The files make one shapes graph, so one may use another's shapes. `owl:imports` is not followed."""

    def __init__(self, paths: Sequence[Path], engine: EngineName) -> None:
        files = {path: read_rdf(path, f"f{number}b") for number, path in enumerate(dict.fromkeys(paths))}
        self._files = ", ".join(map(str, files))
        self._shapes = ShapeGraph(dict.fromkeys(triple for triples in files.values() for triple in triples))
        for path, triples in files.items():
            _refuse_unknown_terms(path, triples)
            self._refuse_unsafe_queries(path, triples)
        if not any(map(_gives_target, self._shapes.triples)):
            raise InputError(
                f"{self._files}: no shape has a target, so nothing would be checked. "
                "Give a shape one, such as sh:targetClass bkg:Benchmark."
            )
        needs_pyshacl = any(map(_needs_pyshacl, self._shapes.triples))
        self._engine = Engine(self._shapes.ntriples(), "pyshacl" if needs_pyshacl else engine)

    def check(self, data: Statements) -> Iterator[Violation]:
        try:
            results = self._engine.run(data.ntriples[:])
        except InputError as error:
            raise InputError(f"{self._files}: {error} Correct the shape.") from error
        return Wording(self._shapes, data).of_own_shapes(results, self._files)

    def _refuse_unsafe_queries(self, path: Path, triples: list[Triple]) -> None:
        for _, predicate, query in triples:
            if predicate in _QUERIES:
                from kg.store.guard import refuse_unsafe

                try:
                    refuse_unsafe(text_of(query))
                except QueryError as error:
                    raise InputError(f"{path}: the query of a shape is refused. {error}") from error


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


def _gives_target(triple: Triple) -> bool:
    """A shape that is also a class targets its instances."""
    return triple[1] in TARGETS or triple[1:] in ((RDF.type, RDFS.Class), (RDF.type, OWL.Class))


def _needs_pyshacl(triple: Triple) -> bool:
    _, predicate, value = triple
    if predicate in _QUERIES and _SHAPES_GRAPH_VARIABLE.search(value):
        return True
    return _shacl_name(predicate) in _IN_PYSHACL_ONLY
