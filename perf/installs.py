"""Installs benchkg as a user would, outside the checkout, and runs its commands there.

./dev installs [wheel] [git] [lowest]

wheel   pip installs a wheel that is built from the sdist
git     pip installs the last commit from a git URL
lowest  uv installs the wheel with the lowest version of each dependency that pyproject.toml allows
"""

import shlex
import subprocess
import sys
import tempfile
import venv
from importlib.metadata import distributions
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from openpyxl import Workbook

from kg.export import FORMATS

ROOT = Path(__file__).parent.parent
WAYS = ("wheel", "git", "lowest")
FILES = {
    "ours.csv": "Name;Size;Licence;Released\nDemo QA;1,319;MIT;March 2023\n",
    "scores.csv": "Model,Demo QA (5-shot),GSM8K\nour-model,61.0%,48.2%\n",
    "claims.html": "<table><tr><th>Benchmark<th>Score<tr><td>MMLU<td>70.1</table>",
    "harness/lm_eval/tasks/quiz.yaml": "task: quiz\ndataset_path: example/quiz\n",
}
COMMANDS = [
    "build --fail-on warning",
    "validate --engine pyshacl records/mmlu.md",
    "query usable",
    "query leaderboard",
    "show mmlu",
    "search medical",
    "audit claims.html scores.csv",
    "suite --category coding",
    *(f"lineage mmlu -o mmlu.{ending}" for ending in ("txt", "svg", "png", "pdf", "html")),
    *(f"export {format} -o {format}.out" for format in FORMATS),
    "records -o envelopes",
    "site --sparql -o site",
    "push http://127.0.0.1/store --dry-run",
    "import lm_eval harness -o lm_eval.json",
    "add ours.csv ours.xlsx scores.csv",
    "rename gsm8k grade_school_math",
    "build --previous build -o next",
    "diff build next",
]


def install(way, folder):
    """Makes a virtual environment in `folder` that holds benchkg alone, and returns its path."""
    environment = folder / "environment"
    python = environment / "bin/python"
    venv.create(environment)
    if way == "git":
        source = f"git+{ROOT.as_uri()}"
    else:
        _run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", ROOT)
        (source,) = folder.glob("dist/*.whl")
    if way == "lowest":
        # The wheel's dependencies count as direct only where pyproject.toml is named too.
        lowest = "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml"
        _run("uv", "pip", "install", "--python", python, *lowest, source)
    else:
        _run(sys.executable, "-m", "pip", "--python", python, "install", source)
    return environment


def megabytes_by_package(environment):
    """The installed files, with their compiled Python where the installer wrote it."""
    (packages,) = environment.glob("lib/*/site-packages")
    return {
        package.name: sum(file.locate().stat().st_size for file in package.files) / 1e6
        for package in distributions(path=[str(packages)])
    }


def run_commands(kg, folder):
    """Every command but `kg mcp`, which needs the extra `mcp`."""
    _run(kg, "init", folder)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    workbook = Workbook()
    for row in (["Name", "Licence"], ["Sheet QA", "MIT"]):
        workbook.active.append(row)
    workbook.save(folder / "ours.xlsx")
    for command in COMMANDS:
        _run(kg, *shlex.split(command), cwd=folder)
    serve = [kg, "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            address = next(line for line in server.stdout if line.startswith(b"http://")).decode().strip()
            build_opener(ProxyHandler({})).open(f"{address}query/benchmarks", timeout=60).close()
        finally:
            server.terminate()


def _run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(
            f"{shlex.join(map(str, command))} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
        )


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    for way in sys.argv[1:] or WAYS:
        with tempfile.TemporaryDirectory(prefix="kg-install-") as folder:
            environment = install(way, Path(folder))
            megabytes = sum(megabytes_by_package(environment).values())
            print(f"{way}: installed, in {megabytes:.0f} MB", flush=True)
            run_commands(environment / "bin/kg", Path(folder, "catalogue"))
        print(f"{way}: its commands ran", flush=True)
