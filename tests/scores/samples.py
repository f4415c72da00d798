"""A few invented records, and result files whose scores the tests work out by hand."""

import kg
from tests.result_files.samples import inspect_log, lm_eval, scorer, write

PERCENT = {"name": "accuracy", "direction": "higher_is_better", "unit": "%", "max_score": 100}
PAPER = "https://example.org/paper"
SECRETS = ["sk-live-0123456789abcdef", "/home/", "What is two and two", "hunter2"]

RECORDS = [
    {
        "id": "quiz",
        "name": "Quiz",
        "released": "2021-03",
        "page_kind": "family",
        "metric": {**PERCENT, "human_baseline": 75},
        "dataset": {"size": 1000, "url": "https://huggingface.co/datasets/org/quiz"},
        "saturation": {"status": "open", "top_score": 70},
        "contamination": {"risk": "high"},
    },
    {"id": "quiz_law", "name": "Quiz Law", "lineage": {"family": "quiz"}, "metric": PERCENT},
    {"id": "riddle", "name": "Riddle", "released": "2024-06", "metric": PERCENT},
    {
        "id": "dictation",
        "name": "Dictation",
        "metric": {"name": "WER", "direction": "lower_is_better", "unit": "%"},
    },
]


def harness_run(model, scores, date=1700000000, shots=5, items=None, total=None):
    """`scores` has each task's accuracy, with a standard error of 0.01."""
    results = {task: {"acc,none": value, "acc_stderr,none": 0.01} for task, value in scores.items()}
    counts = {task: {"original": total, "effective": items} for task in scores if items}
    more = {"n-shot": dict.fromkeys(scores, shots), "n-samples": counts, "date": date}
    return lm_eval(results, f"pretrained={model},api_key={SECRETS[0]},cache_dir=/home/me/cache", **more)


RESULTS = {
    "small.json": harness_run("org/small", {"quiz": 0.6, "riddle": 0.5, "homework": 0.1}, 1600000000),
    "small-again.json": harness_run("org/small", {"quiz": 0.6, "riddle": 0.5, "homework": 0.1}, 1600000000),
    "large.json": harness_run("org/large", {"quiz": 0.8, "riddle": 0.51}, 1650000000),
    "late.json": harness_run("org/late", {"quiz": 0.79}),
    "early.json": harness_run("org/large,revision=step10", {"quiz": 0.25}, shots=0),
    "trial.json": harness_run("/home/me/models/trial", {"quiz": 1.0}, items=10, total=1000),
    "inspect.json": inspect_log(
        scorer(accuracy=0.9),
        task="inspect_evals/riddle",
        model="hf/org/small",
        model_base_url="https://me:hunter2@example.org/v1",
    ),
    "cut-off.json": '{"results": {"quiz": {"acc,none": 0.5}}, "config": {"model_args": "key=hunter2',
    "paper.csv": "model,training cutoff,Quiz (5-shot),Dictation,source\n"
    f"ORG/Small,2023-12,65.0%,9.5%,{PAPER}\norg/large,,80.1%,4.0%,{PAPER}\n",
}


def built(folder, results=RESULTS, corrections=None, more_records=()):
    """Builds the records with these result files, and gives the graph."""
    records = [{"page": {"category": "knowledge", **record}} for record in RECORDS] + list(more_records)
    write(
        folder / "records", {"all.json": records} | ({"corrections.yaml": corrections} if corrections else {})
    )
    write(folder / "results", results)
    kg.build(folder / "records", output=folder / "build", results=folder / "results", fail_on="never")
    return kg.load(folder / "build")


def rows(graph, query, columns, **parameters):
    return [tuple(row[name] for name in columns.split()) for row in graph.query(query, **parameters)]
