"""Each library query, with the graph already loaded. Arguments: BUILD ENGINE. Prints JSON.

ENGINE is `benchkg` or `rdflib`. A query is stopped at a time limit, which then counts as its time.
"""

import json
import signal
import sys
import time
from pathlib import Path

from kg.queries import Engine, Library
from kg.store import BuildFolder
from perf.catalogue import bound_query

LONGEST_SECONDS = 20


def stop(_, frame):
    if frame.f_globals is not globals():  # Here, the query is over already.
        raise TimeoutError


build = BuildFolder.open(Path(sys.argv[1]))
if sys.argv[2] == "rdflib":
    import rdflib

    graph = rdflib.Graph().parse(build.path / "graph.nt")
    runs, rows_of = 1, lambda sparql: len(graph.query(sparql))
else:
    engine = Engine(build)
    runs, rows_of = 3, lambda sparql: len(engine.answer(sparql).rows)

signal.signal(signal.SIGALRM, stop)
measured = {}
for query in Library.of(None):
    sparql, times, rows = bound_query(query, build), [], None
    for _ in range(runs):
        start = time.perf_counter()
        # The alarm repeats, since rdflib swallows exceptions in places.
        signal.setitimer(signal.ITIMER_REAL, LONGEST_SECONDS, 0.5)
        try:
            rows = rows_of(sparql)
        except TimeoutError:
            rows = None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        times.append(time.perf_counter() - start)
    measured[query.name] = {"seconds": min(times), "rows": rows}
print(json.dumps(measured))
