"""What a notebook needs of the API: all that the command line tells, and objects of the user's own."""

import pickle

import networkx as nx
import pandas as pd
import pytest

import kg as api
from tests.publishing.samples import write_catalogue


@pytest.fixture(scope="module")
def graph(starter_build):
    return api.load(starter_build)


def test_an_answer_has_the_caveat_that_the_command_prints(kg, graph, starter_build):
    rows = graph.query("exposure", benchmark="mmlu_pro")
    printed = kg("query", "exposure", "-p", "benchmark=mmlu_pro", "--graph", starter_build).stderr
    assert rows.caveat in " ".join(printed.split()) and "Caveat: A lead" in rows._repr_html_()
    assert rows.to_pandas().attrs["caveat"] == rows.caveat == pickle.loads(pickle.dumps(rows)).caveat


def test_an_empty_answer_has_columns_and_a_misspelt_term_a_warning(graph):
    with pytest.warns(UserWarning, match="Did you mean bkg:risk"):
        rows = graph.query("SELECT ?b ?risk { ?b bkg:rsik ?risk }")
    assert rows == [] and rows.columns == list(rows.to_pandas().columns) == ["b", "risk"]


def test_none_leaves_a_parameter_at_its_default(graph):
    assert graph.query("usable", topic=None) == graph.query("usable") != []
    with pytest.raises(api.UsageError, match="no parameter 'tpic'"):
        graph.query("usable", tpic=None)


def test_a_table_has_proper_types_and_a_year_does_not_become_a_day(graph):
    rows = graph.query("""SELECT * { VALUES (?size ?score ?open ?day ?released ?name) {
        (3 0.5 true "2024-03-01"^^xsd:date "2024-03-01"^^xsd:date "<b>")
        (UNDEF 1 UNDEF UNDEF "2021"^^xsd:gYear UNDEF) } }""")
    frame = rows.to_pandas()
    assert [str(frame[name].dtype) for name in ("size", "score", "open")] == ["Int64", "Float64", "boolean"]
    assert frame["day"][0] == pd.Timestamp(2024, 3, 1) and list(frame["released"]) == ["2024-03-01", "2021"]
    assert "&lt;b&gt;" in rows._repr_html_()


@pytest.mark.parametrize("form", ["graphml", "gexf"])
def test_networkx_writes_the_flat_graph(graph, tmp_path, form):
    network = graph.to_networkx(flat=True)
    getattr(nx, f"write_{form}")(network, tmp_path / "graph")
    read = getattr(nx, f"read_{form}")(tmp_path / "graph")
    assert (len(read), read.size()) == (len(network), network.size())
    assert read.nodes["benchmark/mmlu"]["tags"] == "; ".join(
        graph.to_networkx().nodes["benchmark/mmlu"]["tags"]
    )


def test_a_loaded_graph_keeps_its_own_build_after_a_rebuild(tmp_path):
    records = write_catalogue(tmp_path, "", {"id": "first", "colour": "blue"})
    api.build(records, output=tmp_path / "build")
    graph, before = api.load(tmp_path / "build"), (tmp_path / "build/graph.ttl").read_bytes()
    write_catalogue(tmp_path, "", {"id": "first"}, {"id": "second"})
    api.build(records, output=tmp_path / "build")
    assert graph.ids == ["first"] and "unknown-key" in [finding.code for finding in graph.findings]
    graph.write_site(tmp_path / "site")
    assert (tmp_path / "site/dumps/graph.ttl").read_bytes() == before
