"""Whatever a record says comes back from every format, or a notice says what was replaced."""

import json
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib import Literal

import kg
from kg.export import FORMATS, export, to_networkx
from kg.mapping.envelopes import envelope_of
from kg.mapping.runs import runs_of
from kg.store import BuildFolder
from tests.exports import readers
from tests.result_files.samples import Reading

PIECES = [
    *"\"'\\\n\r\t,;|{}%$#&_~^@<>",
    *"\x00\x01\x0b\x1b\x1f\x7f\x85\u2028\u202e\ufeff\ufffe\uffff\U0001f600",
    *("\r\n", '"""', "]]>", "&amp;", "<b>", "</data>", "-->", " .\n", "\\u0000", "@misc{x,", " and "),
    *("שלום", "مرحبا", "word"),
]
hostile = st.builds(
    lambda start, rest: f"{start}{''.join(rest)}z",
    st.sampled_from(["", "a", "=", "+", "-", "@"]),
    st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=6),
)
NOT_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
LATEX = {"backslash": "\\", "braceleft": "{", "braceright": "}", "asciitilde": "~", "asciicircum": "^"}
LATEX |= {"quotedbl": '"', "less": "<", "greater": ">", "bar": "|"}


def envelope(name, text, word, score):
    page = {
        "id": "odd",
        "name": name,
        "category": "math",
        "summary": text,
        "aliases": [word, "plain"],
        "dataset": {"license": text, "url": f"https://example.org/{word}"},
        "publisher": {"org": name, "authors": [word, text]},
        "paper": {"title": text, "url": f"https://example.org/{word}"},
        "harness": {"lm_eval": word},
        "domains": [{"id": word}],
        "saturation": {"top_score": score},
        word: text,
    }
    results = [{"model_id": word, "score": score, "configuration": text}, {"display_name": name, "score": 1}]
    return {"page": page, "body": text, "models_covered": results}


def held(value, format):
    """What the format makes of a value."""
    if isinstance(value, list) and format == "neo4j":
        return [held(value[0], format), *(entry.replace("\0", "\ufffd") for entry in value[1:])]
    if isinstance(value, list) and format in ("graphml", "gexf", "csv"):
        return held("; ".join(value), format)
    if isinstance(value, str) and format in ("graphml", "gexf", "rdfxml"):
        return re.sub(NOT_XML, "\ufffd", value)
    if isinstance(value, str) and format in ("csv", "neo4j"):
        return re.sub(r"^(?=\s*[=+@-])", "'", value.replace("\0", "\ufffd"))
    return value


def check_rdf(build, path, format):
    whole = readers.triples(build.path / "graph.nt")
    wanted = {
        (s, p, Literal(held(str(o), format)) if isinstance(o, Literal) and not o.datatype else o)
        for s, p, o in whole
    }
    assert readers.triples(path, format) == wanted
    return wanted != whole


def check_property_graph(build, path, format):
    def converted(facts):
        return {name: held(value, format) for name, value in facts.items()}

    nodes, edges = readers.parts_of(to_networkx(build))
    page = envelope_of(build.benchmark("odd"))["page"]
    assert [nodes["benchmark/odd"][key] for key in ("label", "summary")] == [page["name"], page["summary"]]
    found_nodes, found_edges = readers.property_graph(path, format)
    assert found_nodes == {key: converted(facts) for key, facts in nodes.items()}
    assert readers.counted(found_edges) == readers.counted((a, b, converted(facts)) for a, b, facts in edges)
    return found_nodes["benchmark/odd"]["summary"] != page["summary"]


def check_csv(build, path, format):
    [row], page = readers.csv_rows(path), envelope_of(build.benchmark("odd"))["page"]
    for key in ("name", "summary", "aliases"):
        assert row[key] == held(page[key], format)
    assert float(row.pop("top_score")) == page["saturation"]["top_score"]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row.values())
    return row["summary"] != page["summary"]


def check_bibtex(build, path, format):
    [entry] = readers.papers(path).values()
    said = envelope_of(build.benchmark("odd"))["page"]["paper"]["title"]
    command = r"\\text(\w+?)\{\}|\\([#$%&_])"
    assert not set(re.sub(command, "", entry.fields["title"][1:-1])) & set("\\{}#$%&_~^")
    title = re.sub(command, lambda mark: mark[2] or LATEX[mark[1]], entry.fields["title"][1:-1])
    assert re.fullmatch(re.escape(title).replace("\ufffd", "."), " ".join(said.split()))
    assert not re.search("[\x00-\x1f\x7f-\x9f]", title)
    assert entry.fields.keys() <= {"title", "url"}
    assert len(entry.persons.get("author", ())) <= 2
    return title != " ".join(said.split())


def check_runs(build, path, format):
    expected = {run_id for run_id, _ in runs_of(build)}
    assert {run.id for run in Reading(path).runs} == expected != set()
    return False


def check_croissant(build, path, format):
    found, page = json.loads((path / "odd.json").read_bytes()), envelope_of(build.benchmark("odd"))["page"]
    wanted = [page["name"], page["summary"], page["aliases"]]
    assert [found[key] for key in ("name", "description", "alternateName")] == wanted
    return False


CHECKS = {
    "croissant": check_croissant,
    "csv": check_csv,
    "every-eval-ever": check_runs,
    "bibtex": check_bibtex,
}
CHECKS |= dict.fromkeys(readers.RDF_SYNTAXES, check_rdf)
CHECKS |= dict.fromkeys(readers.PROPERTY_GRAPHS, check_property_graph)


@settings(max_examples=15)
@example("=1+1", "a" + "".join(PIECES) + "z", "@a;b|c", -1e-7)
@given(hostile, hostile, hostile, st.floats(-1e15, 1e15))
def test_text_stays_text_in_every_format(tmp_path_factory, name, text, word, score):
    folder = tmp_path_factory.mktemp("hostile")
    (folder / "odd.json").write_text(json.dumps(envelope(name, text, word, score)))
    kg.build(folder / "odd.json", output=folder / "build", fail_on="never")
    build = BuildFolder.open(folder / "build")
    for format in FORMATS:
        notices = " ".join(export(build, format, folder / format))
        altered = CHECKS[format](build, folder / format, format)
        assert not altered or "replaced by U+FFFD" in notices or "apostrophe" in notices, format
