import csv
import io

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.query import Result
from rich.cells import cell_len

from kg import terms
from kg.queries import Answer, Engine, render, spreadsheet_text

TEXTS = ["=1+1", 'a "quote", \\ and\ttab', "two\r\nlines", "<b>&amp;</b>", " é 中 😀 ", "\u202eabc"]
ANSWER = Answer(("text", "n"), tuple((terms.string(text), None) for text in TEXTS))


def table(names, rows, width=80):
    return render(Answer(tuple(names), tuple(tuple(map(terms.string, row)) for row in rows)), "table", width)


@pytest.mark.parametrize("format", ["json", "xml"])
def test_rdflib_reads_the_same_rows(format):
    result = Result.parse(io.BytesIO(render(ANSWER, format).encode()), format=format)
    assert [(str(text), n) for text, n in result] == [(text, None) for text in TEXTS]
    truth = Result.parse(io.BytesIO(render(Answer(boolean=False), format).encode()), format=format)
    assert truth.askAnswer is False


@pytest.mark.parametrize(("format", "syntax"), [("turtle", "turtle"), ("xml", "xml"), ("json", "json-ld")])
def test_rdflib_reads_the_same_triples(format, syntax):
    answer = Answer(triples=tuple(("<urn:x:s>", "<http://example.org/p>", terms.string(t)) for t in TEXTS))
    graph = rdflib.Graph().parse(data=render(answer, format), format=syntax)
    assert sorted(map(str, graph.objects())) == sorted(TEXTS)


def test_xml_says_what_it_replaced():
    said = []
    text = render(Answer(("x",), ((terms.string("a\x00b"),),)), "xml", warn=said.append)
    assert "a\ufffdb" in text and "U+0000" in said[0]


def test_spreadsheets_run_nothing():
    for text in ("=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", " =1", "-"):
        assert spreadsheet_text(text) == f"'{text}"
    for text in ("-1", "-0.5", "-1e3", "a=b", ""):
        assert spreadsheet_text(text) == text
    cells = [row[0] for row in csv.reader(io.StringIO(render(ANSWER, "csv"), newline=""))]
    assert cells == ["text", "'=1+1", *TEXTS[1:]]
    assert render(ANSWER, "tsv").split("\n")[:2] == ["?text\t?n", '"\\u003D1+1"\t']


@pytest.mark.parametrize("format", ["table", "csv", "tsv", "json", "xml"])
def test_every_kind_of_term_is_written(build, format):
    literals = '("hej"@sv AS ?l) ("x"^^xsd:integer AS ?i)'
    sparql = f'SELECT (BNODE("x") AS ?b) {literals} (TRIPLE(bkg:a, bkg:b, 1) AS ?t) {{}}'
    answer = Engine(build, []).answer(sparql)
    assert "hej" in render(answer, format) and answer.dicts()[0]["i"] == "x"


def test_a_table_shows_terminal_escapes_as_text():
    assert table(["x"], [["\x1b[2J\x9b\u202e\x07"]]).splitlines()[2] == "\\x1b[2J\\x9b\\u202e\\x07"


def test_prose_wraps_in_its_column():
    assert table(["id", "note"], [["a", "one two three four five six"]], 24).splitlines() == [
        "id  note",
        "--  --------------------",
        "a   one two three four",
        "    five six",
    ]


def test_a_rare_long_id_pushes_only_its_own_row_down():
    lines = table(["id", "risk"], [["a" * 28, "low"], *[["b", "high"]] * 10], 30).splitlines()
    assert [line.split() for line in lines[2:5]] == [["a" * 28], ["low"], ["b", "high"]]
    assert lines[3].index("low") == lines[4].index("high") == lines[0].index("risk")


def test_rows_that_start_alike_share_a_line_and_a_blank_second_line_is_left_out():
    one, two, long = "a" * 50, "b" * 50, "c" * 40
    lines = table(["place", "name"], [[one, long], [one, f"{long}d"], [two, ""], [two, long]]).splitlines()
    assert lines[3:] == [one, f"  {long}", f"  {long}d", two, two, f"  {long}"]


def test_one_wide_row_is_a_block():
    assert table(["first", "second"], [["a" * 50, "b" * 50]]) == f"first   {'a' * 50}\nsecond  {'b' * 50}\n"


WORDS = st.text("abc_", min_size=1, max_size=45) | st.just("中文" * 60)
CELLS = st.lists(WORDS, max_size=6).map(" ".join)


@given(
    st.integers(1, 9).flatmap(
        lambda n: st.lists(st.lists(CELLS, min_size=n, max_size=n), min_size=1, max_size=14)
    )
)
def test_a_table_fits_and_loses_no_word(rows):
    rows = [[f"r{number} {first}", *rest] for number, (first, *rest) in enumerate(rows)]  # No shared lines.
    text = table([f"h{number}" for number in range(len(rows[0]))], rows)
    words = [word for row in rows for cell in row for word in cell.split()]
    assert max(map(cell_len, text.splitlines())) <= 80
    assert all(text.split().count(word) == words.count(word) for word in words if word.isascii())
    assert text.count("中") == "".join(words).count("中")
