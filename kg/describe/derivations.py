"""Each link that was derived for a benchmark, with the words that it rests on and the rules that gave it."""

from collections.abc import Iterator
from typing import NamedTuple

from kg.resolve.rules import CorrectionRule
from kg.store import Node
from kg.vocab import BKG, CITO, DCAT, DCT, FOAF, ORG, PROV, SKOS


class Derivation(NamedTuple):
    """`link` is the name that the corrections file uses; `words` come from the record's `field`.

    `rules` maps the name of each rule behind the link to its description.
    """

    link: str
    value: str
    field: str
    words: str
    corrected: bool = False
    rules: dict[str, str] = {}  # noqa: RUF012 (never changed)


def derivations(benchmark: Node) -> list[Derivation]:
    record = benchmark.node(BKG.record)
    corrected, reason = record.texts(BKG.correctedLink), record.text(BKG.correctionReason) or ""
    rows = [*_agents(benchmark), *_data(benchmark), *_tasks(benchmark), *_others(benchmark)]
    emptied = [
        Derivation(link, "none", "", "") for link in corrected if all(row.link != link for row in rows)
    ]
    by_maintainer = {rule.key: rule.value for rule in CorrectionRule}
    return [
        Derivation(row.link, row.value, "corrections.yaml", reason, True, by_maintainer)
        if row.link in corrected
        else row
        for row in rows + emptied
    ]


def _rules(*nodes: Node, kind: str = "") -> dict[str, str]:
    """The rules of these nodes whose names start with `kind`. A build by release 1.0 has none."""
    rules = (rule for node in nodes for rule in node.nodes(BKG.rule) if rule.label.startswith(kind))
    return {rule.label: rule.text(DCT.description) or "" for rule in rules}


def _agents(benchmark: Node) -> Iterator[Derivation]:
    for attribution in benchmark.nodes(PROV.qualifiedAttribution):
        agent = attribution.node(PROV.agent)
        about = ["person"] if agent.is_a(FOAF.Person) else []
        about += [f"part of {parent.label}" for parent in agent.nodes(ORG.subOrganizationOf)]
        value = f"{agent.label} ({', '.join([attribution.notation(DCAT.hadRole) or '', *about])})"
        yield Derivation(
            "publishers",
            value,
            "publisher.org",
            attribution.text(BKG.evidence) or "",
            rules=_rules(attribution, agent),
        )
    for entry in benchmark.in_order(BKG.authorEntry, BKG.position):
        words, name = entry.text(BKG.authorText) or "", ", ".join(p.label for p in entry.nodes(BKG.person))
        if name != words:  # A name that was taken as written needs no explanation.
            yield Derivation("authors", name or "no person", "publisher.authors", words)


def _data(benchmark: Node) -> Iterator[Derivation]:
    dataset, metric = benchmark.node(BKG.dataset), benchmark.node(BKG.metric)
    if dataset.objects(DCT.rights) or dataset.objects(DCT.license):
        plain = dataset.node(DCT.license).text(SKOS.notation)
        status, use = dataset.node(BKG.licenceStatus).label, dataset.node(BKG.commercialUse).label
        words = dataset.text(DCT.rights) or ""
        yield Derivation(
            "licence",
            f"data: {plain or status}; commercial use: {use}",
            "dataset.license",
            words,
            rules=_rules(dataset, kind="licence"),
        )
        for grant in dataset.nodes(BKG.licenceGrant):
            spdx, scopes = grant.notation(BKG.grantedLicence), [s.label for s in grant.nodes(BKG.covers)]
            if (spdx, scopes) != (plain, ["data"]):
                value = f"{spdx} covers {' and '.join(scopes)}" if scopes else f"{spdx} is named"
                yield Derivation(
                    "licence", value, "dataset.license", grant.text(BKG.evidence) or "", rules=_rules(grant)
                )
    for link, node, predicates, field, source in (
        ("location", dataset, [BKG.location], "dataset.url", BKG.url),
        ("repository", benchmark, [BKG.repository], "repo_url", BKG.repositoryUrl),
        (
            "languages",
            dataset,
            [DCT.language, BKG.programmingLanguage],
            "dataset.languages",
            BKG.languageText,
        ),
        ("modalities", dataset, [BKG.modality], "dataset.modalities", BKG.modalityText),
        ("metrics", metric, [BKG.measure], "metric.name", BKG.metricName),
        ("units", metric, [BKG.unit], "metric.unit", BKG.unitText),
    ):
        if found := [each for predicate in predicates for each in node.nodes(predicate)]:
            rules = _rules(dataset, kind="language") if link == "languages" else _rules(*found)
            labels = ", ".join(each.label for each in found)
            yield Derivation(link, labels, field, ", ".join(node.texts(source)), rules=rules)
    if paper := benchmark.node(CITO.isDescribedBy):
        reference = benchmark.node(BKG.paperReference)
        field, source = (
            ("paper.arxiv", BKG.arxivText) if reference.text(BKG.arxivText) else ("paper.url", BKG.url)
        )
        yield Derivation(
            "paper",
            paper.text(FOAF.page) or paper.label,
            field,
            reference.text(source) or "",
            rules=_rules(benchmark, kind="paper") or _rules(paper),
        )


def _task_name(task: Node) -> str:
    return f"{task.notation(BKG.harness)} {task.text(BKG.taskName)}"


def _tasks(benchmark: Node) -> Iterator[Derivation]:
    for claim in benchmark.nodes(BKG.taskClaim):
        version = claim.node(BKG.harness).text(BKG.harnessVersion)
        check = f"{claim.notation(BKG.check)}{f' at {version}' if version else ''}"
        if problem := claim.text(BKG.loadProblem):
            check += f"; it does not load: {problem}"
        if near := claim.texts(BKG.nearMatch):
            check += f"; near: {', '.join(near)}"
        field = (claim.text(BKG.sourceField) or "").removeprefix("/page/").replace("/", ".")
        yield Derivation(
            "tasks",
            f"{_task_name(claim)} ({check})",
            field,
            claim.text(BKG.evidence) or "",
            rules=_rules(claim),
        )
    url = benchmark.node(BKG.dataset).text(BKG.url) or ""
    for task in benchmark.nodes(BKG.suggestedTask):
        yield Derivation(
            "suggestions",
            f"{_task_name(task)} loads from the same place",
            "dataset.url",
            url,
            rules=_rules(benchmark, kind="suggestion-same"),
        )
    for task in benchmark.nodes(BKG.taskWithOtherData):
        places = ", ".join(place.label for place in task.nodes(BKG.loads))
        yield Derivation(
            "tasks_with_other_data",
            f"{_task_name(task)} loads {places} instead",
            "dataset.url",
            url,
            rules=_rules(benchmark, kind="suggestion-other"),
        )


def _others(benchmark: Node) -> Iterator[Derivation]:
    if topics := benchmark.nodes(DCAT.theme):
        labels, ids = [topic.label for topic in topics], [topic.text(SKOS.notation) or "" for topic in topics]
        yield Derivation("topics", ", ".join(labels), "domains", ", ".join(ids), rules=_rules(*topics))
    for mention in benchmark.nodes(BKG.mention):
        relation = "not to be confused with" if mention.value(BKG.distinct) else "mentions"
        value = f"{relation} {mention.text(BKG.mentionedId)}"
        yield Derivation("mentions", value, "body", mention.text(BKG.evidence) or "", rules=_rules(mention))
    for suggestion in benchmark.nodes(BKG.duplicateSuggestion):
        other = suggestion.node(BKG.possibleDuplicateOf).text(DCT.identifier)
        grounds = suggestion.text(BKG.evidence) or ""
        yield Derivation(
            "duplicates", f"may be the same as {other}", "both records", grounds, rules=_rules(suggestion)
        )
