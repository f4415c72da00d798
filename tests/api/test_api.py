import json
import re
import subprocess
import sys
from datetime import date

import pytest
import rdflib

import kg as api
from tests.conftest import ROOT

BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")


def page(record_id, **fields):
    return {"id": record_id, "name": record_id.title(), "category": "coding", **fields}


RECORDS = [
    page("first", released="2020", dataset={"size": 10}, aliases=["The One"]),
    page("second", released="2024-05", lineage={"predecessor": "first", "successors": ["third"]}),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    (folder / "records.json").write_text(json.dumps(RECORDS))
    assert api.build(folder / "records.json", output=folder / "build", base="https://example.org/kg").ok
    return folder


@pytest.fixture(scope="module")
def graph(folder):
    return api.load(str(folder / "build"))


def test_a_new_catalogue_builds_with_the_defaults_as_the_command_does(kg, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    api.init()
    report = api.build(fail_on="warning")
    kg("build", "-o", "by-command", cwd=tmp_path)
    assert report.ok
    assert len(api.load().ids) == report.counts["benchmarks"] >= 40
    assert (tmp_path / "build/graph.nt").read_bytes() == (tmp_path / "by-command/graph.nt").read_bytes()


def test_flaws_are_reported_and_nothing_is_written(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps([page("good"), page("bad", released="2023-13")]))
    for report in (api.check(tmp_path), api.build(tmp_path, output=tmp_path / "build")):
        assert not report.ok
        assert [(f.line, f.pointer) for f in report.findings if f.severity == "error"] == [(1, "/1/released")]
    assert not (tmp_path / "build").exists()
    report = api.build(tmp_path, output=tmp_path / "build", fail_on="never")
    assert ([record.id for record in report.left_out], api.load(tmp_path / "build").ids) == (
        ["bad"],
        ["good"],
    )


def test_own_shapes_are_checked(folder, tmp_path):
    (tmp_path / "own.ttl").write_text(
        f"@prefix sh: <http://www.w3.org/ns/shacl#> . <urn:dated> sh:targetClass <{BKG.Benchmark}> ;"
        ' sh:property [ sh:path <urn:reviewed> ; sh:minCount 1 ; sh:message "Review it." ] .'
    )
    assert api.check(folder / "records.json").ok
    report = api.check(folder / "records.json", shapes=tmp_path / "own.ttl")
    assert not report.ok
    assert "Review it." in report.findings[0].message


def test_records_come_back(graph):
    assert (graph.base, graph.ids) == ("https://example.org/kg/", ["first", "second"])
    assert [envelope["page"] for envelope in graph.records()] == RECORDS
    assert graph.record("the one")["page"] == RECORDS[0]
    assert any("third" in finding.message for finding in graph.findings)
    with pytest.raises(api.UsageError, match="placeholder"):
        graph.record("third")


def test_derived_links_name_their_words(starter_build):
    rows = api.load(starter_build).derived("covid_dialog")
    assert [row["field"] for row in rows if row["link"] == "publishers"] == ["publisher.org"] * 2


def test_queries_take_python_values_and_give_them(graph):
    assert [(row["id"], row["size"]) for row in graph.query("benchmarks")] == [
        ("first", 10),
        ("second", None),
    ]
    assert [row["benchmark"] for row in graph.query("after-cutoff", date=date(2023, 1, 1))] == ["second"]
    assert len(graph.query("suite-overlap", benchmarks=["The One", "second"])) == 1
    assert graph.query("SELECT ?name { benchmark:first dct:title ?name }") == [{"name": "First"}]
    assert graph.ask("ASK { benchmark:third a bkg:Placeholder }") is True
    assert graph.ask("ASK { benchmark:first a bkg:Placeholder }") is False
    assert [
        str(o) for o in graph.construct("CONSTRUCT WHERE { benchmark:first dct:title ?o }").objects()
    ] == ["First"]


def test_rdflib_and_networkx_get_the_graph(graph, folder):
    assert set(graph.to_rdflib()) == set(rdflib.Graph().parse(folder / "build/graph.ttl"))
    assert graph.to_rdflib().query("ASK { ?b a bkg:Benchmark }").askAnswer
    assert set(graph.lineage.graph.edges()) == {("second", "first"), ("third", "second")}
    assert graph.lineage.ancestors("third") == ["second", "first"]
    assert {"First", "Second"} <= {label for _, label in graph.to_networkx().nodes(data="label")}


def test_outputs_are_those_of_the_commands(graph, folder, kg, build_of, tmp_path):
    at = ("--graph", folder / "build")
    assert graph.draw("The One", "dot", depth=1).decode() == (
        kg("lineage", "first", "--depth", 1, "--format", "dot", *at).stdout
    )
    graph.export("csv", tmp_path / "one.csv", benchmarks="The One")
    assert [line.split(",")[0] for line in (tmp_path / "one.csv").read_text().splitlines()[1:]] == ["first"]
    newer = build_of(*RECORDS, page("third"))
    assert graph.diff(api.load(newer), "markdown") == (
        kg("diff", folder / "build", newer, "--format", "markdown").stdout
    )
    graph.write_site(tmp_path / "site")
    assert "Second" in (tmp_path / "site/benchmark/second/index.html").read_text("utf-8")


def test_a_replaced_character_gives_a_warning(build_of, tmp_path):
    graph = api.load(build_of(page("odd", name="Nul\x00")))
    with pytest.warns(UserWarning, match="U\\+0000"):
        graph.export("graphml", tmp_path / "odd.graphml")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda graph: api.load("nowhere"), api.UsageError, "no build in nowhere"),
        (lambda graph: api.build("nowhere"), api.UsageError, "nowhere"),
        (lambda graph: api.check(ROOT / "records", engine="quick"), api.UsageError, "auto or pyshacl"),
        (lambda graph: graph.record("secnod"), api.UsageError, "Did you mean 'second'"),
        (lambda graph: graph.query("benchmark"), api.UsageError, "Did you mean 'benchmarks'"),
        (lambda graph: graph.query("ASK {}"), api.QueryError, "ask()"),
        (lambda graph: graph.ask("benchmarks"), api.QueryError, "query()"),
        (lambda graph: graph.construct("benchmarks"), api.QueryError, "query()"),
        (lambda graph: graph.query("DELETE WHERE { ?s ?p ?o }"), api.QueryError, "(?i)update"),
        (lambda graph: graph.draw("first", "gif"), api.UsageError, "svg"),
        (lambda graph: graph.diff(graph, "html"), api.UsageError, "markdown"),
    ],
)
def test_a_wrong_call_says_what_to_do(graph, call, error, words):
    with pytest.raises(error, match=words):
        call(graph)


def test_the_manual_names_all_that_is_public():
    manual = set(re.findall(r"`(\w+)", (ROOT / "docs/python.md").read_text("utf-8")))
    members = {name for name in vars(api.KnowledgeGraph) if not name.startswith("_")}
    assert {*api.__all__, *members} - manual == set()
    assert all(getattr(api, name) for name in api.__all__)


def test_importing_the_package_loads_no_library():
    code = "import kg, sys; print({'pydantic', 'rdflib', 'networkx', 'pyoxigraph'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
