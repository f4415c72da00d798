import pytest

from kg.errors import QueryError
from kg.queries import Engine
from kg.store.guard import refuse_unsafe
from tests.querying.mock_store import mock_store

REFUSED = [
    ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE is refused"),
    ("ASK { sErViCe silent <URL> { ?s ?p ?o } }", "SERVICE is refused"),
    ("ASK { SERVICESILENT<URL>{?s ?p ?o} }", "SERVICE is refused"),
    ("ASK { OPTIONAL { ?s ?p 1.SERVICE<URL>{?a ?b ?c} } }", "SERVICE is refused"),
    ("PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }", "SERVICE is refused"),
    ("PREFIX : <URL> PREFIX trueSEQVICE: <URL> ASK { ?s ?p trueSERVICE:x {} }", "SERVICE is refused"),
    ("ASK { FILTER NOT EXISTS { SERVICE <URL> { ?s ?p ?o } } }", "SERVICE is refused"),
    ("ASK { BIND(1 AS ?a) FILTER(?a<2)SERVICE#>\n<URL>{?s ?p ?o} }", "SERVICE is refused"),
    ("ASK { # \rSERVICE <URL> { ?s ?p ?o }\n }", "SERVICE is refused"),
    ("ASK { # \\u000A \\u0053ERVICE <URL> { ?s ?p ?o }\n }", "SERVICE is refused"),
    ("ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }", "Syntax error"),
    ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM is refused"),
    ("SELECT*FROM NAMED<URL>{ GRAPH ?g { ?s ?p ?o } }", "FROM is refused"),
    ("LOAD <URL>", "LOAD is refused"),
    ("PREFIX x: <URL> # a comment\n insert data { x:a x:b x:c }", "INSERT is refused"),
    ("DELETE WHERE { ?s ?p ?o }", "DELETE is refused"),
    ("ASK {} ; DROP ALL", "Syntax error"),
]


@pytest.mark.parametrize(("sparql", "message"), REFUSED)
def test_refused_without_a_connection(sparql, message, build):
    with mock_store() as store, pytest.raises(QueryError, match=message):
        Engine(build).answer(sparql.replace("URL", f"{store.url}/"))
    assert store.requests == []


@pytest.mark.parametrize(
    "pattern",
    [
        'BIND("SERVICE <urn:x> { } FROM <urn:x> LOAD" AS ?x)',
        "BIND(<urn:x:service/from> AS ?x)",
        "BIND(1 AS ?x) # service, from here on\n",
        "BIND(1 AS ?service) BIND(2 AS ?seqvice) BIND(?service AS ?x)",
        "BIND(service:from AS ?x)",
        'BIND("a"@en-service AS ?x)',
        "BIND(bkg:releasedFrom AS ?x)",
        'BIND("\\u0073ervice" AS ?x)',
    ],
)
def test_innocent_uses_of_the_words_run(pattern, build):
    assert len(Engine(build, []).answer(f"PREFIX service: <urn:x:> SELECT ?x {{ {pattern} }}").rows) == 1


def test_checking_runs_nothing():
    """Run, this would take years."""
    blocks = " ".join(f"VALUES ?v{n} {{ 0 1 2 3 4 5 6 7 8 9 }}" for n in range(18))
    total = "+".join(f"?v{n}" for n in range(18))
    assert refuse_unsafe(f"ASK {{ {blocks} FILTER({total} < 0) }} # service") is None


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        (
            "SELECT *\n{ ?s dc:title ?o }",
            r"line 2, column 6:\n  \{ \?s dc:title.*\n       \^\n.*'dc:'.*'dct'",
        ),
        ("SELEKT * { ?s ?p ?o }", "line 1, column 1:(.|\n)*starts with SELECT"),
        ("SELECT * {\n ?s ?p ?o", "line 2, column 10"),
        ("SELECT ?x { ?s ?p ?o } GROUP BY ?s", "only grouped variables"),
        ("SELECT * { ?s ?p <relative> }", "must be absolute"),
        (" # nothing", "empty"),
        ("ASK { FILTER" + "(" * 20_000 + "1" + ")" * 20_000 + "}", "nests brackets"),
        ('ASK { ?s ?p "\udc80" }', "not valid Unicode"),
    ],
    ids=range(8),
)
def test_mistakes_are_explained(sparql, message):
    with pytest.raises(QueryError, match=message):
        refuse_unsafe(sparql)
