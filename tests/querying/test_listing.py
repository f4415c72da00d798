"""The listing queries. The expected rows are read off the records in conftest.py."""

import io

import pytest
import rdflib
from rdflib.query import Result

from kg.queries import Engine, Library, answer_once, render
from kg.store import BuildFolder

COLUMNS = {
    "benchmarks": "id name kind category status size released risk saturation",
    "lineage-edges": "child relation parent stated_by",
    "authors": "benchmark position name",
    "publishers": "benchmark publisher kind role",
    "licences": "benchmark spdx statement not_understood",
    "harness-tasks": "benchmark harness task check",
    "results": "benchmark model score unit verified",
}


def test_benchmarks_has_aliases_and_no_placeholders(rows, hostile_name):
    assert rows("benchmarks") == [
        ["alpha", "Alpha QA", "family", "knowledge", "active", "1200", "2020", "high", "watch"],
        ["alpha_old", "Alpha (old id)", "benchmark", "knowledge", "", "", "", "", ""],
        ["beta", "Beta", "benchmark", "math", "", "", "2023-07", "", ""],
        ["gamma", f"'{hostile_name}", "benchmark", "math", "", "", "2024-02-29", "", ""],
    ]
    assert [row[0] for row in rows("benchmarks", "--param", "category=Math")] == ["beta", "gamma"]


def test_lineage_edges_are_those_stated_with_placeholders(rows):
    assert rows("lineage-edges") == [
        ["beta", "member_of", "alpha", "beta"],
        ["beta", "succeeds", "alpha", "alpha"],
        ["beta", "succeeds", "alpha", "beta"],
        ["gamma", "variant_of", "alpha", "alpha"],
        ["ghost", "succeeds", "alpha", "alpha"],
    ]
    assert rows("lineage-edges", "--param", "benchmark=ghost") == [["ghost", "succeeds", "alpha", "alpha"]]


def test_authors_leaves_out_entries_that_name_nobody(rows):
    assert rows("authors") == [
        ["alpha", "1", "Author One"],
        ["alpha", "3", "Author Two"],
        ["beta", "1", "Author Three"],
    ]


def test_publishers_tells_people_from_organisations(rows):
    assert rows("publishers") == [
        ["alpha", "Example University", "organization", "creator"],
        ["beta", "Author Three", "person", "creator"],
    ]


def test_licences_has_spdx_only_where_it_is_plain(rows):
    assert rows("licences") == [
        ["alpha", "MIT", "MIT", ""],
        ["beta", "", "Research use only; ask the authors", "Research use only … ask the authors"],
    ]


def test_harness_tasks_shows_each_check(rows):
    assert rows("harness-tasks") == [
        ["alpha", "helm", "no_such_scenario_here", "missing"],
        ["alpha", "lm_eval", "mmlu", "confirmed"],
        ["beta", "bigbench", "no_such_task_here", "unknown"],
    ]
    assert rows("harness-tasks", "--param", "harness=lm-eval") == [["alpha", "lm_eval", "mmlu", "confirmed"]]


@pytest.mark.parametrize("name", [name for name in COLUMNS if name != "benchmarks"])
def test_an_alias_gives_the_rows_of_its_canonical_record(name, build, rdflib_graph):
    query = Library.of(build).get(name)
    by_alias, by_id = (query.bind({"benchmark": each}, build.find_id) for each in ("alpha_old", "alpha"))
    assert answer_once(build, by_alias).rows == answer_once(build, by_id).rows != []
    assert len(rdflib_graph.query(by_alias)) == len(answer_once(build, by_id).rows)


def test_results_are_never_merged(rows):
    assert rows("results") == [
        ["alpha", "Model A (max)", "81", "percent", "true"],
        ["alpha", "example-lab/model-a", "81", "", "false"],
        ["alpha", "example-lab/model-a", "81", "percent", "true"],
        ["alpha", "example-lab/model-b", "0.5", "", ""],
    ]


@pytest.fixture(scope="module")
def rdflib_graph(small_build):
    return rdflib.Graph().parse(small_build / "graph.nt")


@pytest.mark.parametrize("name", COLUMNS)
def test_columns_are_as_promised_and_rdflib_agrees(name, build, rdflib_graph):
    query = Library.of(build).get(name)
    assert query.columns == tuple(COLUMNS[name].split())
    narrow = {"benchmark": "beta", "category": "math", "harness": "helm"}
    for values in [{}, *({p.name: narrow[p.name]} for p in query.parameters)]:
        sparql = query.bind(values, build.find_id)
        ours = Result.parse(io.StringIO(render(answer_once(build, sparql), "json")), format="json")
        assert list(ours) == list(rdflib_graph.query(sparql))


def test_real_catalogue(catalogue_build):
    engine, library = Engine(BuildFolder.open(catalogue_build)), Library.of(None)
    assert len(engine.answer(library.get("benchmarks").text).rows) == 114
    assert len(engine.answer(library.get("lineage-edges").text).rows) == 127
