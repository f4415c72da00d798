"""The audit and the suite from a server, and a model's audit on a static site."""

import pytest
from playwright.sync_api import expect

from tests.answers.samples import MARKUP
from tests.serving.server import serving

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def server(answers_build):
    with serving("--graph", answers_build) as server:
        yield server


def test_the_routes_give_what_the_api_does(server, answers):
    audit = answers.audit(["Quiz: 70%", "Novel"], cutoff="2024", commercial=True)
    asked = {"cutoff": "2024", "commercial": "true"}
    assert server.get("audit", claims=["Quiz: 70%", "Novel"], **asked).text == audit.render("json")
    headers = {"Content-Type": "text/plain", "Accept": "text/csv"}
    posted = server.http.post("audit", params=asked, content="Quiz: 70%\nNovel\n", headers=headers)
    assert posted.text == audit.render("csv")
    suite = answers.suite(topics=["math", "medical"], size=3)
    assert server.get("suite", topic=["math", "medical"], size=3).text == suite.render("json")
    assert server.get("suite", topic="math,medical", size=3, format="shell").text == suite.render("shell")
    assert {"/search", "/audit", "/suite"} <= server.get("openapi.json").json()["paths"].keys()


def test_the_server_reads_no_file_and_refuses_wrong_calls(server, answers_build):
    path = str(answers_build.parent / "scores.csv")
    assert [claim["claim"] for claim in server.get("audit", claims=path).json()["claims"]] == [path]
    for route, wrong, message in [
        ("audit", {}, "nothing to audit"),
        ("audit", {"claim": "Quiz"}, "Did you mean 'claims'"),
        ("audit", {"claims": "Quiz", "format": "latex"}, "text, markdown, csv, json"),
        ("suite", {"topic": "medcial"}, "Did you mean 'medical'"),
        ("suite", {"size": "few"}, "whole number"),
    ]:
        response = server.get(route, **wrong)
        assert response.status_code == 400 and message in response.text, response.text
    assert server.http.post("audit", data={"claims": "Quiz\n" * 30_000}).status_code == 413


def test_claims_are_pasted_into_a_box(visit, server):
    seen = visit(server.url)
    page = seen.page
    page.get_by_role("link", name="Audit", exact=True).click()
    page.get_by_label("Claims").fill(f"Quiz (5-shot): 70%\n{MARKUP} too")
    page.get_by_label("Training cutoff").fill("June")
    page.get_by_role("button", name="Audit").click()
    expect(page.get_by_role("alert")).to_contain_text("YYYY-MM")
    assert "400" in seen.errors.pop()
    page.get_by_label("Training cutoff").fill("2024-06")
    page.get_by_role("button", name="Audit").click()
    expect(page.locator(".audited .mark")).to_have_text(["high-risk", "before-cutoff", "not-in-catalogue"])
    expect(page.locator(".claim bdi").last).to_have_text(f"{MARKUP} too")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "high-risk before-cutoff" in download.value.path().read_text("utf-8")
    page.locator(".claim a").click()
    expect(page.locator("h1")).to_have_text("Quiz")


def test_a_suite_is_asked_for_in_a_form(visit, server, answers):
    page = visit(server.url).page
    page.get_by_role("link", name="Suite", exact=True).click()
    page.get_by_label("Topics").fill("math, safety")
    page.get_by_label("Harness").select_option("lm_eval")
    page.get_by_role("button", name="Pick a suite").click()
    expect(page.locator(".claim a")).to_have_text(["Proofs", MARKUP])
    expect(page.locator(".notice")).to_contain_text("the harness cost most")
    with page.expect_download() as download:
        page.get_by_role("button", name="Script").click()
    script = answers.suite(topics=["math", "safety"], harness="lm_eval").render("shell")
    assert download.value.path().read_text("utf-8") == script


def test_a_models_page_carries_its_audit_with_no_server(visit, answers, tmp_path):
    answers.write_site(tmp_path / "site")
    (small,) = tmp_path.glob("site/model/**/*small*/index.html")
    page = visit(small).page
    marks = ["high-risk", "before-cutoff", "saturated", "before-cutoff"]
    assert sorted(page.locator(".audited .mark").all_inner_texts()) == sorted(marks)
    expect(page.locator("#audit + .hint")).to_contain_text("Nothing is known of 1 task")
    expect(page.get_by_role("link", name="Suite", exact=True)).to_have_count(0)
