"""Where something of the previous release went. A move needs evidence, and exactly one place that fits."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property

from kg.mapping.iris import Iris
from kg.releases.spelling import is_fuller_name, is_same_organisation, is_same_person, person_keys, words
from kg.resolve.entities import Agent
from kg.store import BuildFolder, Node
from kg.terms import Term
from kg.vocab import BKG, CITO, DCT, FOAF, ORG, OWL, SKOS

_LINKS = (DCT.publisher, DCT.creator, CITO.isDescribedBy, BKG.provider, BKG.model, ORG.subOrganizationOf)


class Moves:
    """`vanished` has terms of the old build, and `added` the terms that only the new one has."""

    def __init__(
        self,
        old: BuildFolder,
        new: BuildFolder,
        vanished: Collection[Term],
        added: Collection[Term],
        organization: Callable[[str], Agent],
    ) -> None:
        self._old, self._new, self._vanished, self._added = old, new, vanished, added
        self._organization = organization
        # A record may have thousands of authors or results, so its lists are indexed once.
        self._gained = cache(self._read_gained)
        self._agents_of = cache(self._read_agents)
        self._newcomers = cache(self._read_newcomers)
        self._models_by_result = cache(self._read_results)
        # Where benchmarks went, by their terms under the new base. The caller adds to it.
        self.of_benchmarks: dict[Term, Term] = {}

    def rebased(self, term: Term) -> Term:
        """An old term under the new base."""
        old, new = self._old.base, self._new.base
        return f"<{new}{term[len(old) + 1 :]}" if old != new and term.startswith(old, 1) else term

    def find(self, kind: Term, node: Node) -> Term | None:
        finders = {
            BKG.Benchmark: self._benchmark,
            ORG.Organization: self._organisation,
            FOAF.Person: self._person,
            BKG.Paper: self._paper,
            BKG.Model: self._model,
        }
        found = set(finders[kind](node)) if kind in finders else set()
        return found.pop() if len(found) == 1 else None

    def referrers(self, term: Term) -> list[tuple[Term, Term]]:
        """The old subjects that linked to a vanished term, each with its predicate."""
        return self._referrers.get(term, [])

    def successor(self, subject: Term) -> Node:
        """What an old subject, or the benchmark that it is a part of, is in the new build."""
        whole = self.rebased(f"{subject[:-1].partition('#')[0]}>")
        node = self._new.graph.node(self.of_benchmarks.get(whole, whole))
        return node.node(DCT.isReplacedBy) or node

    def stand_ins(self, term: Term) -> Iterator[Node]:
        """What the records that linked to a vanished term link to now, and did not before. Each once."""
        seen: set[Term] = set()
        for subject, predicate in self.referrers(term):
            for node in self._gained(subject, predicate) if "#" not in subject else ():
                if node.term not in seen:
                    seen.add(node.term)
                    yield node

    @cached_property
    def _referrers(self) -> dict[Term, list[tuple[Term, Term]]]:
        found: dict[Term, list[tuple[Term, Term]]] = {}
        for subject, predicate, value in self._old.graph.triples(_LINKS):
            if value in self._vanished:
                found.setdefault(value, []).append((subject, predicate))
        return found

    def _read_gained(self, subject: Term, predicate: Term) -> list[Node]:
        before = set(map(self.rebased, self._old.graph.node(subject).objects(predicate)))
        now = self.successor(subject).objects(predicate)
        return [self._new.graph.node(term) for term in now if term not in before]

    def _benchmark(self, node: Node) -> Iterable[Term]:
        if canonical := node.objects(BKG.aliasOf):
            return map(self.rebased, canonical)
        before, after = self._benchmarks_by_identity
        return after.get(_identity(node), []) if len(before[_identity(node)]) == 1 else []

    @cached_property
    def _benchmarks_by_identity(self) -> list[dict[tuple[str, ...], list[Term]]]:
        sides = []
        for build, terms in ((self._old, self._vanished), (self._new, self._added)):
            found: dict[tuple[str, ...], list[Term]] = {}
            for node in (build.graph.node(term) for term in terms if "#" not in term):
                if node.is_a(BKG.Benchmark):
                    found.setdefault(_identity(node), []).append(node.term)
            sides.append(found)
        return sides

    def _organisation(self, node: Node) -> Iterator[Term]:
        # The table of bodies, with the catalogue's corrections, may know the old name as another's.
        agent = self._organization(node.label)
        listed = self._new.graph.node(Iris(self._new.base).shared("organization", agent.key))
        if listed.is_a(ORG.Organization):
            yield listed.term
            return
        for other in self.stand_ins(node.term):
            if other.label == node.label or set(node.objects(OWL.sameAs)) & set(other.objects(OWL.sameAs)):
                yield other.term
            elif not (agent.listed and self._organization(other.label).listed):
                is_fuller = other.term in self._added and is_fuller_name(node.label, other.label)
                if is_fuller or is_same_organisation(node.label, other.label):
                    yield other.term

    def _person(self, node: Node) -> Iterator[Term]:
        for subject, predicate in self.referrers(node.term):
            if same := self._agents_of(subject).get(node.label):
                yield same
                continue
            for key in person_keys(node.label):
                alike = self._newcomers(subject, predicate).get(key, ())
                yield from (other.term for other in alike if is_same_person(node.label, other.label))

    def _read_agents(self, subject: Term) -> dict[str, Term]:
        benchmark = self.successor(subject)
        agents = benchmark.nodes(DCT.publisher) + benchmark.nodes(DCT.creator)
        return {agent.label: agent.term for agent in agents}

    def _read_newcomers(self, subject: Term, predicate: Term) -> dict[str, list[Node]]:
        """Those whom a record has gained and did not name as authors before, by the keys of their names."""
        named = {person.label for person in self._old.graph.node(subject).nodes(DCT.creator)}
        found: dict[str, list[Node]] = {}
        for other in self._gained(subject, predicate):
            for key in person_keys(other.label) if other.label not in named else ():
                found.setdefault(key, []).append(other)
        return found

    def _paper(self, node: Node) -> Iterator[Term]:
        twins = (self._new.graph.node(self.rebased(term)) for term in node.objects(OWL.sameAs))
        if living := [twin.term for twin in twins if twin.is_a(BKG.Paper)]:
            yield living[0]
            return
        for subject, predicate in self.referrers(node.term):
            old, new = (
                b.node(BKG.paperReference) for b in (self._old.graph.node(subject), self.successor(subject))
            )
            titles = [words(reference.text(DCT.title) or "") for reference in (old, new)]
            urls = [reference.text(BKG.url) for reference in (old, new)]
            is_same = titles[0] == titles[1] if all(titles) else urls[0] and urls[0] == urls[1]
            for other in self._gained(subject, predicate):
                # Two arXiv ids, or two DOIs, are two papers whatever the record calls them.
                ids = [(node.text(link), other.text(link)) for link in (BKG.arxivId, BKG.doi)]
                agreements = [one == two for one, two in ids if one and two]
                if any(agreements) or (is_same and not agreements):
                    yield other.term

    def _model(self, node: Node) -> Iterator[Term]:
        """Never by a similar id: gpt-4 and gpt-4o differ by a letter."""
        yield from self._models_by_id.get((node.text(SKOS.notation) or "").casefold(), [])
        for twin in self._twins.get(node.term, []):
            if (living := self._new.graph.node(self.rebased(twin))).is_a(BKG.Model):
                yield (living.node(BKG.sameModelAs) or living).term
        for subject, _ in self.referrers(node.term):
            if all((said := _said(self._old.graph.node(subject)))[:2]):
                yield from self._models_by_result(self.successor(subject).term).get(said, ())

    def _read_results(self, benchmark: Term) -> dict[tuple[str | None, ...], set[Term]]:
        found: dict[tuple[str | None, ...], set[Term]] = {}
        for row in self._new.graph.node(benchmark).nodes(BKG.coveredResult):
            found.setdefault(_said(row), set()).update(row.objects(BKG.model))
        return found

    @cached_property
    def _models_by_id(self) -> dict[str, list[Term]]:
        found: dict[str, list[Term]] = {}
        for model in self._new.graph.nodes(f"<{self._new.base}model/"):
            if model_id := model.text(SKOS.notation):
                found.setdefault(model_id.casefold(), []).append((model.node(BKG.sameModelAs) or model).term)
        return found

    @cached_property
    def _twins(self) -> dict[Term, list[Term]]:
        """The other ids that the previous release joined to each model."""
        found: dict[Term, list[Term]] = {}
        for model in self._old.graph.nodes(f"<{self._old.base}model/"):
            for other in model.objects(BKG.sameModelAs):
                found.setdefault(model.term, []).append(other)
                found.setdefault(other, []).append(model.term)
        return found


def _said(result: Node) -> tuple[str | None, ...]:
    return tuple(result.text(link) for link in (BKG.modelName, BKG.score, BKG.asOf))


def _identity(benchmark: Node) -> tuple[str, ...]:
    """What must all stay the same for a record with another id to be the same benchmark."""
    paper = benchmark.node(BKG.paperReference)
    texts = (
        *(benchmark.text(link) for link in (DCT.title, DCT.description, DCT.issued, BKG.category)),
        *(benchmark.node(BKG.dataset).text(BKG.url), paper.text(BKG.url), paper.text(BKG.arxivText)),
    )
    return tuple(text or "" for text in texts)
