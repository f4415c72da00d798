from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from kg.findings import codes
from kg.records.models import Page
from kg.resolve.agents import Agents, Body
from kg.terms import slug
from tests.conftest import ROOT

AGENTS = Agents()
DATA = ROOT / "kg/resolve/agents/data"


def rows(path):
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


CASES = [line.split(" =>") for line in rows(Path(__file__).parent / "cases" / "publishers.txt")]


def read(org, agents=AGENTS):
    publisher = {"org": org, "authors": ["Author One", "Author Two"]}
    page = Page.model_validate(
        {"id": "quiz", "name": "Example Quiz", "category": "math", "publisher": publisher}
    )
    return agents.attributions(page)


def only_agent(org, agents=AGENTS):
    """The one agent, apart from the body that it is part of."""
    (attribution, *others), _ = read(org, agents)
    assert [other.agent for other in others] in ([], [attribution.agent.parent])
    return attribution.agent


def described(attribution):
    agent = attribution.agent
    parent = f"<{agent.parent.name}" if agent.parent and not agent.listed else ""
    role = "" if attribution.role == "creator" else f"={attribution.role}"
    return f"{agent.name}{parent}{role}{'!person' if agent.kind == 'person' else ''}"


@pytest.mark.parametrize(("org", "expected"), CASES)
def test_a_statement_gives_its_agents(org, expected):
    found, _ = read(org)
    assert " | ".join(map(described, found)) == expected.strip()


@pytest.mark.parametrize(
    "spellings",
    [
        ["Allen Institute for AI (AI2)", "Allen Institute for Artificial Intelligence", "Ai2", "allenai"],
        ["Example Lab", "example-lab", "The Example Laboratory", "Example Lab, Example University"],
        ["Example Systems", "Example Systems, Inc.", "Example Systems Ltd"],
        ["Centre for Example & Other Studies", "Center for Example and Other Studies (CEOS)"],
        ["UCLA NLP Group", "NLP Group, University of California, Los Angeles", "NLP group at UCLA"],
        ["openai", "OpenAI", "Open AI"],
    ],
)
def test_spellings_share_a_key_as_publishers_and_as_providers(spellings):
    keys = {only_agent(name).key for name in spellings} | {AGENTS.agent(name).key for name in spellings}
    assert len(keys) == 1


def test_like_named_departments_of_two_universities_stay_apart():
    assert only_agent("NLP Group, Yale University").key != only_agent("NLP Group, Rice University").key


def test_an_abbreviation_in_brackets_is_another_name():
    assert only_agent("Example Research Institute (ERI)").other_names == ("ERI",)


def test_the_table_gives_parents_and_other_names():
    agent = AGENTS.agent("CRFM")
    assert (agent.key, agent.listed, agent.parent.name) == ("stanford-crfm", True, "Stanford University")
    assert "Center for Research on Foundation Models" in agent.other_names
    assert agent.parent.ror == "00f54p054"


def test_one_name_is_never_split_or_dropped():
    assert AGENTS.agent("Yale and Rice University").name == "Yale and Rice University"
    assert AGENTS.agent("unknown").key == "unknown"
    assert AGENTS.agent("Stanford", kind="person").kind == "person"


def test_unresolved_text_gets_an_info_note():
    found, (note,) = read("Example Lab (dataset); many volunteers")
    assert [attribution.evidence for attribution in found] == ["Example Lab (dataset)"]
    assert (note.pointer, codes()[note.code].severity) == ("/page/publisher/org", "info")
    assert "'many volunteers'" in note.message


@pytest.mark.parametrize(
    ("org", "dropped", "reason"),
    [
        ("Example Quiz / Yale", "Example Quiz", "The benchmark itself"),
        ("Yale, hosted on Hugging Face", "Hugging Face", "A platform"),
        ("Yale via the Sample4EU project", "Sample4EU", "A project"),
        ("Yale (XYZ / CRFM packaging)", "XYZ", "No rule"),
        ("Yale (Speech Institute staff helped)", "Speech Institute", "A name that a remark"),
        ("Yale and the Department of Physics", "Department of Physics", "No rule"),
    ],
)
def test_a_dropped_name_gets_a_finding_that_says_why(org, dropped, reason):
    found, (note,) = read(org)
    assert found[0].agent.name == "Yale University"
    assert note.message.startswith(f"{dropped!r} gives no publisher") and reason in note.message


@pytest.mark.parametrize(
    "remark",
    [
        " (New Haven, USA)",
        " (per the paper)",
        " (One et al.)",
        " (Sample team)",
        "; funded by OpenAI",
        " (YU)",
    ],
)
def test_a_harmless_remark_gets_no_finding(remark):
    (attribution,), notes = read(f"Yale University{remark}")
    assert (attribution.agent.ror, notes) == ("03v76x132", [])


@pytest.mark.parametrize(
    "org",
    [
        "Northeastern University (Shenyang)",
        "Columbia University, Paraguay",
        "Oxford Ltd",
        "Stanford Speech Lab",
    ],
)
def test_a_namesake_gets_no_outside_id_and_no_parent(org):
    agent = only_agent(org)
    assert (agent.ror, agent.wikidata, agent.parent) == (None, None, None)


def test_a_lab_with_a_short_name_of_its_university_keeps_its_released_key():
    assert only_agent("Fudan NLP Lab").key == "fudan-university-nlp-lab"


@pytest.mark.parametrize(
    ("org", "rules"),
    [
        ("Yale", ["publisher-listed"]),
        ("Author One (host)", ["publisher-author", "role-stated"]),
        ("Sample Institute", ["publisher-organisation-name"]),
        ("Examplify", ["publisher-position"]),
        ("York University (UK)", ["publisher-namesake"]),
        ("Volunteers, with Yale", ["publisher-listed", "role-sole-publisher"]),
    ],
)
def test_an_attribution_names_its_rules(org, rules):
    (attribution,), _ = read(org)
    assert [rule.key for rule in (attribution.rule, attribution.role_rule) if rule] == rules


@pytest.mark.parametrize("org", [None, "", "  "])
def test_no_statement_gives_nothing(org):
    assert read(org) == ((), [])


def test_a_catalogue_adds_a_body():
    row = Body(name="Salt, Pepper and Example", aliases=["SPE"], parent="MIT", wikidata="Q1")
    found, _ = read("Salt, Pepper and Example (dataset); SPE (host)", Agents([row]))
    assert [(each.agent.key, each.role) for each in found] == [
        ("salt-pepper-and-example", "creator"),
        ("salt-pepper-and-example", "host"),
    ]
    assert (found[0].agent.parent.name, found[0].agent.wikidata) == (
        "Massachusetts Institute of Technology",
        "Q1",
    )


def test_a_catalogue_corrects_a_body_and_its_parts_follow():
    agents = Agents(
        [Body(name="Example Name", aliases=["Stanford University"], ror="https://ror.org/012345678")]
    )
    parent = agents.agent("Stanford CRFM").parent
    assert (parent.name, parent.ror) == ("Example Name", "012345678")
    assert agents.agent("Stanford") == parent
    assert Agents().agent("Stanford").name == "Stanford University"


def test_a_catalogue_moves_a_short_name_without_merging_two_bodies():
    agents = Agents([Body(name="Manipal Institute of Technology", aliases=["MIT"])])
    assert agents.agent("MIT").name == "Manipal Institute of Technology"
    assert agents.agent("Massachusetts Institute of Technology").other_names == ()


def test_a_circle_of_parents_ends():
    agents = Agents([Body(name="Lab One", parent="Lab Two"), Body(name="Lab Two", parent="Lab One")])
    assert agents.agent("Lab One").parent.parent is None


@pytest.mark.parametrize("wrong", [{"name": "?"}, {"ror": "stanford"}, {"wikidata": "41506"}, {"alias": "x"}])
def test_a_wrong_row_is_refused(wrong):
    with pytest.raises(ValidationError, match=next(iter(wrong))):
        Body(**{"name": "Example Lab", **wrong})


def test_every_shipped_name_finds_its_own_body():
    for file in ("universities.txt", "institutes.txt", "companies.txt"):
        for line in rows(DATA / file):
            name, aliases, parent, *_ = [cell.strip() for cell in f"{line}||".split("|")]
            for spelling in filter(None, [name, *aliases.split("; ")]):
                found, _ = read(f"{spelling}; Example Lab")
                assert [each.agent.name for each in found] == [name, "Example Lab"], f"rename {spelling!r}"
            assert not parent or AGENTS.agent(name).parent.listed, f"add a row for {parent!r}"


def test_every_shipped_identifier_is_valid_and_has_a_source():
    for line in rows(DATA / "identifiers.txt"):
        name, ror, wikidata, source = (cell.strip() for cell in line.split("|"))
        body, agent = Body(name=name, ror=ror or None, wikidata=wikidata or None), AGENTS.agent(name)
        assert (agent.name, agent.ror, agent.wikidata) == (name, body.ror, body.wikidata)
        assert source


PIECES = [
    *"();,/&.[]-'_",
    " ",
    " and ",
    " of ",
    " with ",
    "'s ",
    "Lab",
    "MIT",
    "University",
    "The",
    "é",
    "大",
    "Inc.",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_safe_keys_and_evidence_from_the_text(org):
    found, notes = read(org)
    assert found or notes or not org.strip()
    for attribution in found:
        assert attribution.agent.key.isascii() and slug(attribution.agent.key[:50]) in attribution.agent.key
        assert attribution.evidence in " ".join(org.split())


@pytest.mark.parametrize("org", ["(" * 3000, "a (" * 1000, "word " * 100_000])
def test_deep_or_huge_text_stays_text(org):
    found, notes = read(org)
    assert (found, len(notes)) == ((), 1)
