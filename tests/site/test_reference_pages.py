"""The pages of organisations, harnesses, data quality, the ontology and the shapes."""

import json
import re

import pytest
import rdflib
from playwright.sync_api import expect

from kg.site import Site
from kg.store import BuildFolder
from tests.site.pages import Page, page_at
from tests.site.samples import page


def pages_of(build):
    site = Site(BuildFolder.open(build))
    return lambda folder: Page(site.file(f"{folder}/index.html").read().decode())


@pytest.fixture(scope="module")
def page_of(build_of):
    publishers = [
        "Google",
        "Google DeepMind",
        "Google Research and Google DeepMind",
        "National Library of Medicine",
    ]
    records = [page(f"b{number}", publisher={"org": name}) for number, name in enumerate(publishers)]
    records += [
        page(
            "gsm8k",
            dataset={"url": "https://huggingface.co/datasets/openai/gsm8k"},
            harness={"lm_eval": "gsm8k"},
        )
    ]
    return pages_of(build_of(*records))


def test_an_organisation_shows_the_work_of_its_parts_and_says_whose_it_is(page_of):
    text = page_of("organization/google").text
    assert "Benchmarks that name it, or a part of it, as a publisher 3" in text
    assert "B0 creator ·" in text and "B1 creator (Google DeepMind) ·" in text
    assert "Benchmarks that name it as a publisher 2" in page_of("organization/google-deepmind").text
    assert "../../benchmark/b3/index.html" in page_of("organization/national-institutes-of-health").links


def test_a_harness_that_no_record_names_says_why_it_has_tasks(page_of):
    shown = page_of("harness/lighteval")
    assert "No record names a task of this harness" in shown.text
    assert "omit a task that loads from their location 1" in shown.text
    assert "../../benchmark/gsm8k/index.html" in shown.links
    assert "No record names" not in page_of("harness/lm_eval").text


def test_a_count_of_missing_facts_leads_to_the_records_that_lack_them(page_of):
    assert "../quality/without/named-publisher/index.html" in page_of("quality").links
    lacking = page_of("quality/without/named-publisher")
    assert [link for link in lacking.links if "/benchmark/" in link] == [
        "../../../benchmark/gsm8k/index.html"
    ]
    assert "publisher.org" in lacking.text


@pytest.mark.parametrize("form", ["named", "swapped", "array", "lines"])
def test_findings_are_listed_by_record_whatever_file_holds_them(kg, tmp_path, form):
    records = [
        page("one", colour="red"),
        page("fine"),
        page("two", colour="red", lineage={"predecessor": "lost"}),
    ]
    texts = list(map(json.dumps, records))
    files = {
        "named": dict(zip(["one.json", "fine.json", "two.json"], texts, strict=True)),
        "swapped": dict(zip(["fine.json", "two.json", "one.json"], texts, strict=True)),
        "array": {"all.json": json.dumps(records)},
        "lines": {"all.jsonl": "\n".join(texts)},
    }[form]
    (tmp_path / "records").mkdir()
    for name, text in files.items():
        (tmp_path / "records" / name).write_text(text, "utf-8")
    kg("build", cwd=tmp_path)
    shown = pages_of(tmp_path / "build")("quality/by-record")
    assert re.findall(r"(one|two|fine) (\d) warning", shown.text) == [("two", "2"), ("one", "1")]
    assert "../../benchmark/two/index.html" in shown.links


def test_the_ontology_has_borrowed_classes_licences_and_true_examples(sample_site):
    shown = page_at(sample_site, "ontology")
    assert {"org-Organization", "foaf-Person", "dct-LicenseDocument"} <= set(shown.ids)
    assert "dct:license" in (sample_site / "ontology/diagram.svg").read_text("utf-8")
    assert "Example: <benchmark/old_quiz> bkg:risk bkg:risk-high" in shown.text
    assert "Example: <organization/example-lab> a org:Organization" in shown.text


def test_each_shape_shows_every_constraint_under_a_sentence_of_its_own(sample_site):
    text = page_at(sample_site, "shapes").text
    assert "What each bkg:Benchmark holds." in text and "dct:title: exactly 1, xsd:string" in text
    assert "dct:description: at most 220 characters" in text
    assert "dct:identifier / ^dct:identifier: at most 1 of the values, fits IsBenchmark" in text
    shapes = rdflib.Graph().parse(sample_site / "dumps/shapes.ttl")
    patterns = {str(pattern) for pattern in shapes.objects(None, rdflib.SH.pattern)}
    assert patterns and [pattern for pattern in patterns if pattern not in text] == []
    classes = set(shapes.objects(None, rdflib.SH.targetClass))
    assert len(set(re.findall(r"What each (\S+)", text))) > 0.8 * len(classes)


def test_the_filter_narrows_the_ontology_and_a_link_to_a_hidden_term_still_works(visit, served):
    page = visit(f"{served}ontology/?q=SPDX+plainly").page
    expect(page.locator("#dct-license")).to_be_visible()
    expect(page.locator("#Benchmark")).to_be_hidden()
    page.locator("#dct-license").get_by_role("link", name="bkg:Dataset").click()
    expect(page.locator("#Dataset")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("zzzz")
    expect(page.get_by_role("status")).to_contain_text("0 of ")
