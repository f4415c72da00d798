"""Which record a score belongs to, on what scale it is, and which ids are one model."""

import pytest

import kg
from kg import resources
from tests.result_files.samples import inspect_log, lm_eval, scorer, write
from tests.scores.samples import built, harness_run, rows

HARNESS_TASKS = {
    "mmlu": ("mmlu", "whole"),
    "mmlu_anatomy": ("mmlu_anatomy", "whole"),
    "hendrycksTest-anatomy": ("mmlu_anatomy", "whole"),
    "mmlu_astronomy": ("mmlu", "part"),
    "mmlu_stem": ("mmlu", "part"),
    "mmlu_pro": ("mmlu_pro", "whole"),
    "mmlu_pro_biology": ("mmlu_pro", "part"),
    "gpqa_diamond_cot_zeroshot": ("gpqa_diamond", "whole"),
    "gsm8k_cot": ("gsm8k", "whole"),
    "mgsm_direct_de": ("mgsm", "part"),
    "bbh_cot_fewshot_snarks": ("bbh", "part"),
    **dict.fromkeys(["mmlu_eu", "hellaswag_de", "gsm8k_platinum", "gsm_plus", "arabicmmlu"], None),
    **dict.fromkeys(["mbpp_plus", "math_perturbed_full", "leaderboard_math_hard", "tinyMMLU"], None),
    **dict.fromkeys(["openai_mmlu", "openai_mmlu_prompt_1"], None),
    "mmlu_llama": ("mmlu", "whole"),
    "leaderboard_mmlu_pro": ("mmlu_pro", "whole"),
}
TABLE_NAMES = {
    "MMLU (5-shot)": ("mmlu", "whole"),
    "AIME'24": ("aime_2024", "whole"),
    "MMLU-Pro (Biology)": ("mmlu_pro", "part"),
    "SWE-Bench verified": ("swe_bench_verified", "whole"),
    "HumanEval+": ("humaneval_plus", "whole"),
    **dict.fromkeys(["MATH Level 5", "AIME 2023", "MBPP+", "SWE-bench Lite"], None),
}


@pytest.fixture(scope="module")
def starter_links(tmp_path_factory):
    table = "model,benchmark,score\n" + "".join(f"org/a,{name},50%\n" for name in TABLE_NAMES)
    run = harness_run("org/a", dict.fromkeys(HARNESS_TASKS, 0.5))
    folder = write(tmp_path_factory.mktemp("links"), {"results/a.csv": table, "results/a.json": run})
    kg.build(resources.STARTER_RECORDS, output=folder / "build", results=folder / "results")
    found = rows(kg.load(folder / "build"), "scores", "task benchmark scope", model="org/a")
    return {task: benchmark and (benchmark, scope) for task, benchmark, scope in found}


def test_a_task_links_to_the_most_specific_record_and_a_relative_to_none(starter_links):
    assert starter_links == HARNESS_TASKS | TABLE_NAMES


def test_a_handful_of_items_is_a_limited_run_where_the_record_has_far_more(tmp_path):
    sizes = {"stand-in": ("quiz", 6), "test-split": ("quiz", 100), "no-size": ("riddle", 6)}
    results = {f"{m}.json": harness_run(m, {task: 0.5}, items=n, total=n) for m, (task, n) in sizes.items()}
    assert dict(rows(built(tmp_path, results), "leaderboard", "model standing")) == {
        "stand-in": "limited run",
        "test-split": "best",
        "no-size": "best",
    }


def test_the_size_of_a_number_never_gives_its_scale(tmp_path):
    run = lm_eval({"riddle": {"acc,none": 0.8, "bleu,none": 0.8}})
    graph = built(tmp_path, {"a.csv": "model,Quiz,Riddle\na,0.78,140%\nb,73.4,\n", "a.json": run})
    assert sorted(rows(graph, "leaderboard", "score value"), key=str) == [
        ("0.78", None),
        ("0.8", 80),
        ("0.8", None),
        ("140", 140),
        ("73.4", None),
    ]
    assert {"mixed-scales", "score-out-of-range"} <= {finding.code for finding in graph.findings}
    assert rows(graph, "headroom", "benchmark best_score") == [("quiz", None), ("riddle", 80)]


def test_only_ids_that_are_surely_one_model_are_joined(tmp_path):
    ids = [
        "openai/gpt-9",
        "GPT-9",
        "one/tiny",
        "two/tiny",
        "one/tiny,revision=step1",
        "one/tiny,peft=me/tuned",
    ]
    graph = built(tmp_path, {f"{n}.json": harness_run(one, {"quiz": 0.5}) for n, one in enumerate(ids)})
    assert set(rows(graph, "models", "model same_as derived_from")) == {
        ("openai/gpt-9", None, None),
        ("GPT-9", "openai/gpt-9", None),
        ("one/tiny", None, None),
        ("two/tiny", None, None),
        ("one/tiny@step1", None, "one/tiny"),
        ("one/tiny+peft=me/tuned", None, "one/tiny"),
    }
    (suggestion,) = (finding for finding in graph.findings if finding.code == "likely-same-model")
    assert "one/tiny or two/tiny" in suggestion.message


def test_corrections_decide_links_and_models(tmp_path):
    corrections = """
scores: {homework: riddle, exam: {benchmark: quiz, scope: part}, quiz: null}
models: {local: openai/gpt-9, GPT-9: null}
"""
    scores = {"local": "homework", "openai/gpt-9": "exam", "GPT-9": "quiz"}
    results = {f"{task}.json": harness_run(model, {task: 0.5}) for model, task in scores.items()}
    graph = built(tmp_path, results, corrections)
    assert rows(graph, "scores", "benchmark scope", model="openai/gpt-9") == [
        ("quiz", "part"),
        ("riddle", "whole"),
    ]
    assert rows(graph, "scores", "benchmark task", model="GPT-9") == [(None, "quiz")]


def test_a_task_that_only_resembles_a_record_is_not_that_record(tmp_path):
    def record(record_id, dataset, **harness):
        page = {"id": record_id, "name": record_id, "category": "knowledge", "harness": harness}
        return {"page": page | {"dataset": {"url": f"https://huggingface.co/datasets/{dataset}"}}}

    records = [
        record("mmmlu", "openai/MMMLU"),
        record("longbench", "THUDM/LongBench", lm_eval="longbench"),
        record("mmlu_pro", "TIGER-Lab/MMLU-Pro"),
        record("hellaswag", "Rowan/hellaswag", lm_eval="hellaswag"),
    ]
    expected = {
        "mmmlu": ("mmmlu", "whole"),
        "m_mmlu": None,
        "m_mmlu_de": None,
        "longbench_fewshot": ("longbench", "part"),
        "score_prompt_robustness_mmlu_pro": None,
        "our_exam": ("mmlu_pro", "whole"),
    }
    run = harness_run("org/a", dict.fromkeys(expected, 0.5))
    run["configs"] = {task: {"dataset_path": "TIGER-Lab/MMLU-Pro"} for task in list(expected)[-2:]}
    retrieval = {"task_name": "HellaSwag", "scores": {"test": [{"main_score": 0.3, "hf_subset": "default"}]}}
    graph = built(tmp_path, {"a.json": run, "b.json": retrieval}, more_records=records)
    found = {task: one and (one, scope) for task, one, scope in rows(graph, "scores", "task benchmark scope")}
    assert found == expected | {"HellaSwag": None}


def test_shots_in_a_tasks_name_and_a_chain_of_thought_set_scores_apart(tmp_path):
    logs = {
        f"{cot}.json": inspect_log(scorer(accuracy=0.5), task="quiz_5_shot", task_args={"cot": cot})
        for cot in (True, False)
    }
    graph = built(tmp_path, logs)
    assert rows(graph, "scores", "benchmark shots") == [("quiz", 5)] * 2
    assert len(set(rows(graph, "leaderboard", "conditions"))) == 2


def test_a_column_of_best_scores_is_ranked_and_tables_without_a_benchmark_share_none(tmp_path):
    tables = {"a.csv": "model,task,Best score (of two)\na,Quiz,0.4\nb,Quiz,0.5\n"}
    graph = built(tmp_path, tables | {"b.csv": "model,EM\na,10%\n", "c.csv": "model,EM\nb,90%\n"})
    assert rows(graph, "leaderboard", "model standing value") == [("b", "best", None), ("a", "behind", None)]
    assert rows(graph, "compare-models", "benchmark verdict", model="a", other="b") == [("quiz", "behind")]


def test_a_tables_overall_row_is_the_whole_and_a_serial_date_is_named(tmp_path):
    table = "model,benchmark,subset,score,date\na,Quiz,Overall,50%,45677\na,Quiz,History,60%,\n"
    graph = built(tmp_path, {"a.csv": table})
    assert set(rows(graph, "scores", "subset scope")) == {("Overall", "whole"), ("History", "part")}
    assert any("serial number" in finding.message for finding in graph.findings)
