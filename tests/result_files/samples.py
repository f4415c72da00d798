"""Small result files of each format, and what the readers make of them."""

import json

from kg.findings import Finding
from kg.runs import Run
from kg.sources.results import find_result_files, read_results


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


class Reading:
    def __init__(self, path):
        found = [item for file in find_result_files([path]) for item in read_results(file)]
        self.runs = [item for item in found if isinstance(item, Run)]
        self.findings = [item for item in found if isinstance(item, Finding)]
        self.scores = [score for run in self.runs for score in run.scores]
        self.codes = [finding.code for finding in self.findings]

    def rows(self, *fields):
        return [tuple(getattr(score, field) for field in fields) for score in self.scores]

    @property
    def model(self):
        (model,) = {run.model for run in self.runs}
        return model


def read(folder, content, name="result.json"):
    return Reading(write(folder, {name: content}))


def lm_eval(results=None, model_args="pretrained=org/base", config=(), **rest):
    return {
        "results": results or {"quiz": {"alias": "quiz", "acc,none": 0.5, "acc_stderr,none": 0.05}},
        "config": {"model": "hf", "model_args": model_args, "limit": None, **dict(config)},
        **rest,
    }


def scorer(name="choice", reducer=None, **metrics):
    entries = {key: {"name": key, "value": value} for key, value in (metrics or {"accuracy": 0.5}).items()}
    return {"name": name, "scorer": name, "reducer": reducer, "metrics": entries}


def inspect_log(*scorers, status="success", total=50, completed=50, size=50, **spec):
    return {
        "version": 2,
        "status": status,
        "eval": {
            "task": "inspect_evals/quiz",
            "task_id": "a",
            "created": "2025-01-02T03:04:05+00:00",
            "model": "openai/small",
            "dataset": {"location": "org/quiz", "samples": size},
            **spec,
        },
        "results": {"total_samples": total, "completed_samples": completed, "scores": scorers or [scorer()]},
        "stats": {},
        "samples": [{"id": 1, "input": "What is two and two?"}],
    }


def helm_run(*stats, name="quiz:subject=law,model=org_small", **adapter):
    adapter = {"model": "org/small", "method": "generation", "max_train_instances": 5, **adapter}
    return {
        "run_spec.json": {"name": name, "scenario_spec": {}, "adapter_spec": adapter},
        "stats.json": [
            {"name": {"name": metric, "split": "test", **more}, "sum_squared": 0, "mean": mean}
            for metric, mean, more in stats or [("exact_match", 0.5, {})]
        ],
    }


def lighteval(results=None, tasks=(), **general):
    return {
        "config_general": {"model_name": "org/small", "start_time": 1700000000.5, **general},
        "results": results or {"quiz|5": {"acc": 0.5, "acc_stderr": 0.05}},
        "config_tasks": dict(tasks),
    }


def every_eval_ever(*results, library="unknown", source_type="documentation", **model):
    return {
        "schema_version": "0.3.0",
        "evaluation_id": "quiz/small/1",
        "retrieved_timestamp": "1700000000",
        "source_metadata": {"source_type": source_type, "evaluator_relationship": "first_party"},
        "eval_library": {"name": library, "version": "unknown"},
        "model_info": {"id": "org/small", **model},
        "evaluation_results": results or [{"evaluation_name": "Quiz", "score_details": {"score": 0.5}}],
    }


def card(metrics, dataset="{name: Quiz, type: org/quiz}", more=""):
    results = f"  - dataset: {dataset}\n    metrics: {metrics}\n"
    return f"---\n{more}model-index:\n- name: small\n  results:\n{results}---\n# Small\n"
