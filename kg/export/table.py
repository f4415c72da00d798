"""CSV, with a row for each record."""

from collections.abc import Iterator
from typing import BinaryIO

from kg.export.attributes import LINK_COLUMNS, OWN_COLUMNS, Attribute, attributes_of
from kg.export.safe_csv import write_rows
from kg.export.source import Source

_COLUMNS = OWN_COLUMNS + LINK_COLUMNS


def write(source: Source, stream: BinaryIO) -> None:
    # CSV has no place for a comment, and a row may well be copied out alone.
    terms = {f"catalogue_{key}": text for key, text in source.about.items() if key != "title"}
    names = ["id", *(column.name for column in _COLUMNS), "iri", "catalogue_licence", "catalogue_credit"]

    def rows() -> Iterator[tuple[str, dict[str, Attribute]]]:
        for record_id in source.build.ids:
            benchmark = source.build.benchmark(record_id)
            yield (
                record_id,
                {"id": record_id, **attributes_of(benchmark, _COLUMNS), "iri": benchmark.iri, **terms},
            )

    write_rows(source, stream, {name: name for name in names}, rows())
