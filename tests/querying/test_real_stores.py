"""`kg push` and `--endpoint` against the Oxigraph server and Virtuoso."""

import httpx
import pytest

from kg.errors import KgError
from kg.queries import Engine, Library, LibraryQuery
from kg.queries.connection import StoreError
from kg.queries.remote import Endpoint
from kg.store import BuildFolder
from tests import stores

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
MOST_ROWS = 3000
OTHER_VALUES = {"category": ["math", "domain"], "harness": ["lm_eval", "helm"], "date": ["2023-07-15"]}


@pytest.fixture(scope="module", params=["oxigraph", "virtuoso"])
def store(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    start = stores.oxigraph(folder) if request.param == "oxigraph" else stores.virtuoso(folder, MOST_ROWS)
    with start as running:
        yield running


@pytest.fixture
def push(kg, store):
    """Pushes a build, and takes the graph away again after the test."""
    graphs = set()

    def run(folder, graph="urn:x:graph"):
        kg("push", store.store_url, "--graph", folder, "--graph-iri", graph, env=store.credentials)
        graphs.add(graph)
        return Endpoint(store.query_url, graph)

    yield run
    login = httpx.DigestAuth(*store.credentials.values()) if store.credentials else None
    for graph in graphs:
        httpx.delete(store.store_url, params={"graph": graph}, auth=login, trust_env=False, timeout=60)


def values_to_try(query, ids):
    yield {}
    choices = {**OTHER_VALUES, "benchmark": ids, "benchmarks": [",".join(ids)]}
    for parameter in query.parameters:
        yield from ({parameter.name: value} for value in parameter.enum or choices.get(parameter.type, []))


@pytest.mark.parametrize(
    ("fixture", "ids"),
    [
        ("small_build", ["alpha", "beta"]),
        ("starter_build", ["mmlu_pro", "medtext"]),
        ("catalogue_build", ["mmlu_anatomy", "aime_2025", "gsm8k"]),
    ],
    ids=["small", "starter", "real"],
)
def test_every_library_query_gives_the_local_answer(request, push, fixture, ids):
    build = BuildFolder.open(request.getfixturevalue(fixture))
    local, remote, differences = Engine(build), push(build.path), []
    for query in Library.of(build):
        for values in values_to_try(query, ids):
            expected = local.answer(query.bind(values, build.find_id))
            try:
                found = remote.answer(query.bind(values, remote.find_id))
            except KgError as error:
                differences.append(f"{query.name} {values}: {error}")
                continue
            if found != expected:
                pairs = [pair for pair in zip(expected.rows, found.rows, strict=False) if pair[0] != pair[1]]
                differences.append(
                    f"{query.name} {values}: {len(expected.rows)}/{len(found.rows)} {pairs[:1]}"
                )
    assert not differences, "\n".join(differences)


def test_a_push_replaces_its_graph_and_no_other(push, build, starter_build):
    other = push(starter_build, "urn:x:other")
    push(starter_build)
    assert push(build.path).answer(COUNT).dicts() == [{"n": build.counts["triples"]}]
    assert other.answer(COUNT).dicts() == [{"n": BuildFolder.open(starter_build).counts["triples"]}]


def test_the_command_needs_no_local_build(kg, ask, push, store, small_build, tmp_path):
    def remote(*arguments, code=0):
        return kg("query", *arguments, "--endpoint", store.query_url, cwd=tmp_path, code=code)

    assert "kg push" in remote("authors", code=2).stderr
    push(small_build)
    for arguments in (
        ["authors", "--param", "benchmark=ÉPREUVE ünï", "--format", "json"],
        ["ASK { benchmark:beta bkg:memberOf benchmark:alpha }"],
        ["CONSTRUCT { ?b dct:issued ?when } WHERE { ?b dct:issued ?when }"],
    ):
        assert remote(*arguments).stdout == ask(*arguments).stdout
    assert "alpha, beta" in remote("authors", "--param", "benchmark=shared name", code=2).stderr
    assert "one of: urn:x:graph" in remote("authors", "--graph-iri", "urn:x:typo", code=2).stderr
    push(small_build, "urn:x:other")
    assert "several catalogues" in remote("authors", code=2).stderr


def test_text_stays_text(push, build, hostile_name):
    query = LibraryQuery.parse(
        "q", 'SELECT ?id { VALUES ?_x { "" } ?b dct:title ?_x ; dct:identifier ?id }', "q"
    )
    remote = push(build.path)
    assert remote.answer(query.bind({"x": hostile_name}, remote.find_id)).dicts() == [{"id": "gamma"}]


@pytest.mark.parametrize("store", ["virtuoso"], indirect=True)
def test_virtuoso_limits_and_logins(kg, push, store, starter_build):
    remote = push(starter_build)
    for sparql in ("SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"):
        with pytest.raises(StoreError, match=f"limit of {MOST_ROWS} rows"):
            remote.answer(sparql)
    wrong = {**store.credentials, "KG_STORE_PASSWORD": "not-the-password"}
    assert (
        "Nothing was sent" in kg("push", store.store_url, "--graph", starter_build, env=wrong, code=2).stderr
    )


def test_oxigraph_timeout_is_an_error(kg, small_build, tmp_path):
    with stores.oxigraph(tmp_path, "--timeout-s", "1") as running:
        kg("push", running.store_url, "--graph", small_build, "--graph-iri", "urn:x:graph")
        with pytest.raises(StoreError, match="cut short"):
            Endpoint(running.query_url, "urn:x:graph").answer(
                "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER EXISTS { ?a ?e ?i } }"
            )
