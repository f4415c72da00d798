"""The query page, in real Chromium."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.serving.server import ENDLESS, eventually
from tests.site.asking import PHONE, assert_accessible


def run(page, query):
    page.locator(".cm-content").fill(query)
    page.keyboard.press("Control+Enter")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "dark phone"])
def test_a_visitor_runs_a_query_and_follows_an_answer(server, visit, options):
    page = visit(server.url, **options).page
    page.get_by_role("link", name="SPARQL", exact=True).click()
    page.locator(".cm-content").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(" rows")
    assert_accessible(page)
    page.get_by_role("link", name="benchmark:mmlu", exact=True).click()
    expect(page).to_have_url(f"{server.url}benchmark/mmlu/index.html")


def test_examples_downloads_links_and_history(server, visit):
    page = visit(server.endpoint, permissions=["clipboard-read", "clipboard-write"]).page
    page.get_by_text("Listing").click()
    page.locator("a[href$='example=authors']").click()
    expected = server.get("query/authors", format="csv").content
    rows = len(expected.splitlines()) - 1
    expect(page.get_by_role("status")).to_contain_text(f"{rows} rows")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes() == expected

    run(page, 'ASK { FILTER("a+b & ü" != "#") }')
    expect(page.get_by_role("status")).to_contain_text("Yes")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    shared = visit(page.evaluate("navigator.clipboard.readText()")).page
    expect(shared.get_by_role("status")).to_contain_text("Yes")
    expect(shared.get_by_label("Query")).to_have_text('ASK { FILTER("a+b & ü" != "#") }')
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text(f"{rows} rows")


@pytest.mark.parametrize("path", ["query/authors", "query/authors/", "queries/authors/"])
def test_a_library_url_opens_its_form(server, visit, path):
    page = visit(f"{server.url}{path}?benchmark=MMLU").page
    expect(page.get_by_label("benchmark", exact=True)).to_have_value("MMLU")
    expect(page.get_by_role("cell", name="Dan Hendrycks")).to_have_count(1)


def test_long_tables_graphs_and_advice(server, visit):
    page = visit(f"{server.endpoint}/").page
    run(page, "SELECT * { ?s ?p ?o } LIMIT 150")
    expect(page.locator("tbody tr")).to_have_count(100)
    page.get_by_role("button", name="Show more (50 left)").click()
    expect(page.locator("tbody tr")).to_have_count(150)
    run(page, "DESCRIBE benchmark:mmlu")
    expect(page.get_by_role("region", name="Rows")).to_contain_text("dct:title")
    expect(page.get_by_role("button", name="Download Turtle")).to_be_visible()
    run(page, "SELECT * { ?s dct:titel ?o }")
    expect(page.get_by_text("Did you mean dct:title?")).to_be_visible()


def test_an_error_leads_to_its_place(server, visit):
    seen = visit(server.endpoint, **PHONE)
    page = seen.page
    run(page, 'SELECT * {\n  ?s ?p "😀" ; dc:title ?o }')
    expect(page.get_by_role("alert")).to_contain_text("'dc:' is not declared")
    assert_accessible(page)
    expect(page.locator(".cm-lintRange-error")).to_have_text("dc:title")
    assert "400" in seen.errors.pop()  # Chromium logs each refused request.


def test_stop_ends_the_query(server, visit):
    page = visit(server.endpoint).page
    eventually(lambda: not server.workers())
    run(page, ENDLESS)
    eventually(lambda: page.title() and server.busy_workers())
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status")).to_have_text("Stopped")
    eventually(lambda: not server.workers(), seconds=30)


def test_markup_in_a_shared_link_stays_text(server, visit):
    markup = "</textarea><img src=x onerror=alert(1)>"
    query = f'SELECT ("{markup}" AS ?a) (<javascript:alert(1)> AS ?b) ?constructor {{}}'
    page = visit(f"{server.endpoint}?{urlencode({'query': query})}").page
    expect(page.get_by_role("cell")).to_have_text([markup, "<javascript:alert(1)>", ""])
    expect(page.locator("main img[src], td a")).to_have_count(0)


def test_it_works_without_javascript(server, visit):
    page = visit(server.endpoint, java_script_enabled=False).page
    with page.expect_download() as download:
        page.get_by_role("button", name="Run").click()
    assert download.value.path().read_text().startswith("benchmark,name,category,risk")
