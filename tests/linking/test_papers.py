import re

import pytest

from kg import api
from kg.records.models import PaperReference
from kg.resolve.papers import paper_of


def paper(**block):
    return paper_of(PaperReference(**block))[0]


@pytest.mark.parametrize(
    ("url", "spellings"),
    [
        (
            "https://arxiv.org/abs/2009.03300",
            [
                "http://arxiv.org/pdf/2009.03300v3.pdf",
                "https://doi.org/10.48550/arXiv.2009.03300",
                "https://huggingface.co/papers/2009.03300",
                "https://ar5iv.labs.arxiv.org/html/2009.03300",
            ],
        ),
        ("https://arxiv.org/abs/math/0309136", ["https://arxiv.org/abs/math.GT/0309136v1"]),
        (
            "https://aclanthology.org/N18-1021/",
            ["https://www.aclweb.org/anthology/N18-1021.pdf", "https://doi.org/10.18653/v1/n18-1021"],
        ),
        ("https://aclanthology.org/2020.acl-main.1/", ["https://aclanthology.org/2020.acl-main.1v2.pdf"]),
        (
            "https://doi.org/10.1145/ab.1",
            ["http://dx.doi.org/10.1145%2FAB.1", "https://dl.acm.org/doi/10.1145/ab.1"],
        ),
        ("https://openreview.net/forum?id=aB3dE6gH", ["https://openreview.net/pdf?id=aB3dE6gH&noteId=x"]),
    ],
)
def test_every_spelling_gives_one_paper(url, spellings):
    (found,) = {paper(url=spelling, title=spelling) for spelling in (url, *spellings)}
    assert found.url == url
    assert re.fullmatch("[a-z0-9.-]+", found.key)


def test_different_papers_have_different_keys():
    papers = [
        paper(url="https://doi.org/10.1000/a.b"),
        paper(url="https://doi.org/10.1000/a-b"),
        paper(url="https://openreview.net/forum?id=abcdefgh"),
        paper(url="https://openreview.net/forum?id=ABCDEFGH"),
        paper(url="https://github.com/lab/suite", title="First"),
        paper(url="https://github.com/lab/suite", title="Second"),
        paper(url="https://github.com/lab/other", title="First"),
    ]
    assert len({found.key for found in papers}) == len(papers)


def test_a_title_or_a_home_page_alone_identifies_nothing():
    assert paper_of(PaperReference(title="A Benchmark")) == (None, [])
    found, (note,) = paper_of(PaperReference(url="https://example.org"))
    assert (found, note.code) == (None, "unresolved-paper")


def test_an_id_that_disagrees_with_the_url_wins_with_a_warning():
    found, (note,) = paper_of(PaperReference(arxiv="2009.03300", url="https://arxiv.org/abs/2009.03301"))
    assert (found.arxiv, note.code) == ("2009.03300", "paper-mismatch")
    assert paper_of(PaperReference(arxiv="2009.03300v2", url="https://aclanthology.org/N18-1021"))[1] == []


def test_records_that_give_one_paper_by_different_ids_share_its_node(build_of):
    title, acl = "A Long Enough Title of a Paper", "https://aclanthology.org/N18-1021/"
    blocks = {
        "by_arxiv": {"title": title, "arxiv": "1809.02789"},
        "by_acl": {"title": title.upper() + ".", "url": acl},
        "both": {"title": "Sums", "arxiv": "2001.00001", "url": "https://doi.org/10.1145/1"},
        "by_doi": {"url": "https://doi.org/10.1145/1"},
        "with_follow_up": {"title": "Riddles", "arxiv": "2001.00002", "url": "https://doi.org/10.1145/2"},
        "follow_up": {"title": "Harder Puzzles", "url": "https://doi.org/10.1145/2"},
        "short_title": {"title": "Sums", "url": "https://aclanthology.org/N18-1022/"},
        "namesake_1": {"title": "A Survey of Language Models", "arxiv": "2001.00003"},
        "namesake_2": {"title": "A Survey of Language Models", "arxiv": "2001.00004"},
    }
    pages = [{"id": key, "name": key, "category": "math", "paper": block} for key, block in blocks.items()]
    graph = api.load(build_of(*pages))
    shared = graph.query("""SELECT ?one ?other { ?a dct:identifier ?one ; cito:isDescribedBy ?paper .
        ?b dct:identifier ?other ; cito:isDescribedBy ?paper FILTER(?one < ?other) } ORDER BY ?one""")
    assert [tuple(row.values()) for row in shared] == [("both", "by_doi"), ("by_acl", "by_arxiv")]
    papers = "https://w3id.org/benchkg/paper/"
    assert graph.ask(f"ASK {{ <{papers}acl-n18-1021> a bkg:Paper ; owl:sameAs <{papers}arxiv-1809.02789> }}")
    assert [[*row["rules"]] for row in graph.derived("by_acl")] == [["paper-same-title"]]
