import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
KG = Path(sys.executable).with_name("kg")


@pytest.fixture(scope="session")
def kg():
    """Runs the real `kg` program and checks its exit code; `code=None` accepts any."""

    def run(*arguments, code=0, cwd=None, env=None, input=None):
        done = subprocess.run(
            [KG, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env={**os.environ, **(env or {})},
            input=input,
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def outside_data():
    """The folder of real records, which are not ours to ship."""
    if not os.environ.get("KG_TEST_DATA"):
        pytest.skip("KG_TEST_DATA does not name the folder of real records")
    return Path(os.environ["KG_TEST_DATA"])


@pytest.fixture(scope="session")
def catalogue_build(kg, outside_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogue") / "build"
    kg("build", outside_data / "catalogue", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def starter_build(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter") / "build"
    kg("build", ROOT / "records", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def build_of(kg, tmp_path_factory):
    """Builds envelopes or pages, given as dicts, and returns the build folder."""

    def build(*records, options=()):
        folder = tmp_path_factory.mktemp("records")
        (folder / "records.json").write_text(json.dumps(records), "utf-8")
        kg("build", folder / "records.json", "-o", folder / "build", *options)
        return folder / "build"

    return build
