"""The property graph: nodes with attributes and typed edges, for Gephi, Neo4j and networkx."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kg.export.attributes import OWN_COLUMNS, Attribute, Column, attributes_of, code, number
from kg.mapping.iris import segment
from kg.mapping.own_fields import own_values
from kg.store import BuildFolder, Node
from kg.terms import Term, digest
from kg.vocab import BKG, CITO, DCAT, DCT, FOAF, ORG, OWL, PROV, RDF, SCHEMA, SKOS

Attributes = dict[str, Attribute]
# Importers refuse a larger `long`, so an attribute that holds one is declared a `double`.
_LONG = 2**63


class Edge(NamedTuple):
    """A directed edge. Its `attributes` always include `relation`."""

    source: str
    target: str
    attributes: Attributes

    @property
    def relation(self) -> str:
        return str(self.attributes["relation"])


class _Kind(NamedTuple):
    name: str
    columns: tuple[Column, ...] = ()
    links: tuple[tuple[Term, str], ...] = ()


def _own(name: str, predicate: Term, read: Callable[[Node, Term], Attribute | None] = Node.value) -> Column:
    return Column(name, None, predicate, read)


_URL, _CODE, _ID = _own("url", FOAF.page), _own("code", SKOS.notation), _own("record_id", DCT.identifier)
_KINDS = {
    BKG.Benchmark: _Kind(
        "Benchmark", (_ID, *OWN_COLUMNS), ((CITO.isDescribedBy, "described_by"), (BKG.repository, "code_at"))
    ),
    BKG.Placeholder: _Kind("Placeholder", (_ID,)),
    BKG.ExternalBenchmark: _Kind(
        "ExternalBenchmark", (_ID, _own("risk", BKG.risk, code), _own("saturation", BKG.saturation, code))
    ),
    ORG.Organization: _Kind(
        "Organization",
        (_own("aliases", SCHEMA.alternateName, Node.texts), _own("same_as", OWL.sameAs, Node.texts)),
        ((ORG.subOrganizationOf, "part_of"),),
    ),
    FOAF.Person: _Kind("Person"),
    BKG.Paper: _Kind("Paper", (_own("arxiv", BKG.arxivId), _own("doi", BKG.doi), _URL)),
    BKG.Location: _Kind(
        "Location", (_own("kind", BKG.locationKind, code), _URL), ((DCT.isPartOf, "part_of"),)
    ),
    BKG.Harness: _Kind("Harness", (_CODE, _own("version", BKG.harnessVersion), _URL)),
    BKG.HarnessTask: _Kind(
        "Task",
        (
            _own("harness", BKG.harness, Node.notation),
            _own("kind", BKG.taskKind, code),
            _own("command", BKG.command),
        ),
        (
            (BKG.harness, "in_harness"),
            (BKG.loads, "loads"),
            (BKG.inGroup, "in_group"),
            (BKG.adaptedFrom, "adapted_from"),
            (BKG.supersededBy, "superseded_by"),
        ),
    ),
    BKG.Model: _Kind("Model", (_CODE,), ((BKG.provider, "provided_by"),)),
    BKG.Topic: _Kind("Topic", (_CODE,)),
}
_CATALOGUE_COLUMNS = (_own("catalogue_licence", DCT.rights), _own("catalogue_credit", BKG.credit))
_RESERVED = {
    "type",
    "label",
    "labels",
    "iri",
    *(column.name for kind in _KINDS.values() for column in kind.columns),
}
_RESULT_LISTS = {BKG.verifiedResult: "verified", BKG.coveredResult: "covered", BKG.citedResult: "cited"}
_RESULT_COLUMNS = (
    _own("score", BKG.score, number),
    _own("unit", BKG.unitText),
    _own("verified", BKG.verified),
    _own("as_of", BKG.asOf),
    _own("benchmark_version", BKG.benchmarkVersion),
    _own("configuration", BKG.configuration),
)


class PropertyGraph:
    """`nodes` are keyed by their IRI less the base, such as `benchmark/mmlu`; each has `type` and `label`."""

    def __init__(self, build: BuildFolder) -> None:
        from kg.lineage.graph import Lineage

        self._build = build
        self._external = {node.term: f"benchmark/{key}" for key, node in build.external.items()}
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[Edge] = []
        for subject, _, kind in build.graph.triples([f"{RDF.type} {kind}" for kind in _KINDS]):
            self._add(build.graph.node(subject), _KINDS[kind])
        ids = [str(facts["record_id"]) for facts in self.nodes.values() if "record_id" in facts]
        for link in Lineage.of(build).links(ids):
            facts: Attributes = {"relation": link.relation, "stated_by": list(link.stated_by)}
            self.edges.append(Edge(f"benchmark/{link.child}", f"benchmark/{link.parent}", facts))
        # In a cut, a benchmark may refer to one that was left out.
        self.edges = [edge for edge in self.edges if edge.target in self.nodes]

    def identified_edges(self) -> Iterator[tuple[str, int, Edge]]:
        """Each edge with its id, and its number among the edges with the same ends and relation, from 1.

        The id follows from just those, so that a new record changes no other edge's.
        """
        seen: Counter[str] = Counter()
        for edge in self.edges:
            name = f"e{digest(f'{edge.source} {edge.relation} {edge.target}', 16)}"
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name}-{seen[name]}", seen[name], edge

    def node_types(self) -> dict[str, type]:
        return _types(self.nodes.values())

    def edge_types(self) -> dict[str, type]:
        return _types(edge.attributes for edge in self.edges)

    def _key(self, term: Term) -> str:
        return self._external.get(term) or term[len(self._build.base) + 1 : -1]

    def _link(self, start: str, relation: str, end: str, **facts: Attribute | None) -> None:
        known = {name: value for name, value in facts.items() if value is not None}
        self.edges.append(Edge(start, end, {"relation": relation, **known}))

    def _add(self, node: Node, kind: _Kind) -> None:
        key = self._key(node.term)
        facts = attributes_of(node, kind.columns)
        self.nodes[key] = {"type": kind.name, "label": node.label, **facts, "iri": node.iri}
        for predicate, relation in kind.links:
            for term in node.objects(predicate):
                self._link(key, relation, self._key(term))
        if kind.name == "Benchmark":
            self._add_own_fields(key, node)
            self._add_agents(key, node)
            self._add_subjects(key, node)
            self._add_tasks(key, node)
            self._add_results(key, node)
            self._add_references(key, node)

    def _add_own_fields(self, key: str, benchmark: Node) -> None:
        for field in own_values(benchmark):
            name = f"own_{field.key}" if field.key in _RESERVED else field.key
            # One attribute has one type, whether a record gives a list or a single value.
            self.nodes[key][name] = (
                field.stated if isinstance(field.stated, int | float) else "; ".join(field.texts())
            )
        if source := benchmark.node(BKG.record).node(BKG.fromCatalogue):
            self.nodes[key] |= attributes_of(source, _CATALOGUE_COLUMNS)

    def _add_agents(self, key: str, benchmark: Node) -> None:
        for attribution in benchmark.nodes(PROV.qualifiedAttribution):
            for agent in attribution.objects(PROV.agent):
                self._link(key, "published_by", self._key(agent), role=code(attribution, DCAT.hadRole))
        positions: dict[Term, Attribute | None] = {}
        for entry in benchmark.in_order(BKG.authorEntry, BKG.position):
            for person in entry.objects(BKG.person):
                positions.setdefault(person, entry.value(BKG.position))
        for person in dict.fromkeys([*positions, *benchmark.objects(DCT.creator)]):
            self._link(key, "authored_by", self._key(person), position=positions.get(person))

    def _add_subjects(self, key: str, benchmark: Node) -> None:
        for location in benchmark.node(BKG.dataset).objects(BKG.location):
            self._link(key, "data_at", self._key(location))
        topics = {topic.text(SKOS.notation): topic.term for topic in benchmark.nodes(DCAT.theme)}
        for link in (*benchmark.nodes(BKG.domainLink), *benchmark.nodes(BKG.refinementLink)):
            if topic := topics.get(link.text(BKG.topicId)):
                self._link(key, "measures", self._key(topic), directness=code(link, BKG.directness))

    def _add_tasks(self, key: str, benchmark: Node) -> None:
        for claim in benchmark.nodes(BKG.taskClaim):
            harness, name = claim.node(BKG.harness), claim.text(BKG.taskName) or ""
            if tasks := claim.objects(BKG.task):
                task = self._key(tasks[0])
            elif (task := f"task-name/{harness.text(SKOS.notation)}/{segment(name)}") not in self.nodes:
                self.nodes[task] = {
                    "type": "TaskName",
                    "label": name,
                    "harness": harness.text(SKOS.notation) or "",
                }
            self._link(key, "claims_task", task, check=code(claim, BKG.check))
        for suggested in benchmark.objects(BKG.suggestedTask):
            self._link(key, "suggested_task", self._key(suggested))

    def _add_results(self, key: str, benchmark: Node) -> None:
        for predicate, listed_as in _RESULT_LISTS.items():
            for result in benchmark.nodes(predicate):
                if models := result.objects(BKG.model):
                    model = self._key(models[0])
                else:
                    # Display text is no identity, so it is not shared with other records.
                    name = result.text(BKG.modelText) or result.text(BKG.modelName) or "(no model named)"
                    model = f"{key}#model-{segment(name)}"
                    self.nodes[model] = {"type": "ModelName", "label": name}
                facts = attributes_of(result, _RESULT_COLUMNS)
                self._link(model, "scored_on", key, listed_as=listed_as, **facts)

    def _add_references(self, key: str, benchmark: Node) -> None:
        distinct = set(benchmark.objects(BKG.notToBeConfusedWith))
        for other in benchmark.objects(BKG.mentions):
            self._link(key, "not_to_be_confused_with" if other in distinct else "mentions", self._key(other))
        for other in map(self._key, benchmark.objects(BKG.possibleDuplicateOf)):
            if key < other:
                self._link(key, "possible_duplicate_of", other)


def _types(rows: Iterable[Attributes]) -> dict[str, type]:
    types: dict[str, type] = {}
    for row in rows:
        for name, value in row.items():
            if type(value) is int and not -_LONG <= value < _LONG:
                types[name] = float
            elif types.setdefault(name, type(value)) is not type(value):  # Only an own field can mix types.
                types[name] = float if {types[name], type(value)} == {int, float} else str
    return types
