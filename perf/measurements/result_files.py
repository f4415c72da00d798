"""Reading result files, against Every Eval Ever's converters, on the real files that both can read.

Those are the files of lm-evaluation-harness 0.4 and of Inspect under KG_TEST_DATA. The converters need
Python 3.12, so they get an environment of their own; EVERY_EVAL_EVER_PYTHON names one that exists.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from perf.measuring import Result, measure_script, self_timed, times_faster

ROOT = Path(__file__).parent.parent.parent
FORMATS = {"lm_eval": "lm_eval/*/results_*.json", "inspect": "inspect/*"}
WORK = "Reading result files, against Every Eval Ever's converters"


def python_with_converters():
    if given := os.environ.get("EVERY_EVAL_EVER_PYTHON"):
        return given
    python = ROOT / ".venv-every-eval-ever/bin/python"
    if not python.exists():
        newer = sys.executable if sys.version_info >= (3, 12) else "python3.12"
        subprocess.run([newer, "-m", "venv", python.parent.parent], check=True)
    requirements = ROOT / "perf/peers/every_eval_ever.txt"
    subprocess.run([python, "-m", "pip", "install", "-q", "-r", requirements], check=True)
    return python


def compare(folder, python, runs):
    ours = measure_script("read_results", folder, runs=runs)
    theirs = measure_script("with_every_eval_ever", folder, python=python, runs=runs)
    counts = ours.output.split()[0], theirs.output.split()[-3]
    if counts[0] != counts[1]:
        sys.exit(f"benchkg read {counts[0]} scores, and the converters {counts[1]}.")
    print(f"{folder.name}, {counts[0]} scores: benchkg {ours}; converters {theirs}")
    return ours, theirs


def write_full_log(folder, samples=1000):
    """The real Inspect logs are trial runs, so one has its samples repeated to the size of a benchmark."""
    log = json.loads(Path(os.environ["KG_TEST_DATA"], "results/inspect/data_arc_qwen.json").read_bytes())
    log["samples"] = [log["samples"][n % len(log["samples"])] | {"id": n} for n in range(samples)]
    (folder / "inspect").mkdir(parents=True)
    (folder / "inspect/log.json").write_text(json.dumps(log, indent=2), "utf-8")
    return folder


def run(workspace):
    if not os.environ.get("KG_TEST_DATA"):
        yield Result(WORK, "not measured: KG_TEST_DATA is not set", "10×", False)
        return
    python, runs = python_with_converters(), workspace.size(quick=1, full=3)
    for name, pattern in FORMATS.items():
        for folder in (workspace.folder / name / name, workspace.folder / "both" / name):
            folder.mkdir(parents=True)
            for path in Path(os.environ["KG_TEST_DATA"], "results").glob(pattern):
                shutil.copy(path, folder)
    yield times_faster(f"{WORK}: whole processes", *compare(workspace.folder / "both", python, runs), 10)
    for name in FORMATS:
        costs = map(self_timed, compare(workspace.folder / name, python, runs))
        yield times_faster(f"{WORK}: {name} alone, without start-up", *costs, 10)
    costs = map(self_timed, compare(write_full_log(workspace.folder / "full"), python, runs))
    yield times_faster(f"{WORK}: an Inspect log of 1,000 samples, without start-up", *costs, 10)
