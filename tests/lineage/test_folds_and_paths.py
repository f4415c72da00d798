"""A fold may hide benchmarks, but no fact about them. A path is called what it is."""

import json

import networkx as nx
import pytest

import kg
from kg.lineage import draw


@pytest.fixture(scope="module")
def large(large_build):
    return kg.load(large_build)


def test_a_successor_is_shown_before_any_variant(large):
    view = json.loads(large.draw("base", "json"))
    assert "z_next" in [node["id"] for node in view["nodes"]]
    assert [fold["label"] for fold in view["folds"]] == ["54 more variants"]


def test_a_fold_gives_its_dates_risks_and_saturation(large):
    text = large.draw("base", "text", timeline=True).decode()
    facts = "2020-05 to 2023-05 · risk: 54 low · saturation: 27 saturated, 27 open"
    assert f"2020-05     … 54 more variants ({facts})" in text


def test_every_link_has_an_arrow_and_every_count_adds_up(tangled):
    arrows_of_folds = 0
    for id in [None, *sorted(tangled.graph)[::3]]:
        view = json.loads(draw(tangled, id, "json"))
        card = {node["id"]: node["id"] for node in view["nodes"]}
        for fold in view["folds"]:
            card |= dict.fromkeys(fold["ids"], fold["id"])
            assert sum(fold["risk"].values()) == sum(fold["saturation"].values()) == len(fold["ids"])

        def arrow(child, relation, parent):
            return (relation, *(sorted([child, parent]) if relation == "sibling_of" else [child, parent]))

        drawn = {arrow(e["child"], e["relation"], e["parent"]) for e in view["edges"] + view["fold_edges"]}
        wanted = {arrow(card[link.child], link.relation, card[link.parent]) for link in tangled.links(card)}
        assert drawn == {each for each in wanted if each[1] != each[2] or not each[1].startswith("+")}
        arrows_of_folds += len(view["fold_edges"])
    assert arrows_of_folds > 20


def test_both_paths_are_given_under_their_own_names(kg, large_build):
    lines = kg("lineage", "line_0", "--to", "line_5", "--graph", large_build).stdout.splitlines()
    assert lines[2:4] == [
        "Shortest path, 2 steps: line_0 → line → line_5",
        "Along successors, 5 steps: line_0 → line_1 → line_2 → line_3 → line_4 → line_5",
    ]


def test_paths_in_python(large):
    assert large.lineage.path("line_5", "line_0") == ["line_5", "line", "line_0"]
    assert large.lineage.successor_path("line_3", "line_1") == ["line_3", "line_2", "line_1"]
    assert large.lineage.successor_path("base", "v_01") is None
    assert json.loads(large.draw("line_0", "json", to="line_2"))["paths"] == {
        "shortest": ["line_0", "line_1", "line_2"]
    }


def test_creators_come_first_and_other_publishers_are_marked(large):
    (base,) = json.loads(large.draw("base", "json", depth=0, add="publishers"))["nodes"]
    assert base["publishers"] == ["Zebra Labs", "Mango Institute", "Apple (collaborator)"]


def test_the_simple_graph_has_one_edge_a_link(lineage, tmp_path):
    graph = lineage.simple_graph()
    assert (lineage.graph.in_degree("exam"), graph.in_degree("exam")) == (6, 4)
    assert graph.edges["exam_pro", "exam"] == {
        "relations": "member_of succeeds",
        "stated_by": "exam exam_pro",
    }
    assert graph.degree("twin_a") == 2 and graph.degree("selfish") == 0
    graph = graph.subgraph(lineage.related("exam"))
    nx.write_graphml(graph, tmp_path / "lineage.graphml")
    assert set(nx.read_graphml(tmp_path / "lineage.graphml").edges) == set(graph.edges)


def test_changing_a_graph_that_was_handed_out_changes_nothing_else(large_build):
    graph = kg.load(large_build)
    before = graph.draw("line_3")
    for handed_out in (graph.lineage.graph, graph.lineage.simple_graph()):
        handed_out.nodes["line_3"]["name"] = "Changed"
        handed_out.remove_node("line_2")
    graph.lineage.families()["line"].clear()
    assert graph.draw("line_3") == before and "line_2" in graph.lineage.simple_graph()


@pytest.mark.parametrize(
    ("format", "media_type", "start"),
    [
        ("svg", "image/svg+xml", "<svg"),
        ("png", "image/png", "iVBOR"),
        ("html", "text/html", "<iframe sandbox"),
        ("text", "text/plain", "Lineage of"),
    ],
)
def test_a_notebook_shows_a_picture(large, format, media_type, start):
    picture = large.draw("line_0", format, depth=0)
    assert isinstance(picture, bytes)
    assert picture._repr_mimebundle_(include=None, exclude=None)[media_type].startswith(start)
