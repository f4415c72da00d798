"""Each library query from Python, against rdflib. Both have the graph loaded, and must give as many rows."""

import json
import statistics

from perf.measuring import Result, measure_script

# rdflib is stopped at this ratio. That can only lower the median, and it saves many minutes.
_STOP_AT = 100


def run(workspace):
    count = workspace.size(quick=400, full=1000)
    measured = json.loads(measure_script("queries", workspace.built(count), _STOP_AT).output)
    print(f"{'query':22}{'rows':>8}{'CPU ms':>9}{'rdflib':>11}{'ratio':>8}")
    ratios = []
    for name, (own, other) in measured.items():
        assert other["rows"] in (own["rows"], None), f"{name}: the engines disagree"
        ratios.append(other["seconds"] / own["seconds"])
        stopped = ">" if other["rows"] is None else ""
        times = f"{own['seconds'] * 1000:9.1f}{stopped + format(other['seconds'] * 1000, '.0f'):>11}"
        print(f"{name:22}{own['rows']:8}{times}{ratios[-1]:8.1f}")
    median = statistics.median(ratios)
    yield Result(
        f"The median of {len(ratios)} library queries on {count:,} records, against rdflib",
        f"{median:.0f}× as fast (the least {min(ratios):.1f}×)",
        "50×",
        median >= 50,
    )
