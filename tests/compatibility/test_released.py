"""What was released keeps working. If one of these fails, mend the product and not the stored files."""

import json
import shutil
from pathlib import Path

import pytest
import rdflib

import kg as api
from kg.export.formats import FORMATS
from kg.queries import Library
from tests.compatibility.interface import interface

HERE = Path(__file__).parent
BASE = "https://example.org/stored/"


@pytest.fixture(params=sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def envelopes(folder):
    return {file.name: json.loads(file.read_bytes()) for file in folder.glob("*.json")}


def own_terms(file, start):
    return {node for node in rdflib.Graph().parse(file).subjects() if node.startswith(start)}


def test_a_stored_build_gives_its_records_back(kg, stored):
    kg("records", "-o", "back", cwd=stored)
    assert len(envelopes(stored / "back")) == 3
    assert envelopes(stored / "back") == envelopes(stored / "envelopes")


@pytest.mark.filterwarnings("ignore:Import it", "ignore:This graph was built by an earlier")
def test_every_reader_opens_a_stored_build(kg, stored):
    shutil.rmtree(stored / "queries")  # The build has its own copy.
    graph = api.load(stored / "build")
    answers = {name: graph.query(name) for name in Library.of(None).names if not needs_a_benchmark(name)}
    assert [row["id"] for row in answers["benchmarks"]] == ["old_quiz", "quiz", "quiz_pro"]
    assert [(row["task"], row["check"]) for row in answers["harness-tasks"]] == [("quiz", "confirmed")]
    assert [row["ancestor"] for row in graph.query("exposure", benchmark="Quiz Pro")] == ["quiz", "quiz"]
    assert graph.query("larger-than", items=1000) == [{"benchmark": "quiz"}]
    assert b"Quiz Pro" in graph.draw("quiz")
    for format in FORMATS:
        graph.export(format, stored / f"export.{format}")
    assert "CC-BY-4.0" in kg("show", "Épreuve", cwd=stored).stdout
    kg("site", cwd=stored)
    assert "61.5" in (stored / "site/benchmark/quiz_pro/index.html").read_text("utf-8")


def needs_a_benchmark(name):
    return any(p.type.startswith("benchmark") and p.default for p in Library.of(None).get(name).parameters)


def test_a_stored_catalogue_builds_over_its_old_build_and_keeps_its_iris(kg, stored):
    old = shutil.copytree(stored / "build", stored / "old")
    kg("build", cwd=stored)
    kg("records", "-o", "back", cwd=stored)
    assert envelopes(stored / "back") == envelopes(stored / "envelopes")
    assert "quiz" not in kg("diff", "old", "build", cwd=stored).stdout
    for name, start in (("graph.nt", BASE), ("ontology.ttl", "https://w3id.org/benchkg/ontology#")):
        before = own_terms(old / name, start)
        assert len(before) > 20 and before - own_terms(stored / "build" / name, start) == set()


def test_no_released_name_is_gone():
    released = set((HERE / "interface.txt").read_text("utf-8").splitlines())
    assert released and released - interface() == set()
