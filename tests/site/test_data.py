"""What the site offers to programs, read with rdflib."""

import csv
import hashlib
import json
from xml.etree import ElementTree

import pyoxigraph
import pytest
from rdflib import DCTERMS, RDF, SH, VOID, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic

from kg.site import Site
from kg.site.pages import hosting
from kg.store import BuildFolder
from tests.conftest import ROOT
from tests.site.pages import page_at
from tests.site.samples import ATTACK, BASE

pytestmark = pytest.mark.filterwarnings("ignore:ConjunctiveGraph is deprecated")

DCAT = Namespace("http://www.w3.org/ns/dcat#")
SPDX = Namespace("http://spdx.org/rdf/terms#")
CATALOGUE = URIRef(f"{BASE}catalogue")


def read(path):
    return Graph().parse(path, format="json-ld" if path.suffix == ".jsonld" else "turtle")


@pytest.mark.parametrize(
    ("name", "ending"),
    [("sample", ".ttl"), ("sample", ".jsonld"), ("starter", ".ttl"), ("starter", ".jsonld")],
)
def test_each_twin_holds_its_node_and_fragments_as_the_graph_does(request, name, ending):
    site, build = request.getfixturevalue(f"{name}_site"), request.getfixturevalue(f"{name}_build")
    base, documents = BuildFolder.open(build).base, {}
    for triple in Graph().parse(build / "graph.nt"):
        if triple[0].startswith(base) and not triple[0].startswith(f"{base}ontology#"):
            documents.setdefault(triple[0].removeprefix(base).partition("#")[0], set()).add(triple)
    assert documents.pop("catalogue") < set(read(site / f"catalogue{ending}"))
    assert len(documents) > 100
    for path, triples in documents.items():
        assert set(read(site / f"{path}{ending}")) == triples, path
        links = [link["href"] for link in page_at(site, path).all("link", rel="alternate")]
        assert (site / f"{path}{ending}") in [(site / path / link).resolve() for link in links], path


@pytest.mark.parametrize("ending", [".ttl", ".jsonld"])
def test_the_ontology_and_the_shapes_have_twins(sample_site, sample_build, ending):
    assert isomorphic(read(sample_site / f"ontology{ending}"), read(sample_build / "ontology.ttl"))
    twin, shapes = read(sample_site / f"shapes{ending}"), read(sample_build / "shapes.ttl")
    assert sorted(twin.predicates()) == sorted(shapes.predicates())


def test_dumps_are_the_builds_files_with_their_checksums(sample_site, sample_build):
    sums = dict(
        reversed(line.split("  ")) for line in (sample_site / "dumps/SHA256SUMS").read_text().splitlines()
    )
    assert {path.name for path in (sample_site / "dumps").iterdir()} == {*sums, "SHA256SUMS"}
    for name, checksum in sums.items():
        content = (sample_site / "dumps" / name).read_bytes()
        assert content == (sample_build / name).read_bytes()
        assert hashlib.sha256(content).hexdigest() == checksum
        assert checksum in page_at(sample_site, "catalogue").text


@pytest.mark.parametrize("name", ["catalogue.ttl", "catalogue.jsonld", ".well-known/void"])
def test_void_and_dcat_describe_the_graph_truly(sample_site, sample_build, name):
    about, graph = read(sample_site / name), Graph().parse(sample_build / "graph.nt")
    assert {VOID.Dataset, DCAT.Catalog} <= set(about.objects(CATALOGUE, RDF.type))
    assert about.value(CATALOGUE, DCTERMS.license) == URIRef("http://spdx.org/licenses/CC-BY-4.0")
    assert about.value(CATALOGUE, VOID.triples) == Literal(len(graph))
    assert about.value(CATALOGUE, VOID.classes) == Literal(len(set(graph.objects(None, RDF.type))))
    assert about.value(CATALOGUE, VOID.sparqlEndpoint) is None
    partitions = list(about.objects(CATALOGUE, VOID.classPartition))
    assert len(partitions) > 20
    for partition in partitions:
        members = set(graph.subjects(RDF.type, about.value(partition, VOID["class"])))
        assert about.value(partition, VOID.entities) == Literal(len(members))
    dumps = list(about.objects(CATALOGUE, DCAT.distribution))
    assert len(dumps) == 3
    for dump in dumps:
        address = about.value(dump, DCAT.downloadURL)
        content = (sample_site / address.removeprefix(BASE)).read_bytes()
        assert (CATALOGUE, VOID.dataDump, address) in about
        assert about.value(dump, DCAT.byteSize).value == len(content)
        checksum = about.value(about.value(dump, SPDX.checksum), SPDX.checksumValue)
        assert checksum.value == hashlib.sha256(content).digest()


def markup_of(site, folder):
    return [json.loads(script) for script in page_at(site, folder).scripts]


def test_each_record_and_the_catalogue_are_marked_up_as_datasets(sample_site, sample_build):
    ids = set(BuildFolder.open(sample_build).ids) - {"quiz_alias"}
    for folder in ["catalogue", *(f"benchmark/{record_id}" for record_id in ids)]:
        (markup,) = markup_of(sample_site, folder)
        assert (markup["@type"], markup["url"]) == ("Dataset", BASE + folder)
        assert markup["name"] and 50 <= len(markup["description"]) <= 5000
    assert markup_of(sample_site, "benchmark/hostile")[0]["name"] == ATTACK
    assert markup_of(sample_site, "benchmark/quiz_mini") == []


def test_the_markup_gives_a_licence_only_where_one_plainly_covers_the_data(sample_site):
    (quiz,), (vague,) = (markup_of(sample_site, f"benchmark/{name}") for name in ("quiz", "vague"))
    assert quiz["license"] == "http://spdx.org/licenses/CC-BY-4.0"
    assert [person["name"] for person in quiz["creator"]] == ["Author One", "Author Two"]
    assert "license" not in vague
    graph = Graph().parse(data=json.dumps(quiz), format="json-ld")
    assert (None, RDF.type, URIRef("https://schema.org/Dataset")) in graph


def addresses_in(content):
    return [loc.text for loc in ElementTree.fromstring(content).findall(".//{*}loc")]


def test_the_sitemap_lists_records_and_no_redirect(sample_site):
    listed = addresses_in((sample_site / "sitemap.xml").read_bytes())
    assert {BASE, f"{BASE}benchmark/quiz/", f"{BASE}organization/example-lab/"} <= set(listed)
    assert f"{BASE}benchmark/quiz_alias/" not in listed and len(listed) == len(set(listed))
    assert f"Sitemap: {BASE}sitemap.xml" in (sample_site / "robots.txt").read_text()


def test_a_long_sitemap_is_cut_into_parts(sample_site, sample_build, monkeypatch):
    monkeypatch.setattr(hosting, "_SITEMAP_LIMIT", 100)
    site = Site(BuildFolder.open(sample_build))
    names = [address.removeprefix(BASE) for address in addresses_in(site.file("sitemap.xml").read())]
    parts = [addresses_in(site.file(name).read()) for name in names]
    assert len(parts) > 1 and max(map(len, parts)) == 100
    whole = addresses_in((sample_site / "sitemap.xml").read_bytes())
    assert [address for part in parts for address in part] == whole


def test_every_library_query_is_a_sparql_example_that_parses(starter_site):
    examples = read(starter_site / ".well-known/sparql-examples")
    texts = {
        node.partition("#")[2]: examples.value(node, SH.select | SH.construct | SH.ask)
        for node in examples.subjects(RDF.type, SH.SPARQLExecutable)
    }
    assert texts.keys() == {path.stem for path in ROOT.glob("queries/*.rq")}
    for name, text in texts.items():
        pyoxigraph.Store().query(str(text))
        assert str(text) == (starter_site / "queries" / name / "query.rq").read_text("utf-8")


@pytest.mark.parametrize("name", ["benchmarks", "usable"])
def test_a_querys_page_and_csv_give_the_command_lines_answer(kg, sample_site, sample_build, name):
    rows = list(csv.reader(kg("query", name, "--graph", sample_build, "--format", "csv").stdout.splitlines()))
    with (sample_site / "queries" / name / "answer.csv").open(encoding="utf-8", newline="") as stream:
        assert list(csv.reader(stream)) == rows
    page = page_at(sample_site, f"queries/{name}")
    assert f"Answer {len(rows) - 1} row" in page.text
    assert f"../../benchmark/{rows[1][0]}/index.html" in page.links
    assert ("These are the first 100 rows" in page.text) == (len(rows) > 101)


def test_every_query_has_an_answer_in_the_starter_catalogue(starter_site):
    pages = {path.parent.name: page_at(path.parent, "") for path in starter_site.glob("queries/*/index.html")}
    assert len(pages) >= 25
    assert [name for name, page in pages.items() if "There is no answer to show" in page.text] == []
