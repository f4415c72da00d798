"""The records as one JSON file, with RML rules made from the field table. Arguments: RECORDS FOLDER.

The rules give one statement for each value, as a plain literal: less than benchkg makes of it.
"""

import json
import sys
from pathlib import Path

from kg.mapping.fields import ENVELOPE, Group, Part, Rows
from kg.sources.record_files import find_record_files, read_records
from kg.vocab import DEFAULT_BASE

folder = Path(sys.argv[2])
folder.mkdir(exist_ok=True)
files = find_record_files([Path(sys.argv[1])]).files
envelopes = [
    reading.record.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    for file in files
    for reading in read_records(file)
]
# Morph-KGC multiplies out all the lists under a top-level key, so the page's fields move to the top.
records = [envelope.pop("page") | envelope for envelope in envelopes]
(folder / "records.json").write_text(json.dumps(records))


def statements(fields, prefix, node, values):
    """The node's template, the predicate and the reference, for each field that some record has."""
    for field in fields:
        path = f"{prefix}{field.key}"
        found = values if path == "page" else [value[field.key] for value in values if value.get(field.key)]
        if not found:
            continue
        if isinstance(field, Group):
            yield from statements(field.fields, "" if path == "page" else f"{path}.", node, found)
        elif isinstance(field, Part):
            yield from statements(field.fields, f"{path}.", f"{node}/{field.key}", found)
        elif isinstance(field, Rows) and not field.bare:
            rows = [row for rows in found for row in rows]
            key = next(each.key for each in field.fields if each.key in rows[0])
            yield from statements(field.fields, f"{path}.", f"{node}/{field.key}/{{{path}.{key}}}", rows)
        else:
            yield node, field.predicate, path


source = f'rml:source "{folder}/records.json" ; rml:referenceFormulation rml:JSONPath ; rml:iterator "$.*"'
rules = [
    f'<#rule{number}> rml:logicalSource [ {source} ] ; rml:subjectMap [ rml:template "{node}" ] ;\n'
    f'  rml:predicateObjectMap [ rml:predicate {predicate} ; rml:objectMap [ rml:reference "{path}" ] ] .'
    for number, (node, predicate, path) in enumerate(
        statements(ENVELOPE, "", f"{DEFAULT_BASE}benchmark/{{id}}", records)
    )
]
(folder / "rules.ttl").write_text("\n".join(["@prefix rml: <http://w3id.org/rml/> .", *rules]))
