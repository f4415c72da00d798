"""The field table: where each field of a record stands in the graph. It drives the mapping both ways."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from kg import terms
from kg.terms import Term
from kg.vocab import BKG, CITO, DCAT, DCT, DQV, MLS, OA, PROV, SKOS, concept


@dataclass(frozen=True, slots=True)
class Value:
    """A scalar or, with `many`, a set of them. `bounds` are for a date's first and last day."""

    key: str
    predicate: Term
    encode: Callable[[Any], Term] = terms.string
    decode: Callable[[Term], Any] = terms.value_of
    many: bool = False
    bounds: tuple[Term, Term] | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    """Another benchmark, by id or IRI. Text that is no id is kept as an extra field."""

    key: str
    predicate: Term
    many: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """A block with no node of its own. Its fields describe the node named by `on`, or else its parent's."""

    key: str
    fields: "Fields"
    on: Literal["benchmark", "record"] | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """A block that is a node, unless it is empty."""

    key: str
    predicate: Term
    types: tuple[Term, ...]
    fields: "Fields"


@dataclass(frozen=True, slots=True)
class Rows:
    """A list with a node for each row.

    An ordered list names the predicate that tells its rows apart in `ordered_by`, and each row gets a
    position; other rows are told apart by all that they hold. A row that is a bare string has one field.
    """

    key: str
    predicate: Term
    fragment: str
    types: tuple[Term, ...]
    fields: "Fields"
    ordered_by: Term | None = None
    on: Literal["benchmark", "record"] = "benchmark"
    bare: bool = False


Fields = tuple[Value | Reference | Group | Part | Rows, ...]


def choice(key: str, predicate: Term, scheme: str) -> Value:
    start = len(concept(scheme, "")) - 1
    return Value(key, predicate, lambda notation: concept(scheme, notation), lambda term: term[start:-1])


def number(key: str, predicate: Term) -> Value:
    return Value(key, predicate, terms.decimal)


def date(key: str, predicate: Term, bounds: tuple[Term, Term] | None = None) -> Value:
    return Value(key, predicate, terms.date, bounds=bounds)


_DATED = (BKG.datedFrom, BKG.datedUntil)
_RESULT = (BKG.Result, MLS.ModelEvaluation)

METRIC: Fields = (
    Value("name", BKG.metricName),
    choice("direction", BKG.direction, "direction"),
    Value("unit", BKG.unitText),
    number("min_score", BKG.minScore),
    number("max_score", BKG.maxScore),
    number("random_baseline", BKG.randomBaseline),
    number("human_baseline", BKG.humanBaseline),
    Value("baseline_note", BKG.baselineNote),
)
DATASET: Fields = (
    Value("size", BKG.size, terms.integer),
    Value("size_note", BKG.sizeNote),
    Value("url", BKG.url),
    Value("license", DCT.rights),
    Value("languages", BKG.languageText, many=True),
    Value("modalities", BKG.modalityText, many=True),
    Value("splits", BKG.splits),
    Value("public_test_set", BKG.publicTestSet, terms.boolean),
    Value("source_datasets", BKG.sourceDatasetText, many=True),
    Value("subsets", BKG.subsetName, many=True),
)
AUTHOR: Fields = (Value("name", BKG.authorText),)
PUBLISHER: Fields = (
    Value("org", BKG.publisherText),
    Rows("authors", BKG.authorEntry, "author", (BKG.AuthorEntry,), AUTHOR, BKG.authorText, bare=True),
    Value("url", BKG.publisherUrl),
)
PAPER: Fields = (
    Value("title", DCT.title),
    Value("arxiv", BKG.arxivText),
    Value("url", BKG.url),
    Value("year", BKG.year, terms.integer),
)
LINEAGE: Fields = (
    Reference("family", BKG.statesFamily),
    Reference("predecessor", BKG.statesPredecessor),
    Reference("successors", BKG.statesSuccessor, many=True),
    Reference("variants", BKG.statesVariant, many=True),
)
SATURATION: Fields = (
    choice("status", OA.hasBody, "saturation"),
    number("top_score", BKG.topScore),
    date("as_of", BKG.asOf, _DATED),
    Value("note", BKG.note),
)
CONTAMINATION: Fields = (
    choice("risk", OA.hasBody, "risk"),
    Value("note", BKG.note),
)
HARNESS: Fields = (
    Value("lm_eval", BKG.lmEvalText),
    Value("inspect_evals", BKG.inspectEvalsText),
    Value("helm", BKG.helmText),
    Value("opencompass", BKG.opencompassText),
    Value("bigbench", BKG.bigbenchText),
    Value("lighteval", BKG.lightevalText),
    Value("mteb", BKG.mtebText),
    Value("other", BKG.otherHarnessText),
)
TOPIC: Fields = (
    Value("id", BKG.topicId),
    choice("directness", BKG.directness, "directness"),
)
SOURCE: Fields = (
    Value("url", BKG.url),
    Value("title", DCT.title),
    date("accessed", BKG.accessed),
)
FRESHNESS: Fields = (
    date("researched", BKG.researched),
    Value("researched_by", BKG.researchedBy),
    date("reviewed", BKG.reviewed, (BKG.reviewedFrom, BKG.reviewedUntil)),
    Value("reviewed_by", BKG.reviewedBy),
)
PAGE: Fields = (
    Value("id", DCT.identifier),
    Value("name", DCT.title),
    Value("aliases", SKOS.altLabel, many=True),
    choice("page_kind", BKG.pageKind, "kind"),
    choice("category", BKG.category, "category"),
    Value("subcategory", BKG.subcategory),
    choice("status", BKG.status, "status"),
    Value("summary", DCT.description),
    Value("measures", BKG.measures),
    Value("task_format", BKG.taskFormat),
    Part("metric", BKG.metric, (BKG.Metric, MLS.EvaluationMeasure), METRIC),
    Part("dataset", BKG.dataset, (BKG.Dataset, DCAT.Dataset), DATASET),
    Group("publisher", PUBLISHER),
    Part("paper", BKG.paperReference, (BKG.PaperReference,), PAPER),
    Value("leaderboard_url", BKG.leaderboardUrl),
    Value("repo_url", BKG.repositoryUrl),
    Value("same_as", BKG.sameAsUrl, many=True),
    date("released", DCT.issued, (BKG.releasedFrom, BKG.releasedUntil)),
    date("last_updated", DCT.modified, (BKG.updatedFrom, BKG.updatedUntil)),
    Group("lineage", LINEAGE),
    Part(
        "saturation", BKG.saturationAssessment, (BKG.SaturationAssessment, DQV.QualityAnnotation), SATURATION
    ),
    Part(
        "contamination",
        BKG.contaminationAssessment,
        (BKG.ContaminationAssessment, DQV.QualityAnnotation),
        CONTAMINATION,
    ),
    Group("harness", HARNESS),
    Value("tags", DCAT.keyword, many=True),
    Rows("domains", BKG.domainLink, "domain", (BKG.TopicLink,), TOPIC),
    Rows("refinements", BKG.refinementLink, "refinement", (BKG.TopicLink,), TOPIC),
    Rows("sources", BKG.source, "source", (BKG.Source, CITO.Citation), SOURCE, BKG.url, on="record"),
    Group("freshness", FRESHNESS, on="record"),
)
BUILD: Fields = (
    date("built_at", BKG.builtAt),
    Value("commit", BKG.commit),
    date("eligibility_as_of", BKG.eligibilityAsOf),
    Value("export_schema_version", BKG.exportSchemaVersion),
)
_SCORE: Fields = (
    number("score", BKG.score),
    Value("unit", BKG.unitText),
    Value("benchmark_version", BKG.benchmarkVersion),
    Value("configuration", BKG.configuration),
    Value("date_type", BKG.dateType),
    Value("source_kind", BKG.sourceKind),
    date("verified_at", BKG.verifiedAt),
)
VERIFIED_RESULT: Fields = (
    Value("model_id", BKG.modelText),
    *_SCORE,
    date("evidence_date", BKG.asOf, _DATED),
    Value("source_url", BKG.url),
)
DISPOSITION: Fields = (
    choice("status", BKG.disposition, "disposition"),
    Value("canonical_id", BKG.canonicalId),
    Value("reasons", BKG.dispositionReason, many=True),
    Rows("verified_results", BKG.verifiedResult, "result-verified", _RESULT, VERIFIED_RESULT),
    Rows("cited_results", BKG.citedResult, "result-cited", _RESULT, VERIFIED_RESULT),
)
COVERED_MODEL: Fields = (
    Value("model_id", BKG.modelId),
    Value("display_name", BKG.modelName),
    Value("provider", BKG.providerId),
    Value("provider_display", BKG.providerName),
    *_SCORE,
    date("as_of", BKG.asOf, _DATED),
    Value("source", BKG.sourceText),
    choice("attribution", BKG.attribution, "attribution"),
    date("release_date", BKG.modelReleased),
    Value("model_id_as_evaluated", BKG.modelText),
    Group("citation", (Value("status", BKG.citationStatus), Value("url", BKG.citationUrl))),
)
# The envelope's own fields describe the record.
ENVELOPE: Fields = (
    Group("page", PAGE, on="benchmark"),
    Value("body", BKG.body),
    Part("build", PROV.wasGeneratedBy, (BKG.Build, PROV.Activity), BUILD),
    Group("disposition", DISPOSITION),
    Rows("models_covered", BKG.coveredResult, "result-covered", _RESULT, COVERED_MODEL),
)
