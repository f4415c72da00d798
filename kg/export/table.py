"""CSV, with a row for each record. `kg add` reads the columns of stated fields back."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from kg.export.attributes import LINK_COLUMNS, OWN_COLUMNS, Attribute, attributes_of
from kg.export.safe_csv import write_rows
from kg.export.source import Source
from kg.mapping.envelopes import envelope_of
from kg.mapping.own_fields import declared_keys, own_values
from kg.records.csv_columns import stated_columns
from kg.records.dotted_fields import flattened

_COLUMNS = OWN_COLUMNS + LINK_COLUMNS
_FIRST = ["id", *(column.name for column in _COLUMNS), "iri", "catalogue_licence", "catalogue_credit"]


def write(source: Source, stream: BinaryIO) -> None:
    columns = stated_columns()
    own = {
        key: f"own_{key}" if key in _FIRST or key in columns.values() else key
        for key in declared_keys(source.build)
    }
    names = [*_FIRST, *(column for column in columns.values() if column not in _FIRST), *own.values()]

    def rows() -> Iterator[tuple[str, dict[str, Attribute]]]:
        for record_id in source.build.ids:
            benchmark = source.build.benchmark(record_id)
            fields = flattened(envelope_of(benchmark))
            stated = {columns[name]: _cell(value) for name, value in fields.items() if name in columns}
            stated |= {own[field.key]: _cell(field.stated) for field in own_values(benchmark)}
            # CSV has no place for a comment, and a row may well be copied out alone.
            about = source.about_of(benchmark)
            terms = {f"catalogue_{key}": text for key, text in about.items() if key != "title"}
            yield record_id, {**stated, **attributes_of(benchmark, _COLUMNS), "iri": benchmark.iri, **terms}

    write_rows(source, stream, {name: name for name in names}, rows())


def _cell(value: Any) -> Attribute:
    """A list of rows, or of texts that hold a semicolon, is written as JSON."""
    is_plain = not isinstance(value, list) or all(isinstance(each, str) and ";" not in each for each in value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)
