import csv
import io

import pytest

from kg.store import BuildFolder

HOSTILE_NAME = '=1+1 "q" \\u0041 \x1b[31m \u202e é 中'


def page(record_id, name, **fields):
    return {"id": record_id, "name": name, **fields}


def covered(model, score, **fields):
    return {"model_id": model, "score": score, **fields}


RECORDS = [
    {
        "page": page(
            "alpha",
            "Alpha QA",
            aliases=["AQA", "Shared Name", "Épreuve Ünï"],
            page_kind="family",
            category="knowledge",
            status="active",
            released="2020",
            dataset={"size": 1200, "license": "MIT", "url": "https://huggingface.co/datasets/lab/alpha"},
            contamination={"risk": "high"},
            saturation={"status": "watch", "top_score": 90.0},
            metric={"name": "accuracy", "direction": "higher_is_better", "unit": "%", "max_score": 100},
            publisher={"org": "Example University", "authors": ["Author One", "et al.", "Author Two"]},
            lineage={"successors": ["beta", "ghost"], "variants": ["gamma"]},
            harness={"lm_eval": "mmlu", "helm": "no_such_scenario_here"},
        ),
        "disposition": {
            "status": "active",
            "canonical_id": "alpha",
            "verified_results": [{"model_id": "Model A (max)", "score": 81.0, "unit": "%"}],
        },
        "models_covered": [
            covered("example-lab/model-a", 81.0, unit="percent", attribution="verified"),
            covered("example-lab/model-a", 81.0, attribution="unverified-legacy"),
            covered("example-lab/model-b", 0.5),
        ],
    },
    {
        "page": page(
            "beta",
            "Beta",
            aliases=["Shared Name"],
            category="math",
            released="2023-07",
            dataset={"license": "Research use only; ask the authors"},
            publisher={"org": "Author Three", "authors": ["Author Three"]},
            lineage={"family": "alpha", "predecessor": "alpha"},
            harness={"bigbench": "no_such_task_here"},
        )
    },
    {"page": page("gamma", HOSTILE_NAME, category="math", released="2024-02-29")},
    {
        "page": page("alpha_old", "Alpha (old id)", category="knowledge"),
        "disposition": {"status": "alias", "canonical_id": "alpha"},
    },
]


@pytest.fixture(scope="session")
def hostile_name():
    return HOSTILE_NAME


@pytest.fixture(scope="session")
def small_build(build_of):
    return build_of(*RECORDS)


@pytest.fixture(scope="session")
def build(small_build):
    return BuildFolder.open(small_build)


@pytest.fixture(scope="session")
def ask(kg, small_build):
    """Runs `kg query` on the small build."""

    def run(*arguments, **options):
        return kg("query", "--graph", small_build, *arguments, **options)

    return run


@pytest.fixture(scope="session")
def rows(ask):
    """The rows of an answer, as CSV cells, without the header."""

    def run(*arguments):
        return list(csv.reader(io.StringIO(ask(*arguments, "--format", "csv").stdout)))[1:]

    return run
