"""A query past a limit is stopped, is told so, and harms no other."""

import asyncio
import contextlib
import socket
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote, urlsplit

import pytest

from kg.server.admission import AdmissionControl
from kg.server.limits import Limits
from tests.serving.server import BOUNDLESS, CROSS_JOIN, ENDLESS, GREEDY, eventually, serving, values

LIMITS = "--max-query-kb", 2, "--max-memory-mb", 60, "--max-result-mb", 1


@pytest.fixture(scope="module")
def tight(starter_build):
    with serving("--graph", starter_build, *LIMITS) as running:
        yield running


@contextlib.contextmanager
def left_running(server, query):
    """A client that sends a query and leaves, unanswered, at the end of the block."""
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(f"GET /sparql?query={quote(query)} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        yield connection


def assert_stopped(server, response, status, flag):
    assert response.status_code == status and flag in response.text, response.text[:300]
    assert server.ask("ASK {}").json()["boolean"] is True


def test_query_size(tight):
    longest = "ASK {} #" + "é" * 996
    assert tight.ask(longest).status_code == tight.get("sparql", query=longest).status_code == 200
    assert_stopped(tight, tight.ask(f"{longest}x"), 413, "--max-query-kb")
    assert_stopped(tight, tight.get("sparql", query=f"{longest}x"), 414, "--max-query-kb")
    assert_stopped(tight, tight.get("query/usable", topic="x" * 20_000), 414, "--max-query-kb")
    unannounced = (b"#" * 100_000 for _ in range(30))
    response = tight.http.post(
        "sparql", content=unannounced, headers={"Content-Type": "application/sparql-query"}
    )
    assert_stopped(tight, response, 413, "--max-query-kb")


def test_run_time_and_queries_at_once(starter_build):
    options = "--graph", starter_build, "--timeout", 3, "--max-queries", 1
    with ThreadPoolExecutor() as clients, serving(*options) as tight:
        runaway = clients.submit(tight.ask, ENDLESS)
        (worker,) = eventually(tight.workers)
        refused = tight.ask("ASK {}")
        assert tight.get("benchmark/mmlu/").status_code == 200
        assert_stopped(tight, runaway.result(), 504, "--timeout")
        eventually(lambda: not worker.is_running(), seconds=3)  # Its own alarm would take 5.
    assert refused.status_code == 503 and "--max-queries" in refused.text and refused.headers["retry-after"]


def test_memory(tight):
    assert_stopped(tight, tight.ask(GREEDY), 422, "--max-memory-mb")
    doubling = " ".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(40))
    assert_stopped(tight, tight.ask(f'ASK {{ BIND("x" AS ?v0) {doubling} }}'), 422, "--max-memory-mb")


@pytest.mark.parametrize(
    ("query", "format"),
    [
        (BOUNDLESS, "json"),
        (BOUNDLESS, "csv"),
        (f"CONSTRUCT {{ [] ?b ?l }} {{ {CROSS_JOIN} }}", "turtle"),
        # Small until it is written as XML. A longer join would meet the memory limit first.
        ("SELECT (1 AS ?one) { ?a ?b ?c . ?d ?e ?f } LIMIT 20000", "xml"),
    ],
)
def test_result_size(tight, query, format):
    assert_stopped(tight, tight.ask(query, format=format), 422, "--max-result-mb")


def test_a_large_answer_within_the_limit_is_whole(server):
    assert len(values(server.ask(f"{BOUNDLESS} LIMIT 5000"), "l")) == 5000


def test_a_query_that_crashes_the_engine_harms_no_other(server):
    assert_stopped(server, server.ask(f"SELECT ({'1+' * 24_000}1 AS ?x) {{}}"), 500, "too intricate")


def test_workers_share_no_random_numbers(tight):
    seen = set()
    for _ in range(3):
        assert tight.ask(GREEDY).status_code == 422  # The next query gets a new worker.
        seen.update(values(tight.ask("SELECT (UUID() AS ?id) {}"), "id"))
    assert len(seen) == 3


def test_a_worker_could_not_connect_even_without_the_guard():
    program = """
import sys, pyoxigraph
from kg.server.workers.resource_limits import nothing_opens
with nothing_opens():
    list(pyoxigraph.Store().query(sys.argv[1]))
"""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        query = f"SELECT * {{ SERVICE <http://127.0.0.1:{listener.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        done = subprocess.run([sys.executable, "-c", program, query], capture_output=True, timeout=60)
    assert b"Too many open files" in done.stderr


def test_a_query_ends_when_its_client_leaves(server):
    eventually(lambda: not server.workers())
    with left_running(server, ENDLESS):
        eventually(server.busy_workers)
    eventually(lambda: not server.workers(), seconds=30)  # The time limit is 60.


def test_runaways_in_every_place_make_way_for_a_quick_query(server):
    with contextlib.ExitStack() as stack:
        eventually(lambda: not server.workers())
        for _ in range(4):
            stack.enter_context(left_running(server, ENDLESS))
        eventually(lambda: len(server.workers()) == 4)
        before = set(server.workers())
        assert server.ask("ASK {}").status_code == 200
        eventually(lambda: len(before.intersection(server.workers())) == 3)  # Three runaways carry on.


def test_runaways_that_were_stopped_leave_a_place_free_and_yield_the_processor(server):
    with contextlib.ExitStack() as stack:
        eventually(lambda: not server.workers())
        for _ in range(6):
            stack.enter_context(left_running(server, ENDLESS))
        for _ in range(3):
            assert server.ask("ASK {}").status_code == 200
        lowered = min(server.fork_servers()[0].nice() + 10, 19)
        eventually(lambda: [worker.nice() for worker in server.busy_workers()] == [lowered] * 3)


def test_a_query_that_made_way_gets_a_second_try():
    async def scene():
        admission, starts, release = AdmissionControl(Limits(max_queries=2)), [], asyncio.Event()

        async def query(name, slow, on_slow):
            starts.append(name)
            if slow:
                on_slow()
                await release.wait()
            return name

        names = {"oldest": True, "newest": True, "quick": False}
        *slow, quick = (
            asyncio.create_task(admission.run(partial(query, *each), hash(each))) for each in names.items()
        )
        assert await quick == "quick"
        release.set()
        assert await asyncio.gather(*slow) == ["oldest", "newest"]
        assert starts == ["oldest", "newest", "quick", "newest"]

    with ThreadPoolExecutor() as thread:  # A browser test may have left an event loop in this one.
        thread.submit(asyncio.run, scene()).result()


def test_32_clients_with_runaways_among_them(starter_build):
    with serving("--graph", starter_build, *LIMITS, "--timeout", 3) as server:
        ids = values(server.get("query/benchmarks"), "id")
        authors = {name: server.get("query/authors", benchmark=name).content for name in ids}
        page, level, over = server.get("benchmark/mmlu/").content, server.memory(), threading.Event()

        def runaway(query):
            return [server.ask(query).status_code for _ in range(2)]

        def ordinary(number):
            statuses = []
            while not over.is_set():
                name = ids[(number + len(statuses)) % len(ids)]
                response = server.get("query/authors", benchmark=name)
                assert response.status_code == 503 or response.content == authors[name]
                statuses.append(response.status_code)
                over.wait(0.1)
            return statuses

        with ThreadPoolExecutor(32) as clients:
            try:
                plain = clients.map(ordinary, range(26))
                wild = clients.map(runaway, [ENDLESS, GREEDY, BOUNDLESS] * 2)
                for _ in range(5):
                    assert server.get("benchmark/mmlu/").content == page
                stopped = {status for statuses in wild for status in statuses}
            finally:
                over.set()
            counts = Counter(status for statuses in plain for status in statuses)
        assert stopped <= {422, 503, 504} and stopped != {503}
        assert counts[200] and counts.keys() <= {200, 503}
        eventually(lambda: not server.workers())
        assert server.memory() < level + 30_000_000
