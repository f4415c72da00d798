import csv
import io
import json
import sys

import pytest

import kg as benchkg
from tests.serving.server import serving


def page(record_id, name, category="knowledge", **fields):
    return {"id": record_id, "name": name, "category": category, **fields}


RECORDS = [
    page("quiz", "Quiz-Bench", dataset={"license": "MIT"}, contamination={"risk": "high"}),
    page("quiz_art", "Quiz-Bench: Art", page_kind="subset", lineage={"family": "quiz"}),
    page("quiz_pro", "Quiz-Bench Pro", saturation={"status": "open"}, aliases=["QBP"]),
    page("a_critic", "A Critic", summary="Finds the faults of Quiz-Bench."),
    page("billing", "Billing", "domain", tags=["clinical-coding"], dataset={"license": "CC BY-NC 4.0"}),
    page("wards", "Wards", "domain", tags=["medicine"], dataset={"languages": ["sw"]}),
    page(
        "patches", "Patches", "coding", publisher={"org": "Google DeepMind"}, harness={"lm_eval": "mbpp_plus"}
    ),
    page("contest_2024", "Contest 2024", "math", status="superseded"),
    page("formula", "=1+1 \x1b[31m Évaluation 中文理解"),
    {"page": page("old_wards", "Infirmary"), "disposition": {"status": "alias", "canonical_id": "wards"}},
]


@pytest.fixture(scope="module")
def build(build_of):
    return build_of(*RECORDS)


@pytest.fixture(scope="module")
def graph(build):
    return benchkg.load(build)


def ids(found):
    return [hit.benchmark for hit in found]


@pytest.mark.parametrize(
    ("words", "expected", "why"),
    [
        ("quizbench", ["quiz", "quiz_pro", "quiz_art"], "name"),
        ("QUIZ bench", ["quiz", "quiz_pro", "quiz_art", "a_critic"], "name"),
        ("qbp", ["quiz_pro"], "alias “QBP”"),
        ("infirmary", ["wards"], "alias “Infirmary”"),
        ("mbpp_plus", ["patches"], "task “mbpp_plus”"),
        ("deepmind", ["patches"], "publisher “DeepMind”"),
        ("swahili", ["wards"], "content “Swahili”"),
        ("programming", ["patches", "billing"], "category “coding”"),
        ("is there a benchmark for healthcare?", ["billing", "wards"], "topic “clinical-coding”"),
        ("medicine", ["wards", "billing"], "topic “medicine”"),
        ("medical coding", ["billing"], "topic “clinical-coding”"),
        ("evaluation 理解", ["formula"], "name"),
        ("zzzz", [], None),
        ("???", [], None),
        ("wards xxxx yyyy", [], None),
        ("contest2025", [], None),
    ],
)
def test_what_a_search_finds_and_why(graph, words, expected, why):
    found = graph.search(words)
    assert (ids(found), found.notes) == (expected, [])
    assert why is None or found.rows[0].why.replace("Google ", "") == why


@pytest.mark.parametrize("typo", ["biling", "billling", "bulling", "blIling"])
def test_one_typo_is_forgiven_and_said(graph, typo):
    found = graph.search(typo)
    assert ids(found) == ["billing"]
    assert found.notes == [f"Nothing has “{typo.lower()}”, so this is for “billing”."]


def test_a_former_id_finds_the_record_that_has_its_place(answers):
    assert [(hit.benchmark, hit.why) for hit in answers.search("prose_test")] == [
        ("essays", "alias “prose_test”")
    ]


def test_another_year_never_passes_for_the_one_that_was_asked_for(graph):
    found = graph.search("contest 2025")
    assert [(hit.why, hit.status) for hit in found] == [("name; not “2025”", "superseded")]
    assert found.notes == ["No benchmark fits every word. These fit the most."]


def test_the_command_the_api_and_the_server_give_one_answer(kg, build, graph):
    found = graph.search("quiz", limit=2)
    assert [(hit.licence, hit.commercial_use, hit.risk, hit.saturation) for hit in found] == [
        ("MIT", "allowed", "high", "unknown"),
        ("not stated", "unknown", "unknown", "open"),
    ]
    asked = "search", "quiz", "--graph", build, "--limit", 2
    assert json.loads(kg(*asked, "--format", "json").stdout) == found.to_dict()
    done = kg(*asked, "--format", "csv")
    assert list(csv.DictReader(io.StringIO(done.stdout))) == found.to_pandas().to_dict("records")
    assert "the best 2 of 4" in done.stderr
    with serving("--graph", build) as server:
        assert server.get("search", q="quiz", limit=2).json() == found.to_dict()
        for wrong in ({}, {"q": " "}, {"q": "a", "limit": "x"}, {"q": "a", "limit": 0}, {"q": "a", "top": 1}):
            assert server.get("search", **wrong).status_code == 400, wrong


def test_a_name_stays_text_and_bad_calls_say_what_to_do(kg, build):
    assert "formula,'=1+1" in kg("search", "formula", "--graph", build, "--format", "csv").stdout
    assert "(superseded)" in kg("search", "contest", "--graph", build).stdout
    assert "No benchmark fits" in kg("search", "zzzz", "--graph", build).stderr
    assert "Give some words" in kg("search", " ", "--graph", build, code=2).stderr
    assert "200 characters" in kg("search", "a" * 201, "--graph", build, code=2).stderr


def test_without_pandas_only_the_data_frame_is_refused(graph, monkeypatch):
    assert "risk" in graph.search("zzzz").to_pandas().columns
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(benchkg.UsageError, match="pip install pandas"):
        graph.search("quiz").to_pandas()


@pytest.fixture(scope="module")
def real(catalogue_build):
    return benchkg.load(catalogue_build)


def test_every_real_name_and_id_finds_its_record_first(real):
    """Some records share a name."""
    rows = real.query("benchmarks")
    for row in rows:
        for words in (row["id"], row["name"]):
            first = real.search(words, limit=1).rows[0]
            assert first.benchmark == row["id"] or first.name == row["name"], words


def test_real_topics(real):
    medical = set(ids(real.search("medical")))
    assert medical >= {"healthbench", "medqa", "mimic_bhc", "mimic_rrs", "mmlu_clinical_knowledge"}
    assert ids(real.search("medical question answering in Korean"))[0] == "kormedmcqa"
    assert {hit.category for hit in real.search("coding", limit=10)} == {"coding"}
    assert set(ids(real.search("mmlu", limit=3))) == {"mmlu", "mmlu_pro", "mmlu_redux"}


@pytest.mark.parametrize(
    "topic", ["medical", "medicine", "code", "programming", "maths", "mathematics", "long-context", "lingual"]
)
def test_a_topic_finds_all_that_usable_finds(real, topic):
    usable = {row["benchmark"] for row in real.query("usable", topic=topic)}
    assert usable and usable <= set(ids(real.search(topic)))
