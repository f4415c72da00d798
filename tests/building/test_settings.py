import json

import pytest


@pytest.fixture
def home(tmp_path):
    (tmp_path / "records").mkdir()
    (tmp_path / "records/aa.yaml").write_text("id: aa\nname: A\ncategory: math\nlineage:\n  family: gone\n")
    return tmp_path


@pytest.mark.parametrize(
    ("level", "code", "found"), [("error", 1, ["error"]), ("info", 0, ["info"]), ("off", 0, [])]
)
def test_a_code_can_be_raised_lowered_or_silenced(kg, home, level, code, found):
    (home / "kg.toml").write_text(f'[findings]\ndangling-lineage = "{level}"\n')
    findings = json.loads(kg("validate", "--format", "json", cwd=home, code=code).stdout)
    assert [finding["severity"] for finding in findings] == found


def test_a_decomposed_accent_is_composed(kg, home):
    (home / "kg.toml").write_text('title = "Cafe\u0301"', "utf-8")
    kg("build", cwd=home)
    assert '"Caf\u00e9"' in (home / "build/graph.nt").read_text("utf-8")


def test_settings_reach_the_graph_and_flags_override_them(kg, home):
    text = 'base = "https://example.org/kg"\r\nlicense = "CC BY 4.0"\r\n'
    text += 'credit = "Example Lab"\r\nfail_on = "warning"\r\n'
    (home / "kg.toml").write_bytes(text.encode("utf-16"))
    kg("build", cwd=home, code=1)
    kg("build", "--fail-on", "error", cwd=home)
    graph = (home / "build/graph.nt").read_text()
    assert (
        "<https://example.org/kg/catalogue> <http://purl.org/dc/terms/license> <http://spdx.org/licenses/CC-BY-4.0>"
        in graph
    )
    kg("build", "--fail-on", "error", "--base", "http://localhost:8000/", cwd=home)
    assert "<http://localhost:8000/benchmark/aa>" in (home / "build/graph.nt").read_text()


def test_one_catalogues_licence_is_not_stamped_on_another(kg, home):
    (home / "other").mkdir()
    (home / "other/kg.toml").write_text('licence = "MIT"')
    kg("build", "../records", cwd=home / "other")
    assert "MIT" not in (home / "other/build/graph.nt").read_text()
    kg("build", "../records", "--config", "kg.toml", cwd=home / "other")
    assert "MIT" in (home / "other/build/graph.nt").read_text()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('\ntitel = "T"', "kg.toml:2: 'titel' is no setting. Did you mean 'title'?"),
        ('base = "not an address"', "kg.toml:1: base is 'not an address'"),
        ('all_tasks = "yes"', "Write true or false"),
        (
            '[findings]\ndangling-linage = "off"',
            "kg.toml:2: 'dangling-linage' is no finding's code. Did you mean",
        ),
        ('[findings]\ndangling-lineage = "loud"', "kg.toml:2: dangling-lineage is 'loud'"),
        ("title = T", "line 1"),
    ],
)
def test_a_wrong_setting_names_its_place_and_fix(kg, home, text, said):
    (home / "kg.toml").write_text(text)
    assert said in kg("build", cwd=home, code=2).stderr


def test_a_base_that_makes_no_iris_is_refused(kg, home):
    assert "https://example.org/kg/" in kg("build", "--base", "https://x.org/a b#", cwd=home, code=2).stderr
