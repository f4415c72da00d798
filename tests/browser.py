"""Real Chromium for tests. Import the `browser` and `visit` fixtures into a conftest.py."""

import os
import shutil
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass
class Visit:
    """An open page, with its console errors and uncaught exceptions, and what it asked of other hosts."""

    page: Page
    errors: list[str] = field(default_factory=list)
    outside_requests: list[str] = field(default_factory=list)


# A running Playwright owns the thread's event loop, so it is stopped after each test module.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        reason = "Chromium is not on PATH (on Debian: apt-get install chromium)"
        if os.environ.get("KG_TEST_REQUIRE_ALL") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """`visit(url_or_path, **context_options)` opens a page in a fresh context and returns a `Visit`.

    Requests to other hosts are recorded and never sent. The test fails at its end if a visit still holds
    an error or such a request, so a test that expects one checks it and clears the list.
    """
    visits = []

    def open_page(address, **context_options):
        url = address if isinstance(address, str) else address.resolve().as_uri()
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **context_options})
        seen = Visit(context.new_page())
        visits.append(seen)

        def is_outside(requested):
            parts = urlsplit(requested)
            return parts.scheme not in ("file", "data", "blob") and parts.netloc != urlsplit(url).netloc

        def refuse(route):
            seen.outside_requests.append(route.request.url)
            route.abort()

        context.route(is_outside, refuse)
        context.on("console", lambda said: seen.errors.append(said.text) if said.type == "error" else None)
        context.on("weberror", lambda thrown: seen.errors.append(str(thrown.error)))
        seen.page.goto(url)
        return seen

    yield open_page
    for seen in visits:
        seen.page.context.close()
    assert [error for seen in visits for error in seen.errors] == []
    assert [request for seen in visits for request in seen.outside_requests] == []
