"""Fields that a catalogue declares in `kg.toml`, and its own shapes."""

import csv
import json

import networkx as nx
import pytest

import kg as api
from tests.publishing.samples import contents, files_holding, findings, write_catalogue

SECRET = "desk-7731@institute.example"
SETTINGS = """
[fields.steward]
property = "https://example.org/terms/steward"
label = "Data steward"
[fields.approved]
property = "https://example.org/terms/approved"
type = "date"
[fields.cost]
property = "https://example.org/terms/cost"
type = "number"
[fields.ticket]
property = "https://example.org/terms/ticket"
type = "iri"
[fields.funder]
property = "https://example.org/terms/funder"
type = "organisation"
[fields.contact]
private = true
[fields."dataset.vault"]
private = true
"""
OWN = {
    "steward": "Evaluation <b>desk</b>",
    "approved": "2026-02-03",
    "cost": 12.5,
    "ticket": "https://example.org/tickets/9",
    "funder": ["Stanford University", "Wellcome Trust"],
}
SHAPES = """
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix bkg: <https://w3id.org/benchkg/ontology#> .
[] a sh:NodeShape ; sh:targetClass bkg:Benchmark ;
   sh:property [ sh:path <https://example.org/terms/cost> ; sh:maxInclusive 10 ; sh:message "Too dear." ] .
"""


@pytest.fixture(scope="module")
def folder(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    private = {"Contact": SECRET, "dataset": {"size": 5, "vault": [SECRET]}}
    write_catalogue(folder, SETTINGS, {"id": "sums", **OWN, **private}, {"id": "plain"})
    kg("build", cwd=folder)
    return folder


def test_each_type_reaches_the_graph_under_its_property(folder):
    graph = api.load(folder / "build")
    assert not [finding for finding in graph.findings if finding.code == "unknown-key"]
    assert graph.ask("""PREFIX own: <https://example.org/terms/> ASK {
        benchmark:sums own:steward "Evaluation <b>desk</b>" ; own:approved "2026-02-03"^^xsd:date ;
            own:cost 12.5 ; own:ticket <https://example.org/tickets/9> ;
            own:funder [ a org:Organization ; rdfs:label "Stanford University" ] }""")
    assert not graph.ask("ASK { benchmark:sums dct:publisher ?any }")


def test_own_fields_are_shown_and_exported(kg, folder, tmp_path):
    assert "Data steward   Evaluation <b>desk</b>" in kg("show", "sums", cwd=folder).stdout
    graph = api.load(folder / "build")
    graph.export("csv", tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as table:
        rows = {row["id"]: row for row in csv.DictReader(table)}
    assert (rows["sums"]["approved"], rows["plain"]["approved"]) == ("2026-02-03", "")
    graph.export("graphml", tmp_path / "all.graphml")
    nodes = nx.read_graphml(tmp_path / "all.graphml").nodes.values()
    assert any(OWN["steward"] in node.values() for node in nodes)


def test_own_fields_come_back_and_build_the_same_graph(kg, folder, tmp_path):
    kg("records", "-o", tmp_path / "records", cwd=folder)
    page = json.loads((tmp_path / "records/sums.json").read_text())["page"]
    assert {key: page[key] for key in OWN} == OWN
    (tmp_path / "kg.toml").write_text(SETTINGS)
    assert api.build(tmp_path / "records", output=tmp_path / "build").ok
    assert (tmp_path / "build/graph.nt").read_bytes() == (folder / "build/graph.nt").read_bytes()


def test_a_private_field_reaches_nothing_that_is_published(folder, tmp_path):
    graph = api.load(folder / "build")
    graph.write_site(tmp_path / "site")
    page = (tmp_path / "site/benchmark/sums/index.html").read_text()
    assert "Data steward" in page and "Evaluation &lt;b&gt;desk" in page
    (tmp_path / "other.toml").write_text('title = "Other settings"')
    api.build(folder / "records", output=tmp_path / "other", config=tmp_path / "other.toml")
    api.build(folder / "records/sums.yaml", output=tmp_path / "single")
    assert files_holding(SECRET, folder / "records")
    assert not files_holding(SECRET, folder / "build", tmp_path)


def test_a_field_made_private_is_not_listed_among_the_changes(tmp_path):
    public = '[fields.contact]\nproperty = "https://example.org/terms/contact"\n'
    records = write_catalogue(tmp_path, public, {"id": "sums", "contact": SECRET, "note": SECRET})
    api.build(records, output=tmp_path / "first")
    write_catalogue(tmp_path, "[fields.contact]\nprivate = true\n[fields.note]\nprivate = true\n")
    assert api.build(records, output=tmp_path / "second", previous=tmp_path / "first").ok
    assert files_holding(SECRET, tmp_path / "first") and not files_holding(SECRET, tmp_path / "second")


def test_a_key_that_is_not_declared_still_gets_its_finding(kg, tmp_path):
    write_catalogue(tmp_path, SETTINGS, {"id": "sums", "contcat": "x", "dataset": {"licence": "MIT"}})
    found = [each for each in findings(kg, cwd=tmp_path) if each["code"] == "unknown-key"]
    assert len(found) == 2 and "That field is private" in found[0]["fix"]


def test_a_wrong_value_and_a_broken_shape_are_reported_at_the_field(kg, tmp_path):
    write_catalogue(tmp_path, f'shapes = "own.ttl"\n{SETTINGS}', {"id": "sums", "tags": ["a"], "cost": 11})
    write_catalogue(tmp_path, f'shapes = "own.ttl"\n{SETTINGS}', {"id": "late", "approved": "soon"})
    (tmp_path / "own.ttl").write_text(SHAPES)
    found = {each["pointer"]: each for each in findings(kg, cwd=tmp_path, code=1)}
    assert (found["/cost"]["line"], found["/approved"]["line"]) == (6, 4)
    assert "Too dear" in found["/cost"]["message"]
    assert "Too dear" in kg("build", cwd=tmp_path, code=1).stderr and not (tmp_path / "build").exists()


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ('[fields.released]\nproperty = "https://example.org/r"', "clashes with benchkg's own field"),
        ('[fields.mine]\nproperty = "dct:title"', "benchkg uses itself"),
        ('[fields.mine]\nproperty = "no iri"', "which is no IRI"),
        ('[fields.mine]\nproperty = "https://example.org/r"\ntype = "colour"', "has the type 'colour'"),
        ("[fields.mine]\nprivat = true", "Did you mean 'private'"),
        ('shapes = ["missing.ttl"]', "missing.ttl"),
    ],
)
def test_a_wrong_declaration_is_refused_and_changes_nothing(tmp_path, declaration, message):
    records = write_catalogue(tmp_path, f"\n{declaration}\n", {"id": "sums"})
    before = contents(tmp_path)
    with pytest.raises(api.KgError, match=message):
        api.build(records, output=tmp_path / "build")
    assert contents(tmp_path) == before
