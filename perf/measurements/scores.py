"""A million scores, against 100,000 and against none. It needs about 12 GB of temporary disk.

The scores are in invented lm-evaluation-harness files, on 1,000 records. Each file has 50 scores and each
model two files. Every file scores the first record, so one leaderboard is far longer than the rest.
"""

import contextlib
import json
import random

import psutil

from kg.queries import Library
from kg.store import BuildFolder
from perf.catalogue import record_id, word
from perf.measurements.runaways import serving
from perf.measuring import KG, Result, measure

RECORDS, SCORES_IN_A_FILE = 1000, 50
POPULAR, USUAL = record_id(0), record_id(13)
MODEL, OTHER = f"{word(0)}/model-0", f"{word(0)}/model-1"
QUERIES = [query for query in Library.of(None) if query.topic == "Scores" or query.name == "scores"]
PAGES = [f"benchmark/{POPULAR}/", f"benchmark/{POPULAR}/leaderboard/", f"benchmark/{USUAL}/", "model/", ""]


def write_results(count, folder):
    for number in range(count // SCORES_IN_A_FILE):
        chance, model = random.Random(number), number // 2
        tasks = [POPULAR, *map(record_id, chance.sample(range(1, RECORDS), SCORES_IN_A_FILE - 1))]
        content = {
            "results": {task: {"acc,none": chance.random(), "acc_stderr,none": 0.01} for task in tasks},
            "n-shot": dict.fromkeys(tasks, 5 * (number % 2)),
            "config": {"model": "hf", "model_args": f"pretrained={word(model // 20)}/model-{model % 20}"},
            "date": 1.6e9 + chance.random() * 1e8,
        }
        (folder / str(number // 1000)).mkdir(parents=True, exist_ok=True)
        (folder / str(number // 1000) / f"results_{number}.json").write_text(json.dumps(content), "utf-8")


def build_with(count, workspace):
    results, build = workspace.folder / f"results-{count}", workspace.folder / f"scores-{count}"
    write_results(count, results)
    return build, measure(KG, "build", workspace.records(RECORDS), "--results", results, "-o", build)


def narrowed(query):
    """The command that asks about one benchmark, or else about one or two models."""
    names = {parameter.name for parameter in query.parameters}
    values = {"benchmark": USUAL} if "benchmark" in names else {"model": MODEL, "other": OTHER}
    values["cutoff"] = "2024-06"
    return f"query {query.name} " + " ".join(f"--param {n}={v}" for n, v in values.items() if n in names)


def cpu_seconds(command, build, runs=1):
    return measure(KG, *command.split(), "--graph", build, runs=runs).cpu_seconds


def compare(work, pairs, most):
    """`pairs` yields each command with the seconds to compare against, and its own."""
    ratios = {}
    for command, before, after in pairs:
        ratios[command] = after / before
        print(f"kg {command}: {before:.2f} s, {after:.2f} s, {ratios[command]:.1f}×")
    worst = max(ratios, key=ratios.get)
    return Result(
        work, f"up to {ratios[worst]:.1f}× (`kg {worst}`)", f"{most}× or less", ratios[worst] <= most
    )


def against_no_scores(none, large):
    """A build without scores has no such model, so a command on one is set against one on a benchmark."""
    commands = ["query benchmarks", "query headroom", "query suspicious", f"lineage {USUAL}"]
    for command in [*commands, f"show {USUAL}", f"show {MODEL}", *map(narrowed, QUERIES)]:
        plain = command
        if MODEL in command:
            plain = (
                f"show {USUAL}" if command.startswith("show") else f"query scores --param benchmark={USUAL}"
            )
        yield command, cpu_seconds(plain, none, 3), cpu_seconds(command, large, 3)


def served(build):
    """The server's memory after pages and queries, and the largest page, both in bytes."""
    folder = BuildFolder.open(build)
    paths = [*PAGES, folder.model(MODEL).iri.removeprefix(folder.base) + "/"]
    with serving(build) as http:
        pages = {
            path: len(http.get(path, follow_redirects=True).raise_for_status().content) for path in paths
        }
        for path in (f"query/leaderboard?benchmark={USUAL}", f"query/model-scores?model={MODEL}"):
            http.get(path).raise_for_status()
        print(f"Bytes of each page: {pages}")
        # The workers share one copy of the graph, which their resident sizes would count once for each.
        memory = 0
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):  # An idle worker may have ended.
                memory += process.memory_full_info().pss
        return memory, max(pages.values())


def run(workspace):
    count = workspace.size(quick=100_000, full=1_000_000)
    (small, small_cost), (large, cost) = build_with(count // 10, workspace), build_with(count, workspace)
    print(f"{count // 10:,} scores: {small_cost}\n{count:,} scores: {cost}")
    title, tenth = f"{count:,} scores", f"CPU time, against {count // 10:,}"
    yield compare(f"{title}, the build: {tenth}", [("build", small_cost.cpu_seconds, cost.cpu_seconds)], 12)
    memory, page = served(large)
    for work, megabytes in (("the build", cost.megabytes), ("`kg serve`", memory / 1e6)):
        yield Result(
            f"{title}, {work}: memory", f"{megabytes:,.0f} MB", "4,000 MB or less", megabytes <= 4000
        )
    yield Result(f"{title}: the largest page", f"{page / 1000:,.0f} kB", "500 kB or less", page <= 500_000)
    pairs = against_no_scores(workspace.built(RECORDS), large)
    yield compare(f"{title}, a command on none, one benchmark or one model: against no scores", pairs, 2)
    commands = [*map(narrowed, QUERIES), *(f"query {query.name} --format csv" for query in QUERIES)]
    pairs = ((command, cpu_seconds(command, small), cpu_seconds(command, large)) for command in commands)
    yield compare(f"{title}, each query on scores: {tenth}", pairs, 12)
