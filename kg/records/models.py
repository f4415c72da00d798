"""The record as read: one model a block, one attribute a key of the format.

A value that is not known is None, an empty list or an empty block. The `Kind` beside a type tells
the reader which spellings to accept, so a new field needs one line here and nothing in the readers.
"""

from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from kg.records.kinds import Kind


class Mark(Enum):
    """How a list is read."""

    ORDERED = auto()  # Order and repeats mean something. Any other list of text is a set.
    WORDS = auto()  # Its entries hold no commas, so one string with commas is several entries.
    JOINED = auto()  # Given twice, it is both lists.
    BARE_ROWS = auto()  # A row may be given as the value of its first key alone.


Text = Annotated[str | None, Kind.TEXT]
Listing = Annotated[str | None, Kind.LISTING]
Label = Annotated[str | None, Kind.LABEL]
Reference = Annotated[str | None, Kind.REFERENCE]
Url = Annotated[str | None, Kind.URL]
Date = Annotated[str | None, Kind.DATE]
Moment = Annotated[str | None, Kind.MOMENT]
Number = Annotated[int | float | None, Kind.NUMBER]
Texts = Annotated[list[str], Kind.LABEL]
Words = Annotated[Texts, Mark.WORDS]
References = Annotated[list[str], Kind.REFERENCE, Mark.WORDS]

Category = Literal[
    "knowledge",
    "math",
    "coding",
    "multimodal",
    "safety",
    "human-preference",
    "embedding",
    "generation",
    "domain",
    "agentic",
    "composite",
    "reasoning",
    "instruction-following",
    "long-context",
    "translation",
    "unknown",
]


class Block(BaseModel):
    """A map of the format. Keys that it doesn't define are kept in `model_extra`."""

    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True, allow_inf_nan=False)

    def to_json(self) -> dict[str, Any]:
        """What was stated, as plain JSON values: nothing empty, and no default."""
        stated: dict[str, Any] = {}
        for key, value in self.__dict__.items():
            if isinstance(value, Block):
                value = value.to_json() or None
            elif isinstance(value, list):
                value = [row.to_json() if isinstance(row, Block) else row for row in value] or None
            if value is not None and value != "":
                stated[key] = value
        stated.update(self.__pydantic_extra__ or {})
        return stated


_B = TypeVar("_B", bound=Block)


def _empty(block: type[_B]) -> _B:
    """The default of a block: one empty instance, which all records share."""
    return Field(default_factory=cache(lambda: block()))


class Metric(Block):
    """How the benchmark is scored."""

    name: Text = None
    direction: Literal["higher_is_better", "lower_is_better"] | None = None
    unit: Text = None
    min_score: Number = None
    max_score: Number = None
    random_baseline: Number = None
    human_baseline: Number = None
    baseline_note: Text = None


class Dataset(Block):
    """The benchmark's items."""

    size: Annotated[int | None, Kind.COUNT] = None
    size_note: Text = None
    url: Url = None
    license: Listing = None
    languages: Words = Field(default_factory=list)
    modalities: Words = Field(default_factory=list)
    splits: Listing = None
    public_test_set: Annotated[bool | None, Kind.BOOLEAN] = None
    source_datasets: Texts = Field(default_factory=list)
    subsets: Texts = Field(default_factory=list)


class Publisher(Block):
    """Who made the benchmark."""

    org: Text = None
    authors: Annotated[list[str], Kind.TEXT, Mark.ORDERED] = Field(default_factory=list)
    url: Url = None


class PaperReference(Block):
    """The paper that introduces the benchmark."""

    title: Text = None
    arxiv: Annotated[str | None, Kind.ARXIV] = None
    url: Url = None
    year: Annotated[int | None, Kind.YEAR] = None


class Lineage(Block):
    """Links to other records, by id."""

    family: Reference = None
    predecessor: Reference = None
    successors: References = Field(default_factory=list)
    variants: References = Field(default_factory=list)


class Saturation(Block):
    """How near the best models are to the ceiling."""

    status: Literal["open", "watch", "saturated", "unknown"] | None = None
    top_score: Number = None
    as_of: Date = None
    note: Text = None


class Contamination(Block):
    """The risk that the items are in training data."""

    risk: Literal["low", "medium", "high", "unknown"] | None = None
    note: Text = None


class HarnessText(Block):
    """The benchmark's task names in each harness, mixed with prose."""

    lm_eval: Listing = None
    inspect_evals: Listing = None
    helm: Listing = None
    opencompass: Listing = None
    bigbench: Listing = None
    lighteval: Listing = None
    mteb: Listing = None
    other: Listing = None


class Topic(Block):
    """A domain or refinement that the benchmark measures."""

    id: Label = None
    directness: Literal["direct", "proxy"] | None = None


class Source(Block):
    """A page that the record's writer read."""

    url: Url = None
    title: Text = None
    accessed: Date = None


class Freshness(Block):
    """When the record was researched and reviewed, and by whom."""

    researched: Date = None
    researched_by: Text = None
    reviewed: Date = None
    reviewed_by: Text = None


class Page(Block):
    """What the record says about its benchmark."""

    id: Annotated[str, Kind.ID]
    name: Annotated[str, Kind.TEXT]
    aliases: Annotated[Texts, Mark.JOINED] = Field(default_factory=list)
    page_kind: Literal["benchmark", "family", "subset"] | None = None
    category: Category
    subcategory: Text = None
    status: Literal["active", "saturated", "deprecated", "superseded", "proposed", "unknown"] | None = None
    summary: Text = None
    measures: Text = None
    task_format: Text = None
    metric: Metric = _empty(Metric)
    dataset: Dataset = _empty(Dataset)
    publisher: Publisher = _empty(Publisher)
    paper: PaperReference = _empty(PaperReference)
    leaderboard_url: Url = None
    repo_url: Url = None
    same_as: Annotated[list[str], Kind.URL] = Field(default_factory=list)
    released: Date = None
    last_updated: Date = None
    lineage: Lineage = _empty(Lineage)
    saturation: Saturation = _empty(Saturation)
    contamination: Contamination = _empty(Contamination)
    harness: HarnessText = _empty(HarnessText)
    tags: Words = Field(default_factory=list)
    domains: Annotated[list[Topic], Mark.BARE_ROWS] = Field(default_factory=list)
    refinements: Annotated[list[Topic], Mark.BARE_ROWS] = Field(default_factory=list)
    sources: Annotated[list[Source], Mark.BARE_ROWS] = Field(default_factory=list)
    freshness: Freshness = _empty(Freshness)


class Build(Block):
    """The catalogue build that exported the envelope."""

    built_at: Moment = None
    commit: Label = None
    eligibility_as_of: Date = None
    export_schema_version: Label = None


class VerifiedResult(Block):
    """A score that the catalogue holds as evidence. `model_id` is display text."""

    model_id: Label = None
    score: Number = None
    unit: Text = None
    benchmark_version: Label = None
    configuration: Text = None
    evidence_date: Moment = None
    date_type: Text = None
    source_url: Url = None
    source_kind: Text = None
    verified_at: Moment = None


class Disposition(Block):
    """The catalogue's verdict on the record."""

    status: Literal["unassessed", "active", "alias", "unverified", "historical"] | None = None
    canonical_id: Reference = None
    reasons: Texts = Field(default_factory=list)
    verified_results: list[VerifiedResult] = Field(default_factory=list)
    cited_results: list[VerifiedResult] = Field(default_factory=list)


class Citation(Block):
    """Where a score is cited."""

    status: Text = None
    url: Url = None


class CoveredModel(Block):
    """One score of one model."""

    model_id: Label = None
    display_name: Label = None
    provider: Label = None
    provider_display: Label = None
    score: Number = None
    as_of: Moment = None
    source: Text = None
    attribution: Literal["verified", "unverified-legacy"] | None = None
    release_date: Moment = None
    unit: Text = None
    date_type: Text = None
    source_kind: Text = None
    model_id_as_evaluated: Label = None
    benchmark_version: Label = None
    configuration: Text = None
    verified_at: Moment = None
    citation: Citation = _empty(Citation)


class Envelope(Block):
    """One whole record."""

    page: Page
    body: Text = None
    build: Build = _empty(Build)
    disposition: Disposition = _empty(Disposition)
    models_covered: list[CoveredModel] = Field(default_factory=list)


def alias_envelope(page: dict[str, Any], canonical_id: str) -> dict[str, Any]:
    """The record that a rename leaves under the page's id."""
    kept = {key: page[key] for key in ("id", "name", "page_kind", "category") if key in page}
    return {"page": kept, "disposition": {"status": "alias", "canonical_id": canonical_id}}
