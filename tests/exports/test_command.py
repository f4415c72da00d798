import io
import shutil

import pytest

from kg.errors import UsageError
from kg.export import FORMATS, export_to_stream
from kg.export.formats import FileFormat
from kg.store import BuildFolder
from tests.exports import readers
from tests.exports.samples import page


def content(path):
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return b"".join(file.read_bytes() for file in files)


# Every Eval Ever holds runs and no benchmarks; tests/result_files checks the same of it.
@pytest.mark.parametrize("format", [name for name in FORMATS if name != "every-eval-ever"])
def test_each_format_is_cut_credited_and_the_same_every_time(kg, small_build, exported, tmp_path, format):
    done = kg("export", format, "-o", tmp_path / "out", "--category", "math", "--graph", small_build)
    assert (done.stdout, "from 2 of 4 records" in done.stderr) == ("", True)
    written = content(tmp_path / "out")
    assert b"sums_easy" in written and b"essays" not in written and b"CC0-1.0" in written
    assert written == content(exported(small_build, format, ["sums_easy", "sums"]))
    assert b"essays" in content(exported(small_build, format))


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        (["--lineage", "Sums; all"], "sums sums_code sums_easy"),
        (["--lineage", "sums", "--depth", "1"], "sums sums_easy"),
        (["--category", "Coding,generation"], "essays sums_code"),
        (["--lineage", "sums", "--category", "coding", "--category", "generation"], "sums_code"),
        (["--query", "authors", "--param", "benchmark=Sums"], "sums"),
        (["--query", "SELECT ?b { ?b bkg:risk bkg:risk-high }"], "sums"),
        (["--query", "SELECT ?x ?n { ?b bkg:memberOf ?f ; dct:identifier ?x ; dct:title ?n }"], "sums_easy"),
        (["--query", "CONSTRUCT WHERE { ?b bkg:category bkg:category-coding }"], "sums_code"),
    ],
)
def test_cutting_down(kg, small_build, flags, ids):
    lines = kg("export", "csv", "-o", "-", *flags, "--graph", small_build).stdout.splitlines()
    assert [line.partition(",")[0] for line in lines] == ["id", *ids.split()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["grapml"], "Did you mean 'graphml'?"),
        (["csv", "--lineage", "summs"], "Did you mean 'sums'?"),
        (["csv", "--category", "maths"], "Did you mean 'math'?"),
        (["csv", "--category", "safety"], "No benchmark fits --category"),
        (["csv", "--depth", "1"], "Give --lineage"),
        (["csv", "--param", "a=b"], "Give --query"),
        (["csv", "--query", "ASK {}"], "Use SELECT"),
        (["csv", "--query", "SELECT ?n { ?b bkg:size ?n }"], "Select their ids as ?id"),
        (["neo4j"], "is not a folder"),
    ],
)
def test_a_wrong_call_leaves_the_old_file(kg, small_build, tmp_path, arguments, message):
    (tmp_path / "out").write_text("old")
    assert message in kg("export", *arguments, "-o", tmp_path / "out", "--graph", small_build, code=2).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "old")]


def test_neither_the_build_nor_a_users_folder_is_overwritten(kg, small_build, tmp_path):
    build = shutil.copytree(small_build, tmp_path / "build")
    assert "part of the build" in kg("export", "csv", "-o", "build/graph.nt", cwd=tmp_path, code=2).stderr
    assert "did not write" in kg("export", "neo4j", "-o", "build", cwd=tmp_path, code=2).stderr
    assert content(build) == content(small_build)
    with pytest.raises(UsageError, match="folder"):
        export_to_stream(BuildFolder.open(build), "neo4j", io.BytesIO())


def test_notices_name_the_character_and_the_place(kg, build_of, tmp_path):
    build = build_of(page("odd", name="=SUM(A1)", summary="a\x0bb"))
    told = kg("export", "graphml", "-o", tmp_path / "g", "--graph", build).stderr
    assert "GraphML can't hold U+000B, replaced by U+FFFD in benchmark/odd (summary)." in told
    told = kg("export", "csv", "-o", tmp_path / "t", "--graph", build).stderr
    assert "a spreadsheet would run: odd (name)." in told
    assert readers.csv_rows(tmp_path / "t")[0]["name"] == "'=SUM(A1)"
    assert kg("export", "turtle", "-o", "-", "--graph", build).stderr == ""


def test_a_new_format_is_a_function_and_a_row(small_build, exported, monkeypatch):
    row = FileFormat("Ids", lambda source, stream: stream.write(" ".join(source.build.ids).encode()))
    monkeypatch.setitem(FORMATS, "ids", row)
    assert exported(small_build, "ids", ["Sums", "essays"]).read_text() == "essays sums"
