import pytest

from kg.findings import codes
from kg.resolve.agents import authors
from kg.resolve.entities import Author


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("Author One", "Author One"),
        ("A. Placeholder", "A. Placeholder"),
        ("Placeholder, A.", "Placeholder, A."),
        ("Author van der Placeholder", "Author van der Placeholder"),
        ("Author Al Placeholder", "Author Al Placeholder"),
        ("Author Al-Placeholder", "Author Al-Placeholder"),
        ("Author Ai", "Author Ai"),
        ("Author One, Jr.", "Author One, Jr."),
        ("Placeholder", "Placeholder"),
        ("example42", "example42"),
        ("Author One*", "Author One"),
        ("Author One (Example University)", "Author One"),
        ("Author (Nickname) One", "Author One"),
        ("Author One, Example University", "Author One"),
        ("Author One <one@example.org>", "Author One"),
        ("Author One et al.", "Author One"),
        ("Author One and 449 other authors (450 total, across 132 institutions)", "Author One"),
        ("Author One for the Example Team", "Author One"),
    ],
)
def test_a_person_is_named_without_what_follows(entry, name):
    assert authors([entry]) == ((Author(1, name),), [])


@pytest.mark.parametrize(
    "entry",
    [
        "et al.",
        "et al. (56 authors total)",
        "and 15 other authors (20 total)",
        "15 others",
        "+ 12 more",
        "(and others)",
        "...",
        "Example et al.",
        "Example Team",
        "The ExampleBench authors",
        "Example Consortium",
        "Example, Inc.",
        "Example Systems Ltd",
        "OpenAI",
        "DeepSeek-AI",
        "Anthropic",
        "Example University",
        "BIG-bench contributors",
        "Anonymous",
        "see the paper for the full list",
    ],
)
def test_a_team_or_placeholder_is_no_person(entry):
    people, (note,) = authors([entry])
    assert people == ()
    assert codes()[note.code].severity == "info"


def test_positions_count_every_entry():
    people, (note,) = authors(["Author One", "Example Team", "Author Two"])
    assert people == (Author(1, "Author One"), Author(3, "Author Two"))
    assert note.pointer == "/page/publisher/authors/1"
