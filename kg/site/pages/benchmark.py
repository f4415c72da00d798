"""A benchmark's page, a placeholder's, and the redirect of an alias record."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from kg.describe import RunCommand, commands, derivations, with_notes
from kg.describe.facts import DOUBTFUL_DISPOSITIONS
from kg.export import bibtex_entry
from kg.lineage import inline_svg
from kg.mapping.own_fields import own_values
from kg.site.contents import Contents, aliases, aliases_of, lineage
from kg.site.document import Document, DocumentRenderer
from kg.site.files import Files
from kg.site.layout import render, template_terms
from kg.site.links import ALIAS_PAGE, Links, page_file
from kg.site.markdown import prose
from kg.site.pages.scores import leaderboard_files, preview
from kg.site.pages.shared_node import Referrer, list_page
from kg.site.paging import paged
from kg.site.results import standings
from kg.site.schema_org import benchmark_markup
from kg.site.verdicts import verdicts
from kg.store import Node
from kg.terms import Term
from kg.vocab import BKG

_RELATIONS = {
    "Member of": BKG.memberOf,
    "Succeeds": BKG.succeeds,
    "Variant of": BKG.variantOf,
    "Mutual variants": BKG.siblingOf,
    "Succeeded by": BKG.succeededBy,
    "Members": BKG.hasMember,
    "Variants": BKG.hasVariant,
}
_MOST_RELATIVES = 30
# Stated facts that the page shows in another form than as their own values.
_SHOWN_OTHERWISE = {
    *(BKG.statesFamily, BKG.statesPredecessor, BKG.statesSuccessor, BKG.statesVariant),
    *(BKG.verifiedResult, BKG.citedResult, BKG.coveredResult, BKG.attribution),
    *(BKG.benchmarkVersion, BKG.configuration, BKG.pageKind, BKG.status, BKG.extraField),
    *(BKG.fromCatalogue, BKG.body, BKG.score, BKG.modelName),
}


class Relation(NamedTuple):
    label: str
    first: list[Node]
    more: int


def files(contents: Contents, document: Document) -> Files:
    folder, benchmark = contents.path_of(document.term), document.node(document.term)
    page = partial(_page, contents, document)
    found: Files = {page_file(folder): partial(page, page_file(folder))}
    if canonical := aliases(contents).get(contents.build.id_of(document.term)):
        found[page_file(folder)] = partial(page, page_file(folder), f"../{canonical}/index.html")
        found[f"{folder}/{ALIAS_PAGE}"] = partial(page, f"{folder}/{ALIAS_PAGE}")
    if any(len(benchmark.objects(link)) > _MOST_RELATIVES for link in _RELATIONS.values()):
        relatives = [
            Referrer(label, contents.path_of(term), term, link, [])
            for label, link in _RELATIONS.items()
            for term in benchmark.objects(link)
        ]
        found |= paged(f"{folder}/relatives", relatives, partial(list_page, contents, document, relatives))
    return found | leaderboard_files(contents, document.term)


def _page(contents: Contents, document: Document, path: str, redirect: str | None = None) -> str:
    benchmark, links = document.node(document.term), Links(contents, path)
    record_id = contents.build.id_of(document.term)

    def page_of(other: str) -> str | None:
        return links.benchmark(other) if other in lineage(contents).facts else None

    def link_in_picture(other: str) -> str | None:
        return None if other == record_id else page_of(other)

    # An alias leads to the page that has its picture. Drawing it for each of many aliases would be quadratic.
    is_alias = record_id in aliases(contents)
    picture = None if is_alias else inline_svg(lineage(contents), record_id, link_in_picture)
    values = {
        "b": benchmark,
        "id": record_id,
        "reading": DocumentRenderer(document, links),
        "picture": picture and Markup(picture),
        "relations": [
            r for label, link in _RELATIONS.items() if (r := _relation(benchmark, label, link)).first
        ],
    }
    if benchmark.is_a(BKG.Placeholder):
        return render("placeholder.html", contents, links, f"benchmark/{record_id}", **values)
    own_fields = own_values(benchmark)
    claims = sorted(benchmark.nodes(BKG.taskClaim), key=lambda claim: not claim.objects(BKG.task))
    return render(
        "benchmark.html",
        contents,
        links,
        f"benchmark/{record_id}",
        **values,
        redirect=redirect,
        alias_records=[contents.build.benchmark(alias) for alias in aliases_of(contents).get(record_id, ())],
        verdicts=verdicts(benchmark),
        exposed=_exposed_parent(contents, benchmark),
        doubtful=benchmark.node(BKG.record).notation(BKG.disposition) in DOUBTFUL_DISPOSITIONS,
        claims=claims,
        own_fields=own_fields,
        commands=_commands(benchmark),
        body=prose(benchmark.node(BKG.record).text(BKG.body) or "", page_of),
        has_scores=bool(contents.build.scores_of(document.term)),
        leaderboard=preview(contents, document.term),
        standings=standings(benchmark),
        citation=bibtex_entry(benchmark),
        derivations=derivations(benchmark),
        markup=None if benchmark.objects(BKG.aliasOf) else benchmark_markup(contents, benchmark),
        shown=template_terms("benchmark") | _SHOWN_OTHERWISE | {field.property for field in own_fields},
    )


def _commands(benchmark: Node) -> list[tuple[Node, RunCommand, list[str]]]:
    """Each command's node, which is false in a build by release 1.0, with the command and its notes."""
    nodes = {node.text(BKG.commandLine): node for node in benchmark.nodes(BKG.runCommand)}
    return [
        (nodes.get(command.line) or benchmark.node(BKG.runCommand), command, notes)
        for command, notes in with_notes(commands(benchmark))
    ]


def _relation(benchmark: Node, label: str, link: Term) -> Relation:
    nodes = benchmark.nodes(link)
    return Relation(label, nodes[:_MOST_RELATIVES], max(0, len(nodes) - _MOST_RELATIVES))


def _exposed_parent(contents: Contents, benchmark: Node) -> Node | None:
    """Its family, or what it is a variant of, if that is at high risk and it is not said to be."""
    if benchmark.notation(BKG.risk) == "high":
        return None
    parents = benchmark.nodes(BKG.memberOf) + benchmark.nodes(BKG.variantOf)
    for parent in parents:
        canonical = aliases(contents).get(contents.build.id_of(parent.term))
        if "high" in (
            parent.notation(BKG.risk),
            canonical and contents.build.benchmark(canonical).notation(BKG.risk),
        ):
            return parent
    return None
