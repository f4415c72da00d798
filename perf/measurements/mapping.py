"""Records to N-Triples, by `kg build` itself, against Morph-KGC on the same records as JSON.

Both are timed as whole processes. The costs are compared for each triple, since benchkg makes more of them.
"""

import subprocess
import venv
from pathlib import Path

from perf.measuring import measure_script, times_faster

ROOT = Path(__file__).parent.parent.parent


def python_with_morph():
    """Morph-KGC pins other versions of our dependencies, so it gets an environment of its own."""
    python = ROOT / ".venv-peers/bin/python"
    if not python.exists():
        venv.create(python.parent.parent, with_pip=True)
    requirements = ROOT / "perf/peers/requirements.txt"
    subprocess.run([python, "-m", "pip", "install", "-q", "-r", requirements], check=True)
    return python


def for_each_triple(name, cost, ntriples):
    with ntriples.open("rb") as stream:
        triples = sum(1 for _ in stream)
    print(f"{name}: {triples:,} triples, {cost}; {cost.seconds / triples * 1e6:.1f} µs a triple")
    return cost._replace(seconds=cost.seconds / triples, cpu_seconds=cost.cpu_seconds / triples)


def run(workspace):
    count = workspace.size(quick=1000, full=10_000)
    records, folder = workspace.records(count, "envelopes"), workspace.folder / "mapping"
    measure_script("rml_rules", records, folder)
    own = measure_script("unchecked_build", records, folder / "build")
    morph = measure_script("with_morph", folder, folder / "morph.nt", python=python_with_morph())
    ours = for_each_triple("kg build", own, folder / "build/graph.nt")
    theirs = for_each_triple("Morph-KGC", morph, folder / "morph.nt")
    work = f"{count:,} records to N-Triples as `kg build` does it, against Morph-KGC"
    yield times_faster(work, ours, theirs, 8)
