"""What follows from one record and its links, as triples."""

from functools import lru_cache
from urllib.parse import urlsplit

from kg.mapping.catalogue import rights_statement
from kg.mapping.iris import Iris, part, segment
from kg.mapping.shared import SharedNodes
from kg.mapping.stated import StatedRecord
from kg.records.models import CoveredModel, Envelope
from kg.resolve.entities import Concept, RecordLinks, TaskClaim
from kg.resolve.rules import LanguageRule, Rule, SameAsRule, SuggestionRule, TopicRule
from kg.terms import TRUE, Term, Triple, boolean, date, digest, integer, iri, slug, string, web_iri
from kg.vocab import BKG, CITO, DCAT, DCT, DQV, FOAF, MLS, OA, PROV, RDF, RDFS, SCHEMA, concept


@lru_cache(maxsize=1 << 14)
def _person_fragment(name: str) -> str:
    return f"person-{slug(name)}-{digest(name, 4)}"


class DerivedRecord:
    def __init__(
        self, record: Envelope, links: RecordLinks, stated: StatedRecord, iris: Iris, shared: SharedNodes
    ) -> None:
        self._page, self._links, self._stated, self._shared = record.page, links, stated, shared
        self._benchmark = stated.benchmark
        self.triples: list[Triple] = [(iris.catalogue, DCAT.record, stated.record)]
        self.triples.append((iris.catalogue, DCAT.resource, stated.benchmark))
        self._catalogue = iris.catalogue
        self._add_benchmark()
        self._add_assessments()
        self._add_dataset()
        self._add_people()
        self._add_tasks()
        self._add_commands()
        self._add_metric()
        self._add_results()
        self._add_sources()

    def _add_rules(self, node: Term, *rules: Rule | None) -> None:
        self.triples += [(node, BKG.rule, self._shared.rule(rule)) for rule in dict.fromkeys(rules) if rule]

    def _add_benchmark(self) -> None:
        page, links, benchmark, record = self._page, self._links, self._benchmark, self._stated.record
        out = self.triples
        out += (
            (benchmark, RDF.type, BKG.Benchmark),
            (benchmark, RDF.type, MLS.Task),
            (benchmark, RDF.type, DCAT.Resource),
            (benchmark, RDFS.label, string(page.name)),
            (benchmark, BKG.kind, concept("kind", page.page_kind or "benchmark")),
            (record, RDF.type, BKG.Record),
            (record, RDF.type, DCAT.CatalogRecord),
            (record, FOAF.primaryTopic, benchmark),
        )
        if leaderboard := web_iri(page.leaderboard_url or ""):
            out.append((benchmark, BKG.leaderboard, iri(leaderboard)))
        if links.repository:
            out.append((benchmark, BKG.repository, self._shared.location(links.repository)))
        out += [(benchmark, SCHEMA.sameAs, iri(address)) for address in links.same_as]
        self._add_rules(benchmark, SameAsRule.STATED if links.same_as else None)
        for topic in (*page.domains, *page.refinements):
            if topic.id:
                named = Concept(topic.id, topic.id.replace("_", " "), TopicRule.STATED)
                out.append((benchmark, DCAT.theme, self._shared.concept("topic", named)))
        out += [(record, BKG.correctedLink, string(link)) for link in links.corrected]
        if links.correction_reason:
            out.append((record, BKG.correctionReason, string(links.correction_reason)))

    def _add_assessments(self) -> None:
        page, benchmark, out = self._page, self._benchmark, self.triples
        for link, shortcut, scheme, verdict in (
            (BKG.contaminationAssessment, BKG.risk, "risk", page.contamination.risk),
            (BKG.saturationAssessment, BKG.saturation, "saturation", page.saturation.status),
        ):
            if node := self._stated.parts.get(link):
                out += (
                    (benchmark, DQV.hasQualityAnnotation, node),
                    (node, OA.hasTarget, benchmark),
                    (node, OA.motivatedBy, DQV.qualityAssessment),
                )
                if page.freshness.researched:
                    out.append((node, BKG.recordedOn, date(page.freshness.researched)))
                if verdict:
                    out.append((benchmark, shortcut, concept(scheme, verdict)))

    def _part(self, link: Term, fragment: str, types: tuple[Term, ...], needed: object) -> Term | None:
        """A block's node. A correction can need one where the record left the block out."""
        node = self._stated.parts.get(link)
        if node is None and needed:
            node = part(self._benchmark, fragment)
            self.triples += [(self._benchmark, link, node), *((node, RDF.type, kind) for kind in types)]
        return node

    def _add_dataset(self) -> None:
        links, shared, out, licensing = self._links, self._shared, self.triples, self._links.licensing
        described = links.location or links.languages or links.programming_languages or links.modalities
        needed = described or licensing.status != "unstated"
        dataset = self._part(BKG.dataset, "dataset", (BKG.Dataset, DCAT.Dataset), needed)
        if dataset is None:
            return
        out.append((self._catalogue, DCAT.dataset, dataset))
        out += rights_statement(dataset, self._page.dataset.license)
        if links.location:
            out.append((dataset, BKG.location, shared.location(links.location)))
            out.append((dataset, DCAT.landingPage, iri(links.location.url)))
        out += [(dataset, BKG.sourceDataset, shared.location(place)) for place in links.source_datasets]
        out += [(dataset, DCT.language, shared.language(language)) for language in links.languages]
        out += [(dataset, BKG.modality, shared.concept("modality", kind)) for kind in links.modalities]
        for language in links.programming_languages:
            out.append((dataset, BKG.programmingLanguage, shared.concept("programming-language", language)))
        self._add_rules(dataset, licensing.rule, *(language.rule for language in links.languages))
        if links.programming_languages:
            self._add_rules(dataset, LanguageRule.PROGRAMMING)
        out.append((dataset, BKG.licenceStatus, concept("licence", licensing.status)))
        out.append((dataset, BKG.commercialUse, concept("commercial", licensing.commercial_use)))
        if licensing.unread:
            out.append((dataset, BKG.wordsNotUnderstood, string(" … ".join(licensing.unread))))
        if licensing.spdx:
            out.append((dataset, DCT.license, shared.licence(licensing.spdx)))
        for grant in licensing.grants:
            node = part(dataset, f"licence-{segment(grant.spdx.lower())}")
            out += (
                (dataset, BKG.licenceGrant, node),
                (node, RDF.type, BKG.LicenceGrant),
                (node, BKG.grantedLicence, shared.licence(grant.spdx)),
                (node, BKG.evidence, string(grant.evidence)),
            )
            out += [(node, BKG.covers, concept("covers", scope)) for scope in grant.covers]
            self._add_rules(node, grant.rule)

    def _person(self, name: str, scope: Term) -> Term:
        node, literal = f"{scope[:-1]}#{_person_fragment(name)}>", string(name)
        self.triples += (
            (node, RDF.type, FOAF.Person),
            (node, FOAF.name, literal),
            (node, RDFS.label, literal),
        )
        return node

    def _add_people(self) -> None:
        links, benchmark, out = self._links, self._benchmark, self.triples
        # A name alone doesn't make two people one; the same name beside the same paper does.
        scope = benchmark
        if links.paper:
            scope = self._shared.paper(links.paper, self._page.paper.title)
        entries = self._stated.rows.get(BKG.authorEntry, [])
        people: dict[str, Term] = {}
        for author in links.authors:
            people[author.name] = person = self._person(author.name, scope)
            out.append((benchmark, DCT.creator, person))
            if author.position <= len(entries):
                out.append((entries[author.position - 1].node, BKG.person, person))
        for attribution in links.attributions:
            agent = attribution.agent
            if agent.kind == "person":
                publisher = people.get(agent.name) or self._person(agent.name, benchmark)
            else:
                publisher = self._shared.organization(agent)
            node = part(benchmark, f"{attribution.role}-{agent.kind}-{segment(agent.key)}")
            out += (
                (benchmark, DCT.publisher, publisher),
                (benchmark, PROV.qualifiedAttribution, node),
                (node, RDF.type, BKG.Attribution),
                (node, RDF.type, PROV.Attribution),
                (node, PROV.agent, publisher),
                (node, DCAT.hadRole, concept("role", attribution.role)),
                (node, BKG.evidence, string(attribution.evidence)),
            )
            self._add_rules(node, attribution.rule, attribution.role_rule)

    def _add_tasks(self) -> None:
        links, shared, benchmark, out = self._links, self._shared, self._benchmark, self.triples
        for claim in links.claims:
            node = self._claim(claim)
            out += (
                (benchmark, BKG.taskClaim, node),
                (node, RDF.type, BKG.TaskClaim),
                (node, BKG.harness, shared.harness(claim.harness)),
                (node, BKG.taskName, string(claim.name)),
                (node, BKG.check, concept("check", claim.check)),
                (node, BKG.sourceField, string(claim.pointer)),
                (node, BKG.evidence, string(claim.evidence)),
            )
            self._add_rules(node, claim.rule)
            out += [(node, BKG.command, string(command)) for command in claim.commands]
            out += [(node, BKG.nearMatch, string(name)) for name in claim.near_matches]
            if claim.problem:
                out.append((node, BKG.loadProblem, string(claim.problem)))
            if claim.task:
                task = shared.task(claim.task)
                out += ((node, BKG.task, task), (benchmark, BKG.runBy, task), (task, BKG.runs, benchmark))
        out += [(benchmark, BKG.suggestedTask, shared.task(task)) for task in links.suggested_tasks]
        out += [(benchmark, BKG.taskWithOtherData, shared.task(task)) for task in links.tasks_with_other_data]
        if links.suggested_tasks:
            self._add_rules(benchmark, SuggestionRule.SAME_DATA)
        if links.tasks_with_other_data:
            self._add_rules(benchmark, SuggestionRule.OTHER_DATA)

    def _claim(self, claim: TaskClaim) -> Term:
        return part(self._benchmark, f"task-{claim.harness.key}-{segment(claim.name)}")

    def _add_commands(self) -> None:
        out = self.triples
        for command in self._links.commands:
            invocation = command.invocation
            node = part(self._benchmark, f"command-{command.harness.key}-{digest(invocation.line, 8)}")
            out += (
                (self._benchmark, BKG.runCommand, node),
                (node, RDF.type, BKG.Command),
                (node, BKG.commandLine, string(invocation.line)),
                (node, BKG.rank, integer(command.rank)),
                (node, BKG.harness, self._shared.harness(command.harness)),
                (node, BKG.selectedTask, string(command.task)),
                (node, BKG.commandScope, concept("coverage", command.scope)),
                (node, BKG.runsModelCode, boolean("runs-code" in invocation.traits)),
            )
            out += [(node, BKG.forClaim, self._claim(claim)) for claim in command.claims]
            out += [(node, BKG.commandNote, string(note)) for note in invocation.notes]
            out += [(node, BKG.recordRemark, string(remark)) for remark in command.remarks]
            self._add_rules(node, command.rule)

    def _add_unit(self, node: Term, text: str | None) -> None:
        if unit := self._links.units.get(text or ""):
            self.triples.append((node, BKG.unit, self._shared.concept("unit", unit)))

    def _add_metric(self) -> None:
        measures = self._links.measures
        if metric := self._part(BKG.metric, "metric", (BKG.Metric, MLS.EvaluationMeasure), measures):
            self._add_unit(metric, self._page.metric.unit)
            self.triples += [(metric, BKG.measure, self._shared.concept("measure", m)) for m in measures]

    def _add_results(self) -> None:
        rows, out = self._stated.rows, self.triples
        models_by_text: dict[str | None, set[Term]] = {}
        for node, _, row, _ in rows.get(BKG.coveredResult, ()):
            out.append((self._benchmark, BKG.result, node))
            self._add_unit(node, row.unit)
            if row.attribution:
                out.append((node, BKG.verified, boolean(row.attribution == "verified")))
            if model := self._add_model(node, row):
                models_by_text.setdefault(row.model_id_as_evaluated or "", set()).add(model)
        for link in (BKG.verifiedResult, BKG.citedResult):
            for node, _, row, _ in rows.get(link, ()):
                self._add_unit(node, row.unit)
                if link == BKG.verifiedResult:
                    out += ((self._benchmark, BKG.result, node), (node, BKG.verified, TRUE))
                # Display text names a model only where this record itself says which.
                if len(models := models_by_text.get(row.model_id, set())) == 1:
                    out.append((node, BKG.model, min(models)))

    def _add_model(self, result: Term, row: CoveredModel) -> Term | None:
        provider = None
        if agent := self._links.providers.get(row.provider or row.provider_display or ""):
            provider = self._shared.organization(agent)
            self.triples.append((result, BKG.provider, provider))
        if not row.model_id:
            return None
        model = self._shared.model(row.model_id, row.display_name, provider)
        self.triples.append((result, BKG.model, model))
        return model

    def _add_sources(self) -> None:
        for node, _, row, _ in self._stated.rows.get(BKG.source, ()):
            self.triples.append((node, CITO.hasCitingEntity, self._stated.record))
            if cited := web_iri(row.url or ""):
                host = (urlsplit(cited).hostname or "").removeprefix("www.")
                self.triples += ((node, CITO.hasCitedEntity, iri(cited)), (node, BKG.host, string(host)))
