"""The nodes that records share: organisations, locations, papers, tasks, models and concepts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from kg.mapping.iris import Iris
from kg.resolve.entities import Agent, Concept, Harness, Language, Location, Paper, Task
from kg.resolve.rules import IdentifierRule, Rule
from kg.terms import Term, Triple, iri, string
from kg.vocab import BKG, DCT, FOAF, MLS, ORG, OWL, RDF, RDFS, SCHEMA, SKOS, concept

# Of the names that records give one node, the label is the first by rank and then by spelling.
_FROM_TABLE, _FROM_RECORD, _STAND_IN = 0, 1, 2

_CONCEPT_TYPES = {
    "unit": (BKG.Unit,),
    "modality": (BKG.Modality,),
    "measure": (BKG.Measure, MLS.EvaluationMeasure),
    "programming-language": (BKG.ProgrammingLanguage,),
    "topic": (BKG.Topic,),
}


@dataclass
class SharedFacts:
    """What some records have said of shared nodes. Facts add up; of several names, one is chosen."""

    facts: set[Triple] = field(default_factory=set)
    names: dict[Term, set[tuple[int, str]]] = field(default_factory=dict)

    def update(self, other: "SharedFacts") -> None:
        self.facts |= other.facts
        for node, names in other.names.items():
            self.names.setdefault(node, set()).update(names)

    def by_node(self) -> Iterator[list[Triple]]:
        for _, triples in groupby(sorted(self.triples()), itemgetter(0)):
            yield list(triples)

    def triples(self) -> Iterator[Triple]:
        yield from self.facts
        for node, names in self.names.items():
            label = min(names)[1]
            yield node, RDFS.label, string(label)
            if (node, RDF.type, SKOS.Concept) in self.facts:
                yield node, SKOS.prefLabel, string(label)
            if (node, RDF.type, ORG.Organization) in self.facts:
                yield node, FOAF.name, string(label)
                yield from ((node, SCHEMA.alternateName, string(name)) for _, name in names if name != label)


class SharedNodes:
    """Gives each entity its node, and notes its description in `found`."""

    def __init__(self, iris: Iris, find_task: Callable[[str, str], Task | None]) -> None:
        self._iris = iris
        self._find_task = find_task
        self._nodes: dict[object, Term] = {}
        self.found = SharedFacts()

    def _describe(
        self, entity: object, node: Term, types: tuple[Term, ...], name: str, rank: int = _FROM_RECORD
    ) -> Term:
        self._nodes[entity] = node
        self.found.facts.update((node, RDF.type, kind) for kind in types)
        self.found.names.setdefault(node, set()).add((rank, name))
        return node

    def _say(self, node: Term, predicate: Term, value: Term) -> None:
        self.found.facts.add((node, predicate, value))

    def rule(self, rule: Rule) -> Term:
        """The rule's node. A graph describes only the rules that gave one of its links."""
        if node := self._nodes.get(rule):
            return node
        node = self._describe(rule, self._iris.rule(rule.key), (BKG.Rule,), rule.key)
        self._say(node, DCT.description, string(rule.value))
        return node

    def organization(self, agent: Agent) -> Term:
        if node := self._nodes.get(agent):
            return node
        node = self._iris.shared("organization", agent.key)
        rank = _FROM_TABLE if agent.listed else _FROM_RECORD
        self._describe(agent, node, (ORG.Organization, FOAF.Organization), agent.name, rank)
        self.found.names[node].update((_STAND_IN, name) for name in agent.other_names)
        if agent.parent and agent.parent.key != agent.key:
            self._say(node, ORG.subOrganizationOf, self.organization(agent.parent))
            self._say(node, BKG.rule, self.rule(agent.parent_rule))
        if agent.ror or agent.wikidata:
            self._say(node, BKG.rule, self.rule(IdentifierRule.LISTED))
        if agent.ror:
            self._say(node, OWL.sameAs, iri(f"https://ror.org/{agent.ror.rpartition('/')[2]}"))
        if agent.wikidata:
            item = agent.wikidata.rpartition("/")[2]
            self._say(node, OWL.sameAs, iri(f"http://www.wikidata.org/entity/{item}"))
        return node

    def location(self, location: Location) -> Term:
        if node := self._nodes.get(location):
            return node
        node = self._iris.shared("location", location.key)
        self._describe(location, node, (BKG.Location,), location.name)
        self._say(node, SKOS.notation, string(location.key))
        self._say(node, BKG.locationKind, concept("location", location.kind))
        self._say(node, FOAF.page, iri(location.url))
        self._say(node, BKG.rule, self.rule(location.rule))
        if location.inside:
            self._say(node, DCT.isPartOf, self.location(location.inside))
        return node

    def paper(self, paper: Paper, title: str | None) -> Term:
        node = self._iris.shared("paper", paper.key)
        name, rank = (title, _FROM_RECORD) if title else (paper.url, _STAND_IN)
        self._describe(paper, node, (BKG.Paper, SCHEMA.ScholarlyArticle), name, rank)
        self._say(node, FOAF.page, iri(paper.url))
        self._say(node, BKG.rule, self.rule(paper.rule))
        if paper.arxiv:
            self._say(node, BKG.arxivId, string(paper.arxiv))
        if paper.doi:
            self._say(node, BKG.doi, string(paper.doi))
        return node

    def concept(self, kind: str, value: Concept) -> Term:
        if node := self._nodes.get((kind, value)):
            return node
        node = self._iris.shared(kind, value.key)
        self._describe((kind, value), node, (*_CONCEPT_TYPES[kind], SKOS.Concept), value.label)
        self._say(node, SKOS.notation, string(value.key))
        self._say(node, SKOS.inScheme, f"{_CONCEPT_TYPES[kind][0][:-1]}Scheme>")
        self._say(node, BKG.rule, self.rule(value.rule))
        return node

    def language(self, language: Language) -> Term:
        if node := self._nodes.get(language):
            return node
        node = self._describe(language, iri(language.iri), (DCT.LinguisticSystem,), language.label)
        self._say(node, SKOS.notation, string(language.code))
        return node

    def licence(self, spdx: str) -> Term:
        node = iri(f"http://spdx.org/licenses/{spdx}")
        if node not in self._nodes:
            self._describe(node, node, (DCT.LicenseDocument,), spdx)
            self._say(node, SKOS.notation, string(spdx))
        return node

    def model(self, model_id: str, name: str | None, provider: Term | None) -> Term:
        if node := self._nodes.get((model_id, name, provider)):
            return node
        node, rank = self._iris.model(model_id), _FROM_RECORD if name else _STAND_IN
        self._describe((model_id, name, provider), node, (BKG.Model, MLS.Model), name or model_id, rank)
        self._say(node, SKOS.notation, string(model_id))
        if provider:
            self._say(node, BKG.provider, provider)
        return node

    def harness(self, harness: Harness) -> Term:
        if node := self._nodes.get(harness):
            return node
        node = self._iris.shared("harness", harness.key)
        self._describe(harness, node, (BKG.Harness, MLS.Software), harness.name)
        self._say(node, SKOS.notation, string(harness.key))
        self._say(node, FOAF.page, iri(harness.url))
        if harness.usage:
            self._say(node, BKG.usage, string(harness.usage))
        if harness.version:
            self._say(node, BKG.harnessVersion, string(harness.version))
        return node

    def task(self, task: Task) -> Term:
        """The task's node. The tasks that it refers to are described too, so that no link dangles."""
        harness = task.harness.key
        if node := self._nodes.get((harness, task.name)):
            return node
        node = self._iris.task(harness, task.name)
        self._describe((harness, task.name), node, (BKG.HarnessTask, MLS.Implementation), task.name)
        self._say(node, BKG.harness, self.harness(task.harness))
        self._say(node, BKG.taskName, string(task.name))
        self._say(node, BKG.taskKind, concept("task", task.kind))
        if task.command:
            self._say(node, BKG.command, string(task.command))
        for note in task.command_notes:
            self._say(node, BKG.commandNote, string(note))
        for location in task.datasets:
            self._say(node, BKG.loads, self.location(location))
        for names, link, by_name in (
            (task.groups, BKG.inGroup, None),
            (task.adapted_from, BKG.adaptedFrom, BKG.adaptedFromName),
            (task.superseded_by, BKG.supersededBy, BKG.supersededByName),
        ):
            for name in names:
                if other := self._find_task(harness, name):
                    self._say(node, link, self.task(other))
                elif by_name:
                    self._say(node, by_name, string(name))
        return node
