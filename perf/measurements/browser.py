"""Questions in Chromium: the bytes and time to a first answer on plain files, and repeats against `kg serve`.

The real catalogue is `catalogue/` and `results/` under KG_TEST_DATA. The file server compresses nothing.
"""

import os
import shutil
import statistics
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import sync_playwright

from kg.queries import Library
from kg.site.contents import Contents
from kg.site.routes import files_of
from kg.store import BuildFolder
from perf.measuring import KG, Result, measure
from tests.browser import FLAGS
from tests.serving.server import serving
from tests.site.pages import file_server

QUESTIONS = ("usable", "after-cutoff", "coverage", "successor", "who", "leaderboard")
OWN_SPARQL = "SELECT ?p (COUNT(*) AS ?n) { benchmark:%s ?p ?o } GROUP BY ?p"
_REPEATS = 7
# Presses the page's button, and gives the milliseconds until the question has ended.
_ASK = """async () => {
  const [start, stop] = [performance.now(), document.getElementById("stop")];
  document.getElementById("run").click();
  const changed = () => new Promise((end) => new MutationObserver(end).observe(stop, { attributes: true }));
  while (!stop.hidden) await changed();
  return performance.now() - start;
}"""


def _write_query_pages(build, site, record):
    """The files of `kg site --sparql` that these questions can reach."""
    contents = Contents(build, live=False, with_engine=True)
    for bundle in ("assets", "queries", "sparql", f"benchmark/{record}"):
        for path, make in files_of(contents, bundle).items():
            content = make()
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(content.encode() if isinstance(content, str) else content)


def _browser_cpu_seconds(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in processes}


def _first_answer(browser, address):
    """A page in a new browser profile, the seconds and CPU seconds to its answer, and the paths fetched."""
    page, fetched = browser.new_page(), set()
    page.set_default_timeout(900_000)
    page.context.on("request", lambda request: fetched.add(urlsplit(request.url).path))
    before, start = _browser_cpu_seconds(browser), time.perf_counter()
    page.goto(address)
    if "?" in address:
        page.wait_for_selector("#status small, #problem p")
        assert not page.inner_text("#problem"), page.inner_text("#problem")
    seconds = time.perf_counter() - start
    cpu_seconds = sum(used - before.get(pid, 0) for pid, used in _browser_cpu_seconds(browser).items())
    return page, f"{seconds:9.1f}{cpu_seconds:7.1f}", fetched


def _megabytes(site, paths):
    files = [site.parent.parent / path.lstrip("/") for path in paths]
    return sum((file / "index.html" if file.is_dir() else file).stat().st_size for file in files) / 1e6


def _catalogue(name, folder, site, browser):
    build = BuildFolder.open(folder)
    record = "mmlu" if "mmlu" in build.ids else build.ids[0]
    _write_query_pages(build, site, record)
    # In capitals, a value is never the page's own example, whose answer comes with the page.
    values = {"category": "CODING", "benchmark": record.upper()}
    print(f"{name}: {build.counts['triples']:,} triples")
    print(f"{'':16}{'MB':>7}{'first s':>9}{'CPU s':>7}{'again ms':>10}{'served ms':>11}{'ratio':>7}")
    with file_server(site) as static, serving("--graph", folder) as server:
        page, _, fetched = _first_answer(browser, f"{static}benchmark/{record}/")
        page.close()
        is_light = not any("sparql/" in path for path in fetched)
        loaded = f"{_megabytes(site, fetched):.2f} MB, {'no' if is_light else 'with the'} engine"
        yield Result(f"A benchmark's page, {name}", loaded, "no engine", is_light)
        ratios = []
        for query in map(Library.of(build).get, QUESTIONS):
            given = {one.name: values[one.name] for one in query.parameters if one.name in values}
            path = f"queries/{query.name}/?{urlencode(given)}"
            page, seconds, fetched = _first_answer(browser, static + path)
            served, *_ = _first_answer(browser, server.url + path)
            turns = [[one.evaluate(_ASK) for one in (page, served)] for _ in range(_REPEATS)]
            here, there = map(min, zip(*turns, strict=True))
            assert page.inner_text("#rows") == served.inner_text("#rows"), query.name
            ratios.append(here / there)
            first = f"{_megabytes(site, fetched):7.1f}{seconds}"
            print(f"{query.name:16}{first}{here:10.0f}{there:11.0f}{ratios[-1]:7.1f}")
            page.close()
            served.close()
        page, seconds, fetched = _first_answer(
            browser, f"{static}sparql/?{urlencode({'query': OWN_SPARQL % record})}"
        )
        page.close()
        print(f"{'own SPARQL':16}{_megabytes(site, fetched):7.1f}{seconds}")
    measured = f"median {statistics.median(ratios):.1f}×, at most {max(ratios):.1f}× the time"
    yield Result(f"A repeated library query, {name}, against `kg serve`", measured, "3×", max(ratios) <= 3)


def run(workspace):
    count, builds = workspace.size(quick=400, full=10_000), {}
    if data := os.environ.get("KG_TEST_DATA"):
        real = builds["the real catalogue"] = workspace.folder / "build-real"
        measure(
            KG,
            "build",
            Path(data, "catalogue"),
            "--results",
            Path(data, "results"),
            "-o",
            real,
            "--fail-on",
            "never",
        )
    else:
        yield Result("Questions on the real catalogue", "not measured: KG_TEST_DATA is not set", "3×", False)
    builds[f"{count:,} records"] = workspace.built(count)
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        for name, folder in builds.items():
            yield from _catalogue(name, folder, workspace.folder / "www" / folder.name / "kg", browser)
