"""`kg validate` on a user's RDF."""

import json

import pytest
import rdflib

from kg.errors import InputError
from kg.validate import Validator, is_rdf_file, report_turtle
from kg.vocab import BKG

VALIDATOR = Validator()
SOUND = 'a bkg:Benchmark ; dct:title "T" ; rdfs:label "T" ; bkg:category bkg:category-math'
FLAWED = f"""
:one {SOUND} ; dct:identifier "one" ; bkg:succeeds :two ; dct:issued "2022-13"^^xsd:gYearMonth ;
    bkg:dataset [ a bkg:Dataset ; bkg:size "many" ] .
:two {SOUND} ; dct:identifier "two" ; bkg:succeeds :one .
"""
EXPECTED = [
    'one has "2022-13"^^xsd:gYearMonth as its dct:issued, which is no year, month or day of its type.',
    '[a bkg:Dataset] has "many" as its bkg:size, which is no valid xsd:integer.',
    "Succession runs in a cycle, where each succeeds the next: one → two → one.",
]


def messages(path, validator=VALIDATOR):
    return [found.message for found in validator.check_file(path)]


@pytest.mark.parametrize("name", ["graph.nt", "graph.ttl", "graph.jsonld"])
def test_our_own_graph_files_have_only_the_flaws_of_their_records(full_build, name):
    assert messages(full_build / name) == ["alpha names alpha_lite as a variant, and no record has that id."]


@pytest.mark.parametrize(
    ("syntax", "name"),
    [
        *[("turtle", "g.TTL"), ("nt", "g.nt"), ("trig", "g.trig"), ("nquads", "g.nq"), ("xml", "g.rdf")],
        *[
            ("json-ld", "g.jsonld"),
            ("json-ld", "g.json"),
            ("xml", "g.owl"),
            ("turtle", "g.txt"),
            ("nquads", "g"),
        ],
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_syntax_gives_the_same_findings(syntax, name, turtle, tmp_path):
    graph = rdflib.Graph().parse(turtle(FLAWED))
    if syntax in ("trig", "nquads", "json-ld"):
        named = rdflib.Dataset()
        for triple in graph:
            named.graph(triple[0] if isinstance(triple[0], rdflib.URIRef) else "urn:example:rest").add(triple)
        graph = named
    graph.serialize(tmp_path / name, format=syntax, encoding="utf-8")
    assert is_rdf_file(tmp_path / name)
    assert messages(tmp_path / name) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding, turtle):
    path = turtle(FLAWED, "graph.txt")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert is_rdf_file(path)
    assert messages(path) == EXPECTED


def test_blank_nodes_are_the_same_in_both_engines_and_in_the_report(turtle):
    path = turtle(FLAWED + "[] a bkg:Metric ; bkg:minScore 2 ; bkg:maxScore 1.5 ; bkg:unitText [] .")
    found = VALIDATOR.check_file(path)
    assert len(found) == 5
    assert found == Validator("pyshacl").check_file(path)
    assert len(set(rdflib.Graph().parse(data=report_turtle(found)).objects(None, rdflib.SH.result))) == 5


def test_a_malformed_value_is_not_out_of_range_too(turtle):
    path = turtle(':m a bkg:Metric ; bkg:minScore 0 ; bkg:maxScore "top" ; bkg:humanBaseline 5 .')
    assert [(found.code, found.about) for found in VALIDATOR.check_file(path)] == [
        ("malformed-node", BKG.maxScore)
    ]


def test_an_id_given_twice(turtle):
    path = turtle(f':one {SOUND} ; dct:identifier "one" . :uno {SOUND} ; dct:identifier "one" .')
    assert messages(path) == [
        f"The id one of <https://example.org/{name}> is another benchmark's too." for name in ("one", "uno")
    ]


def test_an_instance_of_a_subclass_is_a_benchmark(turtle):
    two = SOUND.replace("bkg:Benchmark", ":Exam")
    text = (
        f':one {SOUND} ; dct:identifier "one" ; bkg:statesVariant :two . :two {two} ; dct:identifier "two" .'
    )
    assert len(messages(turtle(text))) == 1
    assert messages(turtle(text + ":Exam rdfs:subClassOf bkg:Benchmark .")) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "---\nid: one\n---\n@prefix a: <urn:a> ."),
        ("a.md", "<!-- a note -->\n# Title"),
        ("a.yaml", "# @prefix\nid: one"),
        ("a.json", '{"page": {"id": "one", "notes": {"@id": 1}}}'),
        ("a.json", '{"@context": {}, "id": "one", "name": "One", "category": "math"}'),
        ("a.json", ""),
    ],
)
def test_a_record_file_is_no_rdf_file(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert not is_rdf_file(tmp_path / name)


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
RDF_START = f'<rdf:RDF xmlns:rdf="{rdflib.RDF}">'


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.ttl", b"<urn:a> <urn:b> <urn:c> .\n\n<urn:a> nope:b 1 .", "a.ttl:3: this is not valid Turtle"),
        ("a.nt", b"<urn:a> <urn:b> <urn:c> .\n<urn:a> <urn:b> 1 .", "a.nt:2: this is not valid N-Triples"),
        ("a.jsonld", b'{\n"@id": "urn:a",\n]', "a.jsonld:3: this is not valid JSON"),
        ("a.rdf", f"{RDF_START}\n<a>\n</b>".encode(), "a.rdf:3: this is not valid XML"),
        ("a.ttl", b'\n<urn:a> <urn:b> "caf\xe9" .', "a.ttl:2: this is not UTF-8"),
        ("a.ttl", b"", "no shape applies"),
        ("a.ttl", b"<urn:a> <urn:b> <<( <urn:a> <urn:b> <urn:c> )>> .", "RDF 1.2"),
        ("a.jsonld", b"[" * 100_000, "nested too deeply"),
        ("a.rdf", f'<!DOCTYPE r [<!ENTITY e0 "ha">{BOMB}]>{RDF_START}</rdf:RDF>'.encode(), "expands to over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_itself_and_the_place(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words):
        VALIDATOR.check_file(tmp_path / name)


def test_a_remote_context_is_not_fetched(kg, mock_server, tmp_path):
    (tmp_path / "a.jsonld").write_text(json.dumps({"@context": mock_server.url, "@id": "urn:example:a"}))
    assert "context is remote" in kg("validate", tmp_path / "a.jsonld", code=2).stderr
    assert mock_server.requests == []


def test_the_command_lists_the_findings_of_the_file(kg, turtle):
    path = turtle(FLAWED)
    findings = json.loads(kg("validate", path, "--format", "json", code=1).stdout)
    assert [(each["file"], each["message"]) for each in findings] == [(str(path), text) for text in EXPECTED]
