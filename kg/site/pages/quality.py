"""The data-quality pages: how much the records say, and what the build found wrong with them."""

import json
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from kg.findings import Finding
from kg.site.contents import Contents, once
from kg.site.entries import entries
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.paging import Page, paged
from kg.site.verdicts import TONES
from kg.store.folder import LEFT_OUT
from kg.terms import slug
from kg.vocab import BKG, CITO, DCT

_SEVERITIES = ("error", "warning", "info")
_BY_RECORD = "quality/by-record"
_VERDICTS = {
    "status": "a known status",
    "risk": "a known contamination risk",
    "saturation": "a known saturation",
}
_STATEMENTS = {
    DCT.issued: "a release date",
    DCT.publisher: "a named publisher",
    CITO.isDescribedBy: "a paper",
    DCT.license: "one plain licence for the data",
    BKG.runBy: "a confirmed harness task",
    BKG.source: "a source",
    BKG.reviewed: "a review date",
}
# What to do where the fact is missing.
_FIXES = {
    "status": "Set `status`.",
    "risk": "Set `contamination.risk`.",
    "saturation": "Set `saturation.status`.",
    DCT.issued: "Set `released`.",
    DCT.publisher: "Name an organisation or a person in `publisher.org`.",
    CITO.isDescribedBy: "Set `paper.arxiv` or `paper.url`, if there is a paper.",
    DCT.license: "Give an SPDX id in `dataset.license`, if one licence covers all the data.",
    BKG.runBy: "Name a task under `harness`, as its harness spells it.",
    BKG.source: "Add to `sources`.",
    BKG.reviewed: "Set `freshness.reviewed`.",
}


class Gap(NamedTuple):
    """A fact, and the ids of the records that lack it."""

    fact: str
    fix: str
    ids: list[str]

    @property
    def folder(self) -> str:
        return f"quality/without/{slug(self.fact.partition(' ')[2])}"


class Item(NamedTuple):
    """A finding, and the id of its record if it has one."""

    record: str | None
    finding: Finding


class WorkList(NamedTuple):
    """The findings of one record, or of a file that holds none."""

    record: str | None
    file: str | None
    findings: list[Finding]

    @property
    def counts(self) -> list[int]:
        return [sum(finding.severity == severity for finding in self.findings) for severity in _SEVERITIES]


@once
def _items(contents: Contents) -> list[Item]:
    build = contents.build
    return list(map(Item, build.finding_records(), map(_without_folders, build.findings())))


def _without_folders(finding: Finding) -> Finding:
    """The folders of the maintainer's machine are not for publication."""
    if not finding.file:
        return finding
    name = PureWindowsPath(finding.file).name  # It takes both kinds of slash.
    folder = finding.file.removesuffix(name)
    return replace(
        finding, file=name, message=finding.message.replace(folder, ""), fix=finding.fix.replace(folder, "")
    )


@once
def _by_code(contents: Contents) -> dict[tuple[str, str], list[Item]]:
    """By severity and code, the gravest and commonest first."""
    found: dict[tuple[str, str], list[Item]] = {}
    for item in _items(contents):
        found.setdefault((item.finding.severity, item.finding.code), []).append(item)
    return dict(
        sorted(found.items(), key=lambda item: (_SEVERITIES.index(item[0][0]), -len(item[1]), item[0]))
    )


@once
def _by_record(contents: Contents) -> list[WorkList]:
    """The records with the most errors come first, and then those with the most warnings."""
    found: dict[tuple[str | None, str | None], list[Finding]] = {}
    for record, finding in _items(contents):
        found.setdefault((record, finding.file), []).append(finding)
    lists = [WorkList(*key, findings) for key, findings in found.items()]
    return sorted(lists, key=lambda one: ([-count for count in one.counts], one.record or one.file or ""))


@once
def _gaps(contents: Contents) -> list[Gap]:
    records = entries(contents)
    holders = {
        scheme: {entry.id for entry in records.values() if getattr(entry, scheme) in TONES[scheme]}
        for scheme in _VERDICTS
    }
    holders |= {predicate: set() for predicate in _STATEMENTS}
    for subject, predicate, _ in contents.graph.triples(list(_STATEMENTS)):
        holders[predicate].add(contents.build.id_of(subject))
    return [
        Gap(fact, _FIXES[key], [record for record in records if record not in holders[key]])
        for key, fact in (_VERDICTS | _STATEMENTS).items()
    ]


def _folder(severity: str, code: str) -> str:
    return f"quality/{severity}/{slug(code)}"


def files(contents: Contents) -> Files:
    found: Files = {"quality/index.html": partial(_summary, contents)}

    def page_of(template: str, page: Page[Any], **values: Any) -> str:
        links = Links(contents, page.path)
        return render(template, contents, links, page=page, entries=entries(contents), **values)

    for key, items in _by_code(contents).items():
        found |= paged(_folder(*key), items, partial(page_of, "findings.html", total=len(items)))
    for gap in _gaps(contents):
        found |= paged(gap.folder, gap.ids, partial(page_of, "gap.html", gap=gap)) if gap.ids else {}
    if lists := _by_record(contents):
        found |= paged(_BY_RECORD, lists, partial(page_of, "work_lists.html", folder_of=_folder))
    return found


def _left_out(contents: Contents) -> list[tuple[str, str | None]]:
    """The file's name and the id of each record that the build could not use."""
    rows = json.loads(contents.build.read(LEFT_OUT)) if LEFT_OUT in contents.build.files else []
    return [(PureWindowsPath(row["file"]).name, row["id"]) for row in rows]


def _summary(contents: Contents) -> str:
    groups = [(*key, len(items), _folder(*key)) for key, items in _by_code(contents).items()]
    return render(
        "quality.html",
        contents,
        Links(contents, "quality/index.html"),
        total=len(entries(contents)),
        gaps=_gaps(contents),
        groups=groups,
        by_record=_BY_RECORD,
        left_out=_left_out(contents),
        severities={severity: sum(g[2] for g in groups if g[0] == severity) for severity in _SEVERITIES},
    )
