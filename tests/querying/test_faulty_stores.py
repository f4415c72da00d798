"""`kg push` and `--endpoint` against stores that misbehave."""

import base64
import json
import threading
import time
from email.utils import formatdate
from urllib.parse import quote

import pytest

from kg.push import Push
from kg.queries.connection import StoreError
from kg.queries.remote import Endpoint
from tests.querying.mock_store import HANG_UP, Reply, mock_store
from tests.stores import free_port

SECRET = "s3cret-value"
LOGIN = {"KG_STORE_USER": "writer", "KG_STORE_PASSWORD": SECRET}
BASIC = base64.b64encode(f"writer:{SECRET}".encode()).decode()
JSON = ("Content-Type", "application/sparql-results+json")
XSD = "http://www.w3.org/2001/XMLSchema#"


@pytest.fixture
def push(kg, small_build):
    def run(url, *arguments, **options):
        done = kg("push", url, "--graph", small_build, *arguments, **options)
        assert SECRET not in done.stdout + done.stderr and BASIC not in done.stdout + done.stderr
        assert ("Replaced" in done.stdout) == (done.returncode == 0 and "--dry-run" not in arguments)
        return done

    return run


def one_column(*cells):
    return json.dumps({"head": {"vars": ["x"]}, "results": {"bindings": [{"x": c} for c in cells]}}).encode()


def typed(value, datatype):
    return {"type": "typed-literal", "value": value, "datatype": XSD + datatype}


@pytest.mark.parametrize(
    ("credentials", "header"), [(LOGIN, f"Basic {BASIC}"), ({"KG_STORE_TOKEN": SECRET}, f"Bearer {SECRET}")]
)
def test_one_put_with_credentials(push, small_build, credentials, header):
    def guard(request):
        if request.headers.get("Authorization") != header:
            return Reply(401, headers=(("WWW-Authenticate", 'Basic realm="x"'),))
        return None

    with mock_store(guard) as store:
        assert "KG_STORE_USER" in push(store.url, code=2).stderr
        store.requests.clear()
        push(f"{store.url}/store", env=credentials)
    (put,) = store.puts()
    assert put.path == f"/store?graph={quote('https://w3id.org/benchkg/catalogue', safe='')}"
    assert put.body == (small_build / "graph.nt").read_bytes()


def test_a_dry_run_opens_no_connection(push, build):
    with mock_store() as store:
        done = push(f"{store.url}/store?graph=urn:x:g&key={SECRET}", "--dry-run")
    assert (
        store.requests == [] and "<urn:x:g>" in done.stdout and f"{build.counts['triples']:,}" in done.stdout
    )


def test_passing_failures_are_retried(build):
    faults = [Reply(503, headers=(("Retry-After", "0"),)), HANG_UP]
    with mock_store(lambda request: faults and faults.pop()) as store:
        Push(build, store.url).run()
    assert len(store.puts()) == 3 and store.graph == build.graph.ntriples[:]


@pytest.mark.parametrize(("status", "puts"), [(400, 1), (500, 1), (503, 3)])
def test_lasting_failures_fail_and_show_no_secret(push, status, puts):
    reply = Reply(status, f"Bad: \x1b[2J {SECRET} {BASIC}".encode(), (("Retry-After", "0"),))
    with mock_store(lambda request: reply) as store:
        message = push(store.url, env=LOGIN, code=2).stderr
    assert len(store.puts()) == puts
    assert str(status) in message and "may now be incomplete" in message and "\x1b" not in message


def test_a_partial_load_is_no_success(push, build):
    half = Reply(200, b"".join(build.graph.ntriples[:].splitlines(keepends=True)[:7]))
    with mock_store(lambda request: request.method == "GET" and half) as store:
        assert "holds 7 triples" in push(store.url, code=2).stderr
    count = Reply(200, one_column(typed("7", "integer")), (JSON,))
    with mock_store(lambda request: request.path == "/ask" and count) as store:
        assert "holds 7 triples" in push(store.url, "--endpoint", f"{store.url}/ask", code=2).stderr


def test_a_load_that_cannot_be_checked_is_no_success(push):
    with mock_store(lambda request: request.method != "PUT" and Reply(405)) as store:
        assert "could not be checked" in push(store.url, code=2).stderr


def test_a_redirect_is_not_followed(push):
    with mock_store() as other:
        moved = Reply(307, headers=(("Location", f"{other.url}/store"),))
        with mock_store(lambda request: moved) as store:
            message = push(store.url, env={"KG_STORE_TOKEN": SECRET}, code=2).stderr
    assert other.requests == [] and f"{other.url}/store" in message


def test_a_slow_store_is_not_sent_the_graph_twice(build):
    release = threading.Event()
    with mock_store(lambda request: release.wait() and HANG_UP) as store:
        with pytest.raises(StoreError, match="did not answer in time"):
            Push(build, store.url, timeout=0.5).run()
        release.set()
    assert len(store.puts()) == 1


@pytest.mark.parametrize(
    ("url", "arguments", "environment", "message"),
    [
        ("http://ADDRESS", [], {}, "could not be reached"),
        (f"http://writer:{SECRET}@ADDRESS", [], {}, "out of the URL"),
        (f"writer:{SECRET}@ADDRESS", [], {}, "must be a web address"),
        ("http://ADDRESS?default", [], {}, "without ?graph= or ?default"),
        ("http://ADDRESS", ["--graph-iri", "my graph"], {}, "absolute IRI"),
        ("http://ADDRESS", [], {"KG_STORE_TOKEN": f"{SECRET}\nx"}, "can't carry"),
        ("http://ADDRESS", [], {"KG_STORE_PASSWORD": SECRET}, "Set both"),
    ],
)
def test_wrong_calls(push, url, arguments, environment, message):
    url = url.replace("ADDRESS", f"127.0.0.1:{free_port()}")
    done = push(url, *arguments, env=environment, code=2)
    assert message in done.stderr and "incomplete" not in done.stderr


def test_remote_values_are_spelt_as_local_ones():
    cells = [typed("1", "boolean"), typed("90.50", "decimal"), typed("2020-01-01T00:00:00Z", "gYear")]
    cells += [typed("2020-07-01", "gYearMonth"), typed("é", "string")]
    with mock_store(lambda request: Reply(200, one_column(*cells), (JSON,))) as store:
        answer = Endpoint(store.url).answer("SELECT ?x {}")
    assert [row[0] for row in answer.rows] == [
        f'"true"^^<{XSD}boolean>',
        f'"90.5"^^<{XSD}decimal>',
        f'"2020"^^<{XSD}gYear>',
        f'"2020-07"^^<{XSD}gYearMonth>',
        '"é"',
    ]


WHOLE = one_column(typed("1", "integer"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(200, WHOLE[:-3], (JSON,)), "cut short"),
        (Reply(200, WHOLE, (JSON, ("Content-Length", "9999"))), "broke"),
        (Reply(200, WHOLE, (JSON, ("X-SPARQL-MaxRows", "1"))), "limit of 1 rows"),
        (Reply(200, WHOLE, (JSON, ("X-SQL-State", "S1TAT"))), "partial answer"),
        (Reply(200, b"[]", (JSON,)), "unreadable"),
        (Reply(200, b"<html>", (("Content-Type", "text/html"),)), "may not be a SPARQL endpoint"),
    ],
    ids=range(6),
)
def test_less_than_a_whole_answer_is_an_error(reply, message):
    with mock_store(lambda request: reply) as store, pytest.raises(StoreError, match=message):
        Endpoint(store.url).answer("SELECT ?x {}")


@pytest.mark.parametrize(
    ("reply", "old", "new"),
    [
        (Reply(200, b"<html>Log in</html>", (("Content-Type", "text/html"),)), b'"alpha"', b'"omega"'),
        (Reply(200, b'{"error": "read only"}'), b'"1"^^', b'"2"^^'),
        (Reply(202), b"kind-benchmark> .", b"kind-old> ."),
    ],
    ids=["login page", "error", "accepted"],
)
def test_an_older_graph_of_the_same_size_is_no_success(build, reply, old, new):
    with mock_store(lambda request: request.method == "PUT" and reply) as store:
        store.graph = build.graph.ntriples[:].replace(old, new, 1)
        with pytest.raises(StoreError, match="other content: it lacks 1 of"):
            Push(build, store.url).run()


def test_a_graph_that_is_too_large_gets_advice_that_can_help(build):
    with mock_store(lambda request: Reply(413)) as store, pytest.raises(StoreError) as refused:
        Push(build, store.url).run()
    assert "bulk loader" in str(refused.value) and "push again" not in str(refused.value)


def test_retry_after_may_be_a_date(build, monkeypatch):
    waits, dates = [], [formatdate(time.time() + seconds, usegmt=True) for seconds in (-60, 3600)]
    monkeypatch.setattr(time, "sleep", waits.append)
    with mock_store(lambda request: dates and Reply(503, headers=(("Retry-After", dates.pop()),))) as store:
        Push(build, store.url).run()
    assert waits == [30, 0]


def test_the_query_url_of_neptune_is_known(build):
    count = Reply(200, one_column(typed("7", "integer")), (JSON,))
    store_with_count = mock_store(lambda request: request.path == "/sparql" and count)
    with store_with_count as store, pytest.raises(StoreError, match="holds 7 triples"):
        Push(build, f"{store.url}/sparql/gsp/").run()
    assert store.puts()[0].path.startswith("/sparql/gsp/?graph=")


def test_parameters_move_into_the_form_for_a_store_that_wants_them_there():
    with mock_store(
        lambda request: Reply(400) if "?" in request.path else Reply(200, WHOLE, (JSON,))
    ) as store:
        assert Endpoint(f"{store.url}/?timeout=9s").answer("SELECT ?x {}").dicts() == [{"x": 1}]
    assert store.requests[-1].body.startswith(b"timeout=9s&query=SELECT")
