"""The CPU time of each library query, from its name to its rows, with the graph already loaded.

Arguments: BUILD SIDE SECONDS. SIDE is `benchkg` or `rdflib`. Prints JSON. rdflib is stopped after SECONDS,
which then count as its time. Each side has up to three runs, of which the quickest counts.
"""

import json
import signal
import sys
import time
from pathlib import Path

import kg
from kg.queries import Library
from kg.store import BuildFolder
from perf.catalogue import needed_parameters

build, side, limit = BuildFolder.open(Path(sys.argv[1])), sys.argv[2], float(sys.argv[3])
graph = kg.load(build.path) if side == "benchkg" else kg.load(build.path).to_rdflib()


def rows_of(query, values):
    if side == "benchkg":
        return len(graph.query(query.name, **values))
    # The alarm repeats, since rdflib swallows exceptions in places.
    signal.setitimer(signal.ITIMER_PROF, limit, 0.5)
    try:
        return len(graph.query(query.bind(values, build.find_id)))
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def stop(_, frame):
    if frame.f_globals is not globals():  # Here, the query is over already.
        raise TimeoutError


signal.signal(signal.SIGPROF, stop)
measured = {}
for query in Library.of(None):
    times = []
    while len(times) < 3 and (side == "benchkg" or sum(times) < 0.5):
        start = time.thread_time()
        rows = rows_of(query, needed_parameters(query))
        times.append(time.thread_time() - start)
    measured[query.name] = {"seconds": min(times), "rows": rows}
print(json.dumps(measured))
