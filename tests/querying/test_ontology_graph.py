"""Asking about the ontology, and about classes that the graph borrows."""


def test_the_ontology_is_a_named_graph_that_changes_no_other_answer(kg, starter_build):
    both = "ASK { GRAPH bkg: { bkg:Benchmark a owl:Class } FILTER NOT EXISTS { ?any a owl:Class } }"
    done = kg("query", both, "--graph", starter_build, "--format", "json")
    assert "true" in done.stdout and done.stderr == ""


def test_a_class_that_the_graph_uses_is_not_called_unknown(kg, starter_build):
    done = kg("query", "ASK { ?o a foaf:Organization, foaf:Organisation }", "--graph", starter_build)
    assert "no term foaf:Organisation" in done.stderr and "no term foaf:Organization" not in done.stderr
