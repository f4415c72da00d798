"""Whatever a command leaves out or overrides, it says so."""

import json

import pytest

import kg as api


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
        ("other-catalogue", "yy/kg.toml", 2),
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
