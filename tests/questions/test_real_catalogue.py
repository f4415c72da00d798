"""Answers on the real catalogue, worked out from its pages."""

import csv
import io

import pytest
from rich.cells import cell_len

from kg.queries import Engine, Library, render
from kg.store import BuildFolder


@pytest.fixture(scope="module")
def answer(catalogue_build):
    build = BuildFolder.open(catalogue_build)
    engine, library = Engine(build), Library.of(build)
    return lambda name, **values: engine.answer(library.get(name).bind(values, build.find_id))


def columns(answer, *names):
    return [tuple(row[name] for name in names) for row in answer.dicts()]


def test_exposure(answer):
    def exposure(benchmark):
        return columns(answer("exposure", benchmark=benchmark), "ancestor", "relation", "via")

    assert exposure("mmlu_anatomy") == [("mmlu", "member_of", None)]
    assert exposure("aime_2026") == [("aime_2024", "succeeds", "aime_2025")]
    assert exposure("mimic_bhc") == []  # Its high-risk relative is a mutual variant.


def test_suite_overlap(answer):
    found = answer("suite-overlap", benchmarks="mmlu,mmlu_anatomy,gsm8k,mgsm,hellaswag")
    assert columns(found, "benchmark", "other") == [("gsm8k", "mgsm"), ("mmlu", "mmlu_anatomy")]


def test_successor(answer):
    assert columns(answer("successor", benchmark="mmlu"), "successor", "saturation") == [
        ("mmlu_pro", "open"),
        ("global_mmlu", "unknown"),
        ("mmlu_redux", "unknown"),
        ("mmmlu", "unknown"),
    ]


def test_medical_benchmarks_in_lm_eval_that_are_not_contaminated_take_one_command(kg, catalogue_build):
    wanted = ("--param", "topic=medical", "--param", "harness=lm-eval")
    done = kg("query", "usable", *wanted, "--graph", catalogue_build, "--format", "csv")
    assert [(row["task"], row["risk"], row["note"]) for row in csv.DictReader(io.StringIO(done.stdout))] == [
        ("medmcqa", "medium", "read the record's remarks"),
        ("mmlu_anatomy", "unknown", "high-risk parent"),
        ("mmlu_clinical_knowledge", "unknown", "high-risk parent"),
    ]
    assert "Unknown is not safe" in done.stderr


@pytest.mark.parametrize("name", Library.of(None).names)
def test_only_one_long_word_or_a_command_makes_a_table_wider_than_the_terminal(answer, name):
    lines = render(answer(name), "table", 80).splitlines()
    # In a block, the word follows its column's name. A command stays on one line, so that it can be pasted.
    wide = [line for line in lines if cell_len(line) > 80 and len(line.split()) > 2]
    commands = {row.get("command") for row in answer(name).dicts()}
    assert [line for line in wide if line.removeprefix("command").strip() not in commands] == []
