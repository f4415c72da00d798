"""`kg add --harness`: records for what the harnesses can run."""

import json
import shutil

import pytest

import kg as api
from kg.queries import Library
from tests.adding.conftest import Folder

TEXT_HARNESSES = ["lm_eval", "inspect_evals", "helm", "opencompass", "lighteval"]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("harnesses"))
    report = api.add(harness="all", output=folder.records)
    assert not report.findings
    return folder


@pytest.fixture(scope="module")
def pages(everything):
    return everything.pages()


def test_hundreds_of_benchmarks_come_with_their_papers_and_datasets(pages):
    own = [page for page in pages.values() if "mteb" not in page["harness"]]
    assert len(own) > 400
    assert sum("paper" in page for page in own) > 400
    assert sum("url" in page.get("dataset", {}) for page in own) > 400
    assert not any({"contamination", "saturation", "released"} & page.keys() for page in pages.values())


def test_a_benchmark_is_one_record_across_harnesses(pages):
    mmlu = pages["mmlu"]
    assert mmlu["harness"] == dict.fromkeys(TEXT_HARNESSES, "mmlu")
    assert (mmlu["name"], mmlu["paper"]["arxiv"]) == ("MMLU", "2009.03300")
    assert len(mmlu["dataset"]["subsets"]) == 57
    assert "HELM 0.5.16: mmlu" in [source["title"] for source in mmlu["sources"]]
    assert set(pages["aime_2024"]["harness"].values()) == {"aime24", "aime2024"}


@pytest.mark.parametrize(
    "relatives",
    [("gpqa", "gpqa_diamond"), ("mmlu", "mmlu_pro"), ("arc_easy", "arc_challenge"), ("piqa", "piqa_mteb")],
)
def test_relatives_stay_apart(pages, relatives):
    one, other = (pages[each]["harness"].items() for each in relatives)
    assert one.isdisjoint(other)


def test_a_second_run_changes_nothing(everything):
    report = api.add(harness="all", output=everything.records, dry_run=True)
    assert (report.added, report.changed, report.findings) == ([], [], [])


def test_harnesses_added_in_turn_give_the_same_benchmarks_each_with_a_command(folder, pages):
    for harness in ("lighteval", "inspect_evals"):
        api.add(harness=harness, output=folder.records)
    expected = {key for key, page in pages.items() if {"lighteval", "inspect_evals"} & page["harness"].keys()}
    assert folder.pages().keys() == expected
    assert api.build(folder.records, output=folder.path / "build").ok
    rows = api.load(folder.path / "build").query("commands")
    assert {row["benchmark"] for row in rows} == expected


def test_a_record_is_found_by_its_task_and_keeps_its_own_words(folder):
    page = "---\nid: sums\nname: Schoolroom sums  # ours\ncategory: math\nharness: {lm_eval: gsm8k}\n---\n"
    file = folder.write("records/sums.md", page)
    api.add(harness="inspect_evals", output=folder.records)
    pages = folder.pages()
    assert "gsm8k" not in pages
    assert pages["sums"]["harness"] == {"lm_eval": "gsm8k", "inspect_evals": "gsm8k"}
    assert "name: Schoolroom sums  # ours\n" in file.read_text()


def test_a_snapshot_of_release_1_still_gives_records(folder):
    old = {"format_version": 1, "harness": "lm_eval", "version": "0.4.2", "open_prefixes": []}
    folder.write(
        "harnesses/lm_eval.json", json.dumps(old | {"tasks": [{"names": {"gsm8k": "", "ours": ""}}]})
    )
    (finding,) = api.add(harness="lm_eval", output=folder.records).findings
    assert finding.severity == "warning"
    assert "'ours'" in finding.message and "kg import lm_eval" in finding.fix
    pages = folder.pages()
    assert pages.keys() == {"gsm8k"}
    assert pages["gsm8k"]["paper"]["arxiv"] == "2110.14168"


@pytest.mark.parametrize(("name", "hint"), [("lm_evil", "Did you mean 'lm_eval'"), ("bigbench", "lm_eval")])
def test_a_wrong_harness_is_refused(kg, folder, name, hint):
    assert hint in kg("add", "--harness", name, "-o", folder.records, code=2).stderr
    assert not folder.records.exists()


def test_the_real_catalogue_gains_no_duplicate(folder, outside_data):
    shutil.copytree(outside_data / "catalogue", folder.records)
    report = api.add(harness=TEXT_HARNESSES, output=folder.records, dry_run=True)
    # The catalogue has each of these under another id.
    respelled = {"browse_comp", "livecodebench", "longbench_v2", "meddialog", "air_bench_2024", "medi_qa"}
    assert respelled.isdisjoint(report.added)
    assert not [each for each in report.added if each.rpartition("_no")[2].isdigit()]
    assert {"mmlu", "live_code_bench", "longbenchv2"} <= set(report.changed)


def test_no_query_loses_the_rows_of_a_record_whose_category_is_unknown(build_of):
    def row_counts(category):
        page = {"id": "gsm8k", "name": "GSM8K", "category": category, "released": "2025-10"}
        page |= {"harness": {"lm_eval": "gsm8k"}, "dataset": {"license": "MIT", "languages": ["en"]}}
        page |= {"saturation": {"status": "open", "top_score": 50}, "metric": {"max_score": 100}}
        graph = api.load(build_of({"page": page}))
        counts = {}
        for query in Library.of(None):
            if all(parameter.default is not None for parameter in query.parameters):
                counts[query.name] = len(graph.query(query.name))
        return counts

    known = row_counts("math")
    assert all(known[name] for name in ("after-cutoff", "commercial-use", "coverage", "headroom", "usable"))
    assert {name for name, count in row_counts("unknown").items() if count < known[name]} == set()
