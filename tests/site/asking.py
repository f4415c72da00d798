"""Using a form or the editor in a browser, as a reader does."""

import csv
import io
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}
_SETTLED = re.compile(r"^(?:[\d,]+|No) (?:row|statement)|^Yes|^No\b|^Stopped")
expect.set_options(timeout=30_000)


def outcome(page):
    """Waits for the question to end, and gives the heading of its answer."""
    expect(page.locator("main[aria-busy]")).to_have_count(0)
    expect(page.locator("#stop")).to_be_hidden()
    expect(page.locator("#status")).to_have_text(_SETTLED)
    return page.locator("#status").inner_text().partition(" in ")[0]


def run(page, sparql):
    page.get_by_label("Query", exact=True).fill(sparql)
    page.keyboard.press("Control+Enter")
    return outcome(page)


def downloaded(page, name="CSV"):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {name}").click()
    return download.value.path().read_bytes().decode()


def rows_of(text):
    """The rows of CSV text, without its header."""
    return list(csv.reader(io.StringIO(text)))[1:]


def all_rows(page):
    heading = outcome(page)
    assert heading != "No answer", page.get_by_role("alert").inner_text()
    return [] if heading == "No rows" else rows_of(downloaded(page))


def column(page, number=1):
    return page.locator(f"#rows td:nth-child({number})").all_inner_texts()


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
