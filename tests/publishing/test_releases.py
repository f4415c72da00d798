"""IRIs that last from release to release, `kg rename`, and what a release says of itself."""

import json
import re
import shutil
from urllib.parse import unquote

import pytest
import rdflib

import kg as api
from tests.publishing.samples import PUBLIC, contents, write_catalogue

LASTING = """SELECT DISTINCT ?thing { ?thing a ?kind
    VALUES ?kind { bkg:Benchmark org:Organization foaf:Person bkg:Paper bkg:Model } }"""


def settings(version):
    return f"""base = "{PUBLIC}"
title = "A catalogue"
description = "Benchmarks that an institute tracks, with their lineage, their licences and their risks."
publisher = "Example Institute"
licence = "CC-BY-4.0"
version = "{version}"
issued = 2026-0{version}-01
doi = "10.5072/example.{version}"
"""


def replace_in(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def three_releases(kg, outside_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases")
    records = shutil.copytree(outside_data / "catalogue", folder / "records")
    (records / "kg.toml").unlink(missing_ok=True)
    page = {"id": "local", "publisher": {"org": "Northwind Laboratries", "authors": ["Alan Turing"]}}

    def release(version, *options):
        (folder / "kg.toml").write_text(settings(version))
        kg("build", "-o", f"v{version}", *options, cwd=folder)

    write_catalogue(folder, "", page)
    release(1)
    kg("rename", "gsm8k", "gsm8k_2021", cwd=folder)
    next(records.rglob("hellaswag.md")).unlink()
    release(2, "--previous", "v1")
    replace_in(records / "local.yaml", "Laboratries", "Laboratories")
    kg("rename", "gsm8k_2021", "grade_school_math", cwd=folder)
    release(3, "--previous", "v2")
    kg("site", "--graph", "v3", "-o", "site", cwd=folder)
    return folder


def test_every_iri_of_the_first_release_resolves_on_the_site_of_the_third(three_releases):
    things = [row["thing"] for row in api.load(three_releases / "v1").query(LASTING)]
    paths = [unquote(thing.removeprefix(PUBLIC)).partition("#") for thing in things if PUBLIC in thing]
    assert len(paths) > 900
    assert not [path for path, _, _ in paths if not (three_releases / "site" / path / "index.html").is_file()]
    third = (three_releases / "v3/graph.nt").read_text("utf-8")
    assert set(things) <= set(re.findall(r"^<([^>]+)>", third, re.MULTILINE))


def test_a_move_leads_on_and_a_deletion_leaves_a_tombstone(kg, three_releases):
    second, third = api.load(three_releases / "v2"), api.load(three_releases / "v3")
    removed = [each.message for each in second.findings if each.code == "iri-removed"]
    assert len(removed) == 1 and "hellaswag" in removed[0]
    assert not [each for each in third.findings if each.code == "iri-removed"]
    assert third.ask(f"""ASK {{ benchmark:gsm8k dct:isReplacedBy benchmark:grade_school_math .
        <{PUBLIC}organization/northwind-laboratries> dct:isReplacedBy
            <{PUBLIC}organization/northwind-labs> .
        benchmark:hellaswag a bkg:FormerIri
        FILTER NOT EXISTS {{ benchmark:hellaswag dct:isReplacedBy ?x }} }}""")
    assert "grade_school_math" in kg("show", "GSM8K", "--graph", "v3", cwd=three_releases).stdout
    assert "grade_school_math" in str(third.query("licences", benchmark="gsm8k"))
    [old], [new] = (third.audit(name).claims for name in ("gsm8k", "grade_school_math"))
    assert (old.benchmark, old.codes) == ("grade_school_math", new.codes)


def test_a_release_can_be_cited(three_releases):
    site = three_releases / "site"
    assert (site / "dumps/graph-3.ttl").read_bytes() == (site / "dumps/graph.ttl").read_bytes()
    page = (site / "catalogue/index.html").read_text("utf-8")
    assert "https://doi.org/10.5072/example.3" in page
    markup = json.loads(re.search(r'ld\+json">(.*?)</script>', page, re.DOTALL)[1])
    assert {"name", "description", "version", "identifier", "license", "distribution"} <= markup.keys()
    assert "grade_school_math" in (site / "changes/index.html").read_text("utf-8")
    versions = api.load(three_releases / "v3").query("""SELECT ?version {
        ?c a dcat:Catalog ; dcat:previousVersion+ [ dcat:version ?version ] } ORDER BY ?version""")
    assert [row["version"] for row in versions] == ["1", "2"]


def test_the_description_has_what_dcat_ap_makes_mandatory(three_releases):
    graph = rdflib.Graph().parse(three_releases / "site/catalogue/dcat-ap.ttl")
    dcat, dct, foaf = rdflib.DCAT, rdflib.DCTERMS, rdflib.FOAF
    mandatory = {
        dcat.Catalog: (dct.title, dct.description, dct.publisher),
        dcat.Dataset: (dct.title, dct.description),
        dcat.Distribution: (dcat.accessURL,),
        foaf.Agent: (foaf.name,),
    }
    for kind, properties in mandatory.items():
        nodes = list(graph.subjects(rdflib.RDF.type, kind))
        assert nodes and all((node, each, None) in graph for node in nodes for each in properties), kind
    whole = rdflib.Graph().parse(three_releases / "site/catalogue.ttl")
    texts = [graph.value(node, rdflib.RDFS.label) for node in graph.objects(None, dct.rights)]
    assert texts == list(whole.objects(None, dct.rights)) != []


def test_rename_mends_references_and_keeps_comments(kg, tmp_path):
    records = write_catalogue(tmp_path, "", {"id": "child", "lineage": {"predecessor": "old"}})
    text = "# Checked in May\nid: old\nname: Sums\ncategory: math\ncontamination: {risk: high}\n"
    (records / "old.yaml").write_text(text)
    before = contents(tmp_path)
    kg("rename", "old", "new", "--dry-run", cwd=tmp_path)
    assert "child" in kg("rename", "old", "child", cwd=tmp_path, code=2).stderr
    kg("rename", "nothing", "new", cwd=tmp_path, code=2)
    kg("rename", "old", "../new", cwd=tmp_path, code=2)
    assert contents(tmp_path) == before
    kg("rename", "old", "new", cwd=tmp_path)
    assert (records / "new.yaml").read_text() == text.replace("id: old", "id: new")
    assert "predecessor: new" in (records / "child.yaml").read_text()
    write_catalogue(tmp_path, "", {"id": "late", "lineage": {"family": "old"}})
    assert api.build(records, output=tmp_path / "build").ok
    graph = api.load(tmp_path / "build")
    assert graph.ask("ASK { benchmark:old dct:isReplacedBy benchmark:new }")
    assert "high-risk-parent" in graph.audit("late").claims[0].codes
    assert "high" in str(graph.query("exposure", benchmark="late"))


def test_a_cycle_of_aliases_is_an_error(tmp_path):
    for own, other in (("one", "two"), ("two", "one")):
        page = {"id": own, "name": own, "category": "math"}
        envelope = {"page": page, "disposition": {"status": "alias", "canonical_id": other}}
        (tmp_path / f"{own}.json").write_text(json.dumps(envelope))
    report = api.check(tmp_path)
    assert not report.ok and report.findings[0].code == "alias-cycle"


def test_adding_an_arxiv_id_keeps_the_authors_iris(tmp_path):
    page = {"id": "sums", "publisher": {"authors": ["Alan Turing"]}, "paper": {"title": "On sums"}}
    api.build(write_catalogue(tmp_path, "", page), output=tmp_path / "first")
    page["paper"]["arxiv"] = "2401.00001"
    api.build(write_catalogue(tmp_path, "", page), output=tmp_path / "second", previous=tmp_path / "first")
    [before], [after] = (
        api.load(tmp_path / name).query("SELECT ?who { benchmark:sums dct:creator ?who }")
        for name in ("first", "second")
    )
    assert api.load(tmp_path / "second").ask(f"ASK {{ <{before['who']}> dct:isReplacedBy <{after['who']}> }}")


@pytest.mark.parametrize(
    "setting", ['issued = "31.02.2026"', 'doi = "none"', "version = 1.10", 'previous = "records"']
)
def test_a_wrong_release_setting_is_refused(tmp_path, setting):
    with pytest.raises(api.KgError, match=setting.split()[0]):
        api.build(write_catalogue(tmp_path, setting, {"id": "sums"}), output=tmp_path / "build")
    assert not (tmp_path / "build").exists()
