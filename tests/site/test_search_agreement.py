"""The site's search is a second implementation of `kg search`, so it is held to the same answers."""

import random

import pytest

import kg
from tests.site.samples import ATTACK

ASKED = [
    *("medical", "Médical Exam", "is there a benchmark for medical question answering in Korean", "c++"),
    *("coding", "maths", "tool use", "function calling", "summarisation", "agents", "studies", "q&a", "qa"),
    *(
        "aime 2023",
        "AIME'24",
        "swe bnch pro",
        "human eval",
        "google",
        "science",
        "the",
        "???",
        "中文",
        "ÉTÉ_ß",
    ),
    *("helthcare", "hallucination", "constructor", "quiz_alias", "quiz quiz", ATTACK),
]
ANSWERS = """queries => queries.map(words => {
  const box = document.getElementById("q");
  box.value = words;
  box.dispatchEvent(new Event("input", {bubbles: true}));
  return {
    total: parseInt(document.getElementById("tally").textContent),
    notes: document.getElementById("notes").textContent,
    rows: [...document.querySelectorAll("#found li")].map(row => [
      row.querySelector("a").getAttribute("href").split("/")[1],
      row.querySelector(".why")?.textContent ?? "Matches name",
      row.querySelector(".licence").textContent.toLowerCase(),
    ]),
  };
})"""


def drawn_from(graph, count):
    """Runs of words from the records: whole, cut short, or with a letter dropped."""
    chance = random.Random(1)
    pages = [record["page"] for record in graph.records()]
    for _ in range(count):
        page = chance.choice(pages)
        words = chance.choice([page["name"], page.get("summary") or page["id"]]).split()
        start = chance.randrange(len(words))
        text = " ".join(words[start : start + chance.randint(1, 3)])
        cut = chance.randint(1, len(text))
        yield chance.choice([text, text[:cut], text[:cut] + text[cut + 1 :]])


@pytest.mark.parametrize("name", ["sample", "starter", "catalogue"])
def test_the_site_gives_the_commands_answers_in_the_same_order(request, visit, name):
    graph = kg.load(request.getfixturevalue(f"{name}_build"))
    page = visit(request.getfixturevalue(f"{name}_site") / "index.html").page
    queries = list(dict.fromkeys([*ASKED, *drawn_from(graph, 150)]))
    for words, shown in zip(queries, page.evaluate(ANSWERS, queries), strict=True):
        found = graph.search(words, limit=20)
        rows = [[hit.benchmark, f"Matches {hit.why}", hit.licence.lower()] for hit in found]
        assert shown == {"total": found.total, "notes": " ".join(found.notes), "rows": rows}, words
