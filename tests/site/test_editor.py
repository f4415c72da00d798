"""The SPARQL page with the engine in the browser, on plain files under a sub-path."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kg.site.query_data import SECONDS_FOR_A_QUERY
from tests.serving.server import ENDLESS
from tests.site.asking import PHONE, assert_accessible, column, downloaded, outcome, rows_of, run
from tests.site.samples import ATTACK


@pytest.fixture
def seen(visit, with_engine):
    opened = visit(f"{with_engine}sparql/", **PHONE)
    expect(opened.page.locator(".cm-editor")).to_be_visible()
    return opened


@pytest.fixture
def page(seen):
    return seen.page


def editor(page):
    return page.get_by_label("Query", exact=True)


def test_the_address_and_the_text_agree_after_reload_and_back(visit, with_engine):
    page = visit(f"{with_engine}sparql/?example=usable").page
    rows = outcome(page)
    assert run(page, "ASK {}") == "Yes"
    page.reload()
    assert outcome(page) == "Yes"
    page.go_back()
    expect(page).to_have_url(re.compile(r"\?example=usable$"))
    expect(page.locator("#status")).to_contain_text(rows)
    expect(editor(page)).not_to_contain_text("ASK {}")
    editor(page).fill("SELECT ?unfinished")
    page.reload()
    expect(editor(page)).to_have_text("SELECT ?unfinished")
    expect(page.locator("#status")).to_have_text("Edited, and not yet run")


def test_results_can_be_pasted_back_sorted_followed_and_downloaded_as_shown(page, with_engine):
    run(page, "SELECT * { benchmark:mmlu bkg:dataset|dct:publisher ?thing . ?thing a ?class }")
    assert page.locator("#rows th").all_inner_texts() == ["thing", "class"]
    pasted = " ".join(
        f"{thing} a {kind} ." for thing, kind in zip(column(page), column(page, 2), strict=True)
    )
    assert "#dataset" in pasted and "organization/" in pasted
    assert run(page, f"ASK {{ {pasted} }}") == "Yes"
    expect(page.locator("#notes")).to_be_empty()

    run(
        page,
        "SELECT ?id ?size (RAND() AS ?r) ('=1+1' AS ?f) "
        "{ [] dct:identifier ?id; bkg:dataset/bkg:size ?size }",
    )
    page.get_by_role("button", name="size").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    sizes = [int(size) for size in column(page, 2)]
    assert sizes == sorted(sizes, reverse=True) and len(set(sizes)) > 10
    ids, _, numbers, formulas = zip(*rows_of(downloaded(page)), strict=True)
    assert (list(ids), list(numbers), set(formulas)) == (column(page), column(page, 3), {"'=1+1"})
    assert [row["r"]["value"] for row in json.loads(downloaded(page, "JSON"))["results"]["bindings"]] == list(
        numbers
    )
    assert_accessible(page)
    expect(page.locator("#rows td a").first).to_have_attribute(
        "href", f"{with_engine}benchmark/{ids[0]}/index.html"
    )
    run(page, "SELECT ?model { VALUES ?model { 'meta-llama/Llama-3.1-8B-Instruct' } }")
    page.locator("#rows td a").click()
    expect(page.locator("h1")).to_contain_text("Llama-3.1-8B-Instruct")


def test_an_empty_answer_says_why_and_the_ontology_can_be_asked(page):
    for sparql, hint in [
        ("SELECT * { ?b a bkg:Benchmark ; dct:license ?l }", "write bkg:dataset/dct:license"),
        ('SELECT * { ?b bkg:risk "high" }', "bkg:risk/skos:notation"),
        ("SELECT * { ?c a owl:Class }", "inside GRAPH bkg:"),
        ("SELECT * { ?b dct:titel ?t }", "Did you mean dct:title?"),
        ("SELECT * { benchmark:mmlu_proo ?p ?o }", "Did you mean mmlu_pro"),
    ]:
        assert run(page, sparql) == "No rows"
        expect(page.locator("#notes")).to_contain_text(hint)
    for sparql in ("ASK { ?o a foaf:Organization }", "ASK { GRAPH bkg: { bkg:Benchmark a owl:Class } }"):
        assert run(page, sparql) == "Yes"
        expect(page.locator("#notes")).to_be_empty()


def test_it_completes_prefixes_terms_and_ids_and_tab_leaves_it(page):
    for typed, completed in [
        ("benchm", "benchmark:"),
        ("bkg:succeededB", "bkg:succeededBy"),
        ("benchmark:gsm8", "benchmark:gsm8k"),
    ]:
        editor(page).fill("")
        page.keyboard.type(typed)
        expect(page.get_by_role("option", selected=True)).to_contain_text(completed)
        page.wait_for_timeout(100)  # CodeMirror ignores keys for 75 ms after its list opens.
        page.keyboard.press("Enter")
        expect(editor(page)).to_have_text(completed)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run")).to_be_focused()


def test_an_error_is_marked_where_it_is(page):
    for sparql, message, marked in [
        ('SELECT * {\n  ?s ?p "😀" ; dc:title ?o }', "line 2, column 15", "dc:title"),
        ("SELECT * {\n  ?s ?p ?o }\nLIMIT ten", "line 3", "ten"),
        ("SELECT * { SERVICE <urn:x:other> { ?s ?p ?o } }", "SERVICE is refused", "SERVICE"),
        ("DELETE WHERE { ?s ?p ?o }", "it is an update", "DELETE"),
    ]:
        assert run(page, sparql) == "No answer"
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.locator(".cm-lintRange-error")).to_have_text(marked)


def test_stop_and_the_time_limit_end_a_runaway_and_the_next_query_runs(page):
    page.clock.install()
    for end, heading in [
        (page.get_by_role("button", name="Stop").click, "Stopped"),
        (lambda: page.clock.fast_forward(SECONDS_FOR_A_QUERY * 1000), "No answer"),
    ]:
        editor(page).fill(ENDLESS)
        with page.expect_worker() as started:
            page.keyboard.press("Control+Enter")
        expect(page.locator("#status")).to_have_text("Running…")
        with started.value.expect_event("close"):
            end()
        assert outcome(page) == heading
        expect(editor(page)).to_have_text(ENDLESS)
    expect(page.get_by_role("alert")).to_contain_text(f"stopped after {SECONDS_FOR_A_QUERY} seconds")
    assert run(page, "ASK { benchmark:mmlu ?p ?o }") == "Yes"


def test_a_failed_download_is_named_and_can_be_tried_again(seen, page):
    for files, reply, message in [
        ("**/oxigraph.js", {"status": 503}, "The engine could not be loaded"),
        ("**/*.wasm.gz", {"status": 404}, "oxigraph.wasm.gz could not be loaded: the host answered 404"),
        ("**/*.nq.gz", {"body": "<p>Sign in</p>"}, "the file is damaged"),
    ]:
        page.context.route(files, lambda route, _, reply=reply: route.fulfill(**reply))
        assert run(page, "ASK { benchmark:mmlu ?p ?o }") == "No answer"
        expect(page.get_by_role("alert")).to_contain_text(message)
        page.context.unroute(files)
    page.keyboard.press("Control+Enter")
    assert outcome(page) == "Yes"
    seen.errors[:] = [error for error in seen.errors if "Failed to load resource" not in error]


def test_markup_in_a_shared_link_stays_text(visit, with_engine):
    query = f"SELECT ({json.dumps(ATTACK)} AS ?a) (<javascript:attacked=1> AS ?b) ?constructor {{}}"
    page = visit(f"{with_engine}sparql/?{urlencode({'query': query})}", bypass_csp=True).page
    expect(page.get_by_role("cell")).to_have_text([ATTACK, "<javascript:attacked=1>", ""])
    expect(page.locator("td a, td img")).to_have_count(0)
    assert page.evaluate("window.attacked") is None
