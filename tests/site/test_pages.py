"""What the pages say."""

import json
import re
from urllib.parse import urlsplit

import pytest

from kg.ontology import predicates
from kg.vocab import prefixed
from tests.conftest import ROOT
from tests.site.pages import Page, page_at, parsed
from tests.site.samples import ATTACK, CREDIT, MEMBERS, QUIZ, RECORDS


def part_of(site, folder, start, end):
    html = (site / folder / "index.html").read_text("utf-8")
    return Page(html[html.index(start) : html.index(end, html.index(start) + 1)])


def verdicts_of(site, record_id):
    return part_of(site, f"benchmark/{record_id}", '<dl class="verdicts">', "</dl>")


@pytest.mark.parametrize(
    ("record_id", "tones", "words"),
    [
        ("quiz", "good good good good", ["Active", "Low", "Open", "84.5% as of 2026-09", "CC-BY-4.0"]),
        ("old_quiz", "bad bad bad caution", ["Succeeded by", "Clinic Quiz", "No commercial use"]),
        ("bare", "unknown unknown unknown unknown", ["Not stated", "This is not low risk"]),
        ("vague", "unknown unknown unknown unknown", ["Unknown", "No licence is stated for the data"]),
    ],
)
def test_the_verdicts_never_show_the_unknown_as_safe(sample_site, record_id, tones, words):
    verdicts = verdicts_of(sample_site, record_id)
    assert [tile["class"] for tile in verdicts.all("div")] == tones.split()
    assert [word for word in words if word not in verdicts.text] == []


def test_a_parents_high_risk_is_told_whatever_the_childs_record_says(sample_site):
    warning = "It is a member of Old Quiz, whose contamination risk is high"
    assert warning in page_at(sample_site, "benchmark/old_quiz_hard").text
    # A successor need share no items with its predecessor.
    assert "whose contamination risk" not in page_at(sample_site, "benchmark/quiz").text


def test_only_a_confirmed_task_has_a_command(sample_site):
    text = page_at(sample_site, "benchmark/quiz").text
    assert "--tasks medqa_4options" in text
    assert "no_such_task in Inspect Evals" in text and "Not in the harness" in text
    assert "inspect eval" not in text
    assert "No command is known" in page_at(sample_site, "benchmark/bare").text


def values_in(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from values_in(inner)
    elif not isinstance(value, bool):
        yield str(value)


def test_a_page_shows_all_that_its_record_says(sample_site):
    page = page_at(sample_site, "benchmark/quiz")
    attributes = [value for _, found in page.tags for value in found.values() if value]

    def plain(text):
        return re.sub("[_ ,]", "", text.casefold())

    shown = plain(" ".join([page.text, *attributes]))
    told_in_other_words = {"unverified-legacy"}
    stated = set(values_in({**QUIZ, "body": []})) - told_in_other_words
    assert len(stated) > 80
    assert [value for value in stated if plain(value) not in shown] == []


def test_other_fields_are_only_those_that_have_no_place_above(sample_site, starter_site):
    others = page_at(sample_site, "benchmark/quiz").text.partition("Other fields")[2]
    assert "an unknown key" in others and "Overview" not in others and "Score" not in others
    pages = list(starter_site.glob("benchmark/*/index.html"))
    assert len(pages) > 40
    unplaced = [path for path in pages if "Other fields" in path.read_text("utf-8")]
    assert unplaced == [], "Give what the starter records use a place in kg/site/templates/benchmark/."


def test_the_body_is_markdown_with_links_that_lead_somewhere(sample_site):
    body = part_of(sample_site, "benchmark/quiz", '<div class="prose">', "</section>")
    assert body.links == [
        "../../benchmark/old_quiz/index.html",
        "https://example.org/quiz",
        "https://example.org/chart.png",
    ]
    assert [tag for tag, _ in body.tags if tag in ("h1", "h3", "h4", "table", "img")] == ["h3", "h4", "table"]
    assert "a lost one" in body.text


def test_verified_results_stand_apart_and_only_comparable_ones_are_plotted(sample_site):
    def section(key):
        return part_of(sample_site, "benchmark/quiz", f'<section id="results-{key}">', "</section>")

    verified, cited, others = section("verified"), section("cited"), section("unverified")
    assert "Model G" not in verified.text and "Model F" not in verified.text
    assert "Model F" in cited.text and "99.125" in others.text
    assert len(verified.all("table")) == 2
    assert (len(verified.all("circle")), len(others.all("circle"))) == (5, 0)
    assert "the best of them so far, which is Model E: 81 " in verified.text


def test_the_best_score_follows_the_metrics_direction(sample_site):
    losses, aimless = (page_at(sample_site, f"benchmark/{name}") for name in ("losses", "aimless"))
    assert "the best of them so far, which is M19: 31 " in losses.text and "10 more rows" in losses.text
    points = [(float(dot["cx"][:-1]), float(dot["cy"][:-1])) for dot in losses.all("circle", r="4")]
    assert len(points) == 20 and points == sorted(points) == sorted(points, key=lambda point: point[1])
    assert all(0 <= place <= 100 for point in points for place in point)
    assert "No source says whether higher is better" in aimless.text and not aimless.all(
        "line", **{"class": "best"}
    )


def test_a_page_has_a_citation_and_tells_what_was_derived(sample_site):
    text = page_at(sample_site, "benchmark/quiz").text
    assert re.search(r"@\w+\{quiz,.*Author One and Author Two", text)
    assert "CC BY 4.0 dataset.license" in text.partition("What was derived The record does not")[2]


@pytest.mark.parametrize(
    ("folder", "heading"),
    [
        ("organization/example-lab", f"Benchmarks that name it as a publisher {MEMBERS + 1}"),
        ("location/huggingface/example-lab/quiz", "Benchmarks whose data is here 1"),
        ("paper/arxiv-2401.00001", "Benchmarks that it describes 1"),
        ("harness/lm_eval", "Benchmarks whose records name a task in it"),
        ("task/lm_eval/medqa_4options", "Benchmarks that it runs 1"),
        ("model/example-lab/model-g", "Audit 1 benchmark"),
    ],
)
def test_a_shared_node_lists_what_links_to_it(sample_site, folder, heading):
    page = page_at(sample_site, folder)
    assert heading in page.text
    assert any("benchmark/quiz/index.html" in link for link in page.links)


@pytest.mark.parametrize("folder", ["organization/example-lab", "benchmark/suite/relatives", "benchmark"])
def test_a_long_list_is_cut_into_pages_that_hold_all_of_it(sample_site, folder):
    pages = [page_at(sample_site, folder, name) for name in ("index.html", "page-2.html")]
    members = [link for page in pages for link in page.links if "/part_" in link]
    assert len(members) == len(set(members)) == MEMBERS


def test_the_quality_page_counts_the_findings_and_names_no_folder(sample_site, sample_build):
    findings = json.loads((sample_build / "findings.json").read_text("utf-8"))
    warnings = sum(finding["severity"] == "warning" for finding in findings)
    text = page_at(sample_site, "quality").text
    assert f"Checking {len(RECORDS)} records" in text and f"{warnings} warnings" in text
    assert "no_such_task" in page_at(sample_site, "quality/warning/missing-task").text
    folder = sample_build.parent.name.encode()
    assert any(sample_build.parent.name in finding["file"] for finding in findings)
    assert [path for path in sample_site.rglob("*") if path.is_file() and folder in path.read_bytes()] == []


def test_the_ontologys_page_has_every_predicate_with_its_origin(sample_site):
    text = page_at(sample_site, "ontology").text
    entries = [
        f"{prefixed(term)} {'stated' if stated else 'derived'}" for term, stated in predicates().items()
    ]
    assert [entry for entry in entries if entry not in text] == []


def test_the_committed_diagram_is_the_ontologys(sample_site):
    committed, drawn = ROOT / "docs/images/ontology.svg", sample_site / "ontology/diagram.svg"
    assert committed.read_text("utf-8") == drawn.read_text("utf-8"), "Run ./dev generate"


@pytest.fixture(scope="module")
def every_page(sample_site):
    return {path: parsed(path.read_text("utf-8")) for path in sample_site.rglob("*.html")}


def test_the_licence_and_credit_stand_on_every_page(every_page):
    assert len(every_page) > 200
    for path, page in every_page.items():
        assert "Catalogue licence: CC-BY-4.0" in page.text and f"Credit: {CREDIT}" in page.text, path
        assert page.all("a", rel="license", href="http://spdx.org/licenses/CC-BY-4.0"), path


DATA_BLOCKS = ("application/ld+json", "application/json")


def test_no_page_holds_a_records_markup_or_loads_from_elsewhere(every_page):
    assert sum(ATTACK in page.text for page in every_page.values()) > 15
    for path, page in every_page.items():
        for tag, attributes in page.tags:
            assert tag not in ("img", "iframe", "object", "embed", "base", "style"), path
            assert not [name for name in attributes if name.startswith("on")], path
            address = urlsplit(attributes.get("href") or attributes.get("src") or "")
            assert address.scheme in (("", "http", "https") if tag == "a" else ("",)), path
            assert address.scheme or not address.netloc, path
            if tag == "script":
                assert "src" in attributes or attributes["type"] in DATA_BLOCKS, path
