import json

import pytest

from kg.diff import compare, render
from tests.diffing.samples import record


def told(old, new):
    return [line.strip() for line in render(compare(old, new), "text").splitlines() if line.startswith(" ")]


def results(*rows):
    keys = ("model_id", "score", "configuration")
    return {"envelope": {"models_covered": [dict(zip(keys, row, strict=False)) for row in rows]}}


FILLER = "Some words that stay. " * 20
A, B = ({"url": f"https://example.org/{name}"} for name in "ab")
EDITS = {
    "choice": (
        {"saturation": {"status": "watch"}},
        {"saturation": {"status": "saturated"}},
        ["saturation watch → saturated"],
    ),
    "zero": ({}, {"dataset": {"size": 0}}, ["dataset size (none) → 0"]),
    "false": ({"dataset": {"public_test_set": False}}, {}, ["dataset public test set false → (none)"]),
    "date": ({"released": "2021-10"}, {"released": "2021-10-27"}, ["released 2021-10 → 2021-10-27"]),
    "set": ({"tags": ["a", "b"]}, {"tags": ["c", "b", "d"]}, ["tags added: c, d", "tags removed: a"]),
    "set_order": ({"tags": ["a", "b"]}, {"tags": ["b", "a"]}, []),
    "order": (
        {"publisher": {"authors": ["Author One", "Author Two"]}},
        {"publisher": {"authors": ["Author Two", "Author One"]}},
        ["authors reordered"],
    ),
    "typo": (
        {"publisher": {"authors": ["Author One", "Autor Two"]}},
        {"publisher": {"authors": ["Author One", "Author Two"]}},
        ['authors "Autor Two" → "Author Two"'],
    ),
    "source_added": ({"sources": [A]}, {"sources": [B, A]}, ["sources added: https://example.org/b"]),
    "source_edited": (
        {"sources": [A, B]},
        {"sources": [A, B | {"accessed": "2024-01-02"}]},
        ["sources, https://example.org/b: accessed (none) → 2024-01-02"],
    ),
    "scores": (
        results(("m1", 1, "0-shot"), ("m1", 2, "5-shot"), ("m2", 3)),
        results(("m1", 20, "5-shot"), ("m1", 1, "0-shot"), ("m3", 4)),
        ["results, m1: score 2 → 20", "results added: m3, score 4", "results removed: m2, score 3"],
    ),
    "row_twice": (results(("m1", 1)), results(("m1", 1), ("m1", 1)), ["results added: m1, score 1"]),
    "long_text": (
        {"envelope": {"body": f"Title\n{FILLER}It is easy. {FILLER}End"}},
        {"envelope": {"body": f"Title\n{FILLER}It is hard. {FILLER}End"}},
        [
            'body "…that stay. It is easy. Some words that…" → '
            '"…that stay. It is hard. Some words that…" (lines: +1 −1)'
        ],
    ),
    "white_space": ({"summary": "a b"}, {"summary": "a\tb"}, [r'summary "a b" → "a\tb"']),
    "true_is_not_one": ({"x": 1}, {"x": True}, ["extra field x 1 → true"]),
    "text_is_not_one": ({"paper": {"x": 1}}, {"paper": {"x": "1"}}, ['paper extra field x 1 → "1"']),
    "leftward": ({"summary": "א"}, {"summary": "ב"}, ['summary "א"\u200e → "ב"\u200e']),
    "build_block": (
        {"envelope": {"build": {"commit": "abc", "built_at": "2024-01-01"}}},
        {"envelope": {"build": {"commit": "def", "runner": "new"}}},
        [],
    ),
    "first_build_block": ({}, {"envelope": {"build": {"commit": "def"}}}, []),
    "licence": (
        {"dataset": {"license": "MIT"}},
        {"dataset": {"license": "CC BY-NC 4.0"}},
        [
            'licence statement MIT → "CC BY-NC 4.0"',
            "licence MIT → CC-BY-NC-4.0 [derived]",
            "commercial use allowed → forbidden [derived]",
        ],
    ),
    "echo": (
        {"repo_url": "https://github.com/example/a"},
        {"repo_url": "https://github.com/example/b"},
        ["repo url https://github.com/example/a → https://github.com/example/b"],
    ),
}


@pytest.fixture(scope="module")
def edited(built):
    return told(*(built(*(record(own, **edit[side]) for own, edit in EDITS.items())) for side in (0, 1)))


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_told_in_a_maintainers_words(edited, name):
    own = [line.removeprefix(f"{name}: ") for line in edited if line.startswith(f"{name}: ")]
    assert own == EDITS[name][2]


def test_a_new_snapshot_makes_a_task_missing(built):
    def snapshot(version, *tasks):
        head = {"format_version": 1, "harness": "lm_eval", "version": version}
        return {"harnesses/lm_eval.json": json.dumps(head | {"tasks": tasks})}

    records = [record(own, harness={"lm_eval": own}) for own in ("sums", "essays")]
    old = built(*records, files=snapshot("v1", {"names": {"sums": "", "essays": ""}}))
    new = built(*records, files=snapshot("v2", {"names": {"essays": ""}, "superseded_by": ["essays_v2"]}))
    assert told(old, new) == [
        "version of harness lm_eval: v1 → v2 [derived]",
        "replacements of task lm_eval essays added: essays_v2 [derived]",
        "sums: task lm_eval sums: confirmed → missing [derived]",
    ]


def test_a_correction_shows_with_what_it_changed(built):
    sums = record(dataset={"url": "https://huggingface.co/datasets/example/old"})
    correction = (
        "records:\n  sums: {reason: It moved., location: 'https://huggingface.co/datasets/example/new'}"
    )
    assert told(built(sums), built(sums, files={"corrections.yaml": correction})) == [
        "sums: corrected links added: location",
        'sums: correction reason (none) → "It moved."',
        "sums: data location https://huggingface.co/datasets/example/old → "
        "https://huggingface.co/datasets/example/new [derived]",
    ]


def test_removing_a_record_that_others_name_leaves_an_id_with_no_record(built):
    child = record("child", lineage={"family": "sums"})
    old, new = built(record(), child), built(child)
    assert told(old, new) == ["ids with no record added: sums [derived]", "sums: Sums"]
    assert render(compare(new, old)).startswith("1 benchmark added.\n")


def test_settings_are_the_catalogues_changes(built):
    diff = compare(built(record()), built(record(), files={"kg.toml": 'licence = "CC0-1.0"'}))
    assert render(diff) == "No benchmark changed.\n\nCatalogue\n  licence (none) → CC0-1.0\n"


def test_a_base_inside_a_records_text_is_still_its_text(built):
    old, new = (
        built(record(summary=f"See <{base}benchmark/sums> .\n<{base}x> ."), record("same"), base=base)
        for base in ("https://example.org/a/", "https://example.org/b/")
    )
    diff = compare(old, new)
    assert [(edit.id, change.pointer) for edit in diff.changed for change in edit.changes] == [
        ("sums", "/page/summary")
    ]
