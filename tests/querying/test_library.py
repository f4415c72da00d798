"""Parameters, and a catalogue's own queries."""

import shutil
import unicodedata

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.plugins.sparql import prepareQuery

from kg.errors import InputError, KgError, UsageError
from kg.queries import Engine, Library, LibraryQuery

OWN = """#+ summary: What is it called?
#+ tags: [Ours]
#+ caveat: Names change.
#+ parameters:
#+   - {name: benchmark, type: benchmark, description: Which one.}
SELECT ?name { VALUES ?_benchmark { "beta" } ?b dct:identifier ?_benchmark ; dct:title ?name }
"""


def echo(declaration, default='""'):
    text = f"#+ parameters: [{{name: x, {declaration}}}]\nSELECT ?_x {{ VALUES ?_x {{ {default} }} }}"
    return LibraryQuery.parse("echo", text, "echo.rq")


def bound(build, query, value):
    return [row["_x"] for row in Engine(build, []).answer(query.bind({"x": value}, build.find_id)).dicts()]


@pytest.mark.parametrize(
    ("declaration", "value", "expected"),
    [
        ("type: benchmark", "alpha qa", ["alpha"]),
        ("type: benchmark", " AQA ", ["alpha"]),
        ("type: benchmark", "E\u0301preuve Ünï", ["alpha"]),
        ("type: benchmarks", "Beta, aqa,alpha,", ["alpha", "beta"]),
        ("type: category", "Long Context", ["long-context"]),
        ("type: harness", "lm-evaluation-harness", ["lm_eval"]),
        ("type: date, end: last", "2024-02", ["2024-02-29"]),
        ("type: date, end: last", "2023", ["2023-12-31"]),
        ("type: date, end: first", "2023", ["2023-01-01"]),
        ("type: date", "2023-07-04", ["2023-07-04"]),
        ("type: integer", "-3", [-3]),
        ("type: text, enum: [yes, no]", "No", ["no"]),
        ("type: url", "", [""]),
    ],
)
def test_values_become_terms(build, declaration, value, expected):
    assert bound(build, echo(declaration), value) == expected


@pytest.mark.parametrize(
    ("declaration", "value", "message"),
    [
        ("type: benchmark", "Shared Name", "fits 2 records: alpha, beta"),
        ("type: benchmarks", "alpha,betta", "Did you mean 'beta'"),
        ("type: benchmarks", ",", "at least one"),
        ("type: category", "codng", "Did you mean 'coding'"),
        ("type: harness", "helms", "Did you mean 'helm'"),
        ("type: date", "2023", "YYYY-MM-DD"),
        ("type: date, end: last", "2023-02-30", "a real date"),
        ("type: date, end: last", "2023-13", "a real date"),
        ("type: integer", "1 } ?s ?p ?o {", "whole number"),
    ],
)
def test_wrong_values_are_refused(build, declaration, value, message):
    with pytest.raises(UsageError, match=message):
        bound(build, echo(declaration), value)


@given(
    st.lists(st.sampled_from([*"\"'\\{}#\n\ré\x00", "\\u0022", "u", " service ", "VALUES ?_x {"]), min_size=1)
)
def test_text_stays_text_in_both_engines(build, parts):
    value = f"a{''.join(parts)}z"
    assert bound(build, echo("type: text"), value) == [value]
    in_rdflib = rdflib.Graph().query(echo("type: text").bind({"x": value}, build.find_id))
    assert [str(row[0]) for row in in_rdflib] == [value]


def test_every_block_is_bound_and_nothing_else(build):
    text = 'SELECT * { { VALUES ?_x { "}" } } UNION { values $_x {"}"} } BIND("VALUES ?_x { 1 }" AS ?y) }'
    sparql = LibraryQuery.parse("q", text, "q.rq").bind({"x": "new"}, build.find_id)
    assert Engine(build, []).answer(sparql).dicts() == [{"_x": "new", "y": "VALUES ?_x { 1 }"}] * 2


def test_an_empty_block_needs_a_value(build):
    with pytest.raises(UsageError, match="needs a value"):
        echo("type: text", default="").bind({}, build.find_id)


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("summary: a: b", "not YAML at line 1"),
        ("summary: a\n\n#+ caveat: \x1b[0m", "Line 3 has the control character U.001B"),
        ("summary: [a]", "must be text"),
        ("parameters: [{name: y}]", "has no block"),
        ("parameters: [{name: x, type: colour}]", "has the type 'colour'"),
        ("parameters: x", "must be a list"),
    ],
)
def test_a_bad_header_names_its_file(header, message):
    with pytest.raises(InputError, match=f"^q.rq: .*{message}"):
        LibraryQuery.parse("q", f"#+ {header}\nASK {{ VALUES ?_x {{ 1 }} }}", "q.rq")


BY_ALIAS = OWN.replace("?name }", '?name . ?a skos:altLabel "Épreuve Ünï" }')
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("e\xa0Ü", "e Ü").encode(),
    "indented": lambda text: text.replace("#+", "  #+").replace("+   -", "+\t-").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(build, tmp_path, form):
    (tmp_path / "called.rq").write_bytes(SAVED[form](BY_ALIAS))
    query = Library.of(None, tmp_path).get("called")
    assert (query.question, query.parameters[0].description) == ("What is it called?", "Which one.")
    assert Engine(build).answer(query.text).dicts() == [{"name": "Beta"}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BY_ALIAS.encode("latin-1"), "Line 6 is not UTF-8"),
        ("ASK { ?b dct:title \u201cBeta\u201d }".encode(), "column 20.*left double quotation mark"),
        ("ASK\u200b {}".encode(), "zero width space"),
        (b"\x1b[1mASK {}", "U.001B .a control character"),
        (b"", "is empty"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "q.rq").write_bytes(content)
    with pytest.raises(KgError, match=f"(?s)q.rq: .*{message}"):
        Library.of(None, tmp_path).get("q")


def test_shipped_queries_describe_themselves_and_declare_their_prefixes():
    library = Library.of(None)
    assert library.problems() == []
    for query in library:
        assert query.question and all(p.description and p.default is not None for p in query.parameters)
        prepareQuery(query.text)


def test_own_queries_apply_at_once_and_a_bad_one_breaks_no_other(kg, small_build, tmp_path):
    shutil.copytree(small_build, tmp_path / "build")
    (tmp_path / "queries").mkdir()
    (tmp_path / "queries/called.rq").write_bytes(OWN.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "queries/broken.rq").write_text("SELECT {")
    (tmp_path / "queries/authors.rq").write_text("ASK {}")

    listing = kg("query", cwd=tmp_path)
    assert "Ours\n  called" in listing.stdout and "broken" not in listing.stdout
    assert "broken.rq: Syntax error" in listing.stderr and "authors.rq: A shipped query" in listing.stderr
    default = kg("query", "called", "--format", "csv", cwd=tmp_path)
    assert default.stdout == "name\nBeta\n"
    assert "default benchmark=beta" in default.stderr and "Caveat: Names change." in default.stderr
    chosen = kg("query", "called", "--param", "benchmark=AQA", cwd=tmp_path)
    assert "Alpha QA" in chosen.stdout and "default" not in chosen.stderr
    assert "broken.rq" in kg("query", "broken", cwd=tmp_path, code=2).stderr
