"""IRIs, the site's files and the library's URLs."""

import hashlib
import json
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin

import jsonschema
import pyoxigraph
import pytest
import rdflib

from kg.queries import Library, answer_once, render
from kg.store import BuildFolder
from tests.conftest import ROOT
from tests.serving.server import BASE, serving, values

BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.ids = set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.links.update(value for name, value in attributes if name in ("href", "src"))
        self.ids.update(value for name, value in attributes if name == "id")


def crawl(server, root):
    """Every link under `root` is followed. Returns the ids on each page, by the URL that led to it."""
    ids, waiting, fragments = {}, {root}, set()
    while waiting:
        url = waiting.pop()
        response = server.http.get(url, headers={"Accept": BROWSER}, follow_redirects=True)
        assert response.status_code == 200, url
        page = Page(response.text if response.headers["content-type"].startswith("text/html") else "")
        ids[url] = page.ids
        for target, fragment in (urldefrag(urljoin(str(response.url), link)) for link in page.links):
            if target.startswith(server.url):
                assert target.startswith(root), f"{url} leaves the site for {target}"
                fragments.add((target, unquote(fragment)))
                if target not in ids:
                    waiting.add(target)
    assert [(url, fragment) for url, fragment in fragments if fragment and fragment not in ids[url]] == []
    return ids


def assert_every_iri_resolves(server, build, base, root):
    statements = list(pyoxigraph.parse(path=build / "graph.nt"))
    named = {term.value for s in statements for term in s.triple if isinstance(term, pyoxigraph.NamedNode)}
    documents = {urldefrag(name).url for name in named if name.startswith(base)}
    served = set()
    for document in documents:
        url = root + document.removeprefix(base)
        turtle, html = server.get(url, "text/turtle"), server.get(url, BROWSER)
        assert (turtle.status_code, html.status_code) == (200, 303), document
        assert server.http.head(urljoin(url, html.headers["location"])).status_code == 200, document
        served.update(pyoxigraph.parse(turtle.content, pyoxigraph.RdfFormat.TURTLE))
    assert len(documents) > 3
    assert [s for s in statements if s.subject.value.startswith(base) and s not in served] == []


def test_a_crawl_of_the_starter_catalogue(server, starter_build):
    assert {f"{server.url}{path}" for path in ("sparql", "openapi.json")} < crawl(server, server.url).keys()
    assert_every_iri_resolves(server, starter_build, BASE, server.url)


def test_a_crawl_of_the_real_catalogue(catalogue_build):
    with serving("--graph", catalogue_build) as server:
        assert len(crawl(server, server.url)) > 1000
        assert_every_iri_resolves(server, catalogue_build, BASE, server.url)


@pytest.mark.parametrize(
    ("accept", "expected"),
    [
        ("*/*", "text/html"),
        ("", "text/html"),
        (BROWSER, "text/html"),
        ("text/*", "text/html"),
        ("application/*", "application/ld+json"),
        ("TEXT/Turtle; charset=utf-8", "text/turtle"),
        ("text/turtle, */*", "text/turtle"),
        ("text/html;q=0.5, text/turtle;q=0.6", "text/turtle"),
        ("text/turtle;q=0.1, application/ld+json", "application/ld+json"),
        ("*/*, text/html;q=0", "text/turtle"),
        ("text/*;q=0.9, text/html;q=0.2", "text/turtle"),
        ('application/ld+json;profile="a,text/html;q=1";q=0.9, text/turtle;q=0.5', "application/ld+json"),
        ("text/html;q=high, text/turtle;q=0.1", "text/turtle"),
        ("application/json", "application/json"),
        ("image/png", None),
        ("*/*;q=0", None),
    ],
)
def test_an_iri_negotiates(server, accept, expected):
    response = server.http.get("benchmark/mmlu", headers={"Accept": accept}, follow_redirects=True)
    assert response.status_code == (200 if expected else 406)
    assert response.headers["content-type"].partition(";")[0] == (expected or "text/plain")
    assert all(step.headers["vary"] == "Accept" for step in (*response.history, response))


def test_every_syntax_of_an_iri_says_the_same(server):
    syntaxes = "text/turtle", "application/ld+json", "application/n-triples", "application/rdf+xml"
    graphs = [
        set(rdflib.Graph().parse(data=server.get("benchmark/mmlu", s).text, format=s)) for s in syntaxes
    ]
    assert graphs[0] and all(graph == graphs[0] for graph in graphs)
    assert set(rdflib.Graph().parse(f"{server.url}benchmark/mmlu")) == graphs[0]
    turtle = server.get("benchmark/mmlu", "text/turtle")
    assert server.get(urljoin(str(turtle.url), turtle.headers["content-location"])).content == turtle.content


@pytest.mark.parametrize("path", ["", "catalogue", "ontology", "shapes", "queries"])
def test_the_sites_own_iris_come_in_every_syntax(server, path):
    syntaxes = "text/turtle", "application/ld+json", "application/n-triples", "application/rdf+xml"
    sizes = {len(rdflib.Graph().parse(data=server.get(path, s).text, format=s)) for s in syntaxes}
    assert len(sizes) == 1 and sizes != {0}


def test_unchanged_pages_and_parts_of_dumps_are_not_sent_again(server, starter_build):
    tag = server.get("benchmark/mmlu/").headers["etag"]
    assert server.http.get("benchmark/mmlu/", headers={"If-None-Match": tag}).status_code == 304
    other = server.http.get("benchmark/mmlu/", headers={"If-None-Match": tag, "Accept": "text/turtle"})
    assert other.status_code == 200
    dump = server.get("dumps/graph.nt").content
    assert f"{hashlib.sha256(dump).hexdigest()}  graph.nt" in server.get("dumps/SHA256SUMS").text
    assert server.http.get("dumps/graph.nt", headers={"Range": "bytes=10-19"}).content == dump[10:20]


@pytest.mark.parametrize(
    "path",
    ["dumps/findings.json", "dumps/%2e%2e/manifest.json", "assets/%2e%2e/site.py", "a%00b", "%ff", "query/"],
)
def test_nothing_else_is_served(server, path):
    assert server.get(path).status_code == 404


def test_a_misspelt_address_gets_a_hint(server):
    assert "'mmlu'" in server.get("benchmark/mmlo").text
    assert "'authors'" in server.get("query/autors").text
    page = server.get("query/<script>alert(1)</script>", BROWSER)
    assert page.status_code == 404 and "&lt;script&gt;" in page.text and "<script>alert" not in page.text


def test_each_library_url_gives_the_local_answer(server, starter_build):
    build = BuildFolder.open(starter_build)
    for query in Library.of(build):
        given = {p.name: "MMLU" for p in query.parameters if p.type.startswith("benchmark")}
        local = render(answer_once(build, query.bind(given, build.find_id)), "csv")
        assert server.get(f"query/{query.name}", format="csv", **given).text == local, query.name


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("query/usable?category=codng", "'coding'"),
        ("query/usable?categry=coding", "'category'"),
        ("query/usable?category=coding&category=math", "twice"),
        ("query/authors?benchmark=nothing-like-it", "No benchmark"),
        ("query/authors?format=pdf", "no format"),
    ],
)
def test_a_wrong_parameter_is_explained(server, url, says):
    response = server.get(url)
    assert response.status_code == 400 and says in response.text


def test_a_parameter_stays_a_value(server):
    assert values(server.get("query/usable"), "benchmark")
    assert values(server.get("query/usable", topic='" } VALUES ?x { "'), "benchmark") == []


def test_openapi_describes_urls_that_work(server, starter_build):
    response = server.get("openapi.json")
    document = response.json()
    assert urljoin(str(response.url), document["servers"][0]["url"]) == server.url
    names = Library.of(BuildFolder.open(starter_build)).names
    assert document["paths"].keys() == {
        "/sparql",
        "/search",
        "/audit",
        "/suite",
        *(f"/query/{name}" for name in names),
    }
    for name in names:
        operation, given = document["paths"][f"/query/{name}"]["get"], {}
        for parameter in operation["parameters"]:
            schema = parameter["schema"]
            jsonschema.Draft202012Validator.check_schema(schema)
            if value := schema.get("default") or schema.get("enum", [None])[-1]:
                jsonschema.validate(value, schema)
                given[parameter["name"]] = value
        answer = server.get(f"query/{name}", **given)
        assert answer.headers["content-type"].partition(";")[0] in operation["responses"]["200"]["content"]


def test_a_base_with_a_path_and_a_catalogue_with_its_own_query(kg, tmp_path):
    base = "https://example.org/data/k%C3%A9y/"
    shutil.copytree(ROOT / "records", tmp_path / "records")
    (tmp_path / "queries").mkdir()
    (tmp_path / "queries/named.rq").write_text(
        "#+ summary: <b>Which</b> has this name?\n"
        'CONSTRUCT { ?b dct:title ?_format } { VALUES ?_format { "" } ?b dct:identifier ?_format }'
    )
    kg("build", "--base", base, cwd=tmp_path)
    with serving(cwd=tmp_path) as server:
        inside = f"{server.url}data/k%C3%A9y/"
        assert_every_iri_resolves(server, tmp_path / "build", base, inside)
        assert f"{base}benchmark/mmlu" in server.get("benchmark/mmlu", "text/turtle").text
        assert str(server.http.get(inside[:-1], follow_redirects=True).url) == inside
        assert json.loads(server.get(f"{inside}sparql", query="ASK { benchmark:mmlu ?p ?o }").text)["boolean"]
        assert f"<{base}benchmark/mmlu>" in server.get(f"{inside}query/named", format="mmlu").text
        assert "&lt;b&gt;Which" in server.get(f"{inside}sparql", BROWSER).text
