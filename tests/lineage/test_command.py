import json
import os
import subprocess
import sys

import pytest

from tests.conftest import KG, ROOT


@pytest.fixture
def lineage_command(kg, sample_build, tmp_path):
    return lambda *arguments, code=0: kg(
        "lineage", *arguments, "--graph", sample_build, code=code, cwd=tmp_path
    )


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.SVG", b"<svg"),
        ("a.png", b"\x89PNG"),
        ("a.pdf", b"%PDF"),
        ("a.gv", b"digraph"),
        ("a.mmd", b"flowchart"),
        ("a.html", b"<!doctype"),
        ("a.json", b"{"),
        ("a", b"Lineage of Exam Pro"),
    ],
)
def test_the_extension_tells_the_format(lineage_command, tmp_path, name, start):
    assert lineage_command("exam pro", "-o", name).stdout == ""
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_format_flag_wins(lineage_command, tmp_path):
    lineage_command("exam", "-o", "a.svg", "--format", "dot")
    assert (tmp_path / "a.svg").read_text("utf-8").startswith("digraph")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["exam_pr0"], "Did you mean 'exam_pro'"),
        (["twin"], "twin_a, twin_b"),
        (["exam", "-o", "a.jpg"], "--format"),
        (["exam", "--add", "publisher"], "Did you mean 'publishers'"),
        (["exam", "--depth", "-1"], "--depth"),
        (["--depth", "1"], "Give its id"),
        (["exam", "--to", "end", "--depth", "1"], "no depth"),
        (["exam", "--timeline", "-o", "a.dot"], "no timeline"),
        (["--list", "ancestors"], "Give the id"),
        (["--list", "families", "--format", "svg"], "text or json"),
        (["--list", "families", "--timeline"], "draws no picture"),
    ],
)
def test_wrong_calls(lineage_command, tmp_path, arguments, said):
    assert said in lineage_command(*arguments, code=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_lists_and_paths(lineage_command):
    assert lineage_command("exam_ultra", "--list", "ancestors").stdout == "exam_pro\nexam\n"
    assert lineage_command("exam_law", "--list", "families").stdout == "exam: exam_law exam_pro\n"
    empty = lineage_command("alone", "--list", "descendants")
    assert (empty.stdout, empty.stderr) == ("", "There are no descendants.\n")
    assert len(json.loads(lineage_command("--list", "components", "--format", "json").stdout)) == 8
    path = json.loads(lineage_command("exam_law", "--to", "exam_fr", "--format", "json").stdout)
    assert [node["id"] for node in path["nodes"]] == ["exam_law", "exam", "exam_fr"]


def test_replacements_are_told_on_standard_error(lineage_command):
    done = lineage_command("odd_breaks", "--add", "tasks,datasets")
    assert "odd_breaks: replaced U+0000" in done.stderr and "replaced" not in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal")
def test_a_png_is_not_written_to_a_terminal(sample_build):
    ours, theirs = os.openpty()
    arguments = [KG, "lineage", "exam", "--format", "png", "--graph", sample_build]
    done = subprocess.run(arguments, stdout=theirs, stderr=subprocess.PIPE, text=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 2 and "-o lineage.png" in done.stderr


def test_two_runs_give_the_same_bytes_and_no_noise(kg, tangled):
    arguments = ("lineage", "--format", "html", "--graph", tangled.build.path)
    first, second = (kg(*arguments, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.stdout == second.stdout
    assert first.stderr == ""


def test_the_readme_picture_is_current(kg, starter_build):
    drawn = kg("lineage", "mmlu", "--format", "svg", "--graph", starter_build).stdout
    kept = (ROOT / "docs/images/lineage-mmlu.svg").read_text("utf-8")
    # Graphviz may place boxes a little differently from release to release; the words must agree.
    words = [sorted(part.partition("<")[0] for part in svg.split(">")) for svg in (drawn, kept)]
    assert words[0] == words[1], "Run: ./dev generate"
