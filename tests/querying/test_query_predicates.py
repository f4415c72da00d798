"""Loading part of the graph never changes an answer."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.queries import Engine, Library, answer_once
from kg.store.guard import prefixes_for
from kg.store.query_predicates import predicates_of

VERBS = ["?p", "a", "dct:title", "!dct:title", "(!a)", "bkg:hasParent*", "bkg:hasParent?", "bkg:hasParent+"]
VERBS += ["^bkg:hasChild/dct:title", "(dct:title|<http://purl.org/dc/terms/issued>)", "$p"]
OBJECTS = ["?o", '"alpha"', "true", "1200", "[]", "[ ?q ?r ]", "[ dct:title ?r ]", "?o , ?r", "?o ; ?q ?r"]
PLACES = [
    "SELECT * { TRIPLE }",
    "SELECT * { FILTER(!BOUND(?z)) TRIPLE }",
    'SELECT * { VALUES ?z { 1 } TRIPLE FILTER regex("a", "a") }',
    "SELECT * { VALUES (?y ?z) { (1 UNDEF) } TRIPLE . }",
    "SELECT (COUNT(*) AS ?n) { { SELECT ?z { BIND(2*1 AS ?z) } ORDER BY ?z } TRIPLE }",
    "SELECT (EXISTS { TRIPLE } AS ?n) {}",
    "SELECT * { ?s bkg:kind ?k FILTER NOT EXISTS { TRIPLE } }",
    "SELECT * { ?s bkg:kind ?k FILTER(1 = 2 || EXISTS { TRIPLE }) }",
    "SELECT * { ?s bkg:kind ?k OPTIONAL{TRIPLE} }",
    "SELECT * { { SELECT ?s { ?s bkg:kind ?k } GROUP BY ?s HAVING EXISTS { TRIPLE } } }",
    "CONSTRUCT { ?s a bkg:Thing } WHERE { TRIPLE }",
    "DESCRIBE ?s { TRIPLE }",
]


@pytest.fixture(scope="module")
def whole(build):
    return Engine(build)


def unordered(answer):
    return Counter(answer.triples or answer.rows)


@settings(max_examples=400)
@given(*map(st.sampled_from, (PLACES, ["?s", "benchmark:alpha", "[]"], VERBS, OBJECTS)))
def test_any_query(build, whole, place, subject, verb, value):
    sparql = place.replace("TRIPLE", f"{subject} {verb} {value}")
    assert unordered(answer_once(build, sparql)) == unordered(whole.answer(sparql))


def test_every_library_query(build, whole):
    for query in Library.of(build):
        values = {p.name: "beta" for p in query.parameters if p.type.startswith("benchmark") and p.default}
        sparql = query.bind(values, build.find_id)
        assert answer_once(build, sparql) == whole.answer(sparql), query.name


def test_the_list_of_benchmarks_loads_little(build):
    predicates = predicates_of(Library.of(None).get("benchmarks").text, prefixes_for(build.base))
    assert 0 < len(list(build.graph.triples(predicates))) < build.counts["triples"] / 4
