"""Runs as triples, and a graph's runs read back: both are walks over the field table of runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from kg import terms
from kg.mapping.fields import Value
from kg.mapping.iris import Iris
from kg.mapping.run_fields import MODEL, PROTOCOL, PROTOCOL_TYPES, RUN, RUN_TYPES, SCORE, SCORE_TYPES
from kg.resolve.models import ModelId
from kg.resolve.protocols import ProtocolLinks, Setup
from kg.resolve.scales import number_of
from kg.runs import ModelReference, Run, Score
from kg.store import BuildFolder, Node
from kg.terms import Term, Triple
from kg.vocab import BKG, MLS, RDF, concept

_protocol_values = attrgetter(*(field.key for field in PROTOCOL))
_MOST_PROTOCOLS_KEPT = 50_000


class MappedScore(NamedTuple):
    node: Term
    score: Score
    number: float | None
    links: ProtocolLinks


class RunMapper:
    """Maps runs, and describes each protocol when it is first used."""

    def __init__(self, iris: Iris, link: Callable[[Score, Setup], ProtocolLinks]) -> None:
        self._iris, self._link = iris, link
        self._protocols: dict[object, tuple[Term, ProtocolLinks]] = {}

    def map(self, run: Run, run_id: str) -> tuple[list[Triple], list[MappedScore]]:
        """The triples, and the run's scores. A score that the run repeats in every field counts once."""
        node = self._iris.run(run_id)
        triples = [(node, RDF.type, kind) for kind in RUN_TYPES]
        triples += [(node, *statement) for statement in _stated(run, RUN)]
        if run.model:
            triples += [(node, *statement) for statement in _stated(run.model, MODEL)]
            triples.append((node, BKG.evaluatedModel, self._iris.model(ModelId.of(run.model).text)))
        setup = Setup.of(run)
        mapped: dict[Term, MappedScore] = {}
        for score in run.scores:
            protocol, links = self._protocol(score, setup, triples)
            said = _stated(score, SCORE)
            name = terms.digest(protocol[-33:] + "".join([key + value for key, value in said]), 12)
            own = f"{node[:-1]}#score-{name}>"
            triples += [(own, RDF.type, kind) for kind in SCORE_TYPES]
            triples += [(own, predicate, value) for predicate, value in said]
            triples += ((own, BKG.run, node), (own, BKG.protocol, protocol))
            if (number := number_of(score.value)) is not None:
                triples.append((own, MLS.hasValue, terms.double(number)))
            mapped[own] = MappedScore(own, score, number, links)
        return triples, list(mapped.values())

    def _protocol(self, score: Score, setup: Setup, out: list[Triple]) -> tuple[Term, ProtocolLinks]:
        key = (setup, _protocol_values(score))
        if known := self._protocols.get(key):
            return known
        if len(self._protocols) >= _MOST_PROTOCOLS_KEPT:
            self._protocols.clear()
        said, links = _stated(score, PROTOCOL), self._link(score, setup)
        node = self._iris.protocol(terms.digest(ascii([*setup, said]), 32))
        out += [(node, RDF.type, kind) for kind in PROTOCOL_TYPES]
        out += [(node, *statement) for statement in (*said, *self._derived(links))]
        self._protocols[key] = node, links
        return node, links

    def _derived(self, links: ProtocolLinks) -> Iterator[tuple[Term, Term]]:
        link, scale = links.link, links.scale
        derived: tuple[tuple[Term, Callable[[Any], Term], object], ...] = (
            (BKG.scoredBenchmark, self._iris.benchmark, link.benchmark),
            (BKG.linkBasis, terms.string, link.basis),
            (BKG.scope, partial(concept, "scope"), link.scope),
            (BKG.limitedRun, terms.boolean, link.is_limited_run or None),
            (BKG.conditions, terms.string, links.conditions),
            (BKG.shots, terms.integer, links.shots),
            (BKG.metricKey, terms.string, scale.measure),
            (BKG.scoreUnit, terms.string, scale.unit),
            (BKG.lowerIsBetter, terms.boolean, scale.lower_is_better),
            (BKG.scaleFactor, terms.decimal, scale.factor),
        )
        return ((predicate, encode(value)) for predicate, encode, value in derived if value is not None)


def _stated(source: object, fields: Sequence[Value]) -> list[tuple[Term, Term]]:
    said = []
    for field in fields:
        value = getattr(source, field.key)
        if field.many:
            said += [(field.predicate, field.encode(entry)) for entry in sorted(value)]
        elif value is not None:
            said.append((field.predicate, field.encode(value)))
    return said


def runs_of(build: BuildFolder) -> Iterator[tuple[str, Run]]:
    """Each run of a build with its id, in the order of the ids, from the stated triples alone."""
    return ((run_id, run_of(nodes)) for run_id, nodes in run_nodes(build))


def run_nodes(build: BuildFolder) -> Iterator[tuple[str, list[Node]]]:
    """The id of each run, with the nodes of the run and of its scores."""
    start = f"<{build.base}run/"
    for run_id, nodes in groupby(
        build.graph.nodes(start), lambda node: node.term[len(start) : -1].split("#")[0]
    ):
        yield run_id, list(nodes)


def run_of(nodes: Iterable[Node]) -> Run:
    """The run whose node and scores these are."""
    scores, run = [], dict[str, Any]()
    for node in nodes:
        if node.is_a(BKG.Score):
            scores.append(score_of(node, node.node(BKG.protocol)))
        else:
            model = _values(node, MODEL)
            run = _values(node, RUN) | {"model": ModelReference(**model) if model else None}
    return Run(scores=tuple(scores), **run)


def score_of(score: Node, protocol: Node) -> Score:
    return Score(**{"metric": None, **_values(protocol, PROTOCOL), **_values(score, SCORE)})


def _values(node: Node, fields: Sequence[Value]) -> dict[str, Any]:
    return {
        field.key: tuple(sorted(map(field.decode, found))) if field.many else field.decode(found[0])
        for field in fields
        if (found := node.objects(field.predicate))
    }
