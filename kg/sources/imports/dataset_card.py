"""Hugging Face dataset cards: the front matter, and the labelled lines and tables of the card's template."""

import re
from collections.abc import Iterator
from typing import Any

from kg.records.raw import Unreadable
from kg.sources.draft import Draft
from kg.sources.file import SourceFile, display_name
from kg.sources.imports.citation import add_citation
from kg.sources.scores.documents import has_front_matter, read_card
from kg.sources.scores.values import count, mapping, mappings, texts
from kg.sources.tables.table import words_of

WHAT = "Hugging Face dataset cards"
NO_LICENCE = ("other", "unknown", "undefined")

_DATASET_KEYS = re.compile(
    r"^(?:pretty_name|task_categories|task_ids|size_categories|dataset_info|configs|source_datasets"
    r"|annotations_creators|language_creators|paperswithcode_id|multilinguality):|^#+ *Dataset Card\b",
    re.MULTILINE | re.IGNORECASE,
)
_OTHER_KEYS = re.compile(
    r"^(?:model-index|base_model|pipeline_tag|library_name|datasets|sdk|id|page):", re.MULTILINE
)
_SHARED_KEYS = re.compile(r"^(?:licen[cs]es?|languages?):", re.MULTILINE)
_TITLE = re.compile(
    r"^# +(?:Dataset Card(?: for)?\b:?)?[ \"“'*]*([^\n\[\]<>{}]{2,80}?)[ \"”'*]*$", re.MULTILINE | re.I
)
_LABELLED = re.compile(
    r"^[-* ]*\*\*(Homepage|Repository|Paper|Leaderboard)[^*\n]{0,15}\*\*:?(.*)", re.MULTILINE
)
_LINK = re.compile(r"(?:\[([^\]]*)\]\(\s*)?(https?://[^\s()<>\]]+)")
_TEMPLATE_TEXT = re.compile(r"more information|needs? more|\bn/a\b|<!--", re.IGNORECASE)
_RESTRICTION = re.compile(
    r"non-?\s?commercial|\bBY[- ]NC\b|(?:research|academic|educational) (?:purposes?|use|only)"
    r"|not be (?:re)?(?:used|distributed)",
    re.IGNORECASE,
)
_SPLIT_NAME = re.compile(r"\w*(?:train|test|dev|val|valid|validation)(?:ing)?", re.IGNORECASE)
_HUB_CACHE = re.compile(r"datasets--([\w.-]+?)--([\w.-]+)")
_FIELDS = {"Homepage": "url", "Repository": "url", "Paper": "paper", "Leaderboard": "leaderboard_url"}


def recognises(file: SourceFile) -> bool:
    if file.suffix not in (".md", ".markdown", ".txt") or _OTHER_KEYS.search(_front_matter(file)):
        return False
    return bool(_DATASET_KEYS.search(file.head) or _SHARED_KEYS.search(_front_matter(file)))


def _front_matter(file: SourceFile) -> str:
    return file.head.lstrip()[3:].partition("\n---")[0] if has_front_matter(file) else ""


def read(file: SourceFile) -> Iterator[Draft]:
    front, body = read_card(file) if has_front_matter(file) else ({}, file.head)
    if not isinstance(front := front or {}, dict):
        raise Unreadable(
            "syntax-error", "The card's front matter is not a map.", "Write it as key: value.", 1
        )
    path = file.path.absolute()
    name = f"{path.parent.name}/{path.name}" if path.stem.lower() == "readme" else path.name
    draft = Draft(file.name, 1, f"Added from the Hugging Face dataset card {display_name(name)}")
    _add_names(draft, front, body, file)
    _add_licence(draft, front, body)
    _add_size(draft, front, body)
    _add_subsets(draft, front)
    draft.offer("dataset.languages", front.get("language") or front.get("languages"))
    sources = [
        name.removeprefix("extended").lstrip("|").removeprefix("other-")
        for name in texts(front.get("source_datasets"))
    ]
    draft.offer("dataset.source_datasets", [name for name in sources if name not in ("original", "other")])
    tags = [*texts(front.get("task_categories")), *texts(front.get("tags"))]
    draft.offer("tags", [tag for tag in tags if ":" not in tag])
    for label, line in _LABELLED.findall(body):
        if len(links := _LINK.findall(line)) == 1 and not _TEMPLATE_TEXT.search(line):
            draft.put(_FIELDS[label], links[0][1].rstrip(".,"))
            if label == "Paper" and len(links[0][0].split()) > 3:
                draft.offer("paper.title", links[0][0])
    papers = [tag[6:] for tag in tags if tag.startswith("arxiv:")] or texts(front.get("arxiv"))
    if len(papers) == 1 and "paper" not in draft.fields:
        draft.offer("paper.arxiv", papers[0])
    add_citation(draft, body)
    summary = re.match(r"[^\n]{20,219}?\.(?= [A-Z]|$)", _section(body, "Dataset Summary"), re.MULTILINE)
    if summary and not _TEMPLATE_TEXT.search(summary[0]):
        draft.offer("summary", re.sub(r"\[([^\]]*)\]\([^)]*\)|\*\*", r"\1", summary[0]))
    yield draft


def _section(body: str, heading: str) -> str:
    found = re.search(
        rf"^#+ *{heading}[^\n]*\n(.*?)(?=^#+ |\Z)", body, re.MULTILINE | re.DOTALL | re.IGNORECASE
    )
    return found[1].strip() if found else ""


def _add_names(draft: Draft, front: dict[str, Any], body: str, file: SourceFile) -> None:
    """A card doesn't state its dataset's id. Its folder's name is one if the card has that name too."""
    path = file.path.absolute()
    folder = path.parent.name if path.stem.lower() == "readme" else path.stem
    title = _TITLE.search(body)
    names = [
        *texts(front.get("pretty_name"))[:1],
        *([title[1]] if title and title[1] != "Dataset Name" else []),
    ]
    if cached := next(filter(None, map(_HUB_CACHE.fullmatch, path.parts)), None):
        draft.put("huggingface", f"{cached[1]}/{cached[2]}")
        folder = cached[2]
    draft.offer("name", [*names, folder])
    known = [*(names or [folder]), *texts(front.get("paperswithcode_id"))]
    if cached or _squeezed(folder) in map(_squeezed, known):
        draft.dataset = folder
        draft.other_names.append(folder)
    draft.other_names += known[1:]


def _squeezed(name: str) -> str:
    return words_of(name).replace(" ", "")


def _add_licence(draft: Draft, front: dict[str, Any], body: str) -> None:
    """Whatever the card says that may limit a licence stays in the statement, so that it needs reading."""
    given = front.get("license") or front.get("licenses") or front.get("licence")
    names = [str(each) for each in (given if isinstance(given, list) else [given]) if isinstance(each, str)]
    if all(name.lower().startswith(NO_LICENCE) for name in names):
        terms = ", ".join([*texts(front.get("license_name")), *texts(front.get("license_link"))])
        draft.offer("body", f"The dataset's card names terms of its own: {terms}." if terms else None)
        return
    remarks = [", ".join(names)]
    if any(key.startswith("extra_gated") for key in front):
        remarks.append("access needs agreeing to further terms")
    sentences = re.split(r"(?<=\.)\s+|\n", _section(body, "Licens(?:e|ing)"))
    remarks += [sentence[:300] for sentence in sentences if _RESTRICTION.search(sentence)][:1]
    draft.offer("dataset.license", "; ".join(remarks))


def _add_subsets(draft: Draft, front: dict[str, Any]) -> None:
    """Older cards list the configurations' names, and newer ones a map for each."""
    described = (*mappings(front.get("configs")), *mappings(front.get("dataset_info")))
    names = [*texts(front.get("configs")), *texts([each.get("config_name") for each in described])]
    if len(subsets := list(dict.fromkeys(names))) > 1:
        draft.offer("dataset.subsets", subsets)


def _add_size(draft: Draft, front: dict[str, Any], body: str) -> None:
    """Several configurations may hold the same items or different ones, so only one alone gives a size."""
    configurations = [
        [(str(split.get("name")), count(split.get("num_examples"))) for split in mappings(info.get("splits"))]
        for info in map(mapping, mappings(front.get("dataset_info")))
    ] or _split_table(_section(body, "Data Splits"))
    notes = [f"size category {' or '.join(sizes)}"] if (sizes := texts(front.get("size_categories"))) else []
    if configurations and all(splits == configurations[0] for splits in configurations):
        counts = {name: size for name, size in configurations[0] if size is not None}
        draft.offer("dataset.splits", ", ".join(f"{name} ({size:,})" for name, size in counts.items()))
        if counts and len(counts) == len(configurations[0]):
            total = sum(counts.values())
            if len(configurations) == 1:
                draft.fields["dataset.size"] = total
            notes = [
                "all splits"
                if len(configurations) == 1
                else f"{total:,} in each of the {len(configurations)} configurations that the card lists"
            ]
    elif configurations:
        draft.offer(
            "dataset.splits", ", ".join(dict.fromkeys(name for each in configurations for name, _ in each))
        )
    draft.offer("dataset.size_note", notes)


def _split_table(section: str) -> list[list[tuple[str, int | None]]]:
    """The rows of a table whose columns are splits."""
    rows = [
        [cell.strip() for cell in line.strip().strip("|").split("|")]
        for line in section.split("\n")
        if "|" in line
    ]
    if len(rows) < 3 or len(rows[0]) < 2 or not all(map(_SPLIT_NAME.fullmatch, rows[0][1:])):
        return []
    return [
        [
            (name.lower(), count(cell.replace(",", "")))
            for name, cell in zip(rows[0], row, strict=False)
            if _SPLIT_NAME.fullmatch(name)
        ]
        for row in rows[2:]
    ]
