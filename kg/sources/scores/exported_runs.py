"""What an exported Every Eval Ever file carries beside the schema's fields, to be read back as the same run.

The schema has no place for shots, limits, checkpoints or a number's trailing zeros. They travel as JSON text
under the key `benchkg` of its free maps.
"""

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from kg.runs import Run, Score, stated_fields
from kg.sources.scores import values
from kg.sources.scores.values import mapping, mappings

if TYPE_CHECKING:
    from pydantic import TypeAdapter

KEY = "benchkg"
ID_KEY = "benchkg_run_id"
_MODEL_KEY = "benchkg_model_id"


def run_details(run: Run, run_id: str, written_model_id: str) -> dict[str, str]:
    fields = stated_fields(run) | {"model": run.model and stated_fields(run.model)}
    del fields["scores"]
    return {ID_KEY: run_id, _MODEL_KEY: written_model_id, KEY: json.dumps(fields, ensure_ascii=False)}


def score_details(score: Score) -> dict[str, str]:
    fields = stated_fields(score)
    del fields["task"]
    return {KEY: json.dumps(fields, ensure_ascii=False)}


def exported_run(document: dict[str, Any], file_name: str) -> Run | None:
    """The run that a file was exported from. None for any other file, and for an export that was edited."""
    details = mapping(mapping(document.get("source_metadata")).get("additional_details"))
    if ID_KEY not in details:
        return None
    try:
        scores = [_score(result) for result in mappings(document["evaluation_results"])]
        run = _adapter().validate_python(json.loads(details[KEY]) | {"scores": scores, "file": file_name})
        same_model = document["model_info"]["id"] == details[_MODEL_KEY]
    except (KeyError, TypeError, ValueError, RecursionError):
        return None
    return run if same_model and run.id == details[ID_KEY] else None


def _score(result: dict[str, Any]) -> dict[str, Any]:
    details = result["score_details"]
    fields: dict[str, Any] = {"metric": None, **json.loads(details["details"][KEY])}
    error = mapping(mapping(details.get("uncertainty")).get("standard_error")).get("value")
    for written, number in ((fields["value"], details["score"]), (fields.get("stderr"), error)):
        if as_number(written) != as_number(number):
            raise ValueError("The number was edited.")
    return fields | {"task": result["evaluation_name"]}


def as_number(written: object) -> float | None:
    """The value of a number as a source wrote it, such as `0.850` or `77.0%`."""
    plain = (
        values.number(written.removesuffix("%").replace("\u2212", "-")) if isinstance(written, str) else None
    )
    return None if plain is None else float(plain)


@cache
def _adapter() -> "TypeAdapter[Run]":
    from pydantic import TypeAdapter

    return TypeAdapter(Run)
