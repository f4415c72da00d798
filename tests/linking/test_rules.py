"""Each derived link names its rule: in the graph, in `kg show` and in the docs."""

import json
import re

import rdflib

from kg import api
from kg.resolve.rules import all_rules, with_rule_table
from tests.conftest import ROOT


def test_the_docs_list_the_rules_of_the_code():
    page = (ROOT / "docs/linking.md").read_text("utf-8")
    assert page == with_rule_table(page), "Run ./dev generate"


def test_each_rule_is_one_sentence():
    for rule in all_rules():
        assert re.fullmatch(r"[A-Z][^|\n]+\.", rule.value) and ". " not in rule.value, rule


def test_every_derived_link_of_the_starter_catalogue_names_a_rule(starter_build):
    graph, described = api.load(starter_build), {rule.key: rule.value for rule in all_rules()}
    rows = [row for record in graph.records() for row in graph.derived(record["page"]["id"])]
    assert {"publishers", "licence", "tasks", "paper", "location", "languages"} <= {r["link"] for r in rows}
    for row in rows:
        assert row["rules"] or row["link"] in ("authors", "licence"), row
        assert row["rules"].items() <= described.items()


def test_show_says_why_and_the_graph_gives_the_same_reason(kg, starter_build):
    shown = " ".join(kg("show", "mmlu", "--graph", starter_build).stdout.split())
    rows = json.loads(kg("show", "mmlu", "--graph", starter_build, "--format", "json").stdout)["derived"]
    ((name, why),) = next(row["rules"] for row in rows if row["link"] == "paper").items()
    assert name == "paper-arxiv-id"
    assert f"rule {name}: {why}" in shown
    graph = rdflib.Graph().parse(starter_build / "graph.nt")
    paper = rdflib.URIRef("https://w3id.org/benchkg/paper/arxiv-2009.03300")
    rule = graph.value(paper, rdflib.URIRef("https://w3id.org/benchkg/ontology#rule"))
    assert str(graph.value(rule, rdflib.DCTERMS.description)) == why
