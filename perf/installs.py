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
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
WAYS = ("wheel", "git", "lowest")
COMMANDS = [
    "build --fail-on warning",
    "validate --engine pyshacl records/mmlu.md",
    "query usable",
    "show mmlu",
    *(f"lineage mmlu -o mmlu.{ending}" for ending in ("txt", "svg", "png", "pdf", "html")),
    *(f"export {format} -o {format}.out" for format in ("jsonld", "graphml", "csv", "bibtex")),
    "records -o envelopes",
    "diff build build",
    "site -o site",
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


def run_commands(kg, folder):
    _run(kg, "init", folder)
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
            run_commands(install(way, Path(folder)) / "bin/kg", Path(folder, "catalogue"))
        print(f"{way}: installed, and its commands ran", flush=True)
