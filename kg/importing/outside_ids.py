"""Puts a draft's outside ids into the fields where they belong, and tells which ids a record has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from kg.findings import Finding
from kg.records.models import Page
from kg.records.raw import shown
from kg.resolve.entities import RecordLinks
from kg.resolve.locations import Locations
from kg.resolve.papers import identify
from kg.resolve.same_as import outside_iri
from kg.resolve.tasks.linker import TaskLinker
from kg.sources.draft import OUTSIDE_IDS, Draft
from kg.sources.scores import values

_HUB_ID = re.compile(r"[\w-][\w.-]*(?:/[\w-][\w.-]*)?", re.ASCII)
_ADDRESS = re.compile(r"https?://\S+")
_URL_FIELDS = ("dataset.url", "repo_url", "paper.url", "publisher.url", "leaderboard_url")


def place_outside_ids(draft: Draft, locations: Locations) -> Iterator[Finding]:
    fields = draft.fields
    for kind in OUTSIDE_IDS:
        for text in fields.pop(kind, ()):
            parts = _ADDRESS.findall(text) if len(_ADDRESS.findall(text)) > 1 else [text]
            for part in parts:
                if not _place(kind, part.rstrip(",;") if len(parts) > 1 else part, fields, locations):
                    message = f"{shown(part)} is no {kind} id or address; it is left out."
                    yield draft.finding("bad-cell", message, "Write the id, or its address with https://.")
    # Only an export is sure to hold nothing secret: it was in a graph already.
    for name in () if draft.is_export else _URL_FIELDS:
        if re.search(r"://[^/]*@|(?i:token|key|signature|secret)=", fields.get(name, "")):
            fields[name] = values.url(fields[name]) or ""
    if (
        "name" not in fields
        and not draft.is_export
        and (place := locations.locate(fields.get("dataset.url", "")))
    ):
        fields["name"] = fields["dataset.url"].rstrip("/").rpartition("/")[2] or place.name


def _place(kind: str, text: str, fields: dict[str, Any], locations: Locations) -> bool:
    if kind == "huggingface" and _HUB_ID.fullmatch(text):
        text = f"https://huggingface.co/datasets/{text}"
    if kind == "wikidata" and re.fullmatch("[Qq][0-9]+", text):
        text = f"https://www.wikidata.org/wiki/{text.upper()}"
    paper = identify(text)
    address = text if _ADDRESS.fullmatch(text) else paper.url if paper else None
    location = locations.locate(address) if address else None
    if kind == "source":
        source = {"url": values.url(address) or address} if address else {"title": text}
        fields.setdefault("sources", []).append(source)
    elif address is None:
        return kind == "paper" and bool(fields.setdefault("paper.title", text))
    elif paper and paper.arxiv and fields.setdefault("paper.arxiv", paper.arxiv) == paper.arxiv:
        pass
    elif kind == "wikidata" or (location and kind != "paper" and outside_iri(address)):
        fields.setdefault("same_as", []).append(address)
    else:
        name = "paper.url" if kind == "paper" or location is None else "publisher.url"
        if location and name != "paper.url":
            name = {"huggingface": "dataset.url", "github": "repo_url"}.get(location.kind, name)
        if fields.setdefault(name, address) != address:
            fields.setdefault("sources", []).append({"url": values.url(address) or address})
    return True


def outside_ids(fields: Mapping[str, Any], locations: Locations) -> set[tuple[str, str]]:
    """Each id with its kind: `dataset`, `repository`, `same`, or a paper's scheme, such as `arxiv`."""
    found = set()
    for name in ("dataset.url", "repo_url"):
        if (place := locations.locate(fields.get(name, ""))) and place.kind != "web":
            found.add(("dataset" if place.kind == "huggingface" else "repository", place.key))
    for name in ("paper.arxiv", "paper.url"):
        if paper := identify(fields.get(name, "")):
            found.add((paper.key.partition("-")[0], paper.key))
    found.update(("same", iri) for text in fields.get("same_as", ()) if (iri := outside_iri(text)))
    return found


def task_ids(page: Page, linker: TaskLinker) -> set[tuple[str, str]]:
    """The tasks that run all of the record's benchmark, or would with a parameter filled in."""
    links = RecordLinks(claims=linker.claims(page)[0])
    return {
        ("task", f"{command.harness.key}:{task}")
        for command in linker.commands(page, links)
        if command.scope == "whole" or command.invocation.blanks
        for task in [command.invocation.target if command.invocation.blanks else command.task]
    }
