"""The site in real Chromium. `visit` fails a test that leaves a console error or asks another host."""

from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.samples import ATTACK, MEMBERS, RECORDS

PHONE = {"width": 360, "height": 740}
KINDS_OF_PAGE = [
    *("?q=quiz", "ontology/", "catalogue/", "queries/", "queries/usable/", "quality/"),
    *("quality/warning/unknown-key/", "benchmark/quiz/", "benchmark/wordy/", "benchmark/hostile/"),
    *("quality/by-record/", "quality/without/paper/", "shapes/", "sparql/", "benchmark/quiz/leaderboard/"),
    *("harness/lm_eval/", "model/example-lab/model-g/"),
]


def found(page):
    return page.locator("#found a").all_inner_texts()


@pytest.fixture(params=["served", "from disk"])
def home(request, served, sample_site):
    return served if request.param == "served" else (sample_site / "index.html").as_uri()


def test_search_finds_a_name_an_alias_and_a_task(visit, home):
    page = visit(home).page
    for words, first in [
        ("clinic-QUIZ", "Clinic Quiz"),
        ("medical exam", "Clinic Quiz"),
        ("medqa_4", "Clinic Quiz"),
        ("oldquiz", "Old Quiz"),
        ("questions twelve", "Clinic Quiz"),
    ]:
        page.get_by_role("searchbox").fill(words)
        assert found(page)[0] == first, words
        assert parse_qs(urlsplit(page.url).query) == {"q": [words]}
    page.get_by_role("searchbox").fill("zzzz")
    assert found(page) == []
    expect(page.get_by_text("No benchmark fits")).to_be_visible()


def test_filters_live_in_the_url_and_survive_a_visit_to_a_page(visit, served):
    page = visit(served).page
    page.get_by_label("Contamination risk").select_option("Low or medium")
    assert found(page) == ["Clinic Quiz", "Old Quiz Hard"]
    page.get_by_label("Runs in").select_option("lm_eval")
    assert parse_qs(urlsplit(page.url).query) == {"risk": ["low,medium"], "harness": ["lm_eval"]}
    assert found(visit(page.url).page) == ["Clinic Quiz"]
    page.locator("#found a").click()
    expect(page.locator("h1")).to_have_text("Clinic Quiz")
    page.go_back()
    expect(page.locator("#tally")).to_have_text(f"1 of {len(RECORDS)} benchmarks")
    page.get_by_role("button", name="Clear").click()
    assert urlsplit(page.url).query == "" and len(found(page)) == 10


def test_a_filter_never_lets_the_unknown_pass_for_safe(visit, served):
    page = visit(f"{served}?commercial=allowed").page
    assert found(page) == ["Clinic Quiz"]
    for query, names in [("risk=lo", []), ("harness=inspect_evals", []), ("risk=unknown&q=vague", ["Vague"])]:
        page.goto(f"{served}?{query}")
        assert found(page) == names, query
    for verdict in ("status", "risk", "saturation", "licence"):
        assert page.locator(f"#found .mark.unknown.{verdict}").count() == 1, verdict


def test_show_more_reaches_every_match_and_draws_rows_as_the_templates_do(visit, served):
    page = visit(served).page
    rows = (
        "items => items.map(item => [item.innerText, [...item.querySelectorAll('*')].map(e => e.className)])"
    )
    written = page.locator("#found li").evaluate_all(rows)
    page.get_by_label("Category").select_option("math")
    while page.locator("#more").is_visible():
        page.locator("#more").click()
    assert len(set(found(page))) == MEMBERS
    page.get_by_role("button", name="Clear").click()
    assert page.locator("#found li").evaluate_all(rows) == written


def test_back_finds_the_list_as_it_was_left(visit, served):
    page = visit(f"{served}?q=part").page
    page.locator("#more").click()
    shown = found(page)
    page.locator("#found a").last.click()
    expect(page.locator("h1")).to_have_text(shown[-1])
    page.go_back()
    expect(page.locator("#found a")).to_have_text(shown)
    expect(page.locator("#found a").last).to_be_in_viewport()
    assert len(shown) == 70


def test_a_row_says_why_it_matched_and_gives_the_licence(visit, served):
    page = visit(f"{served}?q=helthcare").page
    expect(page.locator("#notes")).to_have_text("Nothing has “helthcare”, so this is for “healthcare”.")
    expect(page.locator("#found .why")).to_have_text("Matches topic “medicine”")
    expect(page.locator("#found .licence.good")).to_have_text("CC-BY-4.0")


def test_lineage_pictures_lead_from_page_to_page(visit, home):
    page = visit(home).page
    page.locator('.lineage a[data-id="old_quiz"]').click()
    expect(page.locator("h1")).to_have_text("Old Quiz")
    page.locator('.lineage a[data-id="quiz"]').click()
    expect(page.locator("h1")).to_have_text("Clinic Quiz")


def test_without_javascript_the_lists_take_the_place_of_the_search(visit, sample_site):
    page = visit(sample_site / "index.html", java_script_enabled=False).page
    expect(page.locator("#search")).to_be_hidden()
    page.get_by_role("link", name="A to Z").click()
    page.get_by_role("link", name="Clinic Quiz").click()
    expect(page.locator(".run pre")).to_contain_text("medqa_4options")
    expect(page.locator("button:visible")).to_have_count(0)
    page.locator('.lineage a[data-id="old_quiz"]').click()
    expect(page.locator("h1")).to_have_text("Old Quiz")


@pytest.mark.parametrize("scripts", [True, False])
def test_an_alias_leads_to_the_canonical_page_and_keeps_its_own_record(visit, served, scripts):
    page = visit(f"{served}benchmark/quiz_alias", java_script_enabled=scripts).page
    page.wait_for_url(f"{served}benchmark/quiz/index.html")
    page.locator("aside").get_by_role("link", name="Quiz Alias").click()
    expect(page.locator(".lead")).to_have_text("Only the alias says this.")


def test_a_fragment_of_an_alias_stays_with_the_alias(visit, served):
    page = visit(served).page
    page.evaluate("location = 'benchmark/quiz_alias#dataset'")
    page.wait_for_url(f"{served}benchmark/quiz_alias/record.html#dataset")
    expect(page.locator("#dataset")).to_contain_text("7 items")


def test_the_keyboard_alone_finds_a_benchmark_and_copies_its_command(visit, served):
    page = visit(served, permissions=["clipboard-read", "clipboard-write"]).page
    keys, focused = page.keyboard, page.locator(":focus")
    keys.press("/")
    keys.type("clinic")
    keys.press("Enter")
    expect(focused).to_have_text("Clinic Quiz")
    keys.press("Enter")
    page.wait_for_url("**/quiz/index.html")
    keys.press("Tab")
    expect(focused).to_have_text("Skip to content")
    keys.press("Enter")
    for _ in range(10):
        keys.press("Tab")
        expect(focused).to_have_css("outline-style", "solid")
        if focused.inner_text() == "Copy":
            break
    keys.press("Enter")
    expect(focused).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "--tasks medqa_4options" in copied and copied == page.locator(".run pre").first.inner_text()


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE], ids=["desktop", "phone"])
def test_the_first_screen_answers_whether_to_use_it(visit, served, viewport):
    page = visit(f"{served}benchmark/quiz/", viewport=viewport).page
    expect(page.locator(".verdicts")).to_be_in_viewport(ratio=1)
    expect(page.locator(".run pre")).to_be_in_viewport(ratio=1)
    card = page.locator(".lineage-focus").bounding_box()
    assert card["x"] >= 0 and card["x"] + card["width"] <= viewport["width"]


def test_a_hostile_record_stays_inert_even_without_the_security_policy(visit, served, sample_site):
    page = visit(f"{served}?q=script", bypass_csp=True).page
    assert found(page) == [ATTACK]
    assert page.evaluate("window.attacked") is None
    holders = [path for path in sample_site.rglob("index.html") if "attacked" in path.read_text("utf-8")]
    one_of_each_kind = {path.relative_to(sample_site).parts[0]: path for path in sorted(holders)}
    one_of_each_kind["benchmark"] = sample_site / "benchmark/hostile/index.html"
    assert len(one_of_each_kind) > 6
    for path in one_of_each_kind.values():
        page.goto(served + path.relative_to(sample_site).as_posix())
        assert page.evaluate("window.attacked") is None, path
    page.goto(f"{served}?q={ATTACK}&category={ATTACK}")
    assert page.evaluate("window.attacked") is None


@pytest.mark.parametrize(("scheme", "viewport"), [("light", {"width": 1280, "height": 800}), ("dark", PHONE)])
def test_axe_finds_nothing_serious_and_no_page_scrolls_sideways(visit, served, scheme, viewport):
    page, axe, faults = visit(served, color_scheme=scheme, viewport=viewport).page, Axe(), []
    for folder in KINDS_OF_PAGE:
        page.goto(served + folder)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], folder
        # The ontology's hundreds of entries are all made alike, and would take most of the time.
        page.evaluate("document.querySelectorAll('.terms > :nth-child(n + 12)').forEach(row => row.remove())")
        faults += [
            (folder, violation["id"], violation["nodes"][0]["html"][:150])
            for violation in axe.run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert faults == []
