"""Each library query on two builds in turn, so that both meet the same machine. Arguments: SMALL LARGE."""

import sys
import time
from pathlib import Path

from kg.queries import Engine, Library
from kg.store import BuildFolder
from perf.catalogue import bound_query

RUNS = 5

builds = [BuildFolder.open(Path(folder)) for folder in sys.argv[1:]]
engines = [Engine(build) for build in builds]
print(f"{'query':22}{'time':>7}{'rows':>7}")
for query in Library.of(None):
    sparql, best, rows = bound_query(query, builds[0]), [float("inf")] * 2, [0, 0]
    for _ in range(RUNS):
        for place, engine in enumerate(engines):
            start = time.perf_counter()
            rows[place] = len(engine.answer(sparql).rows)
            best[place] = min(best[place], time.perf_counter() - start)
    print(f"{query.name:22}{best[1] / best[0]:6.1f}×{rows[1] / max(rows[0], 1):6.1f}×")
