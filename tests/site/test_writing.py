"""The output folder, and the `Site` that a server renders on demand."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from kg.site import Site, write_site, writer
from kg.store import BuildFolder
from tests.site.pages import Page, page_at
from tests.site.samples import ATTACK, BASE, CREDIT, page


def contents_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def small_build(build_of):
    return build_of(page("only"))


def test_a_new_site_replaces_the_old_one_whole(kg, sample_site, small_build, tmp_path):
    site = shutil.copytree(sample_site, tmp_path / "site")
    shutil.copytree(small_build, tmp_path / "build")
    done = kg("site", cwd=tmp_path)
    assert done.stdout == "" and f"Wrote site: {len(contents_of(site)) - 1} files" in done.stderr
    assert (site / "benchmark/only.ttl").exists() and not (site / "benchmark/quiz").exists()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["build", "site"]
    assert "This catalogue states no licence" in page_at(site, "benchmark/only").text


@pytest.mark.parametrize("target", ["a site with a foreign file", "the build", "a file"])
def test_it_overwrites_nothing_that_it_did_not_write(kg, sample_site, small_build, tmp_path, target):
    output = tmp_path / "out"
    if target == "a file":
        output.write_text("mine")
    elif target == "the build":
        shutil.copytree(small_build, output)
    else:
        (shutil.copytree(sample_site, output) / "CNAME").write_text("example.org")
    before = contents_of(tmp_path)
    assert "Give a new or empty folder" in kg("site", "--graph", small_build, "-o", output, code=2).stderr
    assert contents_of(tmp_path) == before


def test_a_missing_or_damaged_build_leaves_the_last_site_whole(kg, sample_site, small_build, tmp_path):
    site = shutil.copytree(sample_site, tmp_path / "site")
    assert "Run `kg build`" in kg("site", cwd=tmp_path, code=2).stderr
    (shutil.copytree(small_build, tmp_path / "build") / "graph.ttl").write_text("# cut")
    assert "graph.ttl does not match its checksum" in kg("site", cwd=tmp_path, code=2).stderr
    assert contents_of(site) == contents_of(sample_site)


def test_several_processes_write_the_same_bytes_as_one(sample_site, sample_build, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_BUNDLES_A_TASK", 10)
    write_site(BuildFolder.open(sample_build), tmp_path, cores=2)
    assert contents_of(tmp_path) == contents_of(sample_site)


def test_a_catalogues_own_settings_and_queries_stay_text(kg, site_of, tmp_path):
    (tmp_path / "one.json").write_text(json.dumps(page("only")))
    keys = ("title", "description", "licence", "credit")
    (tmp_path / "kg.toml").write_text("".join(f"{key} = {json.dumps(ATTACK)}\n" for key in keys))
    (tmp_path / "queries").mkdir()
    for name, text in {
        "any": "ASK { ?s ?p ?o }",
        "link": "SELECT ?x { BIND(<javascript:attacked=1> AS ?x) }",
        "made": "CONSTRUCT { ?s a <urn:x:made> } { ?s a <https://w3id.org/benchkg/ontology#Benchmark> }",
    }.items():
        (tmp_path / f"queries/{name}.rq").write_text(f"#+ summary: {json.dumps(ATTACK)}\n{text}\n")
    kg("build", "one.json", cwd=tmp_path)
    site = site_of(tmp_path / "build")
    for folder, words in {
        "": "",
        "catalogue": "",
        "queries/any": "Yes.",
        "queries/made": "urn:x:made",
    }.items():
        shown = page_at(site, folder)
        assert ATTACK in shown.text and words in shown.text and not shown.all("img")
    link = page_at(site, "queries/link")
    assert "Answer 1 row" in link.text and not [href for href in link.links if "attacked" in href]


def test_threads_render_on_demand_what_is_written(sample_site, sample_build):
    site, written = Site(BuildFolder.open(sample_build)), contents_of(sample_site)
    del written[".kg-output"]
    with ThreadPoolExecutor(4) as pool:
        assert (
            dict(zip(written, pool.map(lambda path: site.file(path).read(), written), strict=True)) == written
        )
    assert sorted(site.paths()) == sorted(written)


def test_a_path_that_the_site_lacks_has_no_file(sample_build):
    site = Site(BuildFolder.open(sample_build))
    paths = ["", "benchmark/quiz", "benchmark/none/index.html", "benchmark/page-3.html", "benchmark/quiz.nt"]
    paths += ["dumps/findings.json", "dumps/../manifest.json", "assets/../site.py", "a b/>\n.ttl", "é\0.html"]
    assert [path for path in paths if site.file(path)] == []
    assert site.representations("benchmark/none") == site.representations("benchmark/quiz.ttl") == {}
    for path in ("", "ontology", "benchmark/quiz", "paper/arxiv-2401.00001"):
        files = site.representations(path)
        assert [site.file(name).media_type for name in files.values()] == list(files)
        assert list(files) == ["text/html", "text/turtle", "application/ld+json"]


def test_a_live_site_names_its_endpoint_and_lays_out_a_servers_error(sample_site, sample_build):
    site = Site(BuildFolder.open(sample_build), live=True)
    assert f"void:sparqlEndpoint <{BASE}sparql>" in site.file(".well-known/void").read().decode()
    answer = "queries/benchmarks/answer.csv"
    assert site.file(answer).read() == (sample_site / answer).read_bytes()
    shown = Page(site.error_page("a/b", "Not found", "Ask <b>it").decode())
    assert {"../assets/base.css", "../sparql"} <= set(shown.links)
    assert "Ask <b>it" in shown.text and CREDIT in shown.text
