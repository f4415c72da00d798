"""The published JSON Schema and the manual keep step with the models."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from kg.records.schema import json_schema
from kg.resources import ONTOLOGY, STARTER_RECORDS
from kg.sources.record_files import find_record_files, read_records

SCHEMA = json.loads((ONTOLOGY / "record.schema.json").read_text("utf-8"))
PAGE = {"id": "demo", "name": "Demo", "category": "math"}


def test_the_published_schema_is_the_models():
    Draft7Validator.check_schema(SCHEMA)
    assert json_schema() == SCHEMA, "Run: python -m kg.records.schema > ontology/record.schema.json"


def test_the_manual_names_every_field_and_value():
    manual = (Path(__file__).parents[2] / "docs/record-format.md").read_text("utf-8")
    fields = [
        item for block in SCHEMA["definitions"].values() for item in block.get("properties", {}).items()
    ]
    words = {word for name, field in fields for word in (name, *field.get("enum", ())) if word}
    assert len(words) > 100
    assert sorted(word for word in words if f"`{word}`" not in manual) == []


@pytest.mark.parametrize(
    "flaw",
    [{"id": "A"}, {"name": ""}, {"status": "old"}, {"released": "2023-13"}, {"dataset": {"size": "x"}}],
)
def test_a_flaw_is_rejected_in_every_form(flaw):
    is_valid = Draft7Validator(SCHEMA).is_valid
    for form in (lambda page: page, lambda page: {"page": page}, lambda page: [{"page": page}]):
        assert is_valid(form(PAGE)) and not is_valid(form(PAGE | flaw))


def test_the_starter_records_conform():
    records = [r.record for path in find_record_files([STARTER_RECORDS]).files for r in read_records(path)]
    assert records
    Draft7Validator(SCHEMA).validate([record.to_json() for record in records])


def test_real_envelopes_conform(outside_data):
    paths = list(outside_data.glob("envelopes/*/*.json"))
    assert paths
    Draft7Validator(SCHEMA).validate([json.loads(path.read_bytes()) for path in paths])
