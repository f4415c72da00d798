import json

import yaml


def test_a_new_catalogue_builds_with_no_warning(kg, tmp_path):
    kg("init", "demo", cwd=tmp_path)
    kg("build", "--fail-on", "warning", cwd=tmp_path / "demo")
    assert json.loads((tmp_path / "demo/build/manifest.json").read_bytes())["counts"]["benchmarks"] >= 40
    assert "ModelSpec" in (tmp_path / "demo/build/graph.nt").read_text("utf-8")


def test_init_overwrites_nothing(kg, tmp_path):
    (tmp_path / "kg.toml").write_text("# mine")
    assert "kg.toml is there already" in kg("init", cwd=tmp_path, code=2).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kg.toml", "# mine")]


def test_the_workflow_installs_from_the_named_source(kg, tmp_path):
    source = 'git+https://example.org/benchkg@v1#egg="x": $(y)'
    kg("init", tmp_path, "--install-from", source)
    workflow = yaml.safe_load((tmp_path / ".github/workflows/catalogue.yml").read_text())
    assert workflow["env"] == {"BENCHKG_SOURCE": source}
    assert "kg validate --format github" in [step.get("run") for step in workflow["jobs"]["check"]["steps"]]


def test_show_gives_the_verdicts_and_the_words_behind_each_link(kg, starter_build):
    shown = kg("show", "covid_dialog", "--graph", starter_build).stdout
    assert "Contamination  medium risk" in shown
    assert "helm-run --run-entries covid_dialog" in shown
    derived = json.loads(kg("show", "COVID_dialog", "--graph", starter_build, "--format", "json").stdout)[
        "derived"
    ]
    (wrapper,) = (row for row in derived if "wrapper" in row["value"])
    assert (wrapper["link"], wrapper["field"]) == ("publishers", "publisher.org")
    assert "Stanford CRFM" in wrapper["words"]


def test_show_helps_with_wrong_and_ambiguous_names_and_keeps_text_inert(kg, build_of):
    twin = {"name": "Twin", "category": "math"}
    build = build_of(
        {"id": "first", **twin, "summary": "\x1b[2Jgone", "lineage": {"family": "lost"}},
        {"id": "second", **twin},
    )
    assert "Did you mean 'first'?" in kg("show", "frist", "--graph", build, code=2).stderr
    assert "first, second" in kg("show", "twin", "--graph", build, code=2).stderr
    shown = kg("show", "first", "--graph", build).stdout
    assert "\\x1b[2Jgone" in shown
    assert "Contamination  not stated" in shown
    assert "placeholder" in kg("show", "lost", "--graph", build).stdout


def test_show_marks_a_corrected_link(kg, tmp_path):
    (tmp_path / "records").mkdir()
    (tmp_path / "records/aa.yaml").write_text("id: aa\nname: A\ncategory: math\n")
    (tmp_path / "corrections.yaml").write_text(
        "records:\n  aa:\n    reason: Its card says so\n    languages: [no]\n"
    )
    kg("build", cwd=tmp_path)
    shown = kg("show", "aa", cwd=tmp_path).stdout
    assert "Norwegian" in shown
    assert 'from corrections.yaml: "Its card says so"' in shown
    kg("records", "-o", "out", cwd=tmp_path)
    assert json.loads((tmp_path / "out/aa.json").read_text()) == {
        "page": {"id": "aa", "name": "A", "category": "math"}
    }
