"""The CPU time of each library query, from its name to its rows, in benchkg and in rdflib.

Arguments: BUILD TIMES. Prints JSON. Both have the graph loaded. rdflib is stopped once it has taken TIMES as
long as benchkg, which then counts as its time. Each side has up to three runs, of which the quickest counts.
"""

import gc
import json
import signal
import sys
import time
from pathlib import Path

import kg
from kg.queries import Library
from kg.store import BuildFolder
from perf.catalogue import needed_parameters

build, most = BuildFolder.open(Path(sys.argv[1])), float(sys.argv[2])
ours = kg.load(build.path)
theirs = ours.to_rdflib()
gc.freeze()  # Or each side would pay for collecting the other's graph.
models = [row["model"] for row in ours.query("model-scores")]


def in_benchkg(query, values):
    return len(ours.query(query.name, **values))


def in_rdflib(query, values, limit):
    # The alarm repeats, since rdflib swallows exceptions in places.
    signal.setitimer(signal.ITIMER_PROF, limit, 0.5)
    try:
        return len(theirs.query(query.bind(values, build.find_id, build.model_ids)))
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def stop(_, frame):
    if frame.f_globals is not globals():  # Here, the query is over already.
        raise TimeoutError


def quickest(rows_of, *arguments):
    times = []
    while len(times) < 3 and sum(times) < 0.5:
        start = time.thread_time()
        rows = rows_of(*arguments)
        times.append(time.thread_time() - start)
    return {"seconds": min(times), "rows": rows}


signal.signal(signal.SIGPROF, stop)
measured = {}
for query in Library.of(None):
    values = needed_parameters(query, models)
    own = quickest(in_benchkg, query, values)
    measured[query.name] = own, quickest(in_rdflib, query, values, own["seconds"] * most)
print(json.dumps(measured))
