import json

import pytest

import kg as benchkg
from tests.answers.samples import RECORDS, SCORES
from tests.browser import browser, visit  # noqa: F401


@pytest.fixture(scope="session")
def answers_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    (folder / "records.json").write_text(json.dumps(RECORDS), "utf-8")
    (folder / "scores.csv").write_text(SCORES, "utf-8")
    report = benchkg.build(folder / "records.json", output=folder / "build", results=[folder / "scores.csv"])
    assert report.ok, report.findings
    return folder / "build"


@pytest.fixture(scope="session")
def answers(answers_build):
    return benchkg.load(answers_build)
