"""The paper that a BibTeX entry in a dataset's description cites."""

import re

from kg.sources.draft import Draft

_ENTRY = re.compile(r"@[A-Za-z]+ *\{")
_TITLE = re.compile(r"""\btitle\s*=\s*["{]((?:[^{}"\\]|\{[^{}\\]*\}){5,300})["}]""", re.IGNORECASE)
_ARXIV = re.compile(r"""(?:arxiv[:./ ]+(?:org/abs/)?|\beprint\s*=\s*["{])(\d{4}\.\d{4,5})""", re.IGNORECASE)
_DOI = re.compile(r"""\bdoi\s*=\s*["{]\s*(10\.[^\s"}]+)""", re.IGNORECASE)


def add_citation(draft: Draft, text: str) -> None:
    """Takes an entry only if it is the only one, and no other paper is stated."""
    entries = _ENTRY.split(text)[1:]
    if len(entries) != 1:
        return
    entry = entries[0].partition("```")[0]
    arxiv, doi, title = _ARXIV.search(entry), _DOI.search(entry), _TITLE.search(entry)
    stated = [*draft.fields.get("paper", []), *filter(None, [draft.fields.get("paper.arxiv")])]
    if stated and not (arxiv and arxiv[1] in stated[0]):
        return
    draft.offer("paper.arxiv", arxiv and arxiv[1])
    draft.offer("doi", doi and doi[1])
    draft.offer("paper.title", title and " ".join(re.sub("[{}]", "", title[1]).split()))
