"""Each library query from Python, against rdflib. Both have the graph loaded, and must give as many rows."""

import json
import statistics

from perf.measuring import Result, measure_script


def run(workspace):
    count, limit = workspace.size(quick=(400, 2), full=(1000, 20))
    runs = [measure_script("queries", workspace.built(count), side, limit) for side in ("benchkg", "rdflib")]
    ours, theirs = (json.loads(run.output) for run in runs)
    print(f"{'query':22}{'rows':>8}{'CPU ms':>9}{'rdflib':>11}{'ratio':>8}")
    ratios = []
    for name, own in ours.items():
        other = theirs[name]
        assert other["rows"] in (own["rows"], None), f"{name}: the engines disagree"
        ratios.append(other["seconds"] / own["seconds"])
        stopped = ">" if other["rows"] is None else ""
        times = f"{own['seconds'] * 1000:9.1f}{stopped + format(other['seconds'] * 1000, '.0f'):>11}"
        print(f"{name:22}{own['rows']:8}{times}{ratios[-1]:8.1f}")
    print(f"memory: benchkg {runs[0].megabytes:,.0f} MB, rdflib {runs[1].megabytes:,.0f} MB")
    median = statistics.median(ratios)
    yield Result(
        f"The median of {len(ratios)} library queries on {count:,} records, against rdflib",
        f"{median:.0f}× as fast (the least {min(ratios):.1f}×)",
        "50×",
        median >= 50,
    )
