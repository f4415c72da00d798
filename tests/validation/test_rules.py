"""Flaws planted in records, and what `kg validate` says of them."""

# A case reads best on one line.
# ruff: noqa: E501

import json

import pytest
import rdflib
from rdflib import SH

from kg.validate.shapes import WORDING, cross_record_shapes, record_shapes

PERCENT = {"unit": "%", "min_score": 0, "max_score": 100}


def record(id, envelope=None, **page):
    return {"page": {"id": id, "name": f"Name of {id}", "category": "math", **page}, **(envelope or {})}


def alias(id, target, status="alias"):
    return record(id, {"disposition": {"status": status, "canonical_id": target}})


def scored(id, score, unit, metric=PERCENT, rows="verified_results"):
    return record(
        id,
        {"disposition": {rows: [{"score": 1, "unit": unit}, {"score": score, "unit": unit}]}},
        metric=metric,
    )


# Each case: its records, then each finding as (code, record, pointer, words of the message).
CASES = {
    "an id that Windows keeps for a device": (
        [record("com1"), record("com10"), record("console")],
        ("reserved-id", "com1", "/page/id", "a file or folder named com1,"),
    ),
    "a cycle stated from both ends, with dates that can't all fit": (
        [
            record("ring_a", released="2020", lineage={"predecessor": "ring_b", "successors": ["ring_c"]}),
            record("ring_b", released="2021", lineage={"predecessor": "ring_c"}),
            record("ring_c", released="2022"),
            record("ring_tail", lineage={"predecessor": "ring_a"}),
        ],
        ("succession-cycle", "ring_a", "/page/lineage/predecessor", "ring_a → ring_b → ring_c → ring_a."),
    ),
    "a cycle of successors alone": (
        [record("turn_a", lineage={"successors": ["turn_b"]}), record("turn_b", lineage={"successors": ["turn_a"]})],
        ("succession-cycle", "turn_b", "/page/lineage/successors/0", "turn_a → turn_b → turn_a"),
    ),
    "a cycle through a placeholder": (
        [record("loop_z", lineage={"predecessor": "loop_a", "successors": ["loop_a"]})],
        ("succession-cycle", "loop_z", "/page/lineage/successors/0", "loop_a → loop_z → loop_a"),
        ("dangling-lineage", "loop_z", "/page/lineage/predecessor", "loop_a as its predecessor"),
        ("dangling-lineage", "loop_z", "/page/lineage/successors/0", "loop_a as a successor"),
    ),
    "its own predecessor and family": (
        [record("selfish", lineage={"predecessor": "selfish", "family": "selfish", "variants": ["selfish"]})],
        ("succession-cycle", "selfish", "/page/lineage/predecessor", "selfish → selfish"),
        ("family-cycle", "selfish", "/page/lineage/family", "selfish → selfish"),
        ("own-variant", "selfish", "/page/lineage/variants/0", "lists itself"),
    ),
    "two cycles that cross, and no family cycle": (
        [
            record("knot_a", lineage={"successors": ["knot_b", "knot_c"], "predecessor": "knot_b"}),
            record("knot_b"),
            record("knot_c", lineage={"successors": ["knot_a"]}),
        ],
        ("succession-cycle", "knot_a", "/page/lineage/predecessor", "knot_a; further cycles join it to knot_c"),
    ),
    "a family that contains itself at a remove": (
        [record(f"nest_{a}", page_kind="family", lineage={"family": f"nest_{b}"}) for a, b in ("ab", "bc", "ca")],
        ("family-cycle", "nest_a", "/page/lineage/family", "nest_a → nest_b → nest_c → nest_a"),
    ),
    "targets with no record": (
        [
            record("dangler", lineage={"family": "nobody", "variants": ["quiz_2023", "quiz_2024", "qiuz_2023"]}),
            record("quiz_2023"),
        ],
        ("dangling-lineage", "dangler", "/page/lineage/family", "nobody as its family"),
        ("dangling-lineage", "dangler", "/page/lineage/variants/1", "quiz_2024 as a variant, and no record"),
        ("dangling-lineage", "dangler", "/page/lineage/variants/2", "Did you mean quiz_2023?"),
    ),
    "a family that is no family page": (
        [record("member", lineage={"family": "plain"}), record("plain", page_kind="subset")],
        ("not-a-family", "member", "/page/lineage/family", "plain as its family, but that record's page_kind is subset"),
    ),
    "older successors, on the record that states the link": (
        [
            record("old_a", released="2019-12", lineage={"predecessor": "young"}),
            record("old_b", released="2018"),
            record("young", released="2020", lineage={"successors": ["old_a", "old_b"]}),
        ],
        ("successor-older", "old_a", "/page/lineage/predecessor", "old_a (2019-12) is older than its predecessor young (2020)"),
        ("successor-older", "young", "/page/lineage/successors/1", "old_b (2018)"),
    ),
    "dates that overlap": (
        [
            record("vague", released="2023", last_updated="2023-01", lineage={"predecessor": "july"}),
            record("july", released="2023-07-31", last_updated="2023", lineage={"successors": ["same_month"]}),
            record("same_month", released="2023-07"),
        ],
    ),
    "superseded": (
        [
            record("orphan", status="superseded", lineage={"predecessor": "named_by_child"}),
            record("named_by_child", status="superseded"),
            record("names_child", status="superseded", lineage={"successors": ["orphan"]}),
        ],
        ("superseded-without-successor", "orphan", "/page/status", "orphan has the status superseded"),
    ),
    "mutual variants": ([record("twin_a", lineage={"variants": ["twin_b"]}), record("twin_b", lineage={"variants": ["twin_a"]})],),
    "aliases": (
        [
            alias("of_nothing", None),
            alias("of_itself", "of_itself"),
            alias("of_missing", "gone"),
            alias("of_target", "the_target"),
            alias("the_target", "the_target", "active"),
            alias("echo_a", "echo_b"),
            alias("echo_b", "echo_a"),
        ],
        ("alias-without-target", "of_nothing", "/disposition/status", "of_nothing is marked as an alias"),
        ("alias-without-target", "of_itself", "/disposition/status", "gives no other id"),
        ("alias-without-target", "of_missing", "/disposition/canonical_id", "gives gone as its canonical id"),
        ("alias-cycle", "echo_a", "/disposition/canonical_id", "echo_a → echo_b → echo_a"),
    ),
    "scores above the range": (
        [record("high", metric={**PERCENT, "random_baseline": 101, "human_baseline": 102}, saturation={"top_score": 100.5})],
        ("score-out-of-range", "high", "/page/metric/random_baseline", "101, is above the metric's highest score, 100."),
        ("score-out-of-range", "high", "/page/metric/human_baseline", "102, is above"),
        ("score-out-of-range", "high", "/page/saturation/top_score", "100.5, is above the metric's highest score, 100."),
    ),
    "scores below the range": (
        [record("low", metric={"min_score": 1, "random_baseline": 0, "human_baseline": -2}, saturation={"top_score": 0.5})],
        ("score-out-of-range", "low", "/page/metric/random_baseline", "0, is below the metric's lowest score, 1."),
        ("score-out-of-range", "low", "/page/metric/human_baseline", "-2, is below"),
        ("score-out-of-range", "low", "/page/saturation/top_score", "0.5, is below the metric's lowest score, 1."),
    ),
    "scores on the edge, or with no range": (
        [
            record("edge", metric={**PERCENT, "random_baseline": 0, "human_baseline": 100}, saturation={"top_score": 100}),
            record("unbounded", metric={"unit": "%", "human_baseline": -5}, saturation={"top_score": 1500}),
        ],
    ),
    "results, only in the metric's unit": (
        [
            scored("over", 150, "percent"),
            scored("under", -1, "%", rows="cited_results"),
            scored("unitless", 2, None, {"max_score": 1}),
            scored("elo", 1500, "Elo"),
            scored("unit_not_given", 1500, None),
            record("covering", {"models_covered": [{"score": 101, "unit": "%"}]}, metric=PERCENT),
        ],
        ("score-out-of-range", "over", "/disposition/verified_results/1/score", "150, is above"),
        ("score-out-of-range", "under", "/disposition/cited_results/1/score", "-1, is below"),
        ("score-out-of-range", "unitless", "/disposition/verified_results/1/score", "2, is above"),
        ("score-out-of-range", "covering", "/models_covered/0/score", "101, is above"),
    ),
    "a range the wrong way round is one flaw": (
        [record("upended", metric={"min_score": 100, "max_score": 0, "human_baseline": 50}, saturation={"top_score": 50})],
        ("min-above-max", "upended", "/page/metric/min_score", "100, is above its highest, 0."),
    ),
    "a long summary": (
        [record("wordy", summary="é" * 221), record("terse", summary="😀" * 220)],
        ("long-summary", "wordy", "/page/summary", "has 221 characters"),
    ),
    "a negative size, and an update before the release": (
        [record("odd", dataset={"size": -1}, released="2023-02", last_updated="2023-01-31")],
        ("negative-size", "odd", "/page/dataset/size", "the size -1"),
        ("updated-before-release", "odd", "/page/last_updated", "2023-01-31, before its release in 2023-02"),
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flawed")
    for records, *_ in CASES.values():
        for each in records:
            (folder / f"{each['page']['id']}.json").write_text(json.dumps(each, indent=1), "utf-8")
    return folder


@pytest.fixture(scope="module")
def findings(kg, folder):
    return json.loads(kg("validate", ".", "--format", "json", code=1, cwd=folder).stdout)


@pytest.mark.parametrize("case", CASES)
def test_each_flaw_is_reported_once_on_the_field_to_edit(case, findings):
    records, *expected = CASES[case]
    files = {f"{each['page']['id']}.json" for each in records}
    found = [each for each in findings if each["file"] in files and each["severity"] != "info"]
    messages = {(each["code"], each["file"][:-5], each["pointer"]): each["message"] for each in found}
    assert sorted(messages) == sorted(flaw[:3] for flaw in expected)
    assert len(found) == len(expected)
    for *place, words in expected:
        assert words in messages[tuple(place)]
    assert all(each["line"] > 1 and each["fix"] for each in found)
    assert not any(mark in each["message"] + each["fix"] for each in found for mark in ("{", "http"))


def test_only_cycles_are_errors(findings):
    errors = {each["code"] for each in findings if each["severity"] == "error"}
    assert errors == {"succession-cycle", "family-cycle", "alias-cycle"}


def test_another_edition_is_not_offered_as_the_id_that_was_meant(findings):
    [message] = [each["message"] for each in findings if "quiz_2024" in each["message"]]
    assert "Did you mean" not in message


def test_pyshacl_finds_the_same(kg, folder, findings):
    done = kg("validate", ".", "--format", "json", "--engine", "pyshacl", code=1, cwd=folder)
    assert json.loads(done.stdout) == findings


def test_the_cases_break_every_rule_and_the_report_holds_them(kg, folder, findings):
    report = rdflib.Graph().parse(data=kg("validate", folder, "--format", "turtle", code=1).stdout)
    rules = {
        shape
        for shapes in (record_shapes(), cross_record_shapes())
        for shape in shapes.targeted
        if shapes.text(shape, WORDING)
    }
    unbroken = rules - {shape.n3() for shape in report.objects(None, SH.sourceShape)}
    # Reading stops an id given twice before it reaches a graph. test_rdf_files.py plants that one.
    assert unbroken == {"<https://w3id.org/benchkg/shapes#OneBenchmarkAnId>"}
    assert len(set(report.objects(None, SH.result))) == len(findings)
    assert [value.toPython() for value in report.objects(None, SH.conforms)] == [False]


def test_a_report_with_an_unreadable_record_does_not_conform(kg, tmp_path):
    (tmp_path / "sound.json").write_text(json.dumps(record("sound")))
    (tmp_path / "cut.json").write_text('{"page": {"id": "cut",')
    report = rdflib.Graph().parse(data=kg("validate", tmp_path, "--format", "turtle", code=1).stdout)
    [result] = report.objects(None, SH.result)
    assert report.value(result, SH.resultSeverity) == SH.Violation
    assert report.value(result, SH.focusNode).endswith("cut.json")
    assert [value.toPython() for value in report.objects(None, SH.conforms)] == [False]


def test_the_real_catalogue(catalogue_build):
    findings = json.loads((catalogue_build / "findings.json").read_text("utf-8"))
    assert sum(each["code"] == "dangling-lineage" for each in findings) == 49
    superseded = {each["message"].split()[0] for each in findings if each["code"].startswith("superseded")}
    assert {"glue", "arc"} <= superseded
