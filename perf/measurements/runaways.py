"""How long `kg serve` makes an ordinary query wait, alone and beside six clients that send cross joins.

The server has its default limits. Each runaway client sends a new query as soon as its last was refused.
"""

import contextlib
import itertools
import statistics
import subprocess
import threading
import time
from collections import Counter

import httpx

from perf.catalogue import record_id
from perf.measuring import KG, Result

_JOIN = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
RUNAWAYS = [f"SELECT (COUNT(*) AS ?n) {_JOIN}", f"SELECT * {_JOIN} ORDER BY ?c ?f ?i", f"SELECT * {_JOIN}"]
ORDINARY = [
    f"query/{name}?benchmark={record_id(number)}"
    for number in range(10)
    for name in ("citation", "who", "provenance")
]


@contextlib.contextmanager
def serving(build):
    """An HTTP client of a new server."""
    command = [KG, "serve", "--graph", build, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, pool = server.stdout.readline().strip(), httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(base_url=url, trust_env=False, timeout=None, limits=pool) as http:
                yield http
        finally:
            server.terminate()


def waits(http, answers, seconds):
    """The wait of each ordinary query. They come at a steady pace, so that a long wait hides no others."""

    def ask(url):
        start = time.perf_counter()
        right = http.get(url).content == answers[url]
        found.append(time.perf_counter() - start if right else float("inf"))

    found, clients = [], []
    for url in itertools.islice(itertools.cycle(ORDINARY), seconds * 10):
        clients.append(threading.Thread(target=ask, args=[url]))
        clients[-1].start()
        time.sleep(0.1)
    for client in clients:
        client.join()
    return found


def send_runaways(http, query, statuses):
    with contextlib.suppress(httpx.HTTPError, RuntimeError):  # The measurement is over.
        while True:
            statuses[http.get("sparql", params={"query": query}).status_code] += 1


def run(workspace):
    count, seconds = workspace.size(quick=(400, 10), full=(1000, 20))
    with serving(workspace.built(count)) as http:
        answers = {url: http.get(url).raise_for_status().content for url in ORDINARY}
        alone, statuses = waits(http, answers, seconds), Counter()
        for query in RUNAWAYS * 2:
            threading.Thread(target=send_runaways, args=[http, query, statuses], daemon=True).start()
        beside = waits(http, answers, seconds)
        print(f"Runaways refused, by status: {dict(statuses)}")
    for name, found in (("alone", alone), ("beside runaways", beside)):
        median, mean, most = (of(found) * 1000 for of in (statistics.median, statistics.fmean, max))
        print(f"{name}: median {median:.1f} ms, mean {mean:.1f} ms, at most {most:.0f} ms")
    median, mean = (of(beside) / of(alone) for of in (statistics.median, statistics.fmean))
    yield Result(
        "An ordinary query's wait beside six runaway queries, against its wait alone",
        f"{median:.1f}× (the median; the mean {mean:.1f}×)",
        "under 5×",
        max(median, mean) < 5,
    )
