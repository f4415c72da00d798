"""`kg serve` under load: `python -m perf.load BUILD [--seconds N] [--runaways N] [FLAG OF kg serve]...`

32 clients ask at once, first ordinary queries alone and then with runaway cross joins among them, while one
more reads pages. Exits 1 if an ordinary query gets anything but its right answer or 503.
"""

import argparse
import contextlib
import itertools
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from perf.measuring import KG

CLIENTS = 32
_JOIN = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
RUNAWAYS = [f"SELECT (COUNT(*) AS ?n) {_JOIN}", f"SELECT * {_JOIN} ORDER BY ?c ?f ?i", f"SELECT * {_JOIN}"]
_SECONDS_TO_SETTLE = 4
_SECONDS_AFTER_503 = 0.5


def megabytes(server):
    """Of the server and all its processes. A page that several share counts once."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def ordinary_requests(http):
    """Each URL with the answer that it gets from the idle server; and some pages likewise."""
    rows = http.get(
        "sparql", params={"query": "SELECT ?id { [] bkg:record [] ; dct:identifier ?id } LIMIT 20"}
    )
    ids = [row["id"]["value"] for row in rows.raise_for_status().json()["results"]["bindings"]]
    queries = [f"query/{name}?benchmark={one}" for one in ids for name in ("citation", "who", "provenance")]
    pages = [f"benchmark/{one}/" for one in ids]
    return [[(url, http.get(url).raise_for_status().content) for url in urls] for urls in (queries, pages)]


def load(http, server, queries, pages, runaways, seconds):
    """Prints what each kind of client saw. Returns the number of wrong answers."""
    seen, over = defaultdict(list), threading.Event()

    def client(kind, requests, offset):
        for url, expected in itertools.islice(itertools.cycle(requests), offset, None):
            start = time.perf_counter()
            response = http.get(url)
            status = response.status_code
            right = status == 503 or (status >= 400 if expected is None else response.content == expected)
            seen[kind].append((status if right else "wrong", time.perf_counter() - start))
            if over.wait(_SECONDS_AFTER_503 if status == 503 or kind == "pages" else 0):
                return

    wild = [(httpx.URL("sparql", params={"query": query}), None) for query in RUNAWAYS]
    kinds = [
        ("pages", pages),
        *[("runaways", wild)] * runaways,
        *[("ordinary", queries)] * (CLIENTS - runaways),
    ]
    start, peak = time.perf_counter(), 0
    with ThreadPoolExecutor(len(kinds)) as pool:
        clients = [pool.submit(client, kind, requests, at) for at, (kind, requests) in enumerate(kinds)]
        while not all(one.done() for one in clients):
            peak = max(peak, megabytes(server))
            time.sleep(1)
            if time.perf_counter() - start > seconds:
                over.set()
    for one in clients:
        one.result()
    print(f"{CLIENTS} clients for {seconds:g} s, {runaways} of them runaways:")
    for kind, outcomes in sorted(seen.items()):
        times = sorted(taken for _, taken in outcomes)
        counts = ", ".join(
            f"{count:,} × {status}" for status, count in Counter(s for s, _ in outcomes).items()
        )
        print(f"  {kind}: {counts}; median {statistics.median(times):.3f} s, slowest {times[-1]:.2f} s")
    time.sleep(_SECONDS_TO_SETTLE)
    print(f"  memory: {peak:,.0f} MB at most, {megabytes(server):,.0f} MB afterwards")
    return sum(status == "wrong" for outcomes in seen.values() for status, _ in outcomes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("build")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--runaways", type=int, default=6)
    options, flags = parser.parse_known_args()
    command = [KG, "serve", "--graph", options.build, "--port", "0", *flags]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip() or sys.exit("The server did not start.")
            print(f"Ready in {time.perf_counter() - start:.1f} s")
            server, pool = psutil.Process(process.pid), httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(base_url=url, trust_env=False, timeout=None, limits=pool) as http:
                queries, pages = ordinary_requests(http)
                time.sleep(_SECONDS_TO_SETTLE)
                print(f"Memory at rest: {megabytes(server):,.0f} MB")
                wrong = sum(
                    load(http, server, queries, pages, n, options.seconds) for n in (0, options.runaways)
                )
        finally:
            process.terminate()
    sys.exit(f"{wrong:,} answers were wrong." if wrong else 0)


if __name__ == "__main__":
    main()
