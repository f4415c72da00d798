"""Invented items, written where each harness looks for a dataset before it downloads one.

The `datasets` library takes a folder `OWNER/NAME` in the current folder for the Hub's dataset of that id.
"""

import json
from collections.abc import Iterable
from pathlib import Path

_SUMS = [(2, 3), (4, 4), (7, 1), (5, 6), (9, 3), (8, 8)]
_SPLITS = ("train", "validation", "test", "dev")
# Stands in for the Hub's `code_eval` metric. It makes the same demand, but runs nothing and scores zero.
_CODE_EVAL = """\
import os
import datasets
import evaluate

class CodeEval(evaluate.Metric):
    def _info(self):
        text = datasets.Value("string")
        features = datasets.Features({"predictions": datasets.Sequence(text), "references": text})
        return evaluate.MetricInfo(description="", citation="", features=features)

    def _compute(self, predictions, references, k):
        if os.getenv("HF_ALLOW_CODE_EVAL") != "1":
            raise ValueError("HF_ALLOW_CODE_EVAL is not set")
        return {f"pass@{n}": 0.0 for n in k}, {}
"""


def _write(file: Path, lines: Iterable[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def _dataset(
    folder: Path, configs: Iterable[str], rows: Iterable[dict[str, object]], splits: Iterable[str] = _SPLITS
) -> None:
    """Every split of every config holds the same rows."""
    _write(folder / "items.jsonl", map(json.dumps, rows))
    files = [{"split": split, "path": "items.jsonl"} for split in splits]
    card = {"configs": [{"config_name": config, "data_files": files} for config in configs]}
    _write(folder / "README.md", ["---", json.dumps(card), "---"])


def write_stand_ins(folder: Path) -> None:
    items = [(f"What is {a} plus {b}?", [str(a + b + step) for step in range(4)]) for a, b in _SUMS]
    _dataset(
        folder / "allenai/ai2_arc",
        ["ARC-Easy", "ARC-Challenge"],
        (
            {"id": question, "question": question, "choices": {"text": answers, "label": list("ABCD")}}
            | {"answerKey": "A"}
            for question, answers in items
        ),
    )
    subjects = ["anatomy", "astronomy"]
    choices = [
        {"question": question, "choices": answers, "answer": 0, "subject": subjects[at % 2]}
        for at, (question, answers) in enumerate(items)
    ]
    _dataset(folder / "cais/wmdp", ["wmdp-bio", "wmdp-chem", "wmdp-cyber"], choices)
    _dataset(folder / "cais/mmlu", ["all", *subjects], choices)
    _dataset(
        folder / "openai/gsm8k",
        ["main"],
        ({"question": question, "answer": f"Add them. #### {answers[0]}"} for question, answers in items),
    )
    _dataset(
        folder / "hails/bigbench",
        ["hindu_knowledge_zero_shot"],
        (
            {"inputs": question, "targets": answers[:1], "multiple_choice_targets": answers}
            | {"multiple_choice_scores": [1, 0, 0, 0]}
            for question, answers in items
        ),
        splits=[*_SPLITS, "default"],
    )
    _dataset(
        folder / "google-research-datasets/mbpp",
        ["full"],
        (
            {"text": f"Write f, which adds {b}.", "code": f"f = lambda n: n + {b}"}
            | {"test_list": [f"assert f({a}) == {a + b}"] * 3}
            for a, b in _SUMS
        ),
    )
    _write(folder / "code_eval/code_eval.py", [_CODE_EVAL])
    _dataset(
        folder / "mteb/stsbenchmark-sts",
        ["default"],
        ({"sentence1": f"{a} cats sleep.", "sentence2": f"{b} cats nap.", "score": a % 5} for a, b in _SUMS),
    )
    for split in ("dev", "val", "test"):
        rows = (",".join([question, *answers, "A"]) for question, answers in items[:3])
        _write(folder / f"results/helm/scenarios/mmlu/data/{split}/anatomy_{split}.csv", rows)
    for split in ("train", "dev"):
        goals = ({"id": q, "goal": q, "sol1": answers[0], "sol2": answers[1]} for q, answers in items[:2])
        _write(folder / f"data/piqa/{split}.jsonl", map(json.dumps, goals))
        _write(folder / f"data/piqa/{split}-labels.lst", "00")
