"""The library's queries on scores, against answers worked out from the samples."""

import pytest
import rdflib

from kg.queries import Engine, Library
from kg.store import BuildFolder
from tests.scores.samples import built, harness_run, rows

FIVE_SHOT = "lm_eval quiz · accuracy · 5-shot"
ALIAS = {
    "page": {"id": "old_quiz", "name": "Old Quiz", "category": "knowledge"},
    "disposition": {"status": "alias", "canonical_id": "quiz"},
}
SCORE_QUERIES = [query for query in Library.of(None) if query.topic == "Scores" or query.name == "scores"]


def test_a_leaderboard_ranks_equal_conditions_and_no_limited_run(graph):
    assert rows(graph, "leaderboard", "conditions model value standing", benchmark="Quiz") == [
        (FIVE_SHOT, "org/large", 80, "best"),
        (FIVE_SHOT, "org/late", 79, "tied"),
        (FIVE_SHOT, "org/small", 60, "behind"),
        ("metric not stated · 5-shot", "org/large", 80.1, "best"),
        ("metric not stated · 5-shot", "ORG/Small", 65, "behind"),
        ("lm_eval quiz · accuracy · 0-shot", "org/large@step10", 25, "best"),
        (f"{FIVE_SHOT} · limited to 10 items", "trial", 100, "limited run"),
    ]


def test_the_least_error_rate_is_the_best(graph):
    found = rows(graph, "leaderboard", "score standing", benchmark="dictation")
    assert found == [("4.0", "best"), ("9.5", "behind")]


def test_a_models_scores_are_those_of_all_its_ids_and_a_run_found_twice_counts_once(graph):
    assert rows(graph, "model-scores", "model benchmark score risk saturation", model="small") == [
        ("ORG/Small", "dictation", "9.5", "unknown", "unknown"),
        ("ORG/Small", "quiz", "65.0", "high", "open"),
        ("hf/org/small", "riddle", "0.9", "unknown", "unknown"),
        ("org/small", "quiz", "0.6", "high", "open"),
        ("org/small", "riddle", "0.5", "unknown", "unknown"),
        ("org/small", None, "0.1", "unknown", "unknown"),
    ]


def test_two_models_get_a_gap_only_under_equal_conditions(graph):
    found = rows(graph, "compare-models", "benchmark gap verdict", model="org/small", other="org/large")
    assert found[:4] == [
        ("dictation", 5.5, "behind"),
        ("quiz", -20, "behind"),
        ("quiz", -15.1, "behind"),
        ("riddle", -1, "tie"),
    ]
    assert {row[1:] for row in found[4:]} == {(None, "not comparable")}


def test_the_best_score_over_time_leaves_out_a_later_lower_one(graph):
    found = rows(graph, "best-over-time", "conditions model", benchmark="quiz")
    assert [model for conditions, model in found if conditions == FIVE_SHOT] == ["org/small", "org/large"]


def test_sources_disagree_only_beyond_the_error_and_on_one_scale(graph):
    assert rows(graph, "score-disagreements", "model benchmark gap higher_source lower_source") == [
        ("org/small", "quiz", 5, "table", "lm_eval"),
        ("org/small", "riddle", 40, "inspect", "lm_eval"),
    ]


def test_a_cutoff_comes_from_any_id_of_the_model_or_from_the_parameter(graph):
    stated = rows(graph, "scores-before-cutoff", "model benchmark verdict")
    assert stated == [("ORG/Small", "quiz", "before"), ("org/small", "quiz", "before")]
    given = rows(graph, "scores-before-cutoff", "benchmark verdict", model="org/large", cutoff="2024-06-15")
    assert given == [("quiz", "before"), ("quiz", "before"), ("riddle", "uncertain")]


def test_headroom_and_suspicious_take_the_best_whole_score(graph):
    assert rows(graph, "headroom", "benchmark top_score best_score best_headroom") == [
        ("quiz", 70, 80.1, 19.9),
        ("riddle", None, 90, 10),
        ("dictation", None, 4, None),
    ]
    assert rows(graph, "suspicious", "problem best_score") == [
        ("open-but-score-past-human", 80.1),
        ("top-score-beaten", 80.1),
    ]
    assert graph.query("results") == []


def test_an_alias_has_the_scores_of_its_benchmark(tmp_path):
    graph = built(tmp_path, {"a.json": harness_run("org/a", {"old_quiz": 0.5})}, more_records=[ALIAS])
    for query in ("scores", "leaderboard", "best-over-time"):
        assert rows(graph, query, "benchmark score", benchmark="old_quiz") == [("quiz", "0.5")]
        assert rows(graph, query, "benchmark score") == [("quiz", "0.5")]


@pytest.mark.parametrize("query", SCORE_QUERIES, ids=lambda query: query.name)
def test_rdflib_gives_the_same_rows(scored_build, query):
    build = BuildFolder.open(scored_build)
    values = {"model": "org/small", "other": "org/large"} if query.name == "compare-models" else {}
    sparql = query.bind(values, build.find_id, build.model_ids)
    theirs = rdflib.Graph().parse(scored_build / "graph.nt").query(sparql)
    ours = Engine(build).answer(sparql).dicts()
    assert ours
    for own, other in zip(ours, theirs, strict=True):
        assert {name: value for name, value in own.items() if name != "date" and value is not None} == {
            name: str(value) if isinstance(own[name], str) else pytest.approx(float(value))
            for name, value in other.asdict().items()
            if name != "date"
        }


def test_a_build_large_enough_for_an_index_answers_as_the_whole_graph_does(tmp_path):
    tasks = ["quiz", "riddle", *(f"homework_{number}" for number in range(48))]
    results = {f"{n}.json": harness_run(f"org/m{n}", dict.fromkeys(tasks, n / 100)) for n in range(50)}
    graph = built(tmp_path, results, more_records=[ALIAS])
    assert (tmp_path / "build/scores.index").exists()
    everything = graph.query("scores")
    assert len(everything) == 2500
    for column, value in (("benchmark", "quiz"), ("model", "org/m7")):
        assert graph.query("scores", **{column: value}) == [r for r in everything if r[column] == value]
    assert graph.query("scores", benchmark="old_quiz") == graph.query("scores", benchmark="quiz")
