"""A benchmark's facts as flat, typed attributes, for the CSV and the property graph."""

from collections.abc import Callable
from typing import NamedTuple

from kg.store import Node
from kg.terms import Term, text_of
from kg.vocab import BKG, CITO, DCAT, DCT, SKOS

Attribute = str | int | float | bool | list[str]
LIST_SEPARATOR = "; "


def code(node: Node, predicate: Term) -> str | None:
    """The word that a record uses for a closed list's value, such as `high` for `bkg:risk-high`."""
    terms = node.objects(predicate)
    return terms[0][:-1].rpartition("#")[2].partition("-")[2] if terms else None


def number(node: Node, predicate: Term) -> float | None:
    text = node.text(predicate)
    return None if text is None else float(text)


def _labels(node: Node, predicate: Term) -> list[str]:
    return sorted(found.label for found in node.nodes(predicate))


def _notations(node: Node, predicate: Term) -> list[str]:
    return sorted(text for found in node.nodes(predicate) for text in found.texts(SKOS.notation))


def _id(node: Node, predicate: Term) -> str | None:
    return next((text_of(term).rpartition("/")[2] for term in node.objects(predicate)), None)


def _authors(node: Node, predicate: Term) -> list[str]:
    return [entry.text(BKG.authorText) or "" for entry in node.in_order(predicate, BKG.position)]


def _harnesses(node: Node, predicate: Term) -> list[str]:
    """The harnesses that have a confirmed task for the benchmark."""
    return sorted({task.notation(BKG.harness) or "" for task in node.nodes(predicate)})


class Column(NamedTuple):
    """One attribute. `part` leads from the benchmark to the node that has `predicate`."""

    name: str
    part: Term | None
    predicate: Term
    read: Callable[[Node, Term], Attribute | None] = Node.value


OWN_COLUMNS = (
    Column("name", None, DCT.title),
    Column("kind", None, BKG.kind, code),
    Column("category", None, BKG.category, code),
    Column("subcategory", None, BKG.subcategory),
    Column("status", None, BKG.status, code),
    Column("size", BKG.dataset, BKG.size),
    Column("released", None, DCT.issued),
    Column("last_updated", None, DCT.modified),
    Column("risk", None, BKG.risk, code),
    Column("saturation", None, BKG.saturation, code),
    Column("top_score", BKG.saturationAssessment, BKG.topScore, number),
    Column("metric", BKG.metric, BKG.metricName),
    Column("unit", BKG.metric, BKG.unitText),
    Column("direction", BKG.metric, BKG.direction, code),
    Column("random_baseline", BKG.metric, BKG.randomBaseline, number),
    Column("human_baseline", BKG.metric, BKG.humanBaseline, number),
    Column("public_test_set", BKG.dataset, BKG.publicTestSet),
    Column("spdx", BKG.dataset, DCT.license, Node.notation),
    Column("licence_status", BKG.dataset, BKG.licenceStatus, code),
    Column("commercial_use", BKG.dataset, BKG.commercialUse, code),
    Column("licence_statement", BKG.dataset, DCT.rights),
    Column("languages", BKG.dataset, DCT.language, _notations),
    Column("programming_languages", BKG.dataset, BKG.programmingLanguage, _labels),
    Column("modalities", BKG.dataset, BKG.modality, _labels),
    Column("aliases", None, SKOS.altLabel, Node.texts),
    Column("tags", None, DCAT.keyword, Node.texts),
    Column("summary", None, DCT.description),
    Column("dataset_url", BKG.dataset, BKG.url),
    Column("repo_url", None, BKG.repositoryUrl),
    Column("leaderboard_url", None, BKG.leaderboardUrl),
    Column("reviewed", BKG.record, BKG.reviewed),
)
# The property graph has these as edges.
LINK_COLUMNS = (
    Column("family", None, BKG.statesFamily, _id),
    Column("predecessor", None, BKG.statesPredecessor, _id),
    Column("alias_of", None, BKG.aliasOf, _id),
    Column("publishers", None, DCT.publisher, _labels),
    Column("authors", None, BKG.authorEntry, _authors),
    Column("paper_title", BKG.paperReference, DCT.title),
    Column("paper_year", BKG.paperReference, BKG.year),
    Column("paper_url", BKG.paperReference, BKG.url),
    Column("arxiv", CITO.isDescribedBy, BKG.arxivId),
    Column("harnesses", None, BKG.runBy, _harnesses),
)


def attributes_of(node: Node, columns: tuple[Column, ...]) -> dict[str, Attribute]:
    """The node's value for each column, without the columns that have none."""
    values = {name: read(node.node(part) if part else node, term) for name, part, term, read in columns}
    return {name: value for name, value in values.items() if value is not None and value != []}


def as_text(value: Attribute) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return LIST_SEPARATOR.join(value)
    return str(value).lower().removesuffix(".0")
