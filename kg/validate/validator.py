"""Running benchkg's shapes and a user's own on a record, a whole graph or an RDF file."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from kg.errors import InputError
from kg.store.graph import SortedGraph
from kg.terms import Term, line_of
from kg.validate.cycles import Links, shortest_cycle, tangles
from kg.validate.engines import Engine, EngineName
from kg.validate.messages import ViolationMessages, predicates_in_words
from kg.validate.own_shapes import OwnShapes
from kg.validate.paths import statements_between
from kg.validate.rdf_files import read_rdf
from kg.validate.shapes import cross_record_shapes, record_shapes
from kg.validate.statements import Statements
from kg.validate.violation import Violation, in_order
from kg.vocab import PREFIXES, RDF, RDFS


class Validator:
    """Checks graphs against benchkg's shapes and a user's own, which are read and vetted at once."""

    def __init__(self, engine: EngineName = "auto", own_shapes: Sequence[Path] = ()) -> None:
        self._engine = engine
        self._own = OwnShapes(own_shapes, engine) if own_shapes else None

    def check_part(self, ntriples: bytes) -> list[Violation]:
        """The per-record shapes, on some benchmarks with all their fragments, or on some shared nodes."""
        results = self._per_record.run(ntriples)
        wording = ViolationMessages(record_shapes(), Statements(ntriples))
        malformed = list(wording.of_constraints(results))
        return in_order([*malformed, *wording.of_rules(results, malformed)])

    def check_whole(self, graph: SortedGraph) -> list[Violation]:
        """The cross-record shapes, and the user's own."""
        return in_order(self._check_whole(Statements(graph.ntriples), ()))

    def check_file(self, path: Path) -> list[Violation]:
        """Every shape, on an RDF file. Its named graphs count as one graph."""
        ntriples = "".join(map(line_of, dict.fromkeys(read_rdf(path)))).encode()
        if self._own is None and PREFIXES["bkg"].encode() not in ntriples:
            raise InputError(
                f"{path} uses no term of the benchkg ontology, so no shape applies to it. "
                f"Check that bkg: is <{PREFIXES['bkg']}>, or give shapes of your own with --shapes."
            )
        found = self.check_part(ntriples)
        malformed = [violation for violation in found if violation.severity == "error"]
        return in_order([*found, *self._check_whole(Statements(ntriples), malformed)])

    def _check_whole(self, whole: Statements, malformed: Collection[Violation]) -> Iterator[Violation]:
        data = _needed_across_records(whole)
        tangle_of, tangled = _tangled(data)
        results = self._across_records.run(bytes(data.ntriples))
        if tangled:
            results |= self._cycles.run(tangled)
        yield from ViolationMessages(cross_record_shapes(), data).of_rules(results, malformed, tangle_of)
        if self._own:
            yield from self._own.check(whole)

    @cached_property
    def _per_record(self) -> Engine:
        return Engine(record_shapes().ntriples(), self._engine)

    @cached_property
    def _across_records(self) -> Engine:
        shapes = cross_record_shapes()
        return Engine(shapes.ntriples(without=set(filter(shapes.cycle, shapes.targeted))), self._engine)

    @cached_property
    def _cycles(self) -> Engine:
        shapes = cross_record_shapes()
        others = {shape for shape in shapes.targeted if not shapes.cycle(shape)}
        return Engine(shapes.ntriples(without=others), self._engine)


def _needed_across_records(whole: Statements) -> Statements:
    """The statements that the cross-record shapes read or quote."""
    shapes = cross_record_shapes()
    predicates = predicates_in_words(shapes).union(*map(shapes.predicates, shapes.targeted))
    predicates = (predicates | {RDFS.subClassOf}) - {RDF.type}
    lines = b"".join(whole.lines_with(predicates | {f"{RDF.type} {each}" for each in shapes.classes()}))
    if RDFS.subClassOf.encode() in lines:  # Then any type may make a node a benchmark.
        lines = b"".join(whole.lines_with(predicates | {RDF.type}))
    return Statements(lines)


def _tangled(data: Statements) -> tuple[dict[tuple[Term, Term], Links], bytes]:
    """The tangle of each cycle shape and node, and the statements that those shapes need.

    One cycle of a tangle stands for it, so that it is walked once and reported once.
    """
    shapes = cross_record_shapes()
    tangle_of: dict[tuple[Term, Term], Links] = {}
    triples = []
    for shape in shapes.targeted:
        if cycle := shapes.cycle(shape):
            link, key = cycle
            for tangle in tangles(data, link):
                tangle_of |= {(shape, node): tangle for node in tangle}
                keyed = ((node, key, value) for node in tangle for value in data.objects(node, key))
                if first := next(keyed, None):
                    ring = pairwise(shortest_cycle(tangle, first[0]))
                    triples += [first, *(next(statements_between(data, a, link, b)) for a, b in ring)]
    return tangle_of, "".join(map(line_of, triples)).encode()
