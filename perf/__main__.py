"""Runs benchkg and its peers side by side.

./dev perf [build] [mapping] [queries] [startup] [growth] [huge]

With no name, all but `huge` (100,000 records, about 25 GB of temporary disk). Read the figures as ratios,
and measure on an idle machine.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import venv
from functools import cache
from pathlib import Path

from perf.catalogue import record_id, write_catalogue
from perf.measuring import KG, measure

ROOT = Path(__file__).parent.parent
WORK = Path(tempfile.gettempdir())  # main() narrows this to a folder of its own.


def peer(name, *arguments, python=sys.executable):
    return measure(python, "-m", f"perf.peers.{name}", *arguments)


@cache
def records(count):
    write_catalogue(count, WORK / f"records-{count}", "pages")
    return WORK / f"records-{count}"


@cache
def build_cost(count):
    return measure(KG, "build", records(count), "-o", WORK / f"build-{count}", runs=3 if count <= 1000 else 1)


def built(count):
    build_cost(count)
    return WORK / f"build-{count}"


def build():
    ours, usual = build_cost(1000), peer("usual_build", built(1000), WORK / "usual")
    seconds = float(usual.output)
    triples = json.loads((built(1000) / "manifest.json").read_text())["counts"]["triples"]
    print(f"kg build, 1,000 records, {triples:,} triples: {ours}")
    print(f"the usual way: {seconds:.2f} s, {usual.megabytes:,.0f} MB")
    by_cpu = seconds / ours.cpu_seconds
    print(f"=> {seconds / ours.seconds:.1f}× faster ({by_cpu:.1f}× by CPU time); target 10×")


def mapping():
    # The peers pin other versions of our dependencies, so they get an environment of their own.
    python = ROOT / ".venv-peers/bin/python"
    if not python.exists():
        venv.create(python.parent.parent, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "-r", ROOT / "perf/peers/requirements.txt"], check=True
    )
    peer("documents", records(10_000), WORK / "json")
    own = peer("own_mapping", WORK / "json/envelopes.json", WORK / "own.nt")
    peer("tables", WORK / "own.nt", WORK / "tables")
    print("From records in memory; the peers from tables of finished IRIs and values")
    ours = each_triple("benchkg", own)
    for name, module, target in (("Morph-KGC", "with_morph", 8), ("maplib", "with_maplib", 1)):
        theirs = each_triple(name, peer(module, WORK / "tables", WORK / "peer.nt", python=python))
        print(f"=> {theirs / ours:.1f}× as fast as {name}; target {target}×")
    print("From one JSON file of records, reading included")
    ours = each_triple("benchkg", own, seconds_at=-3)
    theirs = each_triple("Morph-KGC", peer("with_morph", WORK / "json", WORK / "peer.nt", python=python))
    print(f"=> {theirs / ours:.1f}× as fast as Morph-KGC; target 8×")


def each_triple(name, cost, seconds_at=-2):
    """Prints and returns the microseconds. The output ends with seconds and the number of triples."""
    words = cost.output.split()
    seconds, triples = float(words[seconds_at]), int(words[-1])
    each = seconds / triples * 1e6
    print(f"{name}: {triples:,} triples, {seconds:.2f} s, {each:.2f} µs each, {cost.megabytes:,.0f} MB")
    return each


def queries():
    runs = [peer("queries", built(10_000), engine) for engine in ("benchkg", "rdflib")]
    ours, theirs = (json.loads(run.output) for run in runs)
    print(f"{'query':22}{'rows':>8}{'ms':>9}{'rdflib ms':>11}{'ratio':>8}")
    ratios = []
    for name, own in ours.items():
        other = theirs[name]
        assert other["rows"] in (own["rows"], None), f"{name}: the engines disagree"
        ratios.append(other["seconds"] / own["seconds"])
        cut = ">" if other["rows"] is None else ""
        times = f"{own['seconds'] * 1000:9.1f}{cut + format(other['seconds'] * 1000, '.0f'):>11}"
        print(f"{name:22}{own['rows']:8}{times}{ratios[-1]:8.1f}")
    print(f"memory: benchkg {runs[0].megabytes:,.0f} MB, rdflib {runs[1].megabytes:,.0f} MB")
    print(f"=> median {statistics.median(ratios):.1f}× faster; target 10×")


def startup():
    load = "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])"
    usual = measure(sys.executable, "-c", load, built(1000) / "graph.ttl")
    print(f"rdflib loads graph.ttl, 1,000 records: {usual}")
    for command in (("query", "benchmarks"), ("show", record_id(13))):
        ours = measure(KG, *command, "--graph", built(1000), runs=5)
        print(f"kg {' '.join(command)}: {ours}\n=> {usual.seconds / ours.seconds:.1f}× faster; target 8×")


def print_growth(name, small, large):
    print(f"{name}: {small} → {large}")
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(f"=> {time:.1f}× the time, {memory:.1f}× the memory")


@cache
def edited(count):
    """A build in which every fifth record has another status."""
    write_catalogue(count, WORK / f"edited-{count}", "pages")
    for file in sorted((WORK / f"edited-{count}").glob("*.md"))[::5]:
        file.write_text(file.read_text("utf-8").replace("\nstatus: active", "\nstatus: deprecated"), "utf-8")
    measure(KG, "build", WORK / f"edited-{count}", "-o", WORK / f"edited-build-{count}")
    return WORK / f"edited-build-{count}"


def growth():
    print("From 1,000 to 10,000 records; target at most 12× the time and 10× the memory")
    print_growth("build", build_cost(1000), build_cost(10_000))
    commands = [("site",), ("lineage", "--format", "svg"), ("lineage", record_id(0), "--format", "svg")]
    commands += [("export", name) for name in ("turtle", "jsonld", "graphml", "neo4j", "csv")]
    for number, command in enumerate(commands):
        costs = [
            measure(KG, *command, "--graph", built(n), "-o", WORK / f"out-{number}-{n}")
            for n in (1000, 10_000)
        ]
        print_growth(" ".join(command), *costs)
    print(peer("query_growth", built(1000), built(10_000)).output, end="")
    print_growth("diff", *(measure(KG, "diff", built(n), edited(n)) for n in (1000, 10_000)))


def huge():
    print("From 10,000 to 100,000 records; target the same growth, within 4,000 MB")
    print_growth("build", build_cost(10_000), build_cost(100_000))


def main():
    global WORK
    comparisons = {work.__name__: work for work in (build, mapping, queries, startup, growth, huge)}
    names = sys.argv[1:] or list(comparisons)[:-1]
    if not set(names) <= set(comparisons):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="kg-perf-") as folder:
        WORK = Path(folder)
        for name in names:
            print(f"\n## {name}", flush=True)
            comparisons[name]()


main()
