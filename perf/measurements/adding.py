"""`kg add` on ten times the rows: into an empty folder, and then matched against the records that it made."""

import csv

from perf.measuring import KG, Result, measure

HEADINGS = ["Name", "Size", "Licence", "Release date", "Paper", "Hugging Face", "Repository"]


def write_table(path, count, with_summary):
    with path.open("w", newline="") as stream:
        table = csv.writer(stream)
        table.writerow([*HEADINGS, "Summary"])
        for n in range(count):
            paper = f"https://arxiv.org/abs/2401.{n // 3:05}"
            # Every row shares one repository, and three share each paper.
            row = [
                f"Bench {n}",
                f"{n + 1000:,}",
                "MIT",
                "March 2023",
                paper,
                f"lab/set-{n}",
                "https://github.com/lab/all",
            ]
            table.writerow([*row, f"Benchmark number {n}." if with_summary else ""])


def run(workspace):
    small = workspace.size(quick=1000, full=10_000)
    for work, with_summary in (("new records", False), ("matched and changed records", True)):
        costs = []
        for count in (small, 10 * small):
            write_table(table := workspace.folder / f"table-{count}.csv", count, with_summary)
            costs.append(measure(KG, "add", table, "-o", workspace.folder / f"added-{count}"))
            print(f"{count:,} {work}: {costs[-1]}")
        ratio = costs[1].cpu_seconds / costs[0].cpu_seconds
        yield Result(
            f"`kg add`, {10 * small:,} against {small:,} {work}",
            f"{ratio:.1f}× the CPU time",
            "12×",
            ratio <= 12,
        )
