"""The SPARQL 1.1 Protocol, as its clients speak it."""

import io
import json
import socket
import subprocess

import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result

from tests.serving.server import BASE, values

TITLE = f"SELECT ?name {{ <{BASE}benchmark/mmlu> <http://purl.org/dc/terms/title> ?name }}"
ONE_STATEMENT = f"CONSTRUCT WHERE {{ <{BASE}benchmark/mmlu> <http://purl.org/dc/terms/title> ?name }}"
MMLU = rdflib.URIRef(f"{BASE}benchmark/mmlu")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
RAW = {"Content-Type": "application/sparql-query"}


@pytest.fixture(scope="module")
def graph(starter_build):
    return rdflib.Graph().parse(starter_build / "graph.nt")


@pytest.fixture(scope="module")
def title(graph):
    return str(graph.value(MMLU, rdflib.DCTERMS.title))


def type_of(response):
    return response.headers["content-type"].partition(";")[0]


def test_get_and_both_posts_carry_any_text(server):
    query = 'SELECT ("a+b & 100% ü 日本 😀" AS ?x) {}'
    for response in (
        server.get("sparql", query=query),
        server.ask(query),
        server.http.post("sparql", content=query.encode(), headers=RAW),
    ):
        assert values(response, "x") == ["a+b & 100% ü 日本 😀"]


@pytest.mark.parametrize(
    ("media_type", "format"),
    [
        ("application/sparql-results+json", "json"),
        ("application/sparql-results+xml", "xml"),
        ("text/csv", "csv"),
        ("text/tab-separated-values", "tsv"),
    ],
)
def test_each_table_format(server, title, media_type, format):
    for response in (server.ask(TITLE, media_type), server.ask(TITLE, "text/turtle", format=format)):
        assert type_of(response) == media_type
        assert [str(row[0]) for row in Result.parse(io.BytesIO(response.content), format)] == [title]


@pytest.mark.parametrize(
    "media_type", ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"]
)
def test_each_graph_format(server, graph, media_type):
    response = server.ask(
        "CONSTRUCT { benchmark:mmlu dct:title ?o } { benchmark:mmlu dct:title ?o . ?a a [] }", media_type
    )
    assert type_of(response) == media_type
    found = rdflib.Graph().parse(data=response.text, format=media_type)
    assert set(found) == set(graph.triples((MMLU, rdflib.DCTERMS.title, None)))
    assert response.text.count("benchmark/mmlu") == 1


@pytest.mark.parametrize(
    ("query", "accept"),
    [
        (TITLE, "text/turtle"),
        (ONE_STATEMENT, "application/sparql-results+json"),
        ("CONSTRUCT { <a:b> <http://example.org/1> 1 } {}", "application/rdf+xml"),
        ("CONSTRUCT { <a:b> <a:b> <<( <a:b> <a:b> 1 )>> } {}", "application/ld+json"),
    ],
)
def test_a_format_that_cannot_hold_the_answer_is_406(server, query, accept):
    assert server.ask(query, accept).status_code == 406


def test_text_stays_text(server):
    assert server.ask('SELECT ("=1+1" AS ?x) {}', "text/csv").text.split() == ["x", "'=1+1"]
    response = server.ask(r'SELECT ("a\u0001\rb" AS ?x) {}', "application/sparql-results+xml")
    assert [str(row[0]) for row in Result.parse(io.BytesIO(response.content), "xml")] == ["a\ufffd\rb"]
    assert "U+0001" in json.loads(response.headers["kg-warnings"])[0]


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("format", ["xml", "json"])
def test_rdflib_sparqlstore(server, graph, title, method, format):
    remote = rdflib.Graph(SPARQLStore(server.endpoint, method=method, returnFormat=format))
    assert len(remote) == len(graph)
    assert set(remote.predicates(MMLU)) == set(graph.predicates(MMLU))
    assert [str(row.name) for row in remote.query(TITLE)] == [title]
    assert remote.query("ASK { ?s ?p ?o }").askAnswer is True


def test_rdflib_constructs_from_the_graph_by_its_name(server, title):
    remote = rdflib.Graph(SPARQLStore(server.endpoint), identifier=f"{BASE}catalogue")
    assert [str(name) for _, _, name in remote.query(ONE_STATEMENT)] == [title]


@pytest.mark.parametrize(
    ("query", "format", "method"),
    [
        *((TITLE, format, "GET") for format in ("json", "xml", "csv", "tsv")),
        *((ONE_STATEMENT, format, "POST") for format in ("xml", "turtle", "n3", "json-ld", "rdf+xml")),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_sparqlwrapper(server, title, query, format, method):
    client = SPARQLWrapper.SPARQLWrapper(server.endpoint, returnFormat=format)
    client.setMethod(method)
    client.setQuery(query)
    answer = client.queryAndConvert()
    if isinstance(answer, rdflib.Graph):
        answer = list(answer.objects())
    assert title in (answer.toxml() if hasattr(answer, "toxml") else str(answer))


@pytest.mark.parametrize(
    "words",
    [
        ["-G", "--data-urlencode", f"query={TITLE}"],
        ["--data-urlencode", f"query={TITLE}"],
        ["-H", "Content-Type: application/sparql-query", "-H", "Expect: 100-continue", "-d", TITLE],
    ],
)
def test_curl(server, title, words):
    done = subprocess.run(["curl", "-fsS", "--noproxy", "*", *words, server.endpoint], capture_output=True)
    assert json.loads(done.stdout)["results"]["bindings"][0]["name"]["value"] == title


def test_kg_query_can_use_the_endpoint(server, kg, starter_build):
    words = "query", "authors", "--param", "benchmark=MMLU", "--format", "csv"
    assert kg(*words, "--endpoint", server.endpoint).stdout == kg(*words, "--graph", starter_build).stdout


def test_the_service_description(server, graph):
    described = rdflib.Graph().parse(data=server.get("sparql").text, format="turtle")
    service = described.value(None, SD.endpoint, rdflib.URIRef(server.endpoint))
    default = described.value(described.value(service, SD.defaultDataset), SD.defaultGraph)
    assert described.value(default, rdflib.VOID.triples).toPython() == len(graph)
    assert "60 s" in described.value(service, rdflib.RDFS.comment)
    assert server.ask(TITLE, **{"default-graph-uri": str(default)}).status_code == 200
    assert server.get(str(described.value(service, rdflib.RDFS.seeAlso))).status_code == 200
    assert len(rdflib.Graph().parse(server.endpoint)) == len(described)


def test_cors_head_and_methods(server):
    asked = {"Origin": "https://example.org", "Access-Control-Request-Headers": "content-type"}
    preflight = server.http.options("sparql", headers=asked | {"Access-Control-Request-Method": "POST"})
    assert preflight.status_code == 204
    assert "POST" in preflight.headers["access-control-allow-methods"]
    assert preflight.headers["access-control-allow-headers"] == "content-type"
    for response in (preflight, server.ask(TITLE), server.ask("nonsense"), server.get("nowhere")):
        assert response.headers["access-control-allow-origin"] == "*"
    head = server.http.head("sparql", params={"query": TITLE})
    assert (head.content, int(head.headers["content-length"])) == (b"", len(server.ask(TITLE).content))
    for refused in (server.http.put("sparql"), server.http.post("benchmark/mmlu")):
        assert refused.status_code == 405 and "GET" in refused.headers["allow"]


@pytest.mark.parametrize(
    ("request_", "status", "says"),
    [
        ({"data": {"query": "SELECT *\n{ ?s dc:title ?o }"}}, 400, "line 2, column 6"),
        ({"data": {"query": ""}}, 400, "empty"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "2 queries"),
        ({"data": {"other": "1"}}, 400, "0 queries"),
        ({"data": {"query": "ASK {}", "format": "jsn"}}, 400, "'json'"),
        ({"data": {"query": "SELECT (<a:f>(1) AS ?x) {}"}}, 400, "<a:f>"),
        ({"data": {"query": "ASK {}", "named-graph-uri": f"{BASE}catalogue"}}, 400, "no named graphs"),
        ({"data": {"query": "ASK {}", "default-graph-uri": "urn:other"}}, 400, f"{BASE}catalogue"),
        ({"content": b'ASK { ?s ?p "\xff" }', "headers": RAW}, 400, "UTF-8"),
        ({"content": b"ASK {}", "headers": {"Content-Type": "text/plain"}}, 415, "application/sparql-query"),
        ({"data": {"update": "CLEAR ALL"}}, 403, "only reads"),
        (
            {"content": b"CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}},
            403,
            "only reads",
        ),
    ],
)
def test_a_wrong_request_is_explained(server, request_, status, says):
    response = server.http.post("sparql", **request_)
    assert (response.status_code, type_of(response)) == (status, "text/plain")
    assert says in response.text


def test_no_query_opens_a_connection_or_changes_data(server, graph):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        for query in (
            f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}",
            f"SELECT * {{ ?s ?p 1.SERVICESILENT<{url}> {{ ?s ?p ?o }} }}",
            f"ASK {{ FILTER EXISTS {{ SERVICE <{url}> {{}} }} }}",
            f"SELECT * FROM <{url}> {{ ?s ?p ?o }}",
            f"LOAD <{url}>",
            "DELETE WHERE { ?s ?p ?o }",
        ):
            response = server.ask(query)
            assert response.status_code == 400 and "refused" in response.text, query
        assert server.ask("ASK {}", **{"default-graph-uri": url}).status_code == 400
        assert server.ask(f"DESCRIBE <{url}>", "application/n-triples").content == b""
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert values(server.ask("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"), "n") == [str(len(graph))]


@pytest.mark.parametrize("anything", ["*; q=.2, */*; q=.2", "*/*; q=0.2"])
def test_the_default_accept_header_of_java_gets_data(server, anything):
    accept = f"text/html, image/gif, image/jpeg, {anything}"
    assert server.get("/sparql", accept, query="ASK {}").json()["boolean"] is True
    assert server.get("/query/benchmarks", accept).json()["results"]["bindings"]


def test_a_library_query_comes_with_its_caveats(server):
    caveat, default = json.loads(server.get("/query/exposure", format="csv").headers["Kg-Caveats"])
    assert caveat.startswith("A lead to check") and "benchmark=mmlu_anatomy" in default
