import csv
import io
import os
import re
import subprocess

import pytest

import kg as benchkg
from tests.answers.samples import MARKUP

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def ids(suite):
    return [pick.benchmark for pick in suite]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"topics": "maths"}, ["proofs", "contest_sw", "sums"]),
        ({"topics": "math", "cutoff": "2025-06"}, ["contest_sw"]),
        ({"topics": "math", "harness": "lm-eval"}, ["proofs"]),
        ({"topics": "medical"}, ["wards"]),
        ({"topics": "swahili"}, ["contest_sw"]),
        ({"topics": "coding"}, ["shell_2"]),
        ({"topics": "coding", "commercial": True}, []),
        ({"topics": ["math", "medical"], "size": 2}, ["proofs", "wards"]),
        ({"topics": "exam", "categories": "domain"}, []),
        ({"benchmarks": "Rounds", "categories": ["domain", "knowledge"]}, ["rounds", "quiz_next"]),
        ({"benchmarks": ["Infirmary", "Wards"], "size": 1}, ["wards"]),
    ],
)
def test_what_is_picked(answers, asked, expected):
    assert ids(answers.suite(**asked)) == expected


def test_an_audit_of_a_suite_finds_nothing_weak(answers, catalogue_build):
    for graph in (answers, benchkg.load(catalogue_build)):
        for conditions in ({}, {"commercial": True}, {"cutoff": "2024-06"}):
            picked = graph.suite(size=100, **conditions)
            audited = graph.audit(ids(picked), **conditions)
            assert len(picked) > 4 and not any(one.is_weak or "overlap" in one.codes for one in audited)
            unknown = [pick.risk == "unknown" for pick in picked]
            assert unknown == sorted(unknown) == ["risk-unknown" in one.codes for one in audited]


def test_it_says_why_the_others_are_out_and_what_cost_most(answers):
    picked = answers.suite(topics="math", harness="lm_eval")
    out = {one.benchmark: [flag.code for flag in one.flags] for one in picked.left_out}
    assert (out["abacus"], out["contest_2024"]) == (["retired", "harness"], ["saturated", "harness"])
    assert "1 of 8, and no condition was relaxed" in picked.notes[0]
    assert "the harness cost most" in picked.notes[0]


def test_a_given_benchmark_is_kept_with_a_warning(answers):
    with pytest.warns(UserWarning, match="quiz is kept because it was given.*contamination risk"):
        assert ids(answers.suite("Quiz", size=1)) == ["quiz"]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"topics": "medcial"}, "Did you mean 'medical'"),
        ({"topics": "zzzz"}, "one of the categories: agentic, coding"),
        ({"topics": " "}, "No benchmark is on the topic"),
        ({"categories": "codng"}, "coding"),
        ({"harness": "lm_evl"}, "lm_eval"),
        ({"benchmarks": "Proofz"}, "proofs"),
        ({"cutoff": "last June"}, "YYYY"),
        ({"size": 0}, "at least 1"),
    ],
)
def test_a_wrong_call_gets_the_spelling_or_the_choices(answers, asked, message):
    with pytest.raises(benchkg.UsageError, match=message):
        answers.suite(**asked)


def test_the_command_gives_the_same_suite_every_time(kg, answers_build, answers):
    asked = "suite", "--graph", answers_build, "--format"
    assert kg(*asked, "json", env={"PYTHONHASHSEED": "1"}).stdout == answers.suite().render("json")
    rows = csv.DictReader(io.StringIO(kg(*asked, "csv", env={"PYTHONHASHSEED": "2"}).stdout))
    assert [row["benchmark"] for row in rows] == list(answers.suite().to_pandas()["benchmark"])


def test_the_papers_tables_cite_the_keys_of_the_bibliography(answers, tmp_path):
    answers.export("bibtex", tmp_path / "all.bib")
    (key,) = re.findall(r"^@\w+\{(.*),", (tmp_path / "all.bib").read_text("utf-8"), re.M)
    picked = answers.suite(["Proofs", "markup"], size=2)
    assert f"[@{key}]" in picked.render("markdown") and MARKUP not in picked.render("markdown")
    latex = picked.render("latex")
    assert f"\\cite{{{key}}}" in latex and "\\input" not in latex and r"50\% \&" in latex


def test_the_script_passes_the_model_on_and_runs_nothing_else(answers, tmp_path):
    """A stand-in for the harness writes down its arguments."""
    (tmp_path / "lm_eval").write_text('#!/bin/sh\nprintf "%s|" "$@" >> calls; echo >> calls\n')
    (tmp_path / "lm_eval").chmod(0o755)
    script = answers.suite(["Proofs", "markup", "Shell 2", "Wards"], size=4).render("shell")
    (tmp_path / "suite.sh").write_text(script, "utf-8")

    def run(*arguments):
        env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(
            ["sh", "suite.sh", *arguments], cwd=tmp_path, env=env, capture_output=True, text=True
        )

    assert run().returncode == 2
    done = run("my model", "--limit", "2")
    assert (
        done.returncode == 1
        and "Not done: shell_2 wards" in done.stderr
        and "ALLOW_MODEL_CODE" in done.stderr
    )
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [re.search(r"--tasks\|(\w+)", call)[1] for call in calls] == ["gsm8k", "bbq"]
    assert all(
        "pretrained=my model|" in call and "|results" in call and "--limit|2|" in call for call in calls
    )
    assert not (tmp_path / "made").exists()
