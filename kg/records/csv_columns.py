"""The columns of `kg export csv` that hold what a record states, which `kg add` reads back."""

from kg.records.dotted_fields import dotted_fields

# Columns with a short name of their own, by field. Any other column is named as its field is.
_SHORT_NAMES = {
    "dataset.size": "size",
    "dataset.public_test_set": "public_test_set",
    "dataset.license": "licence_statement",
    "dataset.url": "dataset_url",
    "contamination.risk": "risk",
    "saturation.status": "saturation",
    "saturation.top_score": "top_score",
    "metric.name": "metric",
    "metric.unit": "unit",
    "metric.direction": "direction",
    "metric.random_baseline": "random_baseline",
    "metric.human_baseline": "human_baseline",
    "freshness.reviewed": "reviewed",
    "lineage.family": "family",
    "lineage.predecessor": "predecessor",
    "publisher.authors": "authors",
    "paper.title": "paper_title",
    "paper.year": "paper_year",
    "paper.url": "paper_url",
}
# A table with any of these is an export of ours.
TELLING_COLUMNS = frozenset(("licence_statement", "licence_status", "catalogue_licence", "catalogue_credit"))


def stated_columns() -> dict[str, str]:
    """The column of each field."""
    return {field: _SHORT_NAMES.get(field, field) for field in dotted_fields()}
