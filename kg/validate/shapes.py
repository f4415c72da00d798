"""Reading a SHACL shapes graph: its annotations, its paths and the predicates that it reads."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Literal

import pyoxigraph

from kg import resources
from kg.findings import Severity
from kg.terms import Term, Triple, line_of, text_of
from kg.validate.paths import Compound, PropertyPath, predicates_in
from kg.validate.rdf_files import triples_of
from kg.vocab import RDF, SH

NAMESPACE = "https://w3id.org/benchkg/shapes#"
CODE, WORDING, FIX, ABOUT, OTHER, ON, YIELDS_TO = (
    f"<{NAMESPACE}{name}>" for name in ("code", "wording", "fix", "about", "other", "on", "yieldsTo")
)
TARGETS = (SH.targetClass, SH.targetNode, SH.targetSubjectsOf, SH.targetObjectsOf, SH.target)
SEVERITIES: dict[Term, Severity] = {SH.Violation: "error", SH.Warning: "warning", SH.Info: "info"}

_FOLDER = resources.ONTOLOGY / "shapes"
_ACROSS_RECORDS = "across-records.ttl"
_ANNOTATIONS = "annotations.ttl"
_UNNAMED = "<urn:benchkg:shape:"
_CLASS = getattr(SH, "class")
_PREDICATE_PARAMETERS = (SH.equals, SH.disjoint, SH.lessThan, SH.lessThanOrEquals)
_REPEATS: dict[Term, Literal["^", "+", "*", "?"]] = {
    SH.inversePath: "^",
    SH.oneOrMorePath: "+",
    SH.zeroOrMorePath: "*",
    SH.zeroOrOnePath: "?",
}


def shapes_turtle() -> bytes:
    """All the shapes, as one Turtle document."""
    return b"\n".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.ttl")))


@cache
def record_shapes() -> "ShapeGraph":
    """The shapes that need one record, or one shared node, at a time."""
    return _read(sorted(path.name for path in _FOLDER.glob("*.ttl") if path.name != _ACROSS_RECORDS))


@cache
def cross_record_shapes() -> "ShapeGraph":
    return _read([_ANNOTATIONS, _ACROSS_RECORDS])


def _read(names: Iterable[str]) -> "ShapeGraph":
    turtle = b"\n".join((_FOLDER / name).read_bytes() for name in names)
    return ShapeGraph(triples_of(pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)))


class ShapeGraph:
    """A shapes graph. Its blank shapes get IRIs, so that both engines report them by the same name."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        triples = list(triples)
        sources = {value for _, predicate, value in triples if predicate in (SH.property, SH.node)}
        sources |= {subject for subject, predicate, _ in triples if predicate in (*TARGETS, SH.path)}
        names = {node: f"{_UNNAMED}{node[2:]}>" for node in sources if node.startswith("_:")}
        self.triples = [(names.get(s, s), p, names.get(o, o)) for s, p, o in triples]
        self._nodes: dict[Term, dict[Term, list[Term]]] = {}
        for subject, predicate, value in self.triples:
            self._nodes.setdefault(subject, {}).setdefault(predicate, []).append(value)
        self._holder = {value: subject for subject, says, value in self.triples if says == SH.property}
        self.targeted = [node for node, says in self._nodes.items() if not says.keys().isdisjoint(TARGETS)]

    def ntriples(self, without: Collection[Term] = ()) -> str:
        """The graph for an engine. The shapes in `without` lose their targets, and so do not run."""
        return "".join(line_of(t) for t in self.triples if not (t[0] in without and t[1] in TARGETS))

    def objects(self, node: Term, predicate: Term) -> list[Term]:
        return self._nodes.get(node, {}).get(predicate, [])

    def first(self, node: Term, predicate: Term) -> Term | None:
        return next(iter(self.objects(node, predicate)), None)

    def text(self, node: Term, predicate: Term) -> str | None:
        """A literal's text: plain or English, if there are several."""
        literals = [term for term in self.objects(node, predicate) if term[0] == '"']
        literals.sort(key=lambda term: (not term.endswith(('"', '"@en')), term))
        return text_of(literals[0]) if literals else None

    def members(self, head: Term | None) -> list[Term]:
        """The items of an RDF list."""
        cells: dict[Term, Term] = {}
        while head and head not in cells and (item := self.first(head, RDF.first)):
            cells[head] = item
            head = self.first(head, RDF.rest)
        return list(cells.values())

    def named(self, shape: Term) -> Term | None:
        """The IRI of the shape or of the shape that holds it; None if both were written as blank nodes."""
        both = (shape, self._holder.get(shape))
        return next((each for each in both if each and each[0] == "<" and _UNNAMED not in each), None)

    def code(self, shape: Term) -> str | None:
        return self.text(shape, CODE) or self.text(self._holder.get(shape, shape), CODE)

    def severity(self, shape: Term) -> Severity:
        return SEVERITIES.get(self.first(shape, SH.severity) or SH.Violation, "error")

    def path(self, shape: Term, predicate: Term = SH.path) -> PropertyPath | None:
        node = self.first(shape, predicate)
        return self._path_at(node) if node else None

    def _path_at(self, node: Term) -> PropertyPath:
        if sequence := self.members(node):
            return Compound("/", tuple(map(self._path_at, sequence)))
        if alternatives := self.members(self.first(node, SH.alternativePath)):
            return Compound("|", tuple(map(self._path_at, alternatives)))
        for predicate, operator in _REPEATS.items():
            if inner := self.first(node, predicate):
                return Compound(operator, (self._path_at(inner),))
        return node

    def cycle(self, shape: Term) -> tuple[PropertyPath, Term] | None:
        """For a shape that forbids cycles, its link and the predicate that identifies a node."""
        match self.path(shape):
            case Compound("/", (Compound("+", (link,)), str(key))) if key == self.first(shape, SH.disjoint):
                return link, key
        return None

    def predicates(self, shape: Term) -> set[Term]:
        """The predicates that the shape, and all that it refers to, read."""
        found: set[Term] = set()
        for node in self._within(shape):
            for says in (SH.path, OTHER, ON, ABOUT, SH.targetSubjectsOf, SH.targetObjectsOf):
                found.update(*(predicates_in(self._path_at(path)) for path in self.objects(node, says)))
            found.update(*(self.objects(node, says) for says in _PREDICATE_PARAMETERS))
        return found

    def classes(self) -> set[Term]:
        """The types that the shapes ask about."""
        return {
            value
            for shape, says, value in self.triples
            if says in (SH.targetClass, _CLASS) or (says == SH.hasValue and self.path(shape) == RDF.type)
        }

    def is_recursive(self, shape: Term) -> bool:
        referred = (value for values in self._nodes.get(shape, {}).values() for value in values)
        return any(shape in self._within(node) for node in referred if node in self._nodes)

    def describes(self, node: Term) -> bool:
        return node in self._nodes

    def _within(self, shape: Term) -> Iterator[Term]:
        seen, waiting = {shape}, [shape]
        while waiting:
            node = waiting.pop()
            yield node
            for predicate, values in self._nodes.get(node, {}).items():
                new = set() if predicate == YIELDS_TO else (set(values) & self._nodes.keys()) - seen
                seen |= new
                waiting += new
