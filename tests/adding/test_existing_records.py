"""Matching a source's benchmark with a record, and changing that record's file."""

import json
import resource
import subprocess

import pytest

from tests.conftest import KG

PAGE = """---
# Checked in March.
id: gpqa
name: GPQA  # as the paper spells it
aliases: [Google-Proof QA]
category: unknown
dataset:
  url: https://huggingface.co/datasets/lab/gpqa
  size:
  # The licence is on the card.
paper: {arxiv: "2311.12022"}
summary: >
  Hard questions,
  folded by hand.
same_as: [https://www.wikidata.org/wiki/Q42]
sources:
  - url: https://example.org/
---

The body.
"""


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("gpqa,,,", "same"),
        ("Google Proof QA,,,", "same"),
        ("Graduate Physics Question Answering,2311.12022,,", "same"),
        ("Hard science,,lab/gpqa,", "same"),
        ("Hard science,,,Q42", "same"),
        ("GPQA Diamond,2311.12022,lab/gpqa,", "apart"),
        ("GPQA 2,,,", "apart"),
        ("GPQA,1901.00001,,", "doubtful"),
        ("Hard science,2311.12022,,", "doubtful"),
        ("GPQA Extended,,,Q42", "doubtful"),
    ],
)
def test_a_benchmark_is_matched_by_name_or_outside_id_and_a_relative_is_not(folder, row, outcome):
    folder.write("records/gpqa.md", PAGE)
    table = f"name,arxiv,hf,wikidata,size\n{row},448\n"
    report = folder.add(table)
    assert (report.changed, len(report.added)) == ((["gpqa"], 0) if outcome == "same" else ([], 1))
    assert any(finding.code == "doubtful-match" for finding in report.findings) == (outcome == "doubtful")
    assert folder.add(table).writes == {}


def test_two_rows_that_share_a_dataset_are_two_benchmarks(folder):
    assert folder.add("name,hf\nPersona,lab/all\nSycophancy,lab/all\n").added == ["persona", "sycophancy"]


@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]
)
def test_empty_fields_are_filled_and_everything_else_stays_as_typed(folder, newline, encoding):
    path = folder.write("records/gpqa.md", PAGE.replace("\n", newline).encode(encoding))
    table = 'name,category,size,licence,paper title,summary,tags\nGPQA,Reasoning,448,MIT,"A, B",Other,no\n'
    (conflict,) = folder.add(table).findings
    assert '"Hard questions, folded by hand."' in conflict.message and '"Other"' in conflict.message
    expected = (
        PAGE.replace("category: unknown", "category: reasoning")
        .replace("  size:\n", "  size: 448\n  license: MIT\n")
        .replace('12022"}', "12022\", title: 'A, B'}")
        .replace("org/\n", "org/\n  - title: Added from the table table.csv\ntags:\n- 'no'\n")
    )
    assert path.read_bytes() == expected.replace("\n", newline).encode(encoding)
    folder.add(table, overwrite=True)
    expected = expected.replace(">\n  Hard questions,\n  folded by hand.", "Other")
    assert path.read_bytes() == expected.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("all.json", lambda pages: json.dumps([{"page": page} for page in pages], indent="\t")),
        ("all.jsonl", lambda pages: "\n".join(map(json.dumps, pages))),
        ("all.yaml", lambda pages: "".join(f"- {json.dumps(page, ensure_ascii=False)}\n" for page in pages)),
    ],
)
def test_a_record_among_others_is_changed_in_its_own_form(folder, name, save):
    pages = [{"id": key, "name": f"{key} 😀", "category": "math"} for key in ("aa", "bb")]
    folder.write(f"records/{name}", save(pages))
    assert folder.add("name,size\nbb,7\n").changed == ["bb"]
    assert list(folder.files()) == [name]
    assert (folder.pages()["aa"], folder.pages()["bb"]["dataset"]) == (pages[0], {"size": 7})


def test_a_change_that_would_reach_another_record_is_refused(folder):
    text = (
        "- {id: aa, name: Aa, category: math, dataset: &d {license: MIT}}\n"
        "- {id: bb, name: Bb, category: math, dataset: *d}\n"
    )
    path = folder.write("records/all.yaml", text)
    report = folder.add("name,size\nAa,7\n")
    assert (report.ok, report.changed, path.read_text()) == (False, [], text)


def test_a_record_with_an_error_is_not_added_again(folder):
    folder.write("records/gpqa.md", PAGE.replace("unknown", "no such"))
    report = folder.add("name\nGPQA\nOther\n")
    assert (report.added, [finding.code for finding in report.findings]) == (["other"], ["not-added"])


def test_a_dry_run_shows_the_change_and_a_failed_run_leaves_the_folder(kg, folder):
    folder.write("records/gpqa.md", PAGE)
    folder.write("t.csv", f"name,size,notes\nGPQA,448,\nAa,1,\nZz,1,{'x' * 9000}\n")
    before = folder.files()
    assert "+  size: 448" in kg("add", "t.csv", "--dry-run", cwd=folder.path).stdout.splitlines()
    done = subprocess.run(
        [KG, "add", "t.csv"],
        cwd=folder.path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 2 and folder.files() == before
    assert sorted(path.name for path in folder.path.iterdir()) == ["records", "t.csv"]


def test_validate_fix_mends_what_has_one_right_answer_and_nothing_else(kg, folder):
    typed = (
        "---\nid: demo\nname: Demo\naliases: [A]\ncategory: Math # for now\nreleased: July 2023\n"
        "dataset: {splits: train, test, size: n/a}\n"
        "tags:\n  - a  # first\n  - a\n  - b\naliases:\n  - B\n---\n"
    )
    path = folder.write("records/demo.md", typed)
    pages = folder.pages()
    done = kg("validate", "--fix", "--format", "json", cwd=folder.path)
    assert path.read_text() == (
        "---\nid: demo\nname: Demo\naliases: [A, B]\ncategory: math # for now\nreleased: 2023-07\n"
        "dataset: {splits: 'train, test', size: n/a}\n"
        "tags:\n  - a  # first\n  - b\n---\n"
    )
    assert folder.pages() == pages and "Fixed 5 findings" in done.stderr and "demo.md:6" in done.stderr
    assert [finding["code"] for finding in json.loads(done.stdout)] == ["assumed-value"]
