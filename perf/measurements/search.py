"""A search, as a whole process, against `kg show`."""

from perf.catalogue import record_id
from perf.measuring import KG, Result, measure


def run(workspace):
    count = workspace.size(quick=1000, full=10_000)
    graph = "--graph", workspace.built(count)
    show = measure(KG, "show", record_id(13), *graph, runs=5)
    print(f"kg show: {show}")
    for words in ("medical", "medcial question answering"):
        cost = measure(KG, "search", words, *graph, runs=5)
        print(f"kg search {words}: {cost}")
        ratio = cost.cpu_seconds / show.cpu_seconds
        work = f"`kg search {words}` on {count:,} records, against `kg show`"
        yield Result(work, f"{ratio:.1f}× the CPU time", "at most 2×", ratio <= 2)
