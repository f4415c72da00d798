import json
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from kg.findings import Finding, codes
from kg.findings.formats import render
from kg.findings.table import END, START, code_table

ERROR = Finding(
    "family-cycle", "error", "my records/é.md", 7, "/lineage/family", "It contains itself.", "Cut it."
)
WARNINGS = [
    Finding("dangling-lineage", "warning", f"r/{n:02}.md", 3, "/lineage/variants/0", f"No x{n}.", "Add it.")
    for n in range(49)
]
INFO = Finding("likely-duplicate", "info", None, None, None, "They look alike.", "Have a look.")
ALL = [*WARNINGS, ERROR, INFO]
TRICKY = "a\x1b[2J\x9b\u202e\r\n::error::b %0A [c](https://example.org) {0} \udce9"


def test_text_cuts_warnings_counts_suggestions_and_ends_with_the_error():
    about = {name: code.about for name, code in codes().items()}
    assert render(ALL, "text").split("\n") == [
        f"info[likely-duplicate] (1): {about['likely-duplicate']}",
        "  --verbose lists the suggestions",
        "",
        f"warning[dangling-lineage] (49): {about['dangling-lineage']}",
        "  r/00.md:3: lineage.variants[0]: No x0.",
        "  r/01.md:3: lineage.variants[0]: No x1.",
        "  r/02.md:3: lineage.variants[0]: No x2.",
        "    fix: Add it.",
        "  … and 46 more; --verbose lists them",
        "",
        f"error[family-cycle]: {about['family-cycle']}",
        "  my records/é.md:7: lineage.family: It contains itself.",
        "    fix: Cut it.",
        "",
    ]


def test_verbose_text_has_every_finding_and_any_text_has_every_error():
    assert all(each.message in render(ALL, "text", verbose=True) for each in ALL)
    errors = [replace(each, severity="error") for each in WARNINGS]
    assert all(each.message in render(errors, "text") for each in errors)


def test_colour_changes_nothing_else():
    coloured = render(ALL, "text", colour=True)
    assert "\x1b[1;31merror[family-cycle]" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == render(ALL, "text")


def test_json_is_the_whole_list():
    found = json.loads(render(ALL, "json"))
    assert found == [asdict(each) for each in ALL]
    assert list(found[0]) == ["code", "severity", "file", "line", "pointer", "message", "fix"]


def test_nothing_found():
    assert [render([], format) for format in ("text", "github", "json")] == ["", "", "[]\n"]
    assert json.loads(render([], "sarif"))["runs"][0]["results"] == []


def test_sarif():
    log = json.loads(render(ALL, "sarif"))
    [run] = log["runs"]
    assert (log["version"], len(run["results"])) == ("2.1.0", 51)
    rules = run["tool"]["driver"]["rules"]
    assert all(rules[each["ruleIndex"]]["id"] == each["ruleId"] for each in run["results"])
    *_, error, info = run["results"]
    assert (error["level"], error["message"]["text"]) == ("error", "It contains itself. Fix: Cut it.")
    assert error["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20records/%C3%A9.md"},
        "region": {"startLine": 7, "startColumn": 1, "endLine": 7, "endColumn": 1},
    }
    assert info["level"] == "note"
    assert info["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "kg.toml"}
    assert all(rule[key]["text"] for rule in rules for key in ("shortDescription", "fullDescription", "help"))


def test_a_sarif_region_is_its_whole_line_and_a_fingerprint_survives_a_move(tmp_path):
    def results(*findings):
        return json.loads(render(findings, "sarif"))["runs"][0]["results"]

    (tmp_path / "a.md").write_text("---\nname: Étude\n", "utf-8")
    here = replace(ERROR, file=str(tmp_path / "a.md"), line=2)
    first, twin, other = results(here, here, replace(here, pointer="/name"))
    assert first["locations"][0]["physicalLocation"]["region"]["endColumn"] == len("name: Étude") + 1
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in (first, twin, other)}) == 3
    assert results(replace(here, line=9))[0]["partialFingerprints"] == first["partialFingerprints"]


def test_github_puts_errors_first():
    first, *_, last = render(ALL, "github").splitlines()
    assert first == (
        "::error file=my records/é.md,line=7,title=family-cycle::"
        "lineage.family: It contains itself.%0AFix: Cut it."
    )
    assert last == "::notice title=likely-duplicate::They look alike.%0AFix: Have a look."


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
def test_no_control_character_of_a_record_reaches_the_terminal(format):
    text = render([Finding("own-shape", "error", TRICKY, 1, f"/{TRICKY}", TRICKY, TRICKY)], format)
    assert text.replace("\n", "").isprintable()
    assert "\n::error::" not in text


def test_text_is_no_command_on_github_and_no_link_in_sarif():
    finding = Finding("own-shape", "error", "a,b::c%.md", 1, None, TRICKY, "")
    line = render([finding], "github")
    assert line.startswith("::error file=a%2Cb%3A%3Ac%25.md,line=1,title=own-shape::a")
    assert "%0D%0A::error::b %250A" in line
    [result] = json.loads(render([finding], "sarif"))["runs"][0]["results"]
    assert r"\[c\](https://example.org) {{0}}" in result["message"]["text"]


def test_the_docs_list_every_code():
    page = (Path(__file__).parents[2] / "docs" / "findings.md").read_text("utf-8")
    listed = page.partition(START)[2].partition(END)[0]
    assert listed.strip() == code_table(), "Run: python -m kg.findings.table docs/findings.md"
    assert all(f"| `{code}` |" in listed for code in codes())
