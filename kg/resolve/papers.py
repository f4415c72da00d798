"""One Paper for an arXiv id, a DOI, an ACL Anthology or OpenReview id, or a titled address."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote, unquote

from kg.findings import Note
from kg.records.models import PaperReference
from kg.resolve.addresses import Address, address_of
from kg.resolve.entities import Citation, Paper
from kg.resolve.rules import PaperRule, Rule
from kg.resolve.vocabulary import patterns, word_lists
from kg.terms import digest, slug

_WORDS = word_lists("data/papers")
_PATTERNS = patterns("data/papers")
_OPENREVIEW = re.compile(r"(?:^|&)id=([\w-]{6,40})(?:&|$)", re.ASCII)
# In words. Two papers can well share a shorter title.
_SHORTEST_TITLE = 4


def paper_of(block: PaperReference) -> tuple[Paper | None, list[Note]]:
    """The paper that a record's `paper` block identifies. `arxiv` wins over `url`."""
    notes = []
    by_id = identify(block.arxiv) if block.arxiv else None
    by_url = identify(block.url, block.title) if block.url else None
    if block.arxiv and not by_id:
        message = f"{block.arxiv[:80]!r} is no arXiv id, so it stays as text."
        notes.append(Note("unresolved-paper", "/page/paper/arxiv", message, "Write it as 2009.03300."))
    if by_id and by_url and by_id.arxiv and by_url.arxiv and by_id != by_url:
        message = f"`arxiv` is {by_id.arxiv}, but `url` is arXiv {by_url.arxiv}. The link follows `arxiv`."
        fix = "Make both name one paper, and list the other under `sources`."
        notes.append(Note("paper-mismatch", "/page/paper/url", message, fix))
    if block.url and not by_id and not by_url:
        message = f"{block.url[:200]!r} does not identify a paper, so it stays as text."
        fix = "Give the paper's arXiv id, its DOI as the URL, or its title beside one http(s) URL."
        notes.append(Note("unresolved-paper", "/page/paper/url", message, fix))
    return by_id or by_url, notes


def citation_of(paper: Paper | None, block: PaperReference | None) -> Citation | None:
    """What `same_papers` compares. A corrected paper has no `block`, since the record's words were wrong."""
    if paper is None or block is None:
        return Citation(paper) if paper else None
    other = identify(block.url) if block.url else None
    title = " ".join(re.findall(r"\w+", (block.title or "").casefold()))
    return Citation(paper, title, other.key if other and other.rule != paper.rule else None)


def same_papers(citations: Iterable[Citation]) -> dict[Paper, tuple[Paper, Rule]]:
    """For each paper that other records name by a better kind of id: that paper, and the rule that says so.

    The order of `PaperRule` ranks the kinds. Two ids of one kind are never joined.
    """
    groups: defaultdict[tuple[Rule, str], set[Citation]] = defaultdict(set)
    for citation in citations:
        for key in filter(None, (citation.paper.key, citation.other_key)):
            groups[PaperRule.BOTH_IDS, key].add(citation)
        if len(citation.title.split()) >= _SHORTEST_TITLE:
            groups[PaperRule.SAME_TITLE, citation.title].add(citation)
    rank = {rule: number for number, rule in enumerate(PaperRule)}
    joined: dict[Paper, tuple[Paper, Rule]] = {}
    for rule, clue in sorted(groups, key=lambda group: (rank[group[0]], group[1])):
        group = groups[rule, clue]
        papers = {citation.paper for citation in group}
        if len({paper.rule for paper in papers}) == len(papers) > 1 and _titles_agree(group):
            best, *others = sorted(papers, key=lambda paper: rank[paper.rule])
            for other in others:
                joined.setdefault(other, (best, rule))
    for paper, (best, rule) in joined.items():
        while best in joined:
            best = joined[best][0]
        joined[paper] = best, rule
    return joined


def _titles_agree(citations: Iterable[Citation]) -> bool:
    """Whether the titles share most words. A record's `url` can be a follow-up to its arXiv paper."""
    titles = [set(citation.title.split()) for citation in citations if citation.title]
    return not titles or 2 * len(set.intersection(*titles)) > min(map(len, titles))


def identify(text: str, title: str | None = None) -> Paper | None:
    """The paper that an arXiv id, a DOI or a URL names. An ordinary web page needs the `title` too."""
    address = address_of(text)
    if address is None:
        bare = text.strip().lower()
        return _arxiv(bare) or _doi(bare.removeprefix("doi:").lstrip())
    if paper := _registered(address):
        return paper
    if not title:
        return None
    place = "/".join((address.host, *address.path)) + (f"?{address.query}" if address.query else "")
    # A home page or a repository may present several papers, so the title is part of the identity.
    words = slug(title)
    key = f"web-{words[:40].strip('-')}-{digest(f'{place} {words}', 12)}"
    return Paper(key, f"https://{place}", PaperRule.TITLED_PAGE)


def is_paper(address: Address) -> bool:
    """Whether an address leads to an article, and so to no data or code."""
    if paper := _registered(address):
        return paper.doi is None or paper.doi.partition("/")[0] not in _WORDS.data_doi_prefixes
    place = "/".join((address.host, *address.path)).lower()
    if place.endswith(".pdf"):
        return address.host not in _WORDS.code_hosts
    # An article's attachments are often its data.
    is_attachment = place.endswith((".zip", ".gz", ".tgz", ".csv", ".json"))
    return bool(_PATTERNS.article_pages.match(place)) and not is_attachment


def _registered(address: Address) -> Paper | None:
    host, path = address.host, address.path
    if not path:
        return None
    if host in _WORDS.arxiv_hosts or host.endswith(".arxiv.org"):
        return _arxiv("/".join(path[1:]).lower()) or _arxiv(path[-1].lower())
    if host in ("huggingface.co", "hf.co"):
        return _arxiv(path[-1]) if path[0] == "papers" else None
    if host in _WORDS.doi_hosts:
        return _doi(unquote("/".join(path)).lower())
    if host in ("aclanthology.org", "aclweb.org", "aclanthology.info"):
        return _anthology(path[-1].lower())
    if host == "openreview.net" and path[0] in ("forum", "pdf"):
        return _openreview(address.query)
    if host == "nature.com" and (match := _PATTERNS.nature.fullmatch(path[-1])):
        return _doi(f"10.1038/{match[1]}")
    # Publishers' own pages: /doi/10.1145/3442188, /doi/abs/10.1145/3442188, /article/10.1007/s10579.
    if path[0] in ("doi", "article", "chapter") and len(path) in (3, 4):
        return _doi(unquote("/".join(path[-2:])).lower())
    return None


def _arxiv(text: str) -> Paper | None:
    match = _PATTERNS.arxiv.fullmatch(text)
    if not match:
        return None
    # An old id's subject class is no part of it: math.GT/0309136 is math/0309136.
    number = re.sub(r"\.[a-z]{2}/", "/", match[1])
    key = f"arxiv-{number.replace('/', '-')}"
    return Paper(key, f"https://arxiv.org/abs/{number}", PaperRule.ARXIV_ID, arxiv=number)


def _doi(doi: str) -> Paper | None:
    if not _PATTERNS.doi.fullmatch(doi) or not doi.isprintable():
        return None
    prefix, _, suffix = doi.partition("/")
    if prefix == "10.48550":
        return _arxiv(suffix)
    if prefix == "10.18653" and (paper := _anthology(suffix.removeprefix("v1/"))):
        return paper
    # DOIs differ in punctuation that a key can't hold, hence the hash.
    key = f"doi-{slug(doi)[:60].strip('-')}-{digest(doi)}"
    return Paper(key, f"https://doi.org/{quote(doi, '/:;()')}", PaperRule.DOI, doi=doi)


def _anthology(text: str) -> Paper | None:
    match = _PATTERNS.anthology.fullmatch(text)
    if not match or len(text) > 60:
        return None
    name = match[1] if match[1][0].isdigit() else match[1].upper()
    key = f"acl-{match[1].replace('.', '-', 1)}"
    return Paper(key, f"https://aclanthology.org/{name}/", PaperRule.ACL_ID)


def _openreview(query: str) -> Paper | None:
    if not (match := _OPENREVIEW.search(query)):
        return None
    # These ids are case-sensitive and keys are not, hence the hash.
    key = f"openreview-{slug(match[1])}-{digest(match[1])}"
    return Paper(key, f"https://openreview.net/forum?id={match[1]}", PaperRule.OPENREVIEW_ID)
