"""ParsedRecord, as the command line shows it."""

import json

CLEAN = """---
id: demo
name: Démo
category: long-context
released: "2023-07"
tags: [qa]
metric: {max_score: 100, random_baseline: 25}
dataset: {size: 1412, public_test_set: true}
paper: {arxiv: "2009.03300", year: 2020}
contamination: {risk: high}
---
Text.
"""
AS_TYPED = """

---
id: demo
name: " De\u0301mo "
category: Long Context
released: July 2023
tags: qa
metric: {max_score: "100", random_baseline: 25%}
dataset: {size: 1,412, public_test_set: Yes}
paper: {arxiv: https://arxiv.org/abs/2009.03300v3, year: "2020"}
contamination: {risk: High}
---

Text.
"""


def test_a_file_as_people_save_it_gives_the_clean_graph(kg, tmp_path):
    (tmp_path / "clean.md").write_text(CLEAN, "utf-8")
    (tmp_path / "mes données").mkdir()
    (tmp_path / "mes données/Démo 1.MD").write_text(AS_TYPED, "utf-16", newline="\r\n")
    kg("build", "clean.md", "-o", "a", cwd=tmp_path)
    kg("build", "mes données", "-o", "b", cwd=tmp_path)
    graph = (tmp_path / "a/graph.nt").read_bytes()
    assert b'"1412"' in graph and graph == (tmp_path / "b/graph.nt").read_bytes()


def test_every_bad_file_is_reported_in_one_run(kg, tmp_path):
    (tmp_path / "date.md").write_text(CLEAN.replace('"2023-07"', "03/04/2023"), "utf-8")
    (tmp_path / "latin.md").write_text(CLEAN, "latin-1")
    (tmp_path / "loop.md").symlink_to("loop.md")
    (tmp_path / "README.md").write_text("# About")
    findings = json.loads(kg("validate", ".", "--format", "json", cwd=tmp_path, code=1).stdout)
    assert sorted((f["file"], f["line"], f["code"]) for f in findings) == [
        ("date.md", 5, "ambiguous-value"),
        ("latin.md", 3, "bad-encoding"),
        ("loop.md", None, "unreadable-file"),
    ]


def test_written_records_read_again_whatever_their_ids(kg, build_of, tmp_path):
    ids = ("index", "build", "catalogue", "readme", "license", "package")
    first = build_of(*({"id": id, "name": id.title(), "category": "math"} for id in ids))
    kg("records", "--graph", first, "-o", tmp_path / "out")
    kg("build", tmp_path / "out", "-o", tmp_path / "again")
    assert (tmp_path / "again/graph.nt").read_bytes() == (first / "graph.nt").read_bytes()


def test_a_finding_in_a_file_with_an_accent_is_placed_in_a_locale_that_is_not_utf8(kg, tmp_path):
    page = "---\nid: demo\nname: Demo\ncategory: math\nlineage:\n  family: absent\n---\n"
    (tmp_path / "données.md").write_text(page, "utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    findings = json.loads(kg("validate", ".", "--format", "json", cwd=tmp_path, env=locale).stdout)
    assert ("données.md", 6, "dangling-lineage") in [(f["file"], f["line"], f["code"]) for f in findings]
