"""Scores in `kg show` and `kg diff`."""

import json

from tests.scores.samples import RESULTS, built, harness_run


def test_show_takes_any_id_of_a_model(kg, scored_build):
    shown = kg("show", "ORG/Small", "--graph", scored_build).stdout
    assert shown.startswith("org/small: ")
    for words in ("6 scores", "quiz (contamination risk high, saturation open)", "60.0 ± 1 %", "(no record)"):
        assert words in shown
    model = json.loads(kg("show", "large", "--graph", scored_build, "--format", "json").stdout)
    assert model["facts"]["made_from_it"] == ["org/large@step10"]
    assert sorted(row["score"] for row in model["scores"]) == ["0.51", "0.8", "4.0", "80.1"]


def test_show_suggests_a_model_for_some_of_its_words(kg, scored_build):
    assert "Did you mean 'org/large@step10'?" in kg("show", "step10", "--graph", scored_build, code=2).stderr


def test_show_gives_a_benchmarks_best_score(kg, scored_build):
    assert "80.1, by org/large" in kg("show", "quiz", "--graph", scored_build).stdout


def test_diff_reports_changed_added_removed_and_relinked_scores(graph, tmp_path):
    results = {name: content for name, content in RESULTS.items() if name != "trial.json"}
    results["late.json"] = harness_run("org/late", {"quiz": 0.75, "riddle": 0.4})
    newer = built(tmp_path, results, "scores: {homework: riddle}")
    found = json.loads(graph.diff(newer, "json"))
    assert [(one["model"], one["benchmark"], one["old"], one["new"]) for one in found["scores"]] == [
        ("org/late", "quiz", ["0.79 ± 0.01"], ["0.75 ± 0.01"]),
        ("org/late", "riddle", [], ["0.4 ± 0.01"]),
        ("trial", "quiz", ["1.0 ± 0.01"], []),
    ]
    assert found["relinked"] == [{"task": "homework", "old": None, "new": "riddle"}]
    assert "1 score added, 1 removed, 1 changed." in found["summary"]
    for format in ("text", "markdown"):
        assert "0.75 ± 0.01" in graph.diff(newer, format)


def test_renaming_result_files_changes_nothing(scored_build, tmp_path):
    built(tmp_path, {f"deep/{len(name)}-{name}": content for name, content in RESULTS.items()})
    assert (tmp_path / "build/graph.nt").read_bytes() == (scored_build / "graph.nt").read_bytes()
