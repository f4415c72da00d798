import json
import re
import shutil

import pytest

from kg.diff import compare, render
from kg.errors import UsageError
from tests.conftest import ROOT
from tests.diffing.samples import markdown_pieces, record


@pytest.fixture(scope="module")
def pair(built):
    old = built(record("mmlu", saturation={"status": "watch"}), record("gone"), record("same"))
    added = [record(f"new_{n}", envelope={"build": {"commit": "abc"}}) for n in range(3)]
    return old, built(record("mmlu", saturation={"status": "saturated"}), record("same"), *added)


def test_text(kg, pair):
    done = kg("diff", *(build.path for build in pair))
    assert (done.stderr, done.stdout) == (
        "",
        "3 benchmarks added, 1 removed, 1 changed.\n\n"
        "Added\n  new_0: New_0\n  new_1: New_1\n  new_2: New_2\n\n"
        "Removed\n  gone: Gone\n\n"
        "Changed\n  mmlu: saturation watch → saturated\n",
    )


def test_markdown(kg, pair):
    markdown = kg("diff", *(build.path for build in pair), "--format", "markdown").stdout
    assert markdown.startswith("**3 benchmarks added, 1 removed, 1 changed.**\n\n#### Added\n\n- `new_0`")
    assert markdown.endswith("#### Changed\n\n- `mmlu`: saturation `watch` → `saturated`\n")


def test_json(kg, pair):
    found = json.loads(kg("diff", *(build.path for build in pair), "--format", "json").stdout)
    change = {"pointer": "/page/saturation/status", "derived": False, "old": "watch", "new": "saturated"}
    assert found == {
        "summary": "3 benchmarks added, 1 removed, 1 changed.",
        "catalogue": [],
        "added": [{"id": f"new_{n}", "name": f"New_{n}", "record": record(f"new_{n}")} for n in range(3)],
        "removed": [{"id": "gone", "name": "Gone", "record": record("gone")}],
        "changed": [
            {"id": "mmlu", "name": "Mmlu", "changes": [change | {"text": ["saturation watch → saturated"]}]}
        ],
    }


def test_a_new_build_block_alone_is_no_change(kg, built):
    old, new = (built(record(envelope={"build": {"commit": commit}})) for commit in ("abc", "def"))
    assert old.files["graph.nt"] != new.files["graph.nt"]
    assert not compare(old, new) and not compare(old, old)
    assert kg("diff", old.path, new.path).stdout == "No changes.\n"
    assert json.loads(render(compare(old, new), "json"))["changed"] == []


def test_another_base_changes_no_record(kg, starter_build, tmp_path):
    kg("build", ROOT / "records", "-o", tmp_path / "moved", "--base", "https://example.org/kg/")
    assert kg("diff", starter_build, tmp_path / "moved").stdout == (
        "No benchmark changed.\n\nCatalogue\n  base https://w3id.org/benchkg/ → https://example.org/kg/\n"
    )


def test_a_missing_or_damaged_build_is_named(kg, pair, tmp_path):
    assert f"no build in {tmp_path}" in kg("diff", tmp_path, pair[1].path, code=2).stderr
    broken = shutil.copytree(pair[0].path, tmp_path / "broken")
    (broken / "graph.nt").write_text("")
    assert f"{broken} is damaged" in kg("diff", pair[0].path, broken, code=2).stderr
    with pytest.raises(UsageError, match="Did you mean 'markdown'"):
        render(compare(*pair), "markdwon")


def test_a_thousand_changed_records_fit_a_comment_and_the_odd_one_stands_out(built):
    def catalogue(status, word, risk, scores):
        rows = {"models_covered": [{"model_id": f"m{n}", "score": n} for n in range(scores)]}
        return built(
            *(record(f"r{n}", status=status, summary=f"{word * 30} {n}") for n in range(1000)),
            *(record(f"{status}_{n}", name=f"{word * 90} {n}") for n in range(200)),
            record("busy", envelope=rows),
            record("zz_odd", contamination={"risk": risk}),
        )

    diff = compare(catalogue("active", "古", "low", 0), catalogue("deprecated", "新", "high", 1000))
    markdown = render(diff, "markdown")
    assert 50_000 < len(markdown.encode()) < 60_000
    assert "- status: 1,000 benchmarks\n  - 1,000 × status `active` → `deprecated`\n" in markdown
    assert "- `zz_odd`: contamination risk `low` → `high`\n" in markdown
    listed = len(re.findall("^- `", markdown, re.MULTILINE))
    hidden = sum(int(n.replace(",", "")) for n in re.findall(r"([\d,]+) more did not fit", markdown))
    assert listed + hidden == render(diff, "text").count("\n  ") == 200 + 200 + 2000 + 1000 + 1
    tags = [piece.content for piece in markdown_pieces(markdown) if piece.type == "html_block"]
    assert [tag.startswith("<details>") for tag in tags] == [True, False] * 4
