"""`kg export every-eval-ever`, and reading its files back."""

import json
import re

import pytest

from tests.result_files.samples import Reading, card, helm_run, inspect_log, lm_eval, write

RESULTS = {
    "quiz": {"acc,none": 0.5, "acc_stderr,none": 0.05},
    "translation": {"ter,none": 40.5, "bleu,none": 0.8},
}
FILES = {
    "tuned.json": lm_eval(
        RESULTS,
        "pretrained=org/base,revision=step3000,peft=org/adapter",
        higher_is_better={"translation": {"ter": True}},
        **{"n-shot": {"quiz": 5}},
    ),
    "limited.json": inspect_log(total=2, completed=2),
    "README.md": card("[{type: acc, value: 0.850}]", "{name: Essays}"),
    **helm_run(model="../../con"),
}


@pytest.fixture(scope="module")
def folder(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    records = [
        {"id": "quiz", "name": "Quiz", "category": "math"},
        {"id": "essays", "name": "Essays", "category": "generation"},
    ]
    write(folder, {"records/all.json": records, "records/kg.toml": 'license = "CC0-1.0"\n'})
    write(folder / "results", FILES)
    kg("build", "--results", "results", cwd=folder)
    kg("export", "every-eval-ever", "-o", "out", cwd=folder)
    return folder


def documents(folder):
    return {
        str(path.relative_to(folder)): json.loads(path.read_bytes()) for path in folder.glob("data/**/*.json")
    }


def test_the_export_reads_back_as_the_same_runs_and_counts_once(kg, folder):
    ids = [sorted(run.id for run in Reading(folder / name).runs) for name in ("results", "out")]
    assert ids[0] == ids[1]
    kg("build", "--results", "out", "--results", "results", "-o", "again", cwd=folder)
    assert (folder / "again/graph.nt").read_bytes() == (folder / "build/graph.nt").read_bytes()


def test_each_file_has_the_place_and_the_fields_that_the_schema_requires(folder):
    found = documents(folder / "out")
    assert len(found) == 4
    for path, document in found.items():
        assert re.fullmatch(r"data(/\w[^/]*){3}/\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}\.json", path)
        assert document.keys() - {"evaluation_timestamp"} == {
            *("schema_version", "evaluation_id", "retrieved_timestamp", "source_metadata"),
            *("eval_library", "model_info", "evaluation_results"),
        }
        assert document["source_metadata"]["additional_details"]["catalogue_licence"] == "CC0-1.0"
        for result in document["evaluation_results"]:
            assert type(result["score_details"]["score"]) is float
            assert type(result["metric_config"]["lower_is_better"]) is bool
            assert result["source_data"].keys() >= {"dataset_name", "source_type"}


def test_a_checkpoint_is_not_exported_as_its_model_and_ter_is_lower_is_better(folder):
    (document,) = [document for path, document in documents(folder / "out").items() if "lm_eval" in path]
    assert "step3000" in document["model_info"]["id"]
    configs = [result["metric_config"] for result in document["evaluation_results"]]
    directions = {config["metric_name"]: config["lower_is_better"] for config in configs}
    assert directions == {"acc": False, "bleu": False, "ter": True}
    findings = json.loads((folder / "build/findings.json").read_bytes())
    assert [f["file"] for f in findings if f["code"] == "wrong-direction"] == ["results/tuned.json"]


def test_a_cut_keeps_the_runs_on_its_benchmarks_with_the_same_bytes(kg, folder):
    kg("export", "every-eval-ever", "-o", "cut", "--category", "generation", cwd=folder)
    (path,) = documents(folder / "cut")
    assert b"0.850" in (folder / "cut" / path).read_bytes() == (folder / "out" / path).read_bytes()


def test_an_edited_export_gives_the_edited_number(folder, tmp_path):
    (path,) = (folder / "out").glob("data/inspect/**/*.json")
    (tmp_path / "edited.json").write_text(path.read_text().replace('"score": 0.5', '"score": 0.75'))
    assert Reading(tmp_path).rows("value", "limited") == [("0.75", True)]
