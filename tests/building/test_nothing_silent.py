"""Whatever a command leaves out or overrides, it says so."""

import json
import os
import subprocess
import sys

import pytest
import yaml

import kg as api
from tests.conftest import KG


def write_record(folder, record_id, **fields):
    folder.mkdir(parents=True, exist_ok=True)
    page = {"id": record_id, "name": record_id.title(), "category": "math", **fields}
    (folder / f"{record_id}.json").write_text(json.dumps(page))
    return folder / f"{record_id}.json"


def findings_of(kg, *arguments, cwd):
    return json.loads(kg("validate", *arguments, "--format", "json", cwd=cwd).stdout)


def test_one_file_is_not_blamed_for_a_parent_in_the_same_folder(kg, tmp_path):
    write_record(tmp_path, "parent")
    write_record(tmp_path, "child", lineage={"predecessor": "parent", "variants": ["nowhere"]})
    [found] = findings_of(kg, "child.json", cwd=tmp_path)
    assert "nowhere" in found["message"] and "Only this file was read" in found["message"]


def test_records_under_another_licence_and_a_licence_with_no_link_get_warnings(kg, tmp_path):
    for name, licence in (("xx", "CC-BY-40"), ("yy", "CC-BY-NC-4.0"), ("zz", "CC-BY-40")):
        write_record(tmp_path / name / "records", name)
        (tmp_path / name / "kg.toml").write_text(f'title = "{name}"\nlicense = "{licence}"\n')
    found = findings_of(kg, "xx/records", "yy/records", "zz/records", cwd=tmp_path)
    assert [(each["code"], each["file"], each["line"]) for each in found] == [
        ("catalogue-licence-unlinked", "xx/kg.toml", 2),
        ("catalogue-licence-unlinked", "zz/kg.toml", 2),
    ]
    found = findings_of(kg, "yy/records", "--config", "xx/kg.toml", cwd=tmp_path)
    assert ("other-catalogue", "yy/kg.toml", 2) in [
        (each["code"], each["file"], each["line"]) for each in found
    ]


@pytest.fixture(scope="module")
def partial_build(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("partial")
    (folder / "kg.toml").write_text('licence = "https://example.org/our terms"\n')
    write_record(folder / "records", "sound")
    write_record(folder / "records", "miscast", category="no such category")
    (folder / "records/garbled.json").write_text("{")
    kg("build", "--fail-on", "never", cwd=folder)
    return api.load(folder / "build")


def test_the_url_of_a_licence_becomes_a_link(partial_build):
    assert partial_build.ask("ASK { ?c a dcat:Catalog ; dct:license <https://example.org/our%20terms> }")
    assert "catalogue-licence-unlinked" not in {finding.code for finding in partial_build.findings}


def test_the_quality_page_lists_the_records_that_were_left_out(partial_build, tmp_path):
    partial_build.write_site(tmp_path / "site")
    page = (tmp_path / "site/quality/index.html").read_text("utf-8")
    assert "2 records had errors and were left out" in page
    assert "<code>miscast</code>" in page and "<small>garbled.json</small>" in page


def test_an_id_that_windows_reserves_gets_a_warning_and_another_file_name(kg, tmp_path):
    (tmp_path / "all.json").write_text(
        json.dumps([{"id": i, "name": i, "category": "math"} for i in ("aux", "auxin")])
    )
    assert "warning[reserved-id]:" in kg("build", "all.json", cwd=tmp_path).stderr
    kg("records", "-o", "back", cwd=tmp_path)
    assert {file.name for file in (tmp_path / "back").glob("*.json")} == {"aux-record.json", "auxin.json"}


@pytest.mark.parametrize("twice", [("--graph", "a", "--graph=b"), ("--lineage", "a", "--lineage", "b")])
def test_an_option_that_is_given_twice_is_refused(kg, twice):
    assert f"{twice[0]} is given 2 times" in kg("export", "csv", "-o", "-", *twice, code=2).stderr


@pytest.mark.parametrize("format", ["csv", "table"])
def test_unbuffered_output_that_is_cut_short_is_an_error(starter_build, tmp_path, format):
    script = f'ulimit -f 1; "$0" query benchmarks --graph "$1" --format {format} > rows'
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    done = subprocess.run(
        ["sh", "-c", script, KG, starter_build], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (done.returncode, b"File too large" in done.stderr) == (2, True)


def test_an_export_removes_the_draft_of_a_killed_one(starter_build, tmp_path):
    dies = "import os, pathlib, kg.output\nwith kg.output.replace_file(pathlib.Path('g[1].nt')): os._exit(9)"
    subprocess.run([sys.executable, "-c", dies], cwd=tmp_path)
    assert list(tmp_path.glob(".*.new"))
    (tmp_path / ".g[1].nt.mine.new").touch()
    api.load(starter_build).export("ntriples", tmp_path / "g[1].nt")
    assert {file.name for file in tmp_path.iterdir()} == {"g[1].nt", ".g[1].nt.mine.new"}


def test_the_workflow_shows_a_reviewer_the_changes_and_the_findings(kg, tmp_path):
    def commit():
        for arguments in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=x", "-c", "user.email=x", "commit", "-m.."],
        ):
            subprocess.run(["git", *arguments], cwd=tmp_path / "repo", check=True, capture_output=True)

    kg("init", tmp_path / "demo")
    steps = yaml.safe_load((tmp_path / "demo/.github/workflows/catalogue.yml").read_text())["jobs"]["check"][
        "steps"
    ]
    assert any(step.get("with", {}).get("include-hidden-files") for step in steps)
    [script] = [step["run"] for step in steps if "kg diff" in step.get("run", "")]
    write_record(tmp_path / "repo/records", "quiz")
    commit()
    write_record(tmp_path / "repo/records", "quiz", category="coding", lineage={"predecessor": "nowhere"})
    commit()
    places = {"GITHUB_WORKSPACE": str(tmp_path / "repo"), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    environment = {**os.environ, **places, "PATH": f"{KG.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, env=environment, check=True)
    changes, findings = (tmp_path / "summary").read_text("utf-8").split("## Findings")
    assert "coding" in changes and "records/quiz.json:1" in findings and "dangling-lineage" in findings
