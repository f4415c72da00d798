"""A build of 100,000 records. It needs about 25 GB of temporary disk."""

from perf.measuring import Result


def run(workspace):
    small, large = workspace.build_cost(10_000), workspace.build_cost(100_000)
    print(f"10,000 records: {small}\n100,000 records: {large}")
    ratio = large.cpu_seconds / small.cpu_seconds
    yield Result(
        "Build 100,000 records: CPU time, against 10,000", f"{ratio:.1f}×", "12× or less", ratio <= 12
    )
    memory = large.megabytes
    yield Result("Build 100,000 records: memory", f"{memory:,.0f} MB", "4,000 MB or less", memory <= 4000)
