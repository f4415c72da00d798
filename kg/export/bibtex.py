"""BibTeX for the papers. An entry holds what the record says, and nothing is looked up or guessed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO
from urllib.parse import quote

from kg.export.source import Source, some_of
from kg.mapping.releases import Release
from kg.store import BuildFolder, Node
from kg.terms import slug, web_iri
from kg.vocab import BKG, CITO, DCT, FOAF

_UNFIT = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")
# BibTeX counts a brace even after a backslash, so braces are spelt as commands.
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r"\textquotedbl{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_MORE_AUTHORS = re.compile(
    r"\bet\.? ?al\b|\bothers\b|\b(?:co-?authors|authors|colleagues|collaborators|contributors)\b"
    r"|(?:\band|&|\+) ?(?:\d+ )?more\b|^(?:\.\.\.|…)$",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\d|\bet\b|\betal|^\W*(?:and|plus|with|others?|many|more)\b|^\W+$", re.IGNORECASE)
_REMARK = re.compile(r"\([^()\d]*\)")
_ASIDES = re.compile(r"[(\[<][^()\[\]<>]*[)\]>]|\band\b|\bet\.? ?al\b|\W")
# What BibTeX would take for its own syntax, so that the name needs braces.
_LOOKS_LIKE_SYNTAX = re.compile(r"\band\b|,.*,|^,|,$|^others$", re.IGNORECASE)
_SUFFIX = re.compile(r",? (Jr|Sr|II|III|IV)\b\.?(?=,|$)")

Fit = Callable[[str, str], str]


def bibtex_entry(benchmark: Node) -> str | None:
    """The entry for a benchmark's paper, keyed by its id; None if the record names no paper."""
    if _paper_key(benchmark) is None:
        return None
    return _entry(benchmark, (), lambda text, _: _UNFIT.sub("\ufffd", text), [])


def citation_keys(build: BuildFolder, ids: Iterable[str]) -> dict[str, str]:
    """The key of each record's paper in the export of the whole build. Records without a paper have none."""
    papers = {record_id: paper for record_id in ids if (paper := _paper_key(build.benchmark(record_id)))}
    sharing = {paper: [record_id] for record_id, paper in papers.items()}
    for subject, _, paper in build.graph.triples([CITO.isDescribedBy]):
        if paper in sharing:
            sharing[paper].append(build.id_of(subject))
    return {
        record_id: min(sharing[paper], key=lambda one: (_rank(build.benchmark(one), one), one))
        for record_id, paper in papers.items()
    }


def catalogue_citation(build: BuildFolder) -> str:
    """A reference to this release of the catalogue, as one line."""
    node, release = build.catalogue, Release.of(build.catalogue)
    publisher, year = node.node(DCT.publisher).text(FOAF.name), (release.issued or "")[:4]
    parts = (
        " ".join(filter(None, (publisher, year and f"({year})"))),
        f"{node.label}{f' (version {release.version})' if release.version else ''} [Data set]",
    )
    return "".join(f"{part.removesuffix('.')}. " for part in parts if part) + (release.doi_url or node.iri)


def catalogue_bibtex(build: BuildFolder) -> str:
    """The same reference as an entry."""
    node, release = build.catalogue, Release.of(build.catalogue)
    publisher = node.node(DCT.publisher).text(FOAF.name)
    fields = {
        "title": f"{{{latex_text(node.label)}}}",
        "author": publisher and f"{{{latex_text(publisher)}}}",
        "year": (release.issued or "")[:4],
        "version": release.version and latex_text(release.version),
        "doi": release.doi and _verbatim(release.doi),
        "url": _verbatim(node.iri),
    }
    return _misc(slug(f"{node.label} {release.version or ''}"), fields)


def write(source: Source, stream: BinaryIO) -> None:
    """Writes one entry for each paper. Records that share a paper are listed in its entry's `ids`."""
    for key, text in source.about.items():
        # Outside an entry, an at sign would start one.
        line = " ".join(source.without(_UNFIT, text, f"catalogue ({key})").split()).replace("@", "(at)")
        stream.write(f"% {key.capitalize()}: {line}\n".encode())
    sharing: dict[str, list[tuple[tuple[bool, bool, int, int], str]]] = {}
    without_paper: list[str] = []
    shared: list[str] = []
    cut_authors: list[str] = []
    for record_id in source.build.ids:
        benchmark = source.build.benchmark(record_id)
        if (paper := _paper_key(benchmark)) is not None:
            sharing.setdefault(paper, []).append((_rank(benchmark, record_id), record_id))
        else:
            without_paper.append(record_id)
    stream.writelines(f"% No entry, for its record names no paper: {own}\n".encode() for own in without_paper)
    for own, *others in sorted([record_id for _, record_id in sorted(group)] for group in sharing.values()):

        def fit(text: str, field: str, own: str = own) -> str:
            return source.without(_UNFIT, text, f"{own} ({field})")

        stream.write(f"\n{_entry(source.build.benchmark(own), sorted(others), fit, cut_authors)}".encode())
        shared += (f"{other} as {own}" for other in others)
    for places, notice in (
        (without_paper, "These records name no paper, so they have no entry: {}. Give each a paper.title."),
        (shared, "Records with one paper share one entry. Without biblatex, cite {}."),
        (cut_authors, "Words after an author's name were left out in {}. Give each author an entry."),
    ):
        if places:
            source.notices.append(notice.format(some_of(places)))


def _paper_key(benchmark: Node) -> str | None:
    """What identifies the paper of a benchmark; None if its record names no paper."""
    reference = benchmark.node(BKG.paperReference)
    if papers := benchmark.objects(CITO.isDescribedBy):
        return papers[0]
    return reference.term if reference.text(DCT.title) else None


def _rank(benchmark: Node, record_id: str) -> tuple[bool, bool, int, int]:
    """Sorts the records that share a paper, so that the one with the fullest citation comes first."""
    untitled = not benchmark.node(BKG.paperReference).text(DCT.title)
    subset = benchmark.notation(BKG.kind) == "subset"
    return untitled, subset, -len(benchmark.objects(BKG.authorEntry)), len(record_id)


def _entry(benchmark: Node, aliases: Sequence[str], fit: Fit, left_out: list[str]) -> str:
    reference, paper = benchmark.node(BKG.paperReference), benchmark.node(CITO.isDescribedBy)
    title, arxiv, doi = reference.text(DCT.title), paper.text(BKG.arxivId), paper.text(BKG.doi)
    url = web_iri(reference.text(BKG.url) or "") or paper.text(FOAF.page)
    fields = {
        "title": title and f"{{{latex_text(fit(title, 'title'))}}}",
        "author": " and ".join(_authors(benchmark, fit, left_out)),
        "year": reference.text(BKG.year),
        "eprint": arxiv and _verbatim(arxiv),
        "archivePrefix": arxiv and "arXiv",
        "doi": doi and _verbatim(doi),
        "url": url and _verbatim(url),
        "ids": ", ".join(aliases),
    }
    return _misc(benchmark.text(DCT.identifier), fields)


def _misc(key: str | None, fields: dict[str, str | None]) -> str:
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}\n"


def _authors(benchmark: Node, fit: Fit, left_out: list[str]) -> list[str]:
    """The names for the `author` field. Entries that lose words on the way are added to `left_out`."""
    names: list[str] = []
    more = False
    for entry in benchmark.in_order(BKG.authorEntry, BKG.position):
        words = " ".join((entry.text(BKG.authorText) or "").split())
        people = sorted((person.label for person in entry.nodes(BKG.person)), key=words.find)
        # "(corresponding authors)" is a remark, and "The Example Authors" a team: neither means more.
        rest = _REMARK.sub(lambda remark: remark[0] if "et al" in remark[0] else "", words)
        rest = " ".join(rest.split())
        for person in people:
            rest = rest.replace(person, "", 1)
        others = bool(_MORE_AUTHORS.search(rest) and (people or _COUNTED.search(rest)))
        more |= others
        names += (_person(fit(person, "author")) for person in people)
        if words and not people and not others:
            names.append(f"{{{latex_text(fit(words, 'author'))}}}")
        elif not others and _ASIDES.sub("", rest):
            left_out.append(f"{benchmark.text(DCT.identifier)} ({words[:80]!r})")
    return [*names, "others"] if names and more else names


def _person(name: str) -> str:
    """A name that BibTeX splits rightly. One with a suffix must be written "Family, Jr., Given"."""
    suffix = _SUFFIX.search(name)
    plain = _SUFFIX.sub("", name, 1)
    if _LOOKS_LIKE_SYNTAX.search(plain) or (suffix and " " not in plain):
        return f"{{{latex_text(name)}}}"
    if "," not in plain and not suffix:
        return latex_text(name)
    # As in BibTeX, the family name is the last word, with everything from the first lower-case particle on.
    before_comma, _, given = plain.partition(",")
    words = (given or plain).split()
    last = len(words) if given else len(words) - 1
    start = next((index for index in range(1, last) if words[index].islower()), last)
    family = [*words[start:], *([before_comma] if given else [])]
    parts = [" ".join(family), suffix and suffix[0].lstrip(", "), " ".join(words[:start])]
    return latex_text(", ".join(filter(None, parts)))


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)


def _verbatim(address: str) -> str:
    return quote(address, "%/?:@!$&'()*+,;=#<>[]")
