"""Reads result files as `kg build --results` does, and prints what with_every_eval_ever.py prints."""

import sys
import time
from importlib import import_module
from pathlib import Path

from kg.runs import Run
from kg.sources.registry import SCORE_SOURCES
from kg.sources.results import find_result_files, read_results

for source in SCORE_SOURCES:
    import_module(source)

start, cpu = time.perf_counter(), time.process_time()
found = [item for path in find_result_files([Path(sys.argv[1])]) for item in read_results(path)]
scores = sum(len(run.scores) for run in found if isinstance(run, Run))
print(scores, time.perf_counter() - start, time.process_time() - cpu)
