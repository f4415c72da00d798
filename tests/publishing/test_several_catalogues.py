"""Catalogues that are built together, and catalogues that import another's build."""

import json

import pytest

import kg as api
from tests.publishing.samples import INSTITUTE, PUBLIC, findings, write_catalogue

TERMS = {
    "open": ('title = "Open list"\nlicence = "CC0-1.0"\ncredit = "Open makers"\n', "CC0-1.0", "Open makers"),
    "shut": (
        'title = "Shut list"\nlicence = "CC-BY-NC-4.0"\ncredit = "Shut co"\n',
        "CC-BY-NC-4.0",
        "Shut co",
    ),
}
LEAKED = {"risk": "high", "note": "The test set is in web crawls."}


@pytest.fixture(scope="module")
def joined(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("joined")
    for name, (settings, _, _) in TERMS.items():
        write_catalogue(folder / name, settings, {"id": name, "dataset": {"license": "See the lab's terms"}})
    (folder / "shut/corrections.yaml").write_text(
        "records:\n  shut:\n    licence: MIT\n    reason: Its maker said so.\n"
    )
    kg("build", "open/records", "shut/records", cwd=folder)
    kg("site", "-o", "site", cwd=folder)
    kg("export", "croissant", "-o", "croissant", cwd=folder)
    return folder


@pytest.mark.parametrize(("own", "other"), [("open", "shut"), ("shut", "open")])
def test_no_record_is_shown_under_the_other_catalogues_terms(joined, own, other):
    shown = [path for path in (joined / "site/benchmark").rglob(f"{own}*") if path.is_file()]
    shown += [joined / f"site/benchmark/{own}/index.html", joined / f"croissant/{own}.json"]
    for path in shown:
        assert not [word for word in TERMS[other][1:] if word in path.read_text()], path
    for path in shown[-2:]:
        assert all(word in path.read_text() for word in TERMS[own][1:]), path
    [row] = api.load(joined / "build").query(
        f"""SELECT ?licence ?credit {{ benchmark:{own} bkg:record ?record .
            ?catalogue dcat:record ?record ; dct:license ?licence ; bkg:credit ?credit }}"""
    )
    assert row == {"licence": f"http://spdx.org/licenses/{TERMS[own][1]}", "credit": TERMS[own][2]}


def test_each_catalogue_keeps_its_corrections(joined):
    rows = api.load(joined / "build").query("licences")
    assert {row["benchmark"]: row["spdx"] for row in rows} == {"open": None, "shut": "MIT"}


def test_an_id_in_two_catalogues_says_how_to_choose_and_overrides_chooses(kg, tmp_path):
    for name in ("one", "two"):
        write_catalogue(tmp_path / name, f'title = "{name}"', {"id": "sums", "name": f"Sums {name}"})
    found = findings(kg, "one/records", "two/records", cwd=tmp_path, code=1)
    assert 'overrides = ["sums"]' in found[0]["fix"]
    write_catalogue(tmp_path / "two", 'overrides = ["sums"]')
    assert api.build(tmp_path / "one/records", tmp_path / "two/records", output=tmp_path / "build").ok
    assert api.load(tmp_path / "build").record("sums")["page"]["name"] == "Sums two"


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    records = write_catalogue(
        folder,
        f'base = "{PUBLIC}"\n{TERMS["open"][0]}',
        {"id": "root", "contamination": LEAKED},
        {"id": "branch", "lineage": {"predecessor": "root"}},
        {"id": "unrelated"},
    )
    assert api.build(records, output=folder / "build").ok
    return folder / "build"


def importing(folder, public, *pages, more=""):
    settings = f'base = "{INSTITUTE}"\nimports = [{json.dumps(str(public))}]\n{more}{TERMS["shut"][0]}'
    return write_catalogue(folder, settings, *pages)


@pytest.fixture(scope="module")
def institute(kg, public, tmp_path_factory):
    folder = tmp_path_factory.mktemp("institute")
    importing(
        folder,
        public,
        {"id": "by_id", "lineage": {"predecessor": "branch"}},
        {"id": "by_iri", "lineage": {"family": f"{PUBLIC}benchmark/root"}},
        {"id": "far", "lineage": {"predecessor": "https://elsewhere.example/b/1"}},
    )
    kg("build", "--engine", "pyshacl", cwd=folder)
    return folder


def test_an_imported_relative_keeps_its_iri_and_is_no_record(institute):
    graph = api.load(institute / "build")
    assert graph.ask(f"""ASK {{ benchmark:by_id bkg:succeeds <{PUBLIC}benchmark/branch> .
        benchmark:by_iri bkg:memberOf <{PUBLIC}benchmark/root> .
        benchmark:far bkg:succeeds <https://elsewhere.example/b/1> }}""")
    assert [row["id"] for row in graph.query("benchmarks")] == graph.ids == ["by_id", "by_iri", "far"]
    assert graph.lineage.ancestors("by_id") == ["branch", "root"]
    assert [each.code for each in graph.findings] == ["outside-relative"]
    triples = (institute / "build/graph.nt").read_text()
    assert f"{INSTITUTE}benchmark/root" not in triples and "unrelated" not in triples
    assert graph.record("by_iri")["page"]["lineage"]["family"] == f"{PUBLIC}benchmark/root"


@pytest.mark.parametrize("query", ["usable", "licences", "licence-gaps", "stale", "missing-identifiers"])
def test_no_listing_takes_an_imported_benchmark_for_a_record(institute, query):
    assert not {row["benchmark"] for row in api.load(institute / "build").query(query)} & {"root", "branch"}


def test_own_benchmarks_inherit_the_warnings_of_imported_ones(kg, institute):
    graph = api.load(institute / "build")
    assert "root" in str(graph.query("exposure", benchmark="by_id"))
    assert "high-risk-parent" in graph.audit("by_iri").claims[0].codes
    assert "root" in kg("lineage", "by_id", cwd=institute).stdout
    assert f"{PUBLIC}benchmark/root" in kg("show", "root", cwd=institute).stdout


def test_the_site_links_to_the_other_catalogue(institute, tmp_path):
    api.load(institute / "build").write_site(tmp_path / "site")
    assert f'href="{PUBLIC}benchmark/branch"' in (tmp_path / "site/benchmark/by_id/index.html").read_text()
    assert not (tmp_path / "site/benchmark/branch").exists()


def test_an_id_that_an_import_holds_too_says_how_to_choose(public, tmp_path):
    pages = {"id": "root"}, {"id": "leaf", "lineage": {"predecessor": "root"}}
    report = api.check(importing(tmp_path, public, *pages))
    assert not report.ok and 'overrides = ["root"]' in report.findings[0].fix
    records = importing(tmp_path, public, more='overrides = ["root"]\n')
    assert api.build(records, output=tmp_path / "build").ok
    assert api.load(tmp_path / "build").ask("ASK { benchmark:leaf bkg:succeeds benchmark:root }")


@pytest.mark.parametrize(
    ("base", "source", "message"),
    [
        (PUBLIC, "build", "imports run in a cycle"),
        (INSTITUTE, "build", "own base"),
        (PUBLIC, "records", "an import can't be read"),
    ],
)
def test_an_import_that_cannot_work_is_refused(institute, tmp_path, base, source, message):
    settings = f'base = "{base}"\nimports = {json.dumps(str(institute / source))}\n'
    with pytest.raises(api.InputError, match=rf"kg\.toml:2: .*{message}"):
        api.build(write_catalogue(tmp_path, settings, {"id": "own"}), output=tmp_path / "build")
    assert not (tmp_path / "build").exists()
