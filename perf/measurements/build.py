"""`kg build`, as a whole process, against an rdflib graph with pySHACL and rdflib's serialisers."""

from perf.measuring import measure_script, self_timed, times_faster


def run(workspace):
    count = workspace.size(quick=400, full=1000)
    ours = workspace.build_cost(count)
    theirs = self_timed(measure_script("usual_build", workspace.built(count), workspace.folder / "usual"))
    print(f"kg build: {ours}\nrdflib with pySHACL: {theirs}")
    yield times_faster(f"Build and validate {count:,} records, against rdflib with pySHACL", ours, theirs, 30)
