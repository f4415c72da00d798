"""An alias has its canonical record's facts, and a withdrawn benchmark is said to be so."""

import json

import pytest

import kg as api


def record(record_id, category="math", disposition=None, **page):
    page = {"id": record_id, "name": record_id.title(), "category": category, **page}
    return {"page": page, "disposition": disposition or {}}


RUNS = {"harness": {"lm_eval": "sciq"}}


@pytest.fixture(scope="module")
def folder(build_of):
    return build_of(
        record("exam_2020", contamination={"risk": "high"}),
        record("exam", disposition={"status": "alias", "canonical_id": "exam_2020"}, page_kind="family"),
        record("exam_part", lineage={"family": "exam"}),
        record("gone", disposition={"status": "historical", "reasons": ["Withdrawn"]}, **RUNS),
        record("billing", "domain", tags=["clinical coding"], contamination={"risk": "low"}, **RUNS),
        record("patches", "coding", **RUNS),
        record("wards", "domain", tags=["medicine"], **RUNS),
    )


def test_show_gives_the_facts_of_the_canonical_record(kg, folder):
    shown = kg("show", "exam", "--graph", folder).stdout
    assert "Contamination  high risk" in shown and "Contamination  not stated" not in shown
    assert "exam_part" in shown
    data = json.loads(kg("show", "exam", "--format", "json", "--graph", folder).stdout)
    assert (data["record"]["page"]["id"], data["canonical"]["page"]["id"]) == ("exam", "exam_2020")


def test_a_historical_benchmark_is_shown_as_such_and_never_offered(kg, folder):
    assert "historical; Withdrawn" in kg("show", "gone", "--graph", folder).stdout
    assert {row["benchmark"] for row in api.load(folder).query("usable")} == {"billing", "patches", "wards"}


def test_the_site_keeps_the_high_risk_parent_and_marks_the_historical(folder, tmp_path):
    api.load(folder).write_site(tmp_path)

    def page(path):
        return (tmp_path / path / "index.html").read_text("utf-8")

    assert "contamination risk is high" in page("benchmark/exam_part")
    assert "<strong>historical</strong>" in page("benchmark/gone")
    rows = page("").split('<li class="entry">')
    assert any("alias of exam_2020" in row and "High" in row for row in rows)
    assert any("Gone" in row and "historical" in row for row in rows)


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("coding", ["patches", "billing"]),
        ("Programming", ["patches"]),
        ("medical, coding", ["patches", "billing", "wards"]),
        (",", []),
    ],
)
def test_a_topic_that_is_a_category_comes_first_and_any_topic_will_do(folder, topic, expected):
    assert [row["benchmark"] for row in api.load(folder).query("usable", topic=topic)] == expected
