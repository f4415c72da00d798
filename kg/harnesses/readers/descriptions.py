"""A benchmark's title, paper and homepage, from the README or the BibTeX that a harness keeps with it."""

import re

from kg.harnesses.snapshot import Description

_URL = re.compile(r"https?://[^\s<>()\[\]{}`\"'|\\]*[^\s<>()\[\]{}`\"'|\\.,;:*]")
_PAPER = re.compile(
    r"https?://(?:[\w-]+\.)*(?:arxiv\.org|aclanthology\.org|aclweb\.org|openreview\.net|doi\.org|acm\.org"
    r"|neurips\.cc|nips\.cc|mlr\.press|aaai\.org|ieee\.org|springer\.com|nature\.com|thecvf\.com"
    r"|sciencedirect\.com|lrec-conf\.org|huggingface\.co/papers)/.+|.+\.pdf"
)
_BIBTEX_ENTRY = re.compile(r"^\s*@\w+\s*\{", re.M)
_BIBTEX_TITLE = re.compile(r"""^\s*title\s*=\s*[{"](.{3,400})[}"],?\s*$""", re.M | re.I)
_ARXIV_ID = re.compile(r"(?:arxiv[:./a-z]{0,12}|eprint\s*=\s*[{\"])(\d{4}\.\d{4,5})", re.I)
_HEADING = re.compile(r"^#+ *(.+)", re.M)
# The words of lm-eval's README template, which some tasks left in place.
_TEMPLATE = re.compile(
    r"task[- ]?name|paper|paper titles? goes here|description|overview|readme|n/a|tb[ad]", re.I
)
_LONGEST_TITLE = 250


def plain_title(text: object) -> str:
    """One line without Markdown or BibTeX marks; empty for a template's words or a whole paragraph."""
    if not isinstance(text, str):
        return ""
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    text = " ".join(re.sub(r"\*\*|[`{}]", "", text).split()).strip("*_\"' ")
    usable = text.isprintable() and len(text) <= _LONGEST_TITLE and not re.search(r"://|\\", text)
    return text if usable and not _TEMPLATE.fullmatch(text) else ""


def first_url(text: object) -> str:
    match = _URL.search(text) if isinstance(text, str) else None
    return match[0] if match else ""


def first_paper(text: str) -> str:
    return next((url for url in _URL.findall(text) if _PAPER.fullmatch(url)), "")


def with_reference(about: Description, reference: object) -> Description:
    """Adds an address that the harness gives as the benchmark's source, which is not always a paper."""
    url = first_url(reference)
    return about._replace(paper_url=url) if first_paper(url) else about._replace(homepage=url)


def with_citation(about: Description, bibtex: str) -> Description:
    """Completes the paper from a lone BibTeX entry, unless that entry may be about another paper."""
    entries = _BIBTEX_ENTRY.split(bibtex)[1:]
    if len(entries) != 1 or not (match := _BIBTEX_TITLE.search(entries[0])):
        return about
    entry, title = entries[0].partition("```")[0], plain_title(match[1])
    if about.paper_url:
        paper_id = re.sub(r"(?:v\d+)?(?:\.pdf)?$", "", about.paper_url.rstrip("/")).rpartition("/")[2]
        return about._replace(paper_title=about.paper_title or (title if paper_id in entry else ""))
    if about.paper_title and about.paper_title.casefold() != title.casefold():
        return about
    arxiv = _ARXIV_ID.search(entry)
    url = f"https://arxiv.org/abs/{arxiv[1]}" if arxiv else first_paper(entry)
    return about._replace(paper_title=title, paper_url=url)


def from_readme(text: str) -> Description:
    """Reads a README in the layout of lm-eval's template. A link in its prose is not taken as the paper."""

    def labelled(label: str) -> str:
        match = re.search(rf"^[-* ]*(?:{label})[* ]*:[* ]*(.+)", text, re.M | re.I)
        return match[1] if match else ""

    heading = _HEADING.search(text)
    under_paper = re.search(r"^#+ *Paper:? *\n\s*((?:.+\n?){1,3})", text, re.M)
    labels = " ".join(map(labelled, ("Abstract", "Paper(?: link| URL)?", "arXiv", "Title")))
    about = Description(
        title=plain_title(heading[1]) if heading else "",
        paper_title=plain_title(labelled("(?:Paper )?Title")),
        paper_url=first_paper(f"{labels} {under_paper[1] if under_paper else ''}"),
        homepage=first_url(labelled("Homepage")),
    )
    return with_citation(about, text)
