"""The lists of sources. A source is a module with two functions, `recognises` and `read`.

The first source of a list that recognises a file reads it. Modules are imported when first needed.
"""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Protocol, TypeVar, cast

from kg.sources.file import SourceFile

RECORD_SOURCES = [
    "kg.sources.records.json_records",
    "kg.sources.records.yaml_records",
]
SCORE_SOURCES = [
    "kg.sources.scores.every_eval_ever",
    "kg.sources.scores.inspect_logs",
    "kg.sources.scores.lighteval",
    "kg.sources.scores.lm_eval",
    "kg.sources.scores.helm",
    "kg.sources.scores.mteb",
    "kg.sources.scores.modelspec",
    "kg.sources.scores.model_cards",
    "kg.sources.scores.eval_results",
    "kg.sources.scores.opencompass",
    "kg.sources.scores.score_table",
]
IMPORT_SOURCES = [
    "kg.sources.imports.croissant",
    "kg.sources.imports.dataset_card",
    "kg.sources.imports.table",
]

Item_co = TypeVar("Item_co", covariant=True)


class Source(Protocol[Item_co]):
    """A record source yields `ParsedRecord`s, a score source `Run`s, and an import source `Draft`s.

    The last two yield `Finding`s as well. An import source names its format in `WHAT`, for messages.
    """

    def recognises(self, file: SourceFile) -> bool:
        """Whether the file is in this source's format. It looks at little more than `file.head`."""

    def read(self, file: SourceFile) -> Iterator[Item_co]:
        """What the file holds. It raises `Unreadable` for a fault that ends the file."""


def source_of(file: SourceFile, modules: Sequence[str]) -> Source[Item_co] | None:
    sources = (cast("Source[Item_co]", import_module(name)) for name in modules)
    return next((source for source in sources if source.recognises(file)), None)
