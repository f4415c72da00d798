"""A search and an audit, each as a whole process, against `kg show`."""

import random

from perf.catalogue import record_id, word
from perf.measuring import KG, Result, measure

CLAIMS = 1000


def claims(count):
    """Each claim is about another benchmark. Half have a score, and a tenth are not in the catalogue."""
    for place, number in enumerate(random.Random(1).sample(range(count), CLAIMS)):
        name = f"{word(number).title()} Bench{' Lite' if place % 10 == 0 else ''} (5-shot)"
        yield f"{name}: {20 + place % 70}.5%" if place % 2 else name


def run(workspace):
    count = workspace.size(quick=1000, full=10_000)
    graph = "--graph", workspace.built(count)
    (listed := workspace.folder / "claims.txt").write_text("\n".join(claims(count)), "utf-8")
    for work, arguments, target in [
        ("`kg search medical`", ["search", "medical"], 2),
        ("A search with a typo", ["search", "medcial question answering"], 2),
        (f"An audit of {CLAIMS:,} claims", ["audit", listed, "--cutoff", "2020", "--commercial"], 5),
    ]:
        show, cost = (measure(KG, *one, *graph, runs=5) for one in (["show", record_id(13)], arguments))
        print(f"{work}: {cost}. kg show: {show}")
        ratio = cost.cpu_seconds / show.cpu_seconds
        measured = f"{ratio:.1f}× the CPU time of `kg show`"
        yield Result(f"{work}, on {count:,} records", measured, f"at most {target}×", ratio <= target)
