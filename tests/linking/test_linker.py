import json
import pickle
from pathlib import Path

import pytest

from kg.errors import InputError
from kg.records.models import Envelope
from kg.resolve.corrections import Correction
from kg.resolve.linker import Linker

HUB = {"url": "https://huggingface.co/datasets/lab/set"}


def record(record_id="demo", name="Demo", body=None, envelope=(), **page):
    page = {"id": record_id, "name": name, "category": "knowledge", **page}
    return Envelope.model_validate({"page": page, "body": body, **dict(envelope)})


def corrected(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "corrections.yaml").write_text(text, "utf-8")
    return Linker([folder])


def pairs(*records, linker=None):
    linker = linker or Linker([])
    found = linker.duplicates(linker.fingerprint(each, linker.link(each)) for each in records)
    return [(pair.first, pair.second) for pair in found]


@pytest.mark.parametrize(
    ("first", "second", "likely"),
    [
        ({"dataset": HUB | {"size": 5}}, {"name": "DE-MO", "dataset": HUB | {"size": 50}}, True),
        ({"dataset": HUB}, {}, True),
        ({"dataset": HUB}, {"name": "Long Name", "aliases": ["Demo"], "dataset": HUB}, True),
        ({"dataset": HUB}, {"name": "Long Name", "aliases": ["Demo"]}, False),
        ({"dataset": HUB}, {"name": "Demo+", "dataset": HUB}, False),
        ({"name": "Demo 1.1"}, {"name": "Demo 11"}, False),
        ({"dataset": HUB}, {"page_kind": "subset", "dataset": HUB}, False),
        ({"paper": {"arxiv": "2001.00001"}}, {"paper": {"arxiv": "2001.00002"}}, False),
        ({"lineage": {"variants": ["bb"]}}, {}, False),
        ({}, {"body": "This is not `aa`."}, False),
        ({}, {"envelope": {"disposition": {"status": "alias", "canonical_id": "aa"}}}, False),
    ],
)
def test_duplicates(first, second, likely):
    assert pairs(record("bb", **second), record("aa", **first)) == [("aa", "bb")] * likely


def test_many_records_of_one_name_give_a_chain():
    assert len(pairs(*(record(f"demo_{number}") for number in range(200)))) == 199


def test_units_and_providers_of_all_rows():
    rows = [{"provider": "lab", "unit": "percent"}, {"provider": "lab", "provider_display": "Example Lab"}]
    rows += [{"provider_display": "Other Lab", "unit": "n/a"}]
    demo = record(metric={"unit": "%"}, envelope={"models_covered": rows})
    links = Linker([]).link(demo)
    assert {text: unit.key for text, unit in links.units.items()} == {"%": "percent", "percent": "percent"}
    assert {text: agent.name for text, agent in links.providers.items()} == {
        "lab": "Example Lab",
        "Other Lab": "Other Lab",
    }
    assert [note.pointer for note in links.notes] == ["/models_covered/2/unit"]


UNCLEAR = record(
    body="It follows [One](one.md) and `two`.",
    publisher={"org": "and collaborators", "authors": ["the team", "A. One"]},
    dataset={"url": "on request", "license": "ask", "languages": ["many"], "modalities": ["mixed"]},
    metric={"name": "depends on the task", "unit": "varies"},
    paper={"url": "https://example.org"},
    repo_url="soon",
    harness={"lm_eval": "no_such_task_at_all"},
    envelope={"models_covered": [{"provider": "lab"}]},
)
EVERYTHING = """
records:
  demo:
    reason: Checked against the paper.
    publishers: [EL, {name: Author One, kind: person, role: maintainer}]
    authors: [null, Author One]
    licence: {data: cc-by-nc-4.0, code: MIT}
    location: https://huggingface.co/datasets/old/set
    repository:
    paper: 2009.03300
    languages: [no, Java]
    modalities: images
    metrics: [acc, pass@1]
    units: {varies: "%"}
    providers: {lab: EL}
    tasks: {lm_eval: [gsm8k]}
    suggestions: {helm: gsm}
    tasks_with_other_data:
    mentions: {one: distinct, two: null, three: related}
organizations:
  - {name: Example Lab, aliases: [EL]}
renames:
  old/set: new/set
"""


def test_every_link_can_be_corrected_and_loses_its_notes(tmp_path):
    assert len(Linker([]).link(UNCLEAR).notes) >= 8
    links = pickle.loads(pickle.dumps(corrected(tmp_path, EVERYTHING))).link(UNCLEAR)
    assert links.notes == []
    assert [(a.agent.name, a.agent.kind, a.role) for a in links.attributions] == [
        ("Example Lab", "organization", "creator"),
        ("Author One", "person", "maintainer"),
    ]
    assert [(author.position, author.name) for author in links.authors] == [(2, "Author One")]
    assert (links.licensing.spdx, links.licensing.commercial_use) == ("CC-BY-NC-4.0", "forbidden")
    assert [grant.covers for grant in links.licensing.grants] == [("data",), ("code",)]
    assert (links.location.name, links.repository, links.paper.arxiv) == ("new/set", None, "2009.03300")
    assert [language.label for language in links.languages] == ["Norwegian"]
    concepts = (*links.programming_languages, *links.modalities, *links.measures, links.units["varies"])
    assert [concept.key for concept in concepts] == ["java", "image", "accuracy", "pass-at-1", "percent"]
    assert links.providers["lab"].name == "Example Lab"
    assert [(claim.name, claim.check) for claim in links.claims] == [("gsm8k", "confirmed")]
    assert ([task.name for task in links.suggested_tasks], links.tasks_with_other_data) == (["gsm"], ())
    assert [(m.target, m.distinct) for m in links.mentions] == [("one", True), ("three", False)]
    assert (len(links.corrected), links.correction_reason) == (15, "Checked against the paper.")


def test_the_manuals_example_works_and_every_key_is_in_it(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/linking.md").read_text("utf-8")
    linker = corrected(tmp_path, manual.partition("```yaml")[2].partition("```")[0])
    assert linker.link(record("demo_qa")).attributions[0].agent.parent.name == "Example University"
    assert [key for key in Correction.model_fields if f"`{key}`" not in manual] == []


def test_a_correction_touches_only_what_it_names(tmp_path):
    linker = corrected(tmp_path, "records: {demo: {reason: None is stated, languages: []}}")
    before, after = Linker([]).link(UNCLEAR), linker.link(UNCLEAR)
    assert [note.code for note in before.notes if note not in after.notes] == ["unresolved-language"]
    assert (after.claims, after.mentions) == (before.claims, before.mentions)


def test_a_decomposed_accent_in_a_correction_matches_its_record(tmp_path):
    linker = corrected(tmp_path, "records: {demo: {reason: x, providers: {Cafe\u0301 Lab: Example Lab}}}")
    links = linker.link(record(envelope={"models_covered": [{"provider_display": "Caf\u00e9 Lab"}]}))
    assert {text: agent.name for text, agent in links.providers.items()} == {"Caf\u00e9 Lab": "Example Lab"}


def test_suggestions_follow_a_corrected_location(tmp_path):
    linker = corrected(tmp_path, "records: {demo: {reason: Moved, location: hf.co/datasets/openai/gsm8k}}")
    assert "gsm8k" in {task.name for task in linker.link(record(name="GSM8K")).suggested_tasks}


def test_corrected_duplicates(tmp_path):
    linker = corrected(tmp_path, "records: {bb: {reason: One set, duplicates: [cc, gone]}}")
    assert pairs(record("aa"), record("bb"), record("cc", "Other"), linker=linker) == [("bb", "cc")]
    findings = linker.check_corrections(["bb", "cc"], ["bb", "cc"])
    assert [finding.pointer for finding in findings] == ["/records/bb/duplicates/1"]


def test_the_nearest_folder_wins(tmp_path):
    corrected(tmp_path, "records: {demo: {reason: Far}, other: {reason: Far}}")
    corrected(tmp_path / "near", "records: {demo: {reason: Near}}")
    linker = Linker([tmp_path / "near", tmp_path])
    assert [linker.link(record(each)).correction_reason for each in ("demo", "other")] == ["Near", "Far"]


def test_a_correction_without_a_record_is_a_warning(tmp_path):
    linker = corrected(tmp_path, "records:\n  demmo:\n    reason: x\n")
    (finding,) = linker.check_corrections({"demo"}, {"demo"})
    assert (finding.severity, finding.line) == ("warning", 2)
    assert "Did you mean 'demo'?" in finding.message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("license: MIT", "Did you mean 'licence'?"),
        ("licence: Apache-2", "Did you mean 'Apache-2.0'"),
        ("licence: {status: plain}", "one SPDX id"),
        ("publishers: [{name: Lab, role: boss}]", "'maintainer'"),
        ("publishers: [{nme: Lab}]", "Did you mean 'name'?"),
        ("languages: [Klingonish]", "no known language"),
        ("location: https://arxiv.org/abs/2009.03300", "URL of a dataset"),
        ("paper: 12", "arXiv id"),
        ("tasks: {lmeval: [gsm8k]}", "'lm_eval'"),
        ("tasks: [gsm8k]", "a map"),
        ("suggestions: {lm_eval: [gsm8kk]}", "Did you mean 'gsm8k'"),
        ("duplicates: [Not An Id]", "a record's id"),
        ("mentions: {demo: related}", "the record itself"),
        ("reason: again", "given twice"),
        ("metrics: [accuracy", "Close the bracket"),
    ],
)
def test_a_bad_correction_names_its_line_and_fix(tmp_path, line, words):
    with pytest.raises(InputError, match=r"corrections\.yaml:4: ") as caught:
        corrected(tmp_path, f"records:\n  demo:\n    reason: x\n    {line}\n")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"- demo", "not one map"),
        (b"demo: {reason: x}", "The keys here are records"),
        (b"records: {demo: {paper: null}}", "`reason` is missing"),
        (b"renames: {lab/*: other/set}", "Hugging Face dataset names"),
        (b"organizations: [{name: Lab, ror: x}]", "ROR id"),
        (b"records: {demo: {reason: caf\xe9}}", "UTF-8"),
    ],
)
def test_a_bad_file_stops_the_build(kg, tmp_path, content, words):
    (tmp_path / "demo.json").write_text(json.dumps(record().to_json()))
    (tmp_path / "corrections.yaml").write_bytes(content)
    done = kg("build", tmp_path, "-o", tmp_path / "build", code=2)
    assert "corrections.yaml:1:" in done.stderr
    assert words in " ".join(done.stderr.split())


def test_corrections_reach_the_graph(kg, tmp_path):
    (tmp_path / "demo.json").write_text(json.dumps(UNCLEAR.to_json()))
    corrected(tmp_path, EVERYTHING)
    kg("build", tmp_path, "-o", tmp_path / "build")
    graph = (tmp_path / "build" / "graph.nt").read_text("utf-8")
    for derived in (
        "iso639-1/no>",
        "licenses/CC-BY-NC-4.0>",
        "datasets/new/set>",
        '"Checked against the paper."',
    ):
        assert derived in graph
    assert '"on request"' in graph


def test_all_links_of_the_real_envelopes_are_denials(outside_data):
    bodies = [
        json.loads(path.read_text("utf-8")) for path in (outside_data / "envelopes/real").glob("*.json")
    ]
    mentions = [m for each in bodies for m in Linker([]).link(record(body=each["body"])).mentions if m.linked]
    assert [mention.distinct for mention in mentions] == [True] * 5
