"""Runs a sample of each harness's printed commands on invented items, and looks for their result files.

The kind `load` has the harness's registry load every command of `kg add --harness HARNESS` instead.
Each harness needs an environment of its own, ENVIRONMENTS/HARNESS; docs/harnesses.md says how to make them.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import kg
from perf.commands.stand_ins import write_stand_ins

BASE_MODEL = "distilbert/distilgpt2"
CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_LONGEST_RUN = 1200


class Harness(NamedTuple):
    environment: str
    model: str
    # Added to the printed command, to keep the run tiny and on the CPU, and as the words beside it advise.
    limit: str
    result_files: str
    # By the kind of command, the record's id and its text for this harness.
    samples: dict[str, tuple[str, str]]


HARNESSES = {
    "lm_eval": Harness(
        "lm_eval",
        BASE_MODEL,
        "--limit 2",
        "**/results_*.json",
        {
            "task": ("gsm8k", "gsm8k"),
            "tag": ("arc", "ai2_arc"),
            "group": ("wmdp", "wmdp"),
            "model-code": ("mbpp", "mbpp"),
            "bigbench": ("hindu_knowledge", "bigbench_hindu_knowledge_multiple_choice"),
        },
    ),
    "inspect_evals": Harness(
        "inspect",
        f"hf/{CHAT_MODEL}",
        "--limit 2 --max-tokens 8 -M do_sample=false",
        "*.eval",
        {
            "task": ("arc_easy", "arc_easy"),
            "group": ("arc", "arc"),
            "options": ("mmlu", "mmlu_0_shot -T subjects=anatomy,astronomy -T cot=False"),
        },
    ),
    "helm": Harness(
        "helm",
        BASE_MODEL,
        "",
        "runs/*/*/stats.json",
        {
            "plain": ("simple_mcqa", "simple_mcqa"),
            "parameters": ("mmlu_anatomy", "mmlu:subject=anatomy,model=openai/gpt2"),
            "blank": ("mmlu", "mmlu"),
        },
    ),
    "opencompass": Harness(
        "opencompass",
        CHAT_MODEL,
        "--hf-num-gpus 0 --max-out-len 8",
        "*/results/*/*.json",
        {"generation": ("piqa", "piqa"), "likelihood": ("piqa", "piqa_ppl")},
    ),
    "lighteval": Harness(
        "lighteval",
        BASE_MODEL,
        "--max-samples 2",
        "results/**/results_*.json",
        {"task": ("arc_easy", "arc:easy"), "group-with-shots": ("arc", "arc|1")},
    ),
    "mteb": Harness(
        "mteb",
        "sentence-transformers/all-MiniLM-L6-v2",
        "",
        "**/STSBenchmark.json",
        {"task": ("sts_benchmark", "STSBenchmark")},
    ),
}


def printed_command(harness: str, record_id: str, text: str) -> str:
    """The first command that benchkg gives for a record with this text in the harness's field."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "record.json")
        page = {"id": record_id, "name": record_id, "category": "knowledge", "harness": {harness: text}}
        record.write_text(json.dumps(page), "utf-8")
        kg.build(record, output=Path(folder, "build"))
        return str(kg.load(Path(folder, "build")).commands(record_id)[0]["line"])


def run(key: str, line: str, programs: Path, folder: Path) -> str:
    """Runs the command in `folder`. Returns what went wrong, or nothing."""
    harness = HARNESSES[key]
    for blank, value in (("MODEL", harness.model), ("SUITE", "check"), ("SUBJECT", "anatomy")):
        line = line.replace(blank, value)
    write_stand_ins(folder)
    settings = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "HF_DATASETS_CACHE": str(folder / "cache"),
    }
    # Inspect keeps a copy of each dataset, and a later real run must not find the invented items there.
    settings["XDG_CACHE_HOME"] = str(folder / "cache")
    settings["HF_HOME"] = os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface"))
    with (folder / "log.txt").open("w") as log:
        print(f"$ {line} {harness.limit}", file=log, flush=True)
        try:
            code = subprocess.call(
                f"{line} {harness.limit}",
                shell=True,
                cwd=folder,
                env=os.environ | settings | {"PYTHONPATH": ""},
                stdout=log,
                stderr=log,
                timeout=_LONGEST_RUN,
            )
        except subprocess.TimeoutExpired:
            return f"it did not end within {_LONGEST_RUN} s"
    if code:
        return f"exit code {code}"
    files = list((folder / "results" / key).glob(harness.result_files))
    if not files:
        return "it saved no result file"
    # Inspect exits with 0 and saves a log even where the eval failed.
    for file in files if key == "inspect_evals" else ():
        header = subprocess.check_output([programs / "inspect", "log", "dump", "--header-only", file])
        if json.loads(header)["status"] != "success":
            return f"{file.name} records a failure"
    return ""


def load_all(key: str, programs: Path, folder: Path) -> str:
    """Returns what went wrong, or nothing."""
    kg.add(harness=key, output=folder / "records")
    kg.build(folder / "records", output=folder / "build")
    lines = sorted({str(row["command"]) for row in kg.load(folder / "build").query("commands")})
    with (folder / "log.txt").open("w") as log:
        done = subprocess.run(
            [programs / "python", "-I", Path(__file__).with_name("loaders.py"), key],
            input="\n".join(lines).encode(),
            cwd=folder,
            stdout=log,
            stderr=log,
        )
    return (folder / "log.txt").read_text().splitlines()[-1] if done.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev check-commands", description=__doc__)
    parser.add_argument("environments", type=Path, help="the folder that holds the harnesses' environments")
    parser.add_argument("only", nargs="*", metavar="HARNESS[/KIND]", help="run only these samples")
    parser.add_argument("-o", "--output", type=Path, help="a new folder for each run's log and results")
    arguments = parser.parse_args()
    output = (arguments.output or Path(tempfile.mkdtemp(prefix="check-commands-"))).resolve()
    outcomes = []
    for key, harness in HARNESSES.items():
        programs = arguments.environments.resolve() / harness.environment / "bin"
        for kind, sample in [*harness.samples.items(), ("load", None)]:
            if arguments.only and {key, f"{key}/{kind}"}.isdisjoint(arguments.only):
                continue
            if not programs.is_dir():
                print(f"skipped  {key}/{kind}: there is no environment at {programs.parent}")
                continue
            folder = output / f"{key}-{kind}"
            if folder.exists():
                parser.error(f"{folder} holds an earlier run, whose results would count. Remove it.")
            line, start = printed_command(key, *sample) if sample else "(every command)", time.monotonic()
            failure = run(key, line, programs, folder) if sample else load_all(key, programs, folder)
            outcomes.append(not failure)
            verdict = (
                f"{failure}; see {folder / 'log.txt'}" if failure else f"{time.monotonic() - start:.0f} s"
            )
            print(f"{'FAILED' if failure else 'ran':<9}{key}/{kind}: {verdict}\n         {line}", flush=True)
    print(f"{sum(outcomes)} of {len(outcomes)} checks passed. The logs and result files are under {output}.")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
