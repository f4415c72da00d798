"""No link is broken and every IRI resolves, on a plain file server under a sub-path and from disk."""

import re
from xml.etree import ElementTree

import pyoxigraph
import pytest

from kg.store import BuildFolder
from tests.site.pages import Crawler, file_server


@pytest.fixture(scope="module", params=["sample", "starter", "catalogue"])
def published(request):
    """A site's folder and its base."""
    build = request.getfixturevalue(f"{request.param}_build")
    return request.getfixturevalue(f"{request.param}_site"), BuildFolder.open(build).base


def iris_under(base, site):
    names = ("dumps/graph.ttl", "catalogue.ttl", "ontology.ttl", "shapes.ttl", "queries.ttl")
    terms = {term for name in names for quad in pyoxigraph.parse(path=site / name) for term in quad.triple}
    return {t.value for t in terms if isinstance(t, pyoxigraph.NamedNode) and t.value.startswith(base)}


def test_links_iris_and_the_sitemap_resolve_on_a_file_server(published):
    site, base = published
    iris = iris_under(base, site)
    listed = [loc.text for loc in ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")]
    assert len(iris) > 300 and len(listed) > 100
    with file_server(site) as root:
        crawler = Crawler(root).crawl()
        for iri in iris:
            page = crawler.check(root + iri.removeprefix(base), "the graph")
            assert page or iri.startswith(f"{base}dumps/"), iri
        for address in listed:
            assert crawler.check(root + address.removeprefix(base), "the sitemap"), address
    assert crawler.faults == []


def test_links_lead_to_every_page_from_disk(published):
    site, _ = published
    crawler = Crawler(site.as_uri() + "/").crawl()
    assert crawler.faults == []
    unreached = [path for path in site.rglob("*.html") if path.as_uri() not in crawler.pages]
    # Only an alias's IRI leads to its redirect.
    assert [path for path in unreached if not path.with_name("record.html").exists()] == []
    for address, page in crawler.pages.items():
        if page:
            assert len(page.ids) == len(set(page.ids)), address
            assert len(page.all("h1")) == 1, address
            assert not [link for link in page.links if link.startswith("/")], address


def test_the_crawler_finds_a_broken_link_and_a_missing_fragment(tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><a href="gone.html"></a><a href="#lost"></a>')
    faults = Crawler(tmp_path.as_uri() + "/").crawl().faults
    assert sorted(re.search("gone|lost", fault)[0] for fault in faults) == ["gone", "lost"]
