"""Croissant files, and other descriptions of a schema.org Dataset in JSON-LD."""

import re
from collections.abc import Iterator
from typing import Any

from kg.records.raw import Unreadable
from kg.sources.draft import Draft
from kg.sources.file import SourceFile, display_name
from kg.sources.imports.citation import add_citation
from kg.sources.imports.dataset_card import NO_LICENCE
from kg.sources.scores.documents import read_json
from kg.sources.scores.values import mappings

WHAT = "Croissant files"
_CONTEXT = re.compile(r"mlcommons\.org/croissant|https?://schema\.org")
_LICENCE_PAGE = re.compile(r"https?://(?:choosealicense\.com|spdx\.org)/licenses/([\w.+-]+?)(?:\.html)?/?")
_HUB_DATASET = re.compile(r"https?://huggingface\.co/datasets/([\w.-]+(?:/(?!tree/|resolve/)[\w.-]+)?)")
_OWN_IRI = re.compile(r"https?://\S+/benchmark/([a-z0-9_]+)")
_LONGEST_SUMMARY = 220


def recognises(file: SourceFile) -> bool:
    return (
        file.head.lstrip().startswith(("{", "["))
        and '"@' in file.head
        and bool(_CONTEXT.search(file.head.replace("\\/", "/")))
    )


def read(file: SourceFile) -> Iterator[Draft]:
    documents = mappings(read_json(file))
    nodes = [_by_local_name(node) for each in documents for node in mappings(each.get("@graph") or each)]
    datasets = [node for node in nodes if "Dataset" in map(_local_name, _texts(node.get("@type")))]
    drafts = [draft for node in datasets if "name" in (draft := _draft(node, file)).fields]
    if not drafts:
        raise Unreadable("not-a-record", "The file describes no Dataset with a name.", "Give it a `name`.")
    yield from drafts


def _local_name(term: str) -> str:
    """`sc:name`, `http://schema.org/name` and `https://schema.org/name` are all `name`."""
    return re.split("[:/#]", term)[-1]


def _by_local_name(node: dict[str, Any]) -> dict[str, Any]:
    return {_local_name(key): value for key, value in node.items()}


def _texts(value: object, *keys: str) -> list[str]:
    """The texts of a value, a list, a node (by the first of `keys` that it has) or a map of languages."""
    found = []
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, dict):
            node = _by_local_name(entry)
            inner = next(
                (node[key] for key in (*keys, "@value", "name", "en", "url", "@id") if key in node), None
            )
            found += _texts(inner)[:1]
        elif isinstance(entry, str) and entry.strip():
            found.append(entry.strip())
    return found


def _draft(node: dict[str, Any], file: SourceFile) -> Draft:
    draft = Draft(file.name, None, f"Added from the Croissant file {display_name(file.path.name)}")
    addresses, names = _texts(node.get("url")), _texts(node.get("name"))[:1]
    aliases = _texts(node.get("alternateName"))
    keywords = [word.strip() for each in _texts(node.get("keywords")) for word in each.split(",")]
    files = _texts(node.get("distribution"), "contentUrl")
    if hub := _HUB_DATASET.match(next(iter(addresses or files), "")):
        addresses, names = addresses or [hub[0]], names or [hub[1].rpartition("/")[2]]
    is_from_hub = bool(hub) and not any(map(_OWN_IRI.fullmatch, _texts(node.get("identifier"))))
    if is_from_hub:  # It gives the repository's name first, and the card's name as an alternative.
        pretty = [alias for alias in aliases if "/" not in alias]
        draft.other_names, names, aliases = names, [*pretty, *names], pretty[1:]
    draft.offer("name", names)
    draft.offer("aliases", aliases)
    draft.offer("dataset.url", [text for text in addresses if not _OWN_IRI.fullmatch(text)])
    draft.offer(
        "tags", None if is_from_hub else keywords
    )  # The Hub's keywords are mostly file formats and libraries.
    draft.offer("dataset.languages", _texts(node.get("inLanguage"), "alternateName"))
    draft.offer(
        "released", [text[:10] if "T" in text else text for text in _texts(node.get("datePublished"))]
    )
    draft.offer(
        "last_updated", [text[:10] if "T" in text else text for text in _texts(node.get("dateModified"))]
    )
    origins = [node.get(key) for key in ("isBasedOn", "wasDerivedFrom")]
    draft.offer(
        "dataset.source_datasets", [text for each in origins for text in _texts(each, "locatedAt", "url")]
    )
    identifiers = [*_texts(node.get("sameAs"), "url"), *_texts(node.get("identifier"), "value", "url")]
    # An export of ours gives the benchmark's IRI, which holds its id.
    own = next(filter(None, map(_OWN_IRI.fullmatch, identifiers)), None)
    identifiers = [text for text in identifiers if not own or text != own[0]]
    draft.offer("id", own and own[1])
    draft.offer("url", [text for text in identifiers if re.match(r"https?://|doi:|10\.\d", text)])
    _add_description(draft, " ".join(_texts(node.get("description"))[:1]), is_from_hub)
    _add_licence(draft, node)
    _add_makers(draft, node)
    _add_splits(draft, node)
    if len(papers := [word[6:] for word in keywords if word.startswith("arxiv:")]) == 1:
        draft.offer("paper.arxiv", papers)
    else:
        draft.offer("source", [f"https://arxiv.org/abs/{paper}" for paper in papers])
    citations = [*_texts(node.get("citeAs")), *_texts(node.get("citation"), "url")]
    draft.offer("paper", [text for text in citations if re.fullmatch(r"https?://\S+", text)][:1])
    add_citation(draft, "\n".join(citations))
    return draft


def _add_description(draft: Draft, text: str, is_from_hub: bool) -> None:
    if is_from_hub:  # It is the start of the card, with each heading on a line that starts with tabs.
        text = "\n".join(line for line in text.split("\n") if not line.startswith(("\t", "Dataset Card")))
        text = text.partition("… See the full description")[0].strip()
    draft.offer("summary" if len(text) <= _LONGEST_SUMMARY and "\n" not in text else "body", text)


def _add_licence(draft: Draft, node: dict[str, Any]) -> None:
    stated = _texts(node.get("license"), "url")
    names = [match[1] if (match := _LICENCE_PAGE.fullmatch(text)) else text for text in stated]
    if not all(_local_name(name).lower().startswith(NO_LICENCE) for name in names):
        terms = [*_texts(node.get("conditionsOfAccess")), *_texts(node.get("usageInfo"))]
        draft.offer("dataset.license", "; ".join([", ".join(names), *terms]))


def _add_makers(draft: Draft, node: dict[str, Any]) -> None:
    people: list[str] = []
    organisations: list[str] = []
    for key in ("creator", "author", "publisher"):
        for agent in mappings(node.get(key)):
            is_person = "Person" in map(_local_name, _texts(agent.get("@type")))
            # A Hub account uploaded the files, and need not have made them.
            if not any("huggingface.co/" in url or "kaggle.com/" in url for url in _texts(agent.get("url"))):
                (people if is_person else organisations).extend(_texts(_by_local_name(agent).get("name")))
    draft.offer("publisher.authors", list(dict.fromkeys(people)))
    draft.offer("publisher.org", "; ".join(dict.fromkeys(organisations)))


def _add_splits(draft: Draft, node: dict[str, Any]) -> None:
    record_sets = map(_by_local_name, mappings(node.get("recordSet")))
    names = [
        name
        for record_set in record_sets
        if "Split" in map(_local_name, _texts(record_set.get("dataType")))
        for row in mappings(record_set.get("data"))
        for key, value in row.items()
        if key.endswith("name")
        for name in _texts(value)
    ]
    draft.offer("dataset.splits", ", ".join(dict.fromkeys(names)))
