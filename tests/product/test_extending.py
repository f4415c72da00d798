"""The examples of docs/extending.md, added to a copy of the code as that page says."""

import json
import shutil
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from tests.conftest import ROOT

PAGE = (ROOT / "docs/extending.md").read_text("utf-8")
LINES = (
    ("kg/sources/registry.py", "RECORD_SOURCES = [", '"kg.sources.records.toml_records",'),
    ("kg/export/formats.py", "FolderFormat] = {", '"names": FileFormat("Names", names.write),'),
    ("kg/export/formats.py", "from kg.export import (", "names,"),
)


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    code, work = tmp_path_factory.mktemp("code"), tmp_path_factory.mktemp("work")
    for name in ("kg", "ontology", "queries"):
        shutil.copytree(ROOT / name, code / name)
    for fence in MarkdownIt().parse(PAGE):
        if fence.type == "fence":
            (code / fence.info.split()[1]).write_text(fence.content, "utf-8")
    for name, start, line in LINES:
        assert line in PAGE or line == "names,"
        text = (code / name).read_text("utf-8")
        (code / name).write_text(text.replace(start, f"{start}\n{line}", 1), "utf-8")

    def run(*arguments):
        program = f"import sys; sys.path.insert(0, {str(code)!r}); from kg.cli.main import main; main()"
        command = [sys.executable, "-c", program, *map(str, arguments)]
        return subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8", timeout=120)

    (work / "records").mkdir()
    (work / "records/toy.toml").write_text(
        'id = "toy"\nname = "Toy Bench"\ncategory = "math"\n[dataset]\npublic_test_set = false\n'
    )
    built = run("build")
    assert built.returncode == 0, built.stderr
    return run


def test_the_records_of_a_new_source_reach_the_graph(extended):
    assert "toy,Toy Bench" in extended("query", "benchmarks", "--format", "csv").stdout


def test_a_new_source_gets_findings_with_a_file_and_a_line(extended, tmp_path):
    (tmp_path / "odd.toml").write_text('id = "odd"\nname = "Odd"\ncategory = "no such"\n')
    (tmp_path / "broken.toml").write_text("id =")
    found = json.loads(extended("validate", tmp_path, "--format", "json").stdout)
    assert {each["file"] for each in found} == {str(tmp_path / "odd.toml"), str(tmp_path / "broken.toml")}
    assert [each["line"] for each in found if each["pointer"] == "/category"] == [1]


def test_a_new_query_and_a_new_format(extended):
    assert extended("query", "closed-test-sets", "--format", "csv").stdout.split() == ["benchmark", "toy"]
    assert extended("export", "names", "-o", "-").stdout == "Toy Bench\n"
