"""Every stated change shows, and nothing else does. The edits come from the record's models."""

import copy
import json
from typing import Literal, get_args, get_origin

from hypothesis import given, settings
from hypothesis import strategies as st

import kg
from kg.diff import compare, render
from kg.records.kinds import Kind
from kg.records.models import Block, Envelope, Mark
from tests.diffing.samples import markdown_pieces, record

VALUES = {
    Kind.REFERENCE: ["other_a", "other_b"],
    Kind.URL: ["https://example.org/a", "https://example.org/b"],
    Kind.ARXIV: ["2110.00001", "2110.00002"],
    Kind.DATE: ["2021-03", "2021-03-01"],
    Kind.MOMENT: ["2021-03-01", "2021-03-01T10:00:00Z"],
    Kind.YEAR: [2020, 2021],
    Kind.COUNT: [0, 7],
    Kind.NUMBER: [0, 0.5],
    Kind.BOOLEAN: [False, True],
}


def fields_of(block, path=(), rows=()):
    """Each field's path, with two values for it. `rows` is the path of the list that it stands in."""
    for key, field in block.model_fields.items():
        kinds = [field.annotation, *get_args(field.annotation)]
        if part := next((k for k in kinds if isinstance(k, type) and issubclass(k, Block)), None):
            in_list = get_origin(field.annotation) is list
            yield from fields_of(part, (*path, key), (*path, key) if in_list else rows)
            continue
        choices = [choice for k in kinds if get_origin(k) is Literal for choice in get_args(k)]
        values = choices[:2] or next((VALUES[m] for m in field.metadata if m in VALUES), ["one", "two"])
        if get_origin(field.annotation) is list:
            values = [values, values[::-1] if Mark.ORDERED in field.metadata else values[:1]]
        yield (*path, key), rows, values
    yield (*path, "x_unknown"), rows, [{"a": [1]}, {"a": [True]}]


FIELDS = [field for field in fields_of(Envelope) if field[0] != ("page", "id")]


def with_value(envelope, path, rows, value):
    place = edited = copy.deepcopy(envelope)
    for depth, key in enumerate(path[:-1], 1):
        place = place.setdefault(key, [{}])[0] if path[:depth] == rows else place.setdefault(key, {})
    place[path[-1]] = value
    return edited


def stated(diff):
    return {
        edit["id"]: {change["pointer"]: change for change in edit["changes"] if not change["derived"]}
        for edit in json.loads(render(diff, "json"))["changed"]
    }


def test_every_field_shows_when_it_is_set_changed_or_removed(built):
    assert len(FIELDS) > 120
    bare = [record(f"r{n}", category="safety") for n in range(len(FIELDS))]
    unset = built(*bare)
    first, second = (
        built(*(with_value(r, path, rows, v[side]) for r, (path, rows, v) in zip(bare, FIELDS, strict=True)))
        for side in (0, 1)
    )
    for old, new in ((unset, second), (first, second), (second, unset)):
        diff = compare(old, new)
        found, text = stated(diff), render(diff, "text")
        for n, (path, rows, _) in enumerate(FIELDS):
            expected = [] if path[0] == "build" else ["/" + "/".join(rows or path)]
            assert list(found.get(f"r{n}", ())) == expected, path
            for change in found.get(f"r{n}", {}).values():
                assert change["text"] and all(f"  r{n}: {line}\n" in text for line in change["text"])


PIECES = [*'"\\`*_|<>[]#@&~\n\r\x00\x1b\u202e\u2028\xa0 ', "``", "</details>", "\n# ", "@name", "#1", "שלום"]
hostile = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=8).map(
    lambda pieces: f"`{''.join(pieces)}<b>"
)
edits = st.lists(st.tuples(st.sampled_from(FIELDS), st.integers(0, 1), hostile), max_size=10)


def edited(envelope, drawn):
    for (path, rows, values), side, text in drawn:
        if path[-1] == "x_unknown":
            envelope = with_value(envelope, (*path[:-1], text), rows, [text, values[side]])
        else:
            envelope = with_value(envelope, path, rows, text if values[0] == "one" else values[side])
    return envelope


def leaves(value, pointer=""):
    if not isinstance(value, dict):
        return {pointer: json.dumps(value, sort_keys=True)}
    steps = {key.replace("~", "~0").replace("/", "~1"): inner for key, inner in value.items()}
    return {p: v for step, inner in steps.items() for p, v in leaves(inner, f"{pointer}/{step}").items()}


@settings(max_examples=25)
@given(edits, edits)
def test_the_json_turns_the_old_record_into_the_new_and_text_stays_text(built, shared, later):
    before = edited(record(), shared)
    old, new = built(before, fail_on="never"), built(edited(before, later), fail_on="never")
    diff = compare(old, new)
    [have], [wanted] = ([leaves({**r, "build": {}}) for r in kg.load(b.path).records()] for b in (old, new))
    for pointer, change in stated(diff).get("sums", {}).items():
        assert have.pop(pointer, "null") == json.dumps(change["old"], sort_keys=True)
        assert change["old"] != change["new"] or json.dumps(change["old"]) != json.dumps(change["new"])
        assert change["text"]
        have |= {} if change["new"] is None else leaves(change["new"], pointer)
    assert have == wanted

    assert all(line.replace("\u200e", "").isprintable() for line in render(diff, "text").split("\n"))
    pieces = markdown_pieces(render(diff, "markdown"))
    ours = {"text", "code_inline", "strong", "paragraph", "heading", "bullet_list", "list_item"}
    assert {piece.type.removesuffix("_open").removesuffix("_close") for piece in pieces} <= ours
    assert not set("".join(piece.content for piece in pieces if piece.type == "text")) & set("`<>@#*\\ש")
