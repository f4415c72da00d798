"""Every score of the real result files, through `kg build`, against an independent reading of the file."""

import csv
import io
import json
import re
import zipfile
from collections import Counter

import pytest
import yaml

HELM_METRICS = re.compile(r"(quasi_)?(prefix_)?exact_match(@5)?|f1_score|rouge_l|bleu_\d")


def load(text):
    return json.loads(text, parse_float=str, parse_int=str)


def front_matter(path):
    return yaml.load(path.read_text("utf-8").split("\n---")[0], yaml.CBaseLoader)


def lm_eval(folder):
    for path in folder.glob("*/*.json"):
        for task, entries in load(path.read_bytes())["results"].items():
            for key, value in entries.items():
                metric = key.split(",")[0]
                if metric.strip() not in ("alias", "") and "stderr" not in metric:
                    error = entries.get(key.replace(metric, metric + "_stderr", 1), "")
                    yield task, metric, value, "" if error == "N/A" else error


def inspect(folder):
    for path in folder.iterdir():
        log = load(zipfile.ZipFile(path).read("header.json") if path.suffix == ".eval" else path.read_bytes())
        for scorer in log["results"]["scores"]:
            metrics = {name: entry["value"] for name, entry in scorer["metrics"].items()}
            error = metrics.pop("stderr")
            yield from ((log["eval"]["task"], name, value, error) for name, value in metrics.items())


def helm(folder):
    for path in folder.glob("*/stats.json"):
        task = re.sub(r"[:,]model=.*", "", load(path.with_name("run_spec.json").read_bytes())["name"])
        for stat in load(path.read_bytes()):
            if "perturbation" not in stat["name"] and HELM_METRICS.fullmatch(stat["name"]["name"]):
                yield task, stat["name"]["name"], stat["mean"], ""


def mteb(folder):
    def leaves(value, keys):
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from leaves(inner, [*keys, key])
        elif len(keys) > 1 and re.fullmatch(r"-?[\d.e-]+", value) and keys[-1] != "evaluation_time":
            is_similarity = keys[-2] in ("cos_sim", "euclidean", "manhattan")
            yield "_".join(keys[-2:]) if is_similarity else keys[-1], value

    for path in folder.glob("*/*/[A-Z]*.json"):
        yield from ((path.stem, metric, value, "") for metric, value in leaves(load(path.read_bytes()), []))


def every_eval_ever(folder):
    for path in folder.iterdir():
        for result in load(path.read_bytes())["evaluation_results"]:
            config = result["metric_config"]
            metric = config.get("metric_kind") or config["evaluation_description"].split(" on ")[0]
            yield result["evaluation_name"], metric, result["score_details"]["score"], ""


def model_cards(folder):
    for path in folder.glob("*/README.md"):
        for result in front_matter(path)["model-index"][0]["results"]:
            for metric in result["metrics"]:
                if metric["type"] != "gen_len":
                    name = metric["name" if metric["type"] == "rouge" else "type"]
                    yield result["dataset"]["name"], name, metric["value"], ""


def modelspec(folder):
    for path in folder.glob("*/*.md"):
        benchmarks = front_matter(path)["benchmarks"]
        yield from ((key, "", value, "") for key, value in benchmarks["scores"].items())
        yield from (
            (entry["benchmark_id"], "", entry["score"], "") for entry in benchmarks.get("evidence", ())
        )


@pytest.fixture(scope="module")
def real_build(kg, outside_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "build"
    kg("build", outside_data / "catalogue", "--results", outside_data / "results", "-o", folder)
    return folder


@pytest.fixture(scope="module")
def rows(kg, real_build):
    table = kg("query", "scores", "--graph", real_build, "--format", "csv").stdout
    return list(csv.DictReader(io.StringIO(table)))


@pytest.mark.parametrize("reading", [lm_eval, inspect, helm, mteb, every_eval_ever, model_cards, modelspec])
def test_every_score_arrives_as_written(outside_data, rows, reading):
    source = reading.__name__.removesuffix("s")
    expected = Counter(reading(outside_data / "results" / reading.__name__))
    found = Counter((r["task"], r["metric"], r["score"], r["stderr"]) for r in rows if r["source"] == source)
    assert found == expected != Counter()


def test_no_real_file_is_reported_and_no_private_path_is_kept(outside_data, real_build):
    findings = json.loads((real_build / "findings.json").read_bytes())
    # These two are true of the files: one card, for instance, gives DocVQA's fraction as 85.2.
    about_numbers = ("mixed-scales", "score-out-of-range")
    files = [f["file"] for f in findings if f["code"] not in about_numbers and f["file"]]
    assert [file for file in files if file.startswith(str(outside_data / "results"))] == []
    assert not re.search(r"/root/|/opt/venv|localhost:11434", (real_build / "graph.nt").read_text("utf-8"))
