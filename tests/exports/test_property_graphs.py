import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
import rdflib

from kg.export import to_networkx
from kg.store import BuildFolder
from tests.exports import readers
from tests.exports.samples import page

every_format = pytest.mark.parametrize("format", readers.PROPERTY_GRAPHS)
BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")


def as_held(facts, format):
    """The XML formats have no lists."""
    joins = format in ("graphml", "gexf")
    return {name: "; ".join(v) if joins and isinstance(v, list) else v for name, v in facts.items()}


@every_format
@pytest.mark.parametrize("build", ["small_build", "starter_build"])
def test_every_node_edge_and_attribute_comes_back(request, exported, build, format):
    folder = request.getfixturevalue(build)
    nodes, edges = readers.property_graph(exported(folder, format), format)
    wanted_nodes, wanted_edges = readers.parts_of(to_networkx(BuildFolder.open(folder)))
    assert nodes == {key: as_held(facts, format) for key, facts in wanted_nodes.items()}
    assert readers.counted(edges) == readers.counted((a, b, as_held(f, format)) for a, b, f in wanted_edges)
    kinds, counts = Counter(facts["type"] for facts in nodes.values()), BuildFolder.open(folder).counts
    assert (kinds["Benchmark"], kinds["Placeholder"]) == (counts["benchmarks"], counts["placeholders"])


def test_there_is_an_edge_for_each_fact_of_the_graph(starter_build):
    graph = rdflib.Graph().parse(starter_build / "graph.nt")
    edges = to_networkx(BuildFolder.open(starter_build)).edges(data="relation")
    found = Counter(relation for _, _, relation in edges)
    for relation, predicate in {
        "member_of": BKG.memberOf,
        "succeeds": BKG.succeeds,
        "variant_of": BKG.variantOf,
        "published_by": rdflib.PROV.qualifiedAttribution,
        "authored_by": rdflib.DCTERMS.creator,
        "claims_task": BKG.taskClaim,
        "data_at": BKG.location,
        "loads": BKG.loads,
    }.items():
        assert found[relation] == len(list(graph.subject_objects(predicate))) > 0, relation


@every_format
def test_attributes_and_edges_are_typed(small_build, exported, format):
    nodes, edges = readers.property_graph(exported(small_build, format), format)
    sums = nodes["benchmark/sums"]
    wanted = {
        "label": "Sums",
        "size": 1200,
        "top_score": 91.5,
        "public_test_set": False,
        "released": "2021-10",
    }
    assert {name: (sums[name], type(sums[name])) for name in wanted} == {
        name: (value, type(value)) for name, value in wanted.items()
    }
    assert sums["aliases"] == as_held({"aliases": ["S", "Sums; all"]}, format)["aliases"]
    assert "size" not in nodes["benchmark/essays"]
    told = [
        (nodes[start]["label"], facts.pop("relation"), nodes[end]["label"], facts)
        for start, end, facts in edges
    ]
    for edge in (
        ("Sums_Easy", "member_of", "Sums", as_held({"stated_by": ["sums_easy"]}, format)),
        ("unwritten", "succeeds", "Sums_Code", as_held({"stated_by": ["sums_code"]}, format)),
        ("Sums", "published_by", "OpenAI", {"role": "creator"}),
        ("Sums", "authored_by", "Author One", {"position": 2}),
        ("Sums", "claims_task", "gsm8k", {"check": "confirmed"}),
        ("lab/m1", "scored_on", "Sums", {"listed_as": "covered", "score": 91.5, "configuration": "5-shot"}),
    ):
        assert edge in told
    assert [facts["score"] for *_, facts in told if facts.get("verified")] == [80]
    assert [facts["type"] for facts in nodes.values() if facts["label"] == "no_such_scenario"] == ["TaskName"]


@every_format
def test_a_cut_has_no_loose_edge(small_build, exported, format):
    nodes, edges = readers.property_graph(exported(small_build, format, ["sums_easy", "sums_code"]), format)
    assert {key: facts["type"] for key, facts in nodes.items()} == {
        "benchmark/sums_easy": "Benchmark",
        "benchmark/sums_code": "Benchmark",
        "benchmark/unwritten": "Placeholder",
        "paper/arxiv-2110.00001": "Paper",
    }
    assert sorted(facts["relation"] for _, _, facts in edges) == ["described_by", "succeeds", "succeeds"]


@pytest.fixture(scope="module")
def vast_build(build_of):
    return build_of(page("vast", dataset={"size": 2**70}), page("wee", dataset={"size": 3}))


@pytest.mark.parametrize("format", ["graphml", "gexf", "neo4j"])
def test_a_size_past_64_bits_is_no_long_and_no_edges_is_no_fault(vast_build, exported, format):
    nodes, edges = readers.property_graph(exported(vast_build, format), format)
    assert [(facts["size"], type(facts["size"])) for facts in nodes.values()] == [(2**70, float), (3, float)]
    assert edges == []


def test_parallel_edges_differ_in_kind_as_gexf_requires(small_build, exported):
    edges = ElementTree.parse(exported(small_build, "gexf")).findall(".//{http://gexf.net/1.3}edge")
    assert len({(edge.get("source"), edge.get("target"), edge.attrib["kind"]) for edge in edges}) == len(
        edges
    )
    assert len({(edge.get("source"), edge.get("target")) for edge in edges}) < len(edges)


def test_cytoscape_elements_share_one_space_of_ids(small_build, exported):
    elements = json.loads(exported(small_build, "cytoscape").read_bytes())["elements"]
    nodes, edges = ([element["data"] for element in elements[group]] for group in ("nodes", "edges"))
    assert len({data["id"] for data in nodes + edges}) == len(nodes + edges)
    assert all(data["name"] == data["label"] and "parent" not in data for data in nodes)
    assert all(data["interaction"] == data["relation"] for data in edges)


GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def test_valid_ids_are_xml_name_tokens_and_give_the_same_graph(kg, starter_build, exported, tmp_path):
    kg("export", "graphml", "--valid-ids", "-o", tmp_path / "valid", "--graph", starter_build)
    nodes, edges = readers.property_graph(tmp_path / "valid", "graphml")
    usual_nodes, usual_edges = readers.property_graph(exported(starter_build, "graphml"), "graphml")
    assert "benchmark:mmlu" in nodes and "benchmark/mmlu" in usual_nodes
    assert all(re.fullmatch(r"[\w.:-]+", key, re.ASCII) for key in nodes)
    assert list(nodes.values()) == list(usual_nodes.values())
    assert [facts for *_, facts in edges] == [facts for *_, facts in usual_edges]


def test_graphml_has_the_keys_that_apoc_reads(small_build, exported):
    document = ElementTree.parse(exported(small_build, "graphml"))
    keys = [key.get("id") for key in document.iter(f"{GRAPHML}key")]
    assert len(keys) == len(set(keys))
    sums = document.find(f".//{GRAPHML}node[@id='benchmark/sums']")
    assert sums.find(f"{GRAPHML}data[@key='labels']").text == ":Benchmark"
    first_data = {(edge[0].get("key"), edge[0].text) for edge in document.iter(f"{GRAPHML}edge")}
    assert ("label", "MEMBER_OF") in first_data and {key for key, _ in first_data} == {"label"}


@pytest.mark.parametrize("format", ["graphml", "gexf", "cytoscape"])
def test_a_new_record_changes_no_line_of_another(small_build, exported, format):
    def elements(ids):
        lines = exported(small_build, format, ids).read_text("utf-8").splitlines()
        return {line.rstrip(",") for line in lines if re.search(r'<(node|edge) |^  {"data"', line)}

    before = elements(["sums", "sums_easy", "sums_code"])
    assert len(before) > 20 and before < elements(None)
