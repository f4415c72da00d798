import pytest

from kg.export import bibtex_entry
from kg.store import BuildFolder
from tests.exports import readers
from tests.exports.samples import PAPER, page


def test_the_table_has_a_row_a_record(small_build, exported):
    rows = {row["id"]: row for row in readers.csv_rows(exported(small_build, "csv"))}
    assert list(rows) == ["essays", "sums", "sums_code", "sums_easy"]
    assert {name: cell for name, cell in rows["sums"].items() if cell} == {
        "id": "sums",
        "name": "Sums",
        "kind": "family",
        "category": "math",
        "size": "1200",
        "released": "2021-10",
        "risk": "high",
        "saturation": "watch",
        "top_score": "91.5",
        "public_test_set": "false",
        "spdx": "MIT",
        "licence_status": "plain",
        "commercial_use": "allowed",
        "licence_statement": "MIT",
        "aliases": "S; Sums; all",
        "publishers": "OpenAI",
        "authors": "Author Two; Author One; et al.",
        "paper_title": "Sums & 100% of {Them}",
        "paper_year": "2021",
        "arxiv": "2110.00001",
        "harnesses": "lm_eval",
        "iri": "https://example.org/kg/benchmark/sums",
        "catalogue_licence": "CC0-1.0",
        "catalogue_credit": "Made up @ home",
        "page_kind": "family",
        "publisher.org": "OpenAI",
        "paper.arxiv": "2110.00001",
        "harness.lm_eval": "gsm8k",
        "harness.helm": "no_such_scenario",
    }
    assert (rows["sums_easy"]["family"], rows["sums_code"]["predecessor"]) == ("sums", "sums_easy")


@pytest.mark.parametrize("build", ["starter_build", "catalogue_build"])
def test_every_record_and_paper_is_there_once(request, exported, build):
    folder = request.getfixturevalue(build)
    rows = readers.csv_rows(exported(folder, "csv"))
    assert len(rows) == BuildFolder.open(folder).counts["benchmarks"]
    entries = readers.papers(exported(folder, "bibtex"))
    cited = [own for key, e in entries.items() for own in (key, *e.fields.get("ids", "").split(", ")) if own]
    assert sorted(cited) == [row["id"] for row in rows if row["paper_title"] or row["arxiv"]]
    eprints = [entry.fields["eprint"] for entry in entries.values() if "eprint" in entry.fields]
    assert sorted(eprints) == sorted({row["arxiv"] for row in rows} - {""})


def test_an_entry_says_what_the_record_does(small_build, exported):
    entries = readers.papers(exported(small_build, "bibtex"))
    assert dict(entries["essays"].fields) == {"title": "{On Essays}"}
    assert dict(entries["sums"].fields) == {
        "title": r"{Sums \& 100\% of \textbraceleft{}Them\textbraceright{}}",
        "year": "2021",
        "eprint": "2110.00001",
        "archivePrefix": "arXiv",
        "url": "https://arxiv.org/abs/2110.00001",
        "ids": "sums_easy",
    }
    assert list(map(str, entries["sums"].persons["author"])) == ["Two, Author", "One, Author", "others"]
    assert len(entries) == 2


def test_a_cut_cites_a_shared_paper_by_a_record_that_is_in_it(small_build, exported):
    assert list(readers.papers(exported(small_build, "bibtex", ["sums_easy", "sums_code"]))) == ["sums_easy"]
    assert bibtex_entry(BuildFolder.open(small_build).benchmark("sums_code")) is None


AUTHORS = [
    (["Author One et al."], "Author One and others"),
    (["Author One", "and 12 others"], "Author One and others"),
    (["Author One (corresponding author)"], "Author One"),
    (["Research and Safety Team"], "{Research and Safety Team}"),
    (["Given Zed and Given Abe", "Given Two"], "Given Zed and Given Abe and Given Two"),
    (["Given One, Given Two, and Given Three"], "Given One and Given Two and Given Three"),
    (["One, Given & Two, G."], "One, Given and Two, G."),
]


def test_a_team_stays_one_author_and_a_count_is_none(build_of):
    pages = [
        page(f"r{n:02}", paper={"title": "T"}, publisher={"authors": a}) for n, (a, _) in enumerate(AUTHORS)
    ]
    build = BuildFolder.open(build_of(*pages))
    for benchmark, (_, expected) in zip(build.benchmarks(), AUTHORS, strict=True):
        assert f"  author = {{{expected}}},\n" in bibtex_entry(benchmark)


NAME_PARTS = {
    "Given L. Family Jr.": ("Given L.", "", "Family", "Jr."),
    "Given Family, Sr.": ("Given", "", "Family", "Sr."),
    "Given Familé III": ("Given", "", "Familé", "III"),
    "Given de la Family IV": ("Given", "de la", "Family", "IV"),
    "Family, Jr., Given L.": ("Given L.", "", "Family", "Jr."),
    "Family, Given van der": ("Given", "van der", "Family", ""),
    "van der Family, Given": ("Given", "van der", "Family", ""),
    "Given van der Family": ("Given", "van der", "Family", ""),
    "Given Ii": ("Given", "", "Ii", ""),
}


def test_another_parser_finds_the_parts_of_each_name(build_of, exported):
    folder = build_of(page("r0", paper={"title": "T"}, publisher={"authors": list(NAME_PARTS)}))
    people = readers.papers(exported(folder, "bibtex"))["r0"].persons["author"]
    parts = [(p.first_names + p.middle_names, p.prelast_names, p.last_names, p.lineage_names) for p in people]
    assert [tuple(map(" ".join, name)) for name in parts] == list(NAME_PARTS.values())


def test_whatever_gets_no_entry_is_named(kg, build_of):
    folder = build_of(
        page("cited", paper=PAPER, publisher={"authors": ["Given One and Example Institute"]}),
        page("cited_too", paper=PAPER),
        page("paperless"),
    )
    query = 'SELECT ?id { VALUES ?id { "cited" "cited_too" "paperless" "unheard_of" } }'
    done = kg("export", "bibtex", "-o", "-", "--query", query, "--graph", folder)
    for notice in ("no record: unheard_of", "no entry: paperless", "cited_too as cited", "Example Institute"):
        assert notice in done.stderr
    assert "no paper: paperless" in done.stdout
