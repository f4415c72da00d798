"""Benchmark records: their models, and reading them from files."""

from kg.records.files import RecordFiles, find_record_files
from kg.records.models import (
    Block,
    Build,
    Citation,
    Contamination,
    CoveredModel,
    Dataset,
    Disposition,
    Envelope,
    Freshness,
    HarnessText,
    Lineage,
    Metric,
    Page,
    PaperReference,
    Publisher,
    Saturation,
    Source,
    Topic,
    VerifiedResult,
)
from kg.records.origin import Origin
from kg.records.reader import ParsedRecord, read_records

__all__ = [
    "Block",
    "Build",
    "Citation",
    "Contamination",
    "CoveredModel",
    "Dataset",
    "Disposition",
    "Envelope",
    "Freshness",
    "HarnessText",
    "Lineage",
    "Metric",
    "Origin",
    "Page",
    "PaperReference",
    "ParsedRecord",
    "Publisher",
    "RecordFiles",
    "Saturation",
    "Source",
    "Topic",
    "VerifiedResult",
    "find_record_files",
    "read_records",
]
