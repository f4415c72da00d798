"""Leaderboards and the pages of models and runs, on the site and on the server."""

import re

import pytest

from kg.site import Site
from kg.store import BuildFolder
from tests.scores.samples import PAPER, SECRETS, built
from tests.serving.server import serving
from tests.site.pages import Crawler, Page, page_at


@pytest.fixture(scope="module")
def site(graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scores") / "site"
    graph.write_site(folder)
    return folder


def model_path(graph, model_id):
    (row,) = graph.query(f'SELECT ?m {{ ?m a bkg:Model ; skos:notation "{model_id}" }}')
    return row["m"].removeprefix(graph.base)


def test_a_benchmark_has_its_ranking_and_plot_and_each_number_leads_to_its_source(site):
    page = page_at(site, "benchmark/quiz")
    assert re.search(r"1 org/large.*2 org/late ties with the best.*3 org/small", page.text)
    assert "Limited run, not ranked" in page.text
    assert "The line follows the best of them so far, which is org/large: 80.0" in page.text
    assert page.all("a", href=PAPER, title="80.1 in the source")
    (number,) = page.all("a", title="0.79 in the source")
    assert "org/late" in page_at(site, "benchmark/quiz", number["href"]).text


def test_a_model_has_the_scores_of_all_its_ids(site, graph):
    for model_id in ("org/small", "ORG/Small"):
        page = page_at(site, model_path(graph, model_id))
        assert "Scores 6" in page.text
        assert "homework no record" in page.text


def test_no_link_is_broken(site):
    crawler = Crawler(f"{site.as_uri()}/").crawl()
    assert crawler.faults == []
    assert any("/run/" in address for address in crawler.pages)


def test_no_key_home_folder_or_prompt_reaches_the_build_the_site_or_a_finding(site, graph, scored_build):
    assert "syntax-error" in {finding.code for finding in graph.findings}
    texts = {finding.code: f"{finding.message} {finding.fix}".encode() for finding in graph.findings}
    files = [path for path in (*scored_build.glob("graph.*"), *site.rglob("*")) if path.is_file()]
    texts |= {path: path.read_bytes() for path in files}
    assert [(place, s) for place, text in texts.items() for s in SECRETS if s.encode() in text] == []


def test_the_server_has_the_same_pages(graph, scored_build):
    with serving("--graph", scored_build) as server:
        for path, words in (
            (model_path(graph, "org/small"), "Scores 6"),
            ("benchmark/quiz/leaderboard/", "7"),
        ):
            response = server.http.get(path, headers={"Accept": "text/html"}, follow_redirects=True)
            assert words in Page(response.raise_for_status().text).text


def test_a_long_leaderboard_is_paged_and_names_stay_text(tmp_path):
    built(tmp_path, {"a.csv": "model,Quiz\n" + "".join(f"<b>m{n}</b>,{n / 4}%\n" for n in range(250))})
    site = Site(BuildFolder.open(tmp_path / "build"), live=True)
    names = ["index.html", "leaderboard/index.html", "leaderboard/page-2.html", "leaderboard/page-3.html"]
    pages = [Page(site.file(f"benchmark/quiz/{name}").read().decode()) for name in names]
    ranked = [[int(n) for n in re.findall(r"<b>m(\d+)</b>", page.text)] for page in pages]
    assert ranked[0][:10] == ranked[1][:10]
    assert [len(models) for models in ranked[1:]] == [100, 100, 50]
    assert [n for models in ranked[1:] for n in models] == list(range(249, -1, -1))
