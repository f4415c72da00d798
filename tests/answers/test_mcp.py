"""`kg mcp`, as the official SDK's client starts and uses it."""

import asyncio
import json
import re

import pytest
from mcp import Client, StdioServerParameters

from tests.conftest import KG
from tests.serving.server import ENDLESS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

CALLS = {
    "search": {"words": "medical"},
    "show": {"name": "Proofs"},
    "audit": {"claims": ["Quiz: 70%", "./scores.csv"], "cutoff": "2024", "commercial": True},
    "suite": {"topics": "math", "harness": "lm_eval", "size": 1},
    "lineage": {"benchmark": "Quiz", "depth": 1},
    "list_queries": {},
    "query": {"name": "successor", "parameters": {"benchmark": "Shell"}},
    "sparql": {"query": "SELECT ?id { ?b bkg:risk bkg:risk-high ; dct:identifier ?id } ORDER BY ?id"},
}
REFUSED = [
    ("sparql", {"query": "DROP ALL"}, "only|[Uu]pdate"),
    ("sparql", {"query": ENDLESS}, "time limit of 4 s"),
    ("audit", {"claims": "Quiz\n" * 1000}, "limit of 2 kB"),
    ("audit", {"claims": []}, "nothing to audit"),
    ("suite", {"topics": ["medcial"]}, "Did you mean 'medical'"),
    ("show", {"name": "Proofz"}, "proofs"),
    ("query", {"name": "sucessor"}, "successor"),
]


@pytest.fixture(scope="module")
def session(answers_build, tmp_path_factory):
    """The tools that are listed, the refusals, the answers after those, and the server's temporary folder."""
    scratch = tmp_path_factory.mktemp("mcp")
    arguments = ["mcp", "--graph", str(answers_build), "--timeout", "4", "--max-query-kb", "2"]
    server = StdioServerParameters(
        command=str(KG), args=arguments, env={"TMPDIR": str(scratch)}, cwd=answers_build.parent
    )

    async def talk():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            refusals = [await client.call_tool(name, given) for name, given, _ in REFUSED]
            return tools, refusals, {name: await client.call_tool(name, CALLS[name]) for name in CALLS}

    return *asyncio.run(talk()), scratch


def test_each_tool_is_listed_and_gives_what_the_other_doors_do(session, answers):
    tools, _, results, scratch = session
    assert [tool.name for tool in tools] == list(CALLS)
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    assert not any(result.is_error for result in results.values()), results
    text = {name: result.content[0].text for name, result in results.items()}
    assert json.loads(text["search"]) == answers.search("medical").to_dict()
    assert json.loads(text["show"])["record"] == answers.record("proofs")
    claims = json.loads(text["audit"])["claims"]
    assert [flag["code"] for flag in claims[0]["flags"]] == ["high-risk", "before-cutoff"]
    assert [claim["claim"] for claim in claims] == CALLS["audit"]["claims"]  # A path is only a name.
    assert text["suite"] == answers.suite(**CALLS["suite"]).render("json")
    assert text["lineage"] == answers.draw("quiz", "text", depth=1).decode()
    assert "successor" in [query["name"] for query in json.loads(text["list_queries"])]
    assert "shell_2" in text["query"] and "Unknown is not" in results["query"].content[1].text
    assert text["sparql"].split() == ["id", "math", "quiz"]
    assert not list(scratch.iterdir())


def test_a_refusal_says_why(session):
    for (name, _, message), result in zip(REFUSED, session[1], strict=True):
        assert result.is_error and re.search(message, result.content[0].text), (name, result)


def test_without_a_build_it_stops_at_once(kg, tmp_path):
    done = kg("mcp", "--graph", tmp_path / "none", input="", code=2)
    assert "kg build" in done.stderr and not done.stdout
