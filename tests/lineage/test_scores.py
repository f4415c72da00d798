"""Best scores on cards, and their rise on the timeline."""

import json

import pytest

from kg.lineage import Lineage, Options, draw
from kg.store import BuildFolder
from tests.lineage.samples import record
from tests.lineage.test_geometry import MEASURE

PERCENT = {"name": "accuracy", "direction": "higher_is_better", "unit": "%", "max_score": 100}
ERRORS = {"name": "WER", "direction": "lower_is_better", "unit": "%"}
HOSTILE = "<img src=x onerror=alert(1)>"
SCORES = f"""model,benchmark,score,shots,date,metric,split,subset,limit
first,test,30%,5,2020-06-01,,,,
second,test,60%,5,2021-06-01,,,,
weaker,test,50%,5,2022-06-01,,,,
third,test,80%,5,2023-06-01,,,,
{HOSTILE},test,85%,0,2022-01-01,,,,
one-subject,test,99%,5,2023-07-01,,,law,
trial,test,98%,5,2023-07-01,,,,10
other-metric,test,97%,5,2023-07-01,BLEU,,,
no-unit,test,96,5,2023-07-01,,,,
on-training-items,test,95%,5,2023-07-01,,train,,
out-of-range,test,140%,5,2023-07-01,,,,
first,harder,20%,5,2024-01-01,,,,
first,speech,9%,0,2021-01-01,,,,
second,speech,4%,0,2022-01-01,,,,
first,aimless,70%,0,2022-01-01,,,,
"""


def scored(id, released, metric, status=None, top_score=None, **lineage):
    saturation = {"status": status, "top_score": top_score, "as_of": top_score and "2024-05"}
    return record(id, None, released, more={"metric": metric, "saturation": saturation}, **lineage)


@pytest.fixture(scope="module")
def scored_lineage(build_of, tmp_path_factory):
    table = tmp_path_factory.mktemp("results") / "scores.csv"
    table.write_text(SCORES, "utf-8")
    results = [{"model_id": "a", "score": 44, "unit": "%"}, {"model_id": "b", "score": 70, "unit": "points"}]
    build = build_of(
        scored("test", "2020-01", PERCENT, "saturated", 70),
        scored("harder", "2023-09", PERCENT, "open", 35, predecessor="test"),
        scored("speech", "2020-01", ERRORS, family="test"),
        scored("aimless", "2020-01", {"unit": "%"}, family="test"),
        {"page": scored("covered", "2020-01", PERCENT, None, 40, family="test"), "models_covered": results},
        options=["--fail-on", "never", "--results", table],
    )
    return Lineage.of(BuildFolder.open(build))


def drawn(lineage, format, timeline=True):
    return draw(lineage, "test", format, Options(timeline=timeline)).decode()


@pytest.fixture(scope="module")
def nodes(scored_lineage):
    return {node["id"]: node for node in json.loads(drawn(scored_lineage, "json"))["nodes"]}


def test_only_a_whole_score_in_the_records_metric_and_unit_is_the_best(nodes):
    best = {id: node["best_score"] for id, node in nodes.items()}
    assert {id: one and (one["value"], one["share"], one["model"]) for id, one in best.items()} == {
        "test": (85, 0.85, HOSTILE),
        "harder": (35, 0.35, None),
        "speech": (4, 0.96, "second"),
        "covered": (44, 0.44, "a"),
        "aimless": None,
    }


def test_a_history_holds_only_rises_under_equal_conditions(nodes):
    histories = {id: [one["value"] for one in node["score_history"]] for id, node in nodes.items()}
    assert histories == {"test": [30, 60, 80], "speech": [9, 4], "harder": [], "covered": [], "aimless": []}


@pytest.mark.parametrize("format", ["text", "svg", "dot", "mermaid"])
def test_each_card_says_its_best_score(scored_lineage, format):
    assert "best 85" in drawn(scored_lineage, format, timeline=False)


def test_text_names_the_conditions_of_a_history(scored_lineage):
    steps = "30% (2020-06-01) → 60% (2021-06-01) → 80% (2023-06-01)"
    assert f"{steps}, under metric not stated · 5-shot" in drawn(scored_lineage, "text")


@pytest.mark.parametrize("timeline", [False, True])
def test_scores_overlap_nothing(scored_lineage, visit, timeline):
    page = visit("about:blank").page
    assert page.evaluate(MEASURE, drawn(scored_lineage, "svg", timeline))["flaws"] == []
    counts = [page.locator(f"[aria-hidden] > .lineage-{name}").count() for name in ("scores", "best")]
    assert counts == ([2, 3] if timeline else [0, 0])


def test_the_explorer_names_the_model_as_text(scored_lineage, visit, tmp_path):
    (tmp_path / "page.html").write_text(drawn(scored_lineage, "html"), "utf-8")
    page = visit(tmp_path / "page.html").page
    page.click('.lineage-card[data-id="test"]')
    assert f"{HOSTILE}, 2022-01-01, metric not stated · 0-shot" in page.inner_text("body")
    assert page.locator("img").count() == 0
