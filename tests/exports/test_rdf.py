import json
from functools import cache

import pytest
import rdflib
from rdflib import DCTERMS, RDF, RDFS, Literal

from kg.export import compact_jsonld
from kg.export.context import context_document
from kg.export.jsonld import CONTEXT_FILE
from kg.store import BuildFolder
from tests.exports import readers

BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")
OWN = rdflib.Namespace("https://example.org/kg/")
built = cache(lambda folder: readers.triples(folder / "graph.nt"))


@pytest.mark.parametrize("format", readers.RDF_SYNTAXES)
@pytest.mark.parametrize("build", ["small_build", "starter_build"])
def test_every_syntax_holds_the_builds_triples(request, exported, build, format):
    folder = request.getfixturevalue(build)
    found = readers.triples(exported(folder, format), format)
    assert found == built(folder)
    assert len(found) == BuildFolder.open(folder).counts["triples"]


def test_real_records_survive_compaction(catalogue_build, exported):
    assert readers.triples(exported(catalogue_build, "jsonld"), "jsonld") == built(catalogue_build)


@pytest.mark.parametrize("format", ["nquads", "trig"])
def test_stated_and_derived_facts_have_a_graph_each(small_build, exported, format):
    graphs = readers.graphs(exported(small_build, format), format)
    stated, derived = graphs.pop(OWN + "catalogue#stated"), graphs.pop(OWN + "catalogue#derived")
    assert graphs == {}
    assert (OWN["benchmark/sums"], BKG.publisherText, Literal("OpenAI")) in stated
    assert (OWN["benchmark/sums"], DCTERMS.publisher, OWN["organization/openai"]) in derived
    ontology = rdflib.Graph().parse(small_build / "ontology.ttl")
    for name, triples in (("stated", stated), ("derived", derived)):
        assert {ontology.value(predicate, BKG.origin) for _, predicate, _ in triples} == {
            BKG[f"origin-{name}"]
        }


@pytest.mark.parametrize("format", readers.RDF_SYNTAXES)
def test_a_cut_holds_its_records_whole_and_what_they_use(small_build, exported, format):
    whole, cut = built(small_build), readers.triples(exported(small_build, format, ["sums"]), format)
    assert cut < whole
    assert {triple for triple in whole if triple[0].defrag() == OWN["benchmark/sums"]} < cut
    assert {s for s, p, o in cut if (p, o) == (RDF.type, BKG.Benchmark)} == {OWN["benchmark/sums"]}
    assert {o for _, p, o in cut if p == rdflib.DCAT.record} == {OWN["benchmark/sums#record"]}
    assert {p for s, p, _ in cut if s == OWN["benchmark/sums_easy"]} == {DCTERMS.identifier, RDFS.label}
    assert (OWN.catalogue, BKG.credit, Literal("Made up @ home")) in cut
    assert not any("essays" in subject or "example-institute" in subject for subject, _, _ in cut)
    described = {subject for subject, _, _ in cut}
    assert {o for _, _, o in cut if isinstance(o, rdflib.URIRef) and o.startswith(OWN)} <= described


def test_a_cut_is_sorted_like_the_build(starter_build, exported):
    ids = BuildFolder.open(starter_build).ids[::2]
    lines = exported(starter_build, "ntriples", ids).read_bytes().splitlines()
    assert len(lines) > 1000 and lines == sorted(set(lines))


def test_json_ld_reads_as_plain_json(small_build, exported):
    nodes = json.loads(exported(small_build, "jsonld").read_bytes())["@graph"]
    [sums] = [node for node in nodes if node.get("identifier") == "sums"]
    assert (sums["title"], sums["category"], sums["risk"]) == ("Sums", "math", "high")
    assert (sums["dataset"]["size"], sums["dataset"]["publicTestSet"]) == (1200, False)
    assert [entry["authorText"] for entry in sums["authorEntry"]] == ["Author Two", "Author One", "et al."]
    assert sums["hasMember"] == ["https://example.org/kg/benchmark/sums_easy"]
    assert sums["saturationAssessment"]["topScore"] == "91.5"


def test_a_key_is_always_a_list_or_never(starter_build, exported):
    shapes = {}

    def visit(node):
        for key, value in node.items():
            shapes.setdefault(key, set()).add(isinstance(value, list))
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict) and "id" in part:
                    visit(part)

    visit({"@graph": json.loads(exported(starter_build, "jsonld").read_bytes())["@graph"]})
    assert len(shapes) > 100
    assert [key for key, seen in shapes.items() if len(seen) > 1] == []


@pytest.mark.parametrize("ids", [[], ["sums"], ["sums", "essays"]])
def test_a_compact_document_stands_alone(small_build, tmp_path, ids):
    build = BuildFolder.open(small_build)
    given = [triple for own in ids for triple in build.graph.document(build.benchmark(own).term)]
    (tmp_path / "one.jsonld").write_bytes(compact_jsonld(given))
    wanted = {OWN[f"benchmark/{own}"] for own in ids}
    expected = {triple for triple in built(small_build) if triple[0].defrag() in wanted}
    assert readers.triples(tmp_path / "one.jsonld", "jsonld") == expected


def test_the_context_follows_the_ontology():
    assert CONTEXT_FILE.read_text() == context_document().decode(), "Run: python -m kg.export.context"
