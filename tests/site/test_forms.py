"""The forms of the library's queries, in real Chromium, on plain files under a sub-path."""

import shlex
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from kg.cli.main import make_app
from kg.queries import Library
from kg.site import Site
from kg.store import BuildFolder
from tests.site.asking import PHONE, all_rows, assert_accessible, column, outcome, rows_of
from tests.site.samples import ATTACK

LIBRARY = Library.of(None)
# As people type them: names, other cases, and months for days.
TYPED = {
    "benchmark": "MMLU",
    "benchmarks": "mmlu, MMLU-Pro,gsm8k",
    "category": "Knowledge",
    "cutoff": "2024-06",
    "date": "2022-03",
    "harness": "lm-eval",
    "kind": "Paper",
    "model": "meta-llama/Llama-3.1-8B-Instruct",
    "other": "llama-3.1-70b-instruct",
    "task": "mmlu",
    "topic": "science, medical",
    "url": "arxiv.org",
}


@pytest.fixture(scope="module")
def command_line(starter_build):
    """The rows of `kg query`, run in this process because it is run so often."""
    app = make_app("query")

    def rows(*words):
        done = CliRunner().invoke(app, ["query", *words, "--graph", str(starter_build), "--format", "csv"])
        assert done.exit_code == 0, done.stderr
        return rows_of(done.stdout)

    return rows


def options(values):
    return [word for pair in values.items() for word in ("--param", "=".join(pair))]


def test_every_form_with_parameters_gives_the_command_lines_rows(browser, with_engine, command_line):
    # `visit` inspects every request, which turns off the cache that makes so many pages quick.
    page, answered = browser.new_page(), []
    queries = [query for query in LIBRARY if query.parameters]
    for query in queries:
        values = {parameter.name: TYPED[parameter.name] for parameter in query.parameters}
        page.goto(f"{with_engine}queries/{query.name}/?{urlencode(values)}")
        rows = all_rows(page)
        assert rows == command_line(query.name, *options(values)), query.name
        assert len(page.workers) == 1, query.name
        assert page.locator("#caveat").is_visible() == bool(query.caveat), query.name
        answered += [query] * bool(rows)
    page.close()
    assert len(answered) > 0.7 * len(queries) and any(query.topic == "Scores" for query in answered)


def test_the_engine_gives_the_command_lines_rows_for_every_example(visit, with_engine, command_line):
    page = visit(f"{with_engine}sparql/").page
    expect(page.locator(".cm-editor")).to_be_visible()
    for query in LIBRARY:
        # The command under a query's answer names the values of its example.
        shown = page.request.get(f"{with_engine}queries/{query.name}/").text()
        words = shlex.split(shown.partition("<pre>kg query ")[2].partition("</pre>")[0].replace("&#39;", "'"))
        page.locator(f".examples a[data-name='{query.name}']").dispatch_event("click")
        assert all_rows(page) == command_line(*words), query.name
        assert page.locator("#notes").inner_text() == "", query.name


def test_only_a_question_loads_the_engine_and_the_address_holds_it(visit, with_engine, command_line):
    page, asked = visit(with_engine, **PHONE).page, []
    page.context.on("request", lambda request: asked.append(request.url))
    for folder in ("benchmark/mmlu/", "sparql/", "queries/usable/"):
        page.goto(with_engine + folder, wait_until="networkidle")
    everything = all_rows(page)
    assert [url for url in asked if "oxigraph" in url or url.endswith(".gz")] == [] == page.workers

    page.get_by_label("category", exact=True).focus()
    page.keyboard.type("math")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{with_engine}queries/usable/?category=math")
    narrowed = command_line("usable", "--param", "category=math")
    assert [] != all_rows(page) == narrowed != everything
    expect(page.locator("#command pre")).to_have_text("kg query usable --param category=math")
    assert_accessible(page)
    page.reload()
    assert all_rows(page) == narrowed
    page.go_back()
    expect(page.get_by_label("category", exact=True)).to_have_value("")
    assert all_rows(page) == everything
    page.locator("#rows td a").first.click()
    expect(page).to_have_url(f"{with_engine}benchmark/{everything[0][0]}/index.html")


def test_a_field_offers_choices_from_the_graph(visit, with_engine):
    page = visit(with_engine).page
    for query, name, typed, offered in [
        ("suite-overlap", "benchmarks", "gsm8k, mmlu_p", "gsm8k, mmlu_pro"),
        ("model-scores", "model", "3.1-8b", TYPED["model"]),
        ("task-lookup", "task", "gsm", "gsm8k"),
        ("usable", "topic", "x, mat", "x, math"),
    ]:
        page.goto(f"{with_engine}queries/{query}/")
        page.get_by_label(name, exact=True).fill(typed)
        expect(page.locator(f"datalist option[value='{offered}']")).to_have_count(1)


def test_a_wrong_parameter_is_named_and_stays_in_its_field_as_text(visit, with_engine):
    page = visit(with_engine, bypass_csp=True).page
    for query, search, message in [
        ("usable", "category=codng", "Did you mean coding?"),
        ("usable", "categry=coding", "no parameter “categry”. Did you mean category?"),
        ("usable", "category=math&category=coding", "given twice"),
        ("after-cutoff", "date=2023-02-30", "must be a real date"),
        ("who", "benchmark=mmlu-proo", "Did you mean mmlu_pro"),
        ("who", urlencode({"benchmark": ATTACK}), f"No benchmark has the id or name “{ATTACK}”"),
    ]:
        page.goto(f"{with_engine}queries/{query}/?{search}")
        expect(page.get_by_role("alert")).to_contain_text(message)
        assert column(page) == [] == page.workers
    expect(page.locator("[aria-invalid=true]")).to_have_value(ATTACK)
    assert page.evaluate("window.attacked") is None


def test_a_value_cannot_change_the_query_and_an_empty_answer_says_what_narrowed_it(visit, with_engine):
    page = visit(f"{with_engine}queries/usable/").page
    outcome(page)
    topic = '" } VALUES ?x { "\\u0022'
    page.get_by_label("topic", exact=True).fill(topic)
    page.keyboard.press("Enter")
    assert outcome(page) == "No rows"
    assert parse_qsl(urlsplit(page.url).query) == [("topic", topic)]
    expect(page.locator("#notes")).to_contain_text("Only rows that fit topic are shown")


def test_a_page_with_nobody_to_ask_says_so_and_shows_no_other_rows(visit, served, starter_site):
    page = visit(f"{served}queries/usable/?topic=medical").page
    expect(page.get_by_role("alert")).to_contain_text("neither an engine nor a server")
    expect(page.locator("#command pre")).to_have_text("kg query usable --param topic=medical")
    assert column(page) == []
    page.goto(f"{served}sparql/?query=ASK+%7B%7D")
    expect(page.locator("#unanswered")).to_contain_text("query=ASK {}")

    page = visit(f"{(starter_site / 'queries/usable/index.html').as_uri()}?topic=medical").page
    expect(page.locator("#unanswered")).to_contain_text("topic=medical")
    expect(page.locator("#rows")).to_be_hidden()


def test_a_question_about_scores_says_when_the_catalogue_has_none(build_of, starter_site):
    site = Site(BuildFolder.open(build_of({"id": "bare", "name": "Bare", "category": "math"})))
    assert b"This catalogue holds no scores" in site.file("queries/leaderboard/index.html").read()
    assert b"holds no scores" not in site.file("queries/usable/index.html").read()
    assert b"holds no scores" not in (starter_site / "queries/score-disagreements/index.html").read_bytes()
