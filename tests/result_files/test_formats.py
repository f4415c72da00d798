"""What each format may hold, and the traps in reading it."""

import pytest

from tests.result_files.samples import (
    Reading,
    card,
    every_eval_ever,
    helm_run,
    inspect_log,
    lighteval,
    lm_eval,
    read,
    scorer,
    write,
)


def test_a_number_stays_as_written_and_its_error_is_no_score(tmp_path):
    text = '{"results": {"quiz": {"acc": 0.850, "acc_stderr": 1e-2}}, "config": {"model": "gpt2"}}'
    found = read(tmp_path, text)
    assert found.rows("metric", "value", "stderr") == [("acc", "0.850", "1e-2")]
    assert found.model.id == "gpt2"


def test_lm_eval_keeps_filters_apart_and_takes_no_count_for_a_score(tmp_path):
    entries = {
        "alias": "quiz",
        " ": " ",
        "sample_len": 10,
        "sample_count": {"exact_match,strict-match": 10},
        "exact_match,strict-match": 0.2,
        "exact_match_stderr,strict-match": "N/A",
        "exact_match,flexible-extract": 0.4,
        "exact_match_stderr,flexible-extract": 0.1,
    }
    found = read(tmp_path, lm_eval({"quiz": entries}, start_time=1700000000.5))
    assert found.rows("filter", "value", "stderr") == [
        ("strict-match", "0.2", None),
        ("flexible-extract", "0.4", "0.1"),
    ]
    assert (found.runs[0].date, found.codes) == (None, [])


@pytest.mark.parametrize("stated_members", [True, False])
def test_an_lm_eval_group_has_its_tasks_shots_and_its_own_number(tmp_path, stated_members):
    results = {
        "quiz": {"alias": "quiz", "acc,none": 0.54},
        "quiz_a": {"alias": " - a", "acc,none": 0.9},
        "quiz_b": {"alias": " - b", "acc,none": 0.5},
    }
    rest = {
        "n-shot": {"quiz": 0, "quiz_a": 5, "quiz_b": 5},
        "n-samples": {
            "quiz_a": {"original": 10, "effective": 10},
            "quiz_b": {"original": 99, "effective": 90},
        },
        **({"group_subtasks": {"quiz": ["quiz_a", "quiz_b"]}} if stated_members else {}),
    }
    assert read(tmp_path, lm_eval(results, config={"limit": 90}, **rest)).rows(
        "value", "shots", "items", "limited", "groups"
    ) == [("0.54", 5, 100, True, ()), ("0.9", 5, 10, False, ("quiz",)), ("0.5", 5, 90, True, ("quiz",))]


def test_a_limit_without_counts_makes_a_limited_run(tmp_path):
    assert read(tmp_path, lm_eval(config={"limit": 0.1})).rows("limited") == [(True,)]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("dtype=float16,pretrained=org/base,revision=step3000", ("org/base", "step3000", ())),
        ("pretrained=org/base,revision=main,load_in_4bit=False", ("org/base", None, ())),
        ("pretrained=org/base,peft=org/adapter", ("org/base", None, ("peft=org/adapter",))),
        ("pretrained=org/base,delta=/home/me/d1/", ("org/base", None, ("delta=d1",))),
        ("pretrained=org/base,lora_local_path=a/b/c", ("org/base", None, ("lora_local_path=c",))),
        ("pretrained=org/base,gguf_file=q4.gguf", ("org/base", None, ("gguf_file=q4.gguf",))),
        ("pretrained=org/base,quantization=awq", ("org/base", None, ("quantization=awq",))),
        ({"pretrained": "org/base", "load_in_8bit": True}, ("org/base", None, ("load_in_8bit=true",))),
        ("pretrained=/home/me/runs/tuned/", ("tuned", None, ())),
        ("pretrained=./tuned", ("tuned", None, ())),
        ("pretrained=C:\\Users\\me\\tuned", ("tuned", None, ())),
        ("pretrained=/home/me/hub/models--org--base/snapshots/0a1b", ("org/base", None, ())),
    ],
)
def test_the_model_of_lm_eval(tmp_path, arguments, expected):
    model = read(tmp_path, lm_eval(model_args=arguments)).model
    assert (model.id, model.revision, model.adaptations) == expected
    assert model.hub_id == (model.id if "/" in model.id else None)


def test_gpt_neox_names_a_checkpoint_and_each_prompt_is_a_protocol(tmp_path):
    entry = {"task_name": "quiz", "prompt_name": "short", "prompt_id": "1", "em": 0.25, "em_stderr": 0.02}
    arguments = {"load": "/data/checkpoints/small", "iteration": 3000}
    found = read(tmp_path, lm_eval([entry], arguments, {"model": "neox", "num_fewshot": 0}))
    assert found.rows("task", "metric", "filter", "value", "shots") == [("quiz", "em", "short", "0.25", 0)]
    assert (found.model.id, found.model.revision, found.codes) == ("small", "step3000", [])


def test_a_back_end_is_no_model(tmp_path):
    found = read(tmp_path, lm_eval(model_args="device=cpu"))
    assert (found.model, found.codes, len(found.scores)) == (None, ["unnamed-model"], 1)


@pytest.mark.parametrize("value", [float("nan"), float("-inf"), None, "an answer"])
def test_a_value_that_is_no_number_is_reported_and_the_others_stay(tmp_path, value):
    files = {
        "a.json": lm_eval({"quiz": {"acc,none": 0.5, "odd,none": value}}),
        "b.json": inspect_log(scorer(accuracy=0.5, odd=value)),
        "c.json": lighteval({"quiz|0": {"acc": 0.5, "odd": value}}),
    }
    found = Reading(write(tmp_path, files))
    assert found.rows("value") == [("0.5",)] * 3
    assert found.codes == ["score-not-a-number"] * 3
    assert all("odd of " in f.message and "an answer" not in f.message for f in found.findings)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (inspect_log(), (50, False)),
        (inspect_log(completed=30), (30, True)),
        (inspect_log(total=2, completed=2, config={"limit": 2}), (2, True)),
        (inspect_log(config={"limit": 9000}), (50, False)),
        (inspect_log(size=None, config={"sample_id": [1]}), (50, True)),
        (inspect_log(scorer() | {"scored_samples": 45, "unscored_samples": 5}), (45, True)),
    ],
)
def test_an_inspect_run_that_missed_items_is_limited(tmp_path, log, expected):
    assert read(tmp_path, log).rows("items", "limited") == [expected]


def test_inspect_reducers_are_two_metrics_and_epochs_are_no_items(tmp_path):
    scorers = (
        scorer(reducer="mean", accuracy=0.4, stderr=0.1, std=0.3),
        scorer(reducer="pass_at_4", accuracy=0.7),
    )
    log = inspect_log(*scorers, total=40, completed=40, size=10, config={"epochs": 4})
    assert read(tmp_path, log).rows("metric", "value", "stderr", "items", "limited") == [
        ("accuracy", "0.4", "0.1", 10, False),
        ("accuracy,pass_at_4", "0.7", None, 10, False),
    ]


def test_inspect_subjects_are_subsets(tmp_path):
    def grouped(name, metric, value):
        return {"name": name, "value": value, "params": {"metric": {"name": metric}, "group_key": "subject"}}

    metrics = {
        "law": grouped("law", "inspect_ai/accuracy", 0.2),
        "all": grouped("all", "inspect_ai/accuracy", 0.5),
        "law2": grouped("law", "inspect_ai/stderr", 0.1),
    }
    files = {
        "a.json": inspect_log(scorer() | {"metrics": metrics}),
        "b.json": inspect_log(task_args={"subjects": ["art"], "fewshot": 5}),
    }
    assert Reading(write(tmp_path, files)).rows("metric", "subset", "stderr", "shots") == [
        ("accuracy", "law", "0.1", None),
        ("accuracy", None, None, None),
        ("accuracy", "art", None, 5),
    ]


def test_helm_leaves_out_bookkeeping_and_perturbations(tmp_path):
    files = helm_run(
        ("exact_match", 0.5, {}),
        ("exact_match", 0.6, {"split": "valid"}),
        ("exact_match", 0.4, {"perturbation": {"name": "robustness"}}),
        *((name, 9.0, {}) for name in ("num_instances", "inference_runtime", "perplexity", "batch_size")),
        max_eval_instances=1000,
    )
    found = Reading(write(tmp_path, files))
    assert found.rows("task", "subset", "split", "value", "shots", "limited") == [
        ("quiz:subject=law", "law", "test", "0.5", 5, False),
        ("quiz:subject=law", "law", "valid", "0.6", 5, False),
    ]
    assert (found.model.id, found.codes) == ("org/small", [])


def test_a_helm_run_that_reached_its_limit_is_limited(tmp_path):
    files = helm_run(("exact_match", 0.5, {}), ("num_instances", 10.0, {}), max_eval_instances=10)
    assert Reading(write(tmp_path, files)).rows("items", "limited") == [(10, True)]


def test_lighteval_averages_are_no_tasks(tmp_path):
    results = {
        "leaderboard|quiz:a|5": {"acc": 0.9},
        "quiz:b|0": {"acc": 0.5, "acc_stderr": float("nan")},
        "leaderboard|quiz:_average|5": {"acc": 0.7},
        "all": {"acc": 0.7},
    }
    tasks = {
        "leaderboard|quiz:a": {"original_num_docs": 10, "effective_num_docs": 10},
        "quiz:b|0": {"original_num_docs": -1, "effective_num_docs": -1},
    }
    found = read(tmp_path, lighteval(results, tasks, max_samples=20))
    assert found.rows("task", "shots", "items", "limited") == [
        ("quiz:a", 5, 10, False),
        ("quiz:b", 0, None, True),
    ]
    assert (found.runs[0].date, found.codes) == (None, [])


def test_old_mteb_similarities_are_metrics_and_no_subsets(tmp_path):
    old = {"test": {"cos_sim": {"ap": 0.7, "f1_threshold": 0.9}, "dot": {"ap": 0.6}, "evaluation_time": 3}}
    found = read(tmp_path, old, "Pairs.json")
    assert found.rows("task", "metric", "value", "subset") == [
        ("Pairs", "cos_sim_ap", "0.7", None),
        ("Pairs", "dot_ap", "0.6", None),
    ]
    assert found.codes == ["unnamed-model"]


def test_new_mteb_has_a_main_score_for_each_split_and_subset(tmp_path):
    subsets = [{"main_score": 0.1, "hf_subset": "default"}, {"main_score": 0.2, "hf_subset": "de"}]
    files = {
        "x.json": {"task_name": "Pairs", "mteb_version": "2.0", "scores": {"dev": subsets}},
        "model_meta.json": {"name": "org/small", "revision": "0a1b2c3d", "release_date": "2024-05-06"},
    }
    found = Reading(write(tmp_path, files))
    assert found.rows("task", "split", "subset", "value") == [
        ("Pairs", "dev", None, "0.1"),
        ("Pairs", "dev", "de", "0.2"),
    ]
    assert (found.model.id, found.model.revision, found.model.released) == ("org/small", None, "2024-05-06")


def test_every_eval_ever_gives_no_scale_by_its_bounds_and_marks_unknown_with_minus_one(tmp_path):
    config = {"evaluation_description": "Exact Match on Quiz", "min_score": 0, "max_score": 1}
    results = [
        {"evaluation_name": name, "metric_config": config, "score_details": {"score": score}}
        for name, score in (("Quiz", 0.8), ("Other", -1))
    ]
    found = read(tmp_path, every_eval_ever(*results))
    assert found.rows("task", "metric", "unit") == [("Quiz", "Exact Match", None)]
    assert (found.runs[0].relationship, found.runs[0].date) == ("provider", None)
    assert found.codes == ["score-not-a-number"]


def test_a_converted_inspect_log_keeps_its_task_and_its_limit(tmp_path):
    result = {
        "evaluation_name": "accuracy on inspect_evals/quiz for scorer choice",
        "source_data": {"samples_number": 500, "sample_ids": ["1", "2"]},
        "score_details": {"score": 1.0},
    }
    found = read(tmp_path, every_eval_ever(result, library="inspect_ai", source_type="evaluation_run"))
    assert found.rows("task", "metric", "filter", "limited") == [
        ("inspect_evals/quiz", "accuracy", "choice", True)
    ]


def test_a_card_as_people_type_it(tmp_path):
    metrics = (
        '[{type: wer, name: Test WER, value: "20.0 ± 1.2"}, {type: acc, value: 77.0%, verified: true},'
        " {type: rouge, name: ROUGE-L, value: 0.30}, {type: gen_len, value: 78}]"
    )
    dataset = "{name: Quiz, config: no, split: train, args: {num_few_shot: 5}, revision: 2110.14160}"
    found = read(
        tmp_path, card(metrics, dataset, "language: [no, sv]\nbase_model: [org/base]\n"), "README.md"
    )
    assert found.rows("metric", "value", "unit", "stderr", "verified") == [
        ("wer", "20.0", None, "1.2", None),
        ("acc", "77.0", "%", None, True),
        ("ROUGE-L", "0.30", None, None, None),
    ]
    assert set(found.rows("subset", "split", "shots", "task_version")) == {("no", "train", 5, "2110.14160")}
    assert (found.model.id, found.model.hub_id, found.model.base_models) == ("small", None, ("org/base",))


def test_eval_results_belong_to_the_repository_that_holds_them(tmp_path):
    entry = "- dataset: {id: org/quiz, task_id: %s}\n  value: 20.90\n  date: 2026-01-02\n"
    found = read(tmp_path, entry % "default" + entry % "quiz_hard", "org__small/.eval_results/quiz.yaml")
    assert found.rows("task", "value") == [("org/quiz", "20.90"), ("quiz_hard", "20.90")]
    assert (found.model.hub_id, found.runs[0].date) == ("org/small", "2026-01-02")


def test_an_ambiguous_date_is_reported_and_not_guessed(tmp_path):
    found = read(
        tmp_path, "- dataset: {id: org/quiz}\n  value: 1\n  date: 01/02/2026\n", "m/.eval_results/a.yaml"
    )
    assert (found.runs[0].date, found.codes) == (None, ["unread-date"])
    assert "01/02/2026" in found.findings[0].message


def test_modelspec_keeps_two_scores_for_one_benchmark_and_who_measured(tmp_path):
    page = """---
model_id: org/small
provider: org
lineage: {base_model: org/base, training_data_cutoff: 2024-03}
benchmarks:
  scores: {quiz: 70.10, other: null}
  evidence:
  - {benchmark_id: quiz, score: 71, unit: percent, source_kind: provider_self_report}
  - {benchmark_id: quiz, score: 69, unit: percent, source_kind: independent_evaluator}
---
"""
    found = read(tmp_path, page, "small.md")
    assert [(run.scores[0].value, run.relationship) for run in found.runs] == [
        ("70.10", None),
        ("71", "provider"),
        ("69", "third-party"),
    ]
    assert (found.model.base_models, found.model.training_cutoff, found.codes) == (
        ("org/base",),
        "2024-03",
        [],
    )


def test_an_opencompass_folder_is_read_through_its_summary(tmp_path):
    table = "dataset,version,metric,mode,small_hf,big_hf\nquiz,1d7fe4,accuracy,gen,40.50,-\n"
    files = {
        "summary/summary_20260102_030405.csv": table,
        "summary/summary_20260102_030405.txt": table,
        "summary/summary_20260102_030405.md": "| dataset |",
        "configs/run.py": "",
        "results/small_hf/quiz.json": {"accuracy": 40.5},
        "predictions/small_hf/quiz.json": {"0": {"prediction": "4"}},
    }
    found = Reading(write(tmp_path, files))
    assert found.rows("task", "metric", "value", "task_version") == [("quiz", "accuracy", "40.50", "1d7fe4")]
    assert (found.model.id, found.codes) == ("small", [])
