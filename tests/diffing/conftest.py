import json

import pytest

import kg
from kg.store import BuildFolder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds records in this process, beside any other files of a catalogue, and opens the build."""

    def build(*records, files=None, **options):
        folder = tmp_path_factory.mktemp("catalogue")
        for name, text in {"records/all.json": json.dumps(records), "kg.toml": "", **(files or {})}.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        report = kg.build(folder / "records", output=folder / "build", **options)
        assert report.ok, [finding for finding in report.findings if finding.severity == "error"]
        return BuildFolder.open(folder / "build")

    return build
