import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.sources.record_files import find_record_files, read_records
from tests.conftest import ROOT

ORDERED = {"authors", "sources"}


def comparable(value, key=None):
    """Empty equals missing, numbers compare by value, and only authors and sources have an order."""
    if isinstance(value, dict):
        kept = {k: comparable(v, k) for k, v in value.items() if k not in ("slug_aliases", "owner_id")}
        return {k: v for k, v in kept.items() if v not in (None, "", [], {})}
    if isinstance(value, list):
        rows = [comparable(row) for row in value]
        return rows if key in ORDERED else sorted(rows, key=lambda row: json.dumps(row, sort_keys=True))
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return value.strip() if isinstance(value, str) else value


def as_read(path):
    readings = [reading for file in find_record_files([path]).files for reading in read_records(file)]
    return {reading.id: comparable(reading.record.to_json()) for reading in readings}


def returned(kg, build, folder):
    kg("records", "--graph", build, "-o", folder)
    return {file.stem: comparable(json.loads(file.read_bytes())) for file in folder.glob("*.json")}


@pytest.mark.parametrize("name", ["real", "constructed"])
def test_envelopes_come_back_equal_to_their_files(kg, outside_data, tmp_path, name):
    folder = outside_data / "envelopes" / name
    kg("build", folder, "-o", tmp_path / "build")
    given_files = {file.stem: comparable(json.loads(file.read_bytes())) for file in folder.iterdir()}
    assert returned(kg, tmp_path / "build", tmp_path / "out") == given_files


def test_real_pages_come_back_as_read(kg, outside_data, catalogue_build, tmp_path):
    back = returned(kg, catalogue_build, tmp_path / "out")
    assert len(back) == 114
    assert back == as_read(outside_data / "catalogue")


def test_returned_records_build_the_same_graph(kg, starter_build, tmp_path):
    assert returned(kg, starter_build, tmp_path / "out") == as_read(ROOT / "records")
    kg("build", tmp_path / "out", "-o", tmp_path / "again", "--config", ROOT / "kg.toml")
    assert (tmp_path / "again/graph.nt").read_bytes() == (starter_build / "graph.nt").read_bytes()


ODD = {
    "note/with~marks": {"nested": [1, False, "x"]},
    "page": {
        "id": "odd",
        "name": "Odd",
        "category": "math",
        "colour": "green",
        "metric": {"unit": "percent", "min_score": 0, "max_score": 1e21, "random_baseline": 1e-7},
        "dataset": {"size": 0, "public_test_set": False, "languages": ["English"], "url": "HTTP://X.org/a b"},
        "paper": {"venue": "only an unknown key"},
        "publisher": {"authors": ["Author Two", "Author One", "Author Two"]},
        "lineage": {"predecessor": "an older test", "successors": ["odd_2", "Odd, third edition"]},
        "sources": [
            {"url": "https://example.org/b"},
            {"title": "A", "pages": 3},
            {"url": "https://example.org/b"},
        ],
    },
    "disposition": {"cited_results": [{"model_id": "M", "score": 1, "reporter": "a blog"}]},
    "models_covered": [{"model_id": "a/b", "score": 0, "citation": {"status": "dead", "why": "404"}}] * 2,
}


def test_oddities_come_back_as_written_with_no_default(kg, build_of, tmp_path):
    assert returned(kg, build_of(ODD), tmp_path / "out") == {"odd": comparable(ODD)}


def test_records_come_from_the_statements_of_graph_nt_alone(kg, build_of, tmp_path):
    (tmp_path / "alone").mkdir()
    lines = (build_of(ODD) / "graph.nt").read_text("utf-8").splitlines(keepends=True)
    edited = [
        line.replace('#size> "0"', '#size> "77"') for line in reversed(lines) if "#unitText>" not in line
    ]
    (tmp_path / "alone/graph.nt").write_text("".join(edited), "utf-8")
    page = returned(kg, tmp_path / "alone", tmp_path / "out")["odd"]["page"]
    assert page["dataset"]["size"] == 77
    assert "unit" not in page["metric"]


def test_a_cut_graph_gives_no_records(kg, starter_build, tmp_path):
    build = shutil.copytree(starter_build, tmp_path / "build")
    lines = (build / "graph.nt").read_bytes().splitlines(keepends=True)
    (build / "graph.nt").write_bytes(b"".join(lines[:5000]))
    assert "damaged" in kg("records", "--graph", build, "-o", tmp_path / "out", code=2).stderr
    assert not (tmp_path / "out").exists()


text = st.text(st.characters(codec="utf-8") | st.sampled_from('"\\\n\r<>{} .^@#\x00\u2028'), max_size=20)
texts = st.lists(text, max_size=3)
numbers = st.integers(-(10**12), 10**12) | st.floats(-1e12, 1e12)
dates = st.builds(
    lambda y, m, n: f"{y}-{m:02}-28"[:n],
    st.integers(1990, 2030),
    st.integers(1, 12),
    st.sampled_from([4, 7, 10]),
)
unknown = st.recursive(
    text | st.integers() | st.booleans(), lambda inner: st.dictionaries(text, inner, max_size=2), max_leaves=3
)


def block(**fields):
    return st.fixed_dictionaries({}, optional={**fields, "x_unknown": unknown})


pages = block(
    aliases=texts,
    summary=text,
    released=dates,
    tags=texts,
    repo_url=text.map("https://example.org/{}".format),
    metric=block(name=text, unit=text, max_score=numbers, human_baseline=numbers),
    dataset=block(size=st.integers(0, 10**15), url=text, license=text, languages=texts, modalities=texts),
    publisher=block(org=text, authors=texts),
    paper=block(title=text, url=text.map("https://doi.org/10.1000/{}".format)),
    lineage=block(variants=st.lists(text | st.sampled_from(["r0", "r1", "gone"]), max_size=3)),
    saturation=block(top_score=numbers, as_of=dates, note=text),
    harness=block(lm_eval=text, helm=text, other=text),
    domains=st.lists(block(id=text), max_size=2),
    sources=st.lists(
        block(url=text.map("http://example.org/{}".format), title=text, accessed=dates), max_size=3
    ),
)
rows = st.lists(block(model_id=text, score=numbers, unit=text, provider=text, as_of=dates), max_size=3)


@settings(max_examples=25)
@given(st.lists(st.tuples(pages, text, rows), min_size=1, max_size=3))
def test_any_record_comes_back_and_every_syntax_holds_it(tmp_path_factory, drawn):
    import rdflib

    import kg

    folder = tmp_path_factory.mktemp("any")
    envelopes = [
        {
            "page": {**page, "id": f"r{n}", "name": "N", "category": "math"},
            "body": body,
            "models_covered": rows,
        }
        for n, (page, body, rows) in enumerate(drawn)
    ]
    (folder / "records.json").write_text(json.dumps(envelopes))
    report = kg.build(folder / "records.json", output=folder / "build")
    assert report.ok, report.findings[0]
    back = {record["page"]["id"]: comparable(record) for record in kg.load(folder / "build").records()}
    assert back == as_read(folder / "records.json")
    nt, turtle, jsonld = (
        set(rdflib.Graph().parse(folder / "build" / f"graph.{x}")) for x in ("nt", "ttl", "jsonld")
    )
    assert nt == turtle == jsonld
