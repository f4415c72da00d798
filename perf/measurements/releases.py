"""What `--previous` adds to a build: after a usual edit, and after one that touches every record."""

import shutil

from perf.measuring import KG, Result, measure


def run(workspace):
    count = workspace.size(quick=1000, full=10_000)
    previous = workspace.built(count)
    for work, step in (("1% of the records edited", 100), ("every record edited", 1)):
        records = shutil.copytree(workspace.records(count), workspace.folder / f"release-{step}")
        pages = sorted(records.rglob("*.md"))
        for page in pages[::step]:
            page.write_text(page.read_text("utf-8") + "\nOne more sentence.\n", "utf-8")
        for page in pages[1::100]:
            page.unlink()
        command = KG, "build", records, "-o", workspace.folder / f"release-{step}-build"
        plain, lasting = measure(*command), measure(*command, "--previous", previous)
        print(f"{work}: {plain} alone, {lasting} with --previous")
        ratio = lasting.cpu_seconds / plain.cpu_seconds
        yield Result(
            f"`--previous` at {count:,} records, {work} and 1% deleted",
            f"{ratio:.2f}× the CPU time ({lasting.seconds / plain.seconds:.2f}× by the clock)",
            "1.5×",
            ratio <= 1.5,
        )
