"""Build a catalogue, and measure its organisations, harness tasks and licences against labels.yaml.

The model-written statements in cases/ are measured too, as the part "written". So is commercial use:
a wrong `allowed` is a restricted or doubtful statement called allowed, and a missed one is an open statement
that is not.
"""

import argparse
import csv
import io
import json
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from pathlib import Path

import yaml

from perf.accuracy.scoring import Tally, score
from perf.accuracy.written import Case, cases

LABELS = Path(__file__).with_name("labels.yaml")
CASES = Path(__file__).with_name("cases")
ROW = "{:<10}{:<15}{:>6}{:>7}{:>8}{:>11}{:>8}{:>10}"

Tallies = dict[tuple[str, str], Tally]


def run_kg(*arguments: str) -> str:
    command = [str(Path(sysconfig.get_path("scripts")) / "kg"), *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(f"kg {' '.join(arguments)} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def query(name: str, graph: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(run_kg("query", name, "--graph", graph, "--format", "csv"))))


def links(graph: str) -> dict[str, dict[str, set[str]]]:
    """The names in the graph, by kind of link and then by page id."""
    organizations, tasks, licences = (defaultdict[str, set[str]](set) for _ in range(3))
    for row in query("publishers", graph):
        if row["kind"] == "organization":
            organizations[row["benchmark"]].add(row["publisher"])
    for row in query("harness-tasks", graph):
        tasks[row["benchmark"]].add(f"{row['harness']}/{row['task']}")
    for row in query("licences", graph):
        if row["spdx"]:
            licences[row["benchmark"]].add(row["spdx"])
    return {"organizations": organizations, "tasks": tasks, "licence": licences}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def report(tallies: Tallies, *, details: bool) -> None:
    print(ROW.format("part", "links", "right", "wrong", "missed", "precision", "recall", "optional"))
    for (part, kind), tally in tallies.items():
        counts = len(tally.right), len(tally.wrong), len(tally.missed)
        print(
            ROW.format(part, kind, *counts, percent(tally.precision), percent(tally.recall), tally.optional)
        )
    print("The labels are model-labelled. Optional items count neither way.")
    if details:
        for (part, kind), tally in tallies.items():
            for outcome, items in (("wrong", tally.wrong), ("missed", tally.missed)):
                for page, name in items:
                    print(f"{part:<10}{kind:<15}{outcome:<8}{page}: {name}")


def real_pages(catalogue: Path, graph: str) -> Tallies:
    labels = yaml.safe_load(LABELS.read_text(encoding="utf-8"))
    pages, held_out = labels["pages"], set(labels["held_out"])
    run_kg("build", str(catalogue), "-o", graph)
    if absent := sorted(pages.keys() - {row["id"] for row in query("benchmarks", graph)}):
        sys.exit(
            f"{catalogue} lacks {len(absent)} of the labelled pages, such as {absent[0]}. "
            f"Give a folder that holds every page in {LABELS.name}."
        )
    found = links(graph)
    parts = {
        "held-out": {page: pages[page] for page in pages if page in held_out},
        "rest": {page: pages[page] for page in pages if page not in held_out},
    }
    return {(part, kind): score(kind, parts[part], found[kind]) for part in parts for kind in found}


def written_statements(written: list[Case], graph: str) -> Tallies:
    source = Path(graph).with_name("statements.jsonl")
    source.write_text("".join(f"{json.dumps(case.record)}\n" for case in written), encoding="utf-8")
    run_kg("build", str(source), "-o", graph)
    tallies = {}
    for kind, found in links(graph).items():
        labels = {case.record["id"]: case.labels for case in written if case.kind == kind}
        tallies["written", kind] = score(kind, labels, found)
    uses = {
        case.record["id"]: {"allowed": ["allowed"]} if case.labels["use"] == "allowed" else {}
        for case in written
        if case.kind == "licence"
    }
    allowed = {
        row["benchmark"]: ["allowed"] for row in query("commercial-use", graph) if row["verdict"] == "allowed"
    }
    return tallies | {("written", "allowed"): score("allowed", uses, allowed)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m perf.accuracy", description=__doc__)
    parser.add_argument("catalogue", type=Path, nargs="?", help="the folder of the labelled ModelSpec pages")
    parser.add_argument("--cases", type=Path, default=CASES, help="another folder of written statements")
    parser.add_argument("--details", action="store_true", help="list each wrong and missed item")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        graph = str(Path(scratch) / "build")
        tallies = real_pages(arguments.catalogue, graph) if arguments.catalogue else {}
        tallies |= written_statements(cases(arguments.cases), graph)
    report(tallies, details=arguments.details)


if __name__ == "__main__":
    main()
