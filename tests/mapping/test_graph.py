import hashlib
import json
import random
import shutil
import subprocess

import pytest
import rdflib
import yaml
from rdflib import RDF, URIRef

from tests.conftest import KG, ROOT

BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")
B = rdflib.Namespace("https://w3id.org/benchkg/benchmark/")
GRAPH_FILES = ("graph.nt", "graph.ttl", "graph.jsonld")


def page(record_id, **fields):
    return {"id": record_id, "name": record_id.upper(), "category": "math", **fields}


def graph_of(build):
    return rdflib.Graph().parse(build / "graph.nt")


@pytest.fixture(scope="module")
def starter(starter_build):
    return graph_of(starter_build)


def test_the_three_files_hold_one_graph_without_blank_nodes(starter_build, starter):
    for name in GRAPH_FILES[1:]:
        assert set(rdflib.Graph().parse(starter_build / name)) == set(starter)
    assert not any(isinstance(term, rdflib.BNode) for triple in starter for term in triple)
    lines = (starter_build / "graph.nt").read_bytes().splitlines()
    assert lines == sorted(set(lines))


def test_the_manifest_counts_and_checksums_the_folder(starter_build, starter):
    manifest = json.loads((starter_build / "manifest.json").read_bytes())
    records = len(list((ROOT / "records").glob("*.md"))) - 1
    assert manifest["counts"] == {"benchmarks": records, "placeholders": 0, "triples": len(starter)}
    assert manifest["files"] == {
        name: hashlib.sha256((starter_build / name).read_bytes()).hexdigest()
        for name in (*GRAPH_FILES, "ontology.ttl", "shapes.ttl", "findings.json")
    }


def test_stock_pyshacl_accepts_a_build_with_warnings(build_of):
    build = build_of(page("aa", status="superseded", lineage={"family": "gone"}, dataset={"license": "MIT"}))
    command = [KG.with_name("pyshacl"), "--allow-warnings", "-s", "shapes.ttl", "graph.ttl"]
    done = subprocess.run(command, cwd=build, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "sh:Warning" in done.stdout


def test_every_iri_under_the_base_is_described(starter):
    described = set(starter.subjects(RDF.type))
    used = {term for triple in starter for term in triple if isinstance(term, URIRef)}
    ours = {term for term in used if term.startswith("https://w3id.org/benchkg/") and "/ontology" not in term}
    assert ours - described == set()


def test_order_names_and_place_of_files_change_no_byte(kg, starter_build, tmp_path):
    pages = [file for file in (ROOT / "records").glob("*.md") if file.name != "README.md"]
    random.Random(1).shuffle(pages)
    files = [shutil.copy(file, tmp_path / f"é {number}.MD") for number, file in enumerate(pages)]
    kg("build", *files, "-o", tmp_path / "build", "--config", ROOT / "kg.toml", env={"PYTHONHASHSEED": "7"})
    for name in GRAPH_FILES:
        assert (tmp_path / "build" / name).read_bytes() == (starter_build / name).read_bytes()


def test_batches_and_workers_change_no_byte(kg, build_of, tmp_path):
    pages = [
        page(
            f"r{n}", lineage={"variants": [f"r{n * 7 % 310}"]}, publisher={"org": f"Example{'- '[n % 2]}Lab"}
        )
        for n in range(300)
    ]
    (tmp_path / "records").mkdir()
    for record in pages:
        (tmp_path / "records" / f"{record['id']}.yaml").write_text(yaml.safe_dump(record))
    kg("build", cwd=tmp_path)
    in_one_file = build_of(*pages)
    for name in GRAPH_FILES:
        assert (tmp_path / "build" / name).read_bytes() == (in_one_file / name).read_bytes()


def test_adding_a_record_renames_nothing(build_of):
    first = page(
        "bb", publisher={"org": "Example lab", "authors": ["Author One"]}, paper={"arxiv": "2401.00001"}
    )
    other = {
        **first,
        "id": "aa",
        "publisher": {"org": "Example Lab", "authors": ["Author Two", "Author One"]},
    }
    before, after = graph_of(build_of(first)), graph_of(build_of(other, first))
    assert set(before.subjects()) < set(after.subjects())
    assert after.value(B.aa, rdflib.DCTERMS.publisher) == after.value(B.bb, rdflib.DCTERMS.publisher)


def test_a_name_alone_makes_no_two_authors_one(build_of):
    authors = {"authors": ["Author One"]}
    graph = graph_of(
        build_of(
            page("aa", publisher=authors, paper={"arxiv": "2401.00001"}),
            page("bb", publisher=authors, paper={"url": "https://arxiv.org/pdf/2401.00001v2"}),
            page("cc", publisher=authors),
        )
    )
    aa, bb, cc = (graph.value(B[name], rdflib.DCTERMS.creator) for name in ("aa", "bb", "cc"))
    assert aa == bb != cc


def test_missing_blocks_make_no_nodes(build_of):
    graph = graph_of(build_of(page("aa", metric={}, dataset={"license": "", "languages": []}, paper=None)))
    assert {node for node in graph.subjects() if node.startswith(B)} == {B.aa, B["aa#record"]}


def test_lineage_is_found_from_both_ends_and_mutual_variants_are_siblings(build_of):
    graph = graph_of(
        build_of(
            {
                "page": page("aa", lineage={"variants": ["bb", "gone"], "successors": ["cc"]}),
                "body": "This is not [dd](dd.md). See [nowhere](nowhere.md).",
                "disposition": {"canonical_id": "aa"},
            },
            page("bb", lineage={"variants": ["aa"]}),
            page("cc", lineage={"family": "aa"}),
            {"page": page("dd"), "disposition": {"status": "alias", "canonical_id": "cc"}},
        )
    )
    assert set(graph.subject_objects(BKG.hasParent)) == {(B.cc, B.aa), (B.gone, B.aa)}
    assert {(B.cc, BKG.succeeds, B.aa), (B.cc, BKG.memberOf, B.aa), (B.aa, BKG.hasMember, B.cc)} <= set(graph)
    assert set(graph.subject_objects(BKG.siblingOf)) == {(B.aa, B.bb), (B.bb, B.aa)}
    assert set(graph.subjects(RDF.type, BKG.Placeholder)) == {B.gone}
    assert set(graph.subject_objects(BKG.aliasOf)) == {(B.dd, B.cc)}
    assert set(graph.subject_objects(BKG.notToBeConfusedWith)) == {(B.aa, B.dd)}


@pytest.mark.parametrize(
    ("released", "first", "last"),
    [("2024", "2024-01-01", "2024-12-31"), ("2024-02", "2024-02-01", "2024-02-29"), ("2023-07-04",) * 3],
)
def test_a_date_keeps_its_precision_and_gains_bounds(build_of, released, first, last):
    graph = graph_of(build_of(page("aa", released=released)))
    dates = (graph.value(B.aa, term) for term in (rdflib.DCTERMS.issued, BKG.releasedFrom, BKG.releasedUntil))
    assert tuple(map(str, dates)) == (released, first, last)


def test_the_real_catalogue_has_its_known_counts(catalogue_build):
    counts = json.loads((catalogue_build / "manifest.json").read_bytes())["counts"]
    assert (counts["benchmarks"], counts["placeholders"]) == (114, 49)


def test_the_real_envelopes_say_no_more_than_their_records(kg, outside_data, tmp_path):
    kg("build", outside_data / "envelopes/real", "-o", tmp_path / "build")
    graph = graph_of(tmp_path / "build")
    assert not list(graph.subject_objects(BKG.hasParent))
    assert graph.value(B["covid_dialog#dataset"], rdflib.DCTERMS.license) is None
    assert graph.value(B.medtext, URIRef("http://purl.org/spar/cito/isDescribedBy")) is None
    assert [graph.value(B[f"{name}#dataset"], BKG.size).value for name in ("covid_dialog", "medtext")] == [
        603,
        1412,
    ]
