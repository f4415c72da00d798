"""A short command, as a whole process, against the time that rdflib needs just to load the graph."""

import sys

from perf.catalogue import record_id
from perf.measuring import KG, measure, times_faster


def run(workspace):
    count = workspace.size(quick=400, full=1000)
    build, load = workspace.built(count), "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])"
    theirs = measure(sys.executable, "-c", load, build / "graph.ttl")
    print(f"rdflib loads graph.ttl: {theirs}")
    for command in (("query", "benchmarks"), ("show", record_id(13))):
        ours = measure(KG, *command, "--graph", build, runs=5)
        print(f"kg {' '.join(command)}: {ours}")
        yield times_faster(f"`kg {command[0]}` on {count:,} records, against loading rdflib", ours, theirs, 8)
