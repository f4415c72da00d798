"""The wheel, built from the sdist and run outside the checkout."""

import json
import subprocess
import sys
import sysconfig
import venv

from tests.conftest import ROOT


def test_the_wheel_makes_builds_and_publishes_a_catalogue(tmp_path):
    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    venv.create(tmp_path / "env")
    python, kg = tmp_path / "env/bin/python", tmp_path / "env/bin/kg"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("dist/*.whl"),
    )
    # The dependencies are borrowed. A plain path runs no .pth file, so the checkout stays out of reach.
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import kg; print(kg.__file__)").startswith(str(packages))

    run(kg, "init", "demo")
    demo = tmp_path / "demo"
    run(kg, "build", "--fail-on", "warning", cwd=demo)
    rows = json.loads(run(kg, "query", "benchmarks", "--format", "json", cwd=demo))["results"]["bindings"]
    assert {"mmlu", "medtext"} < {row["id"]["value"] for row in rows}
    for name in ("mmlu.png", "mmlu.pdf", "mmlu.html"):
        run(kg, "lineage", "mmlu", "-o", name, cwd=demo)
    run(kg, "export", "jsonld", "-o", "graph.jsonld", cwd=demo)
    run(kg, "site", "-o", "site", cwd=demo)
    assert "MMLU" in (demo / "site/benchmark/mmlu/index.html").read_text("utf-8")
