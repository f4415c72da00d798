"""The data-quality pages: how much the records say, and what the build found wrong with them."""

import json
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath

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
_STATEMENTS = {
    DCT.issued: "A release date",
    DCT.publisher: "A named publisher",
    CITO.isDescribedBy: "A paper",
    DCT.license: "One plain licence for the data",
    BKG.runBy: "A confirmed harness task",
    BKG.source: "A source",
    BKG.reviewed: "A review date",
}


@once
def _findings(contents: Contents) -> dict[tuple[str, str], list[Finding]]:
    """By severity and code, the gravest and commonest first."""
    found: dict[tuple[str, str], list[Finding]] = {}
    for finding in contents.build.findings():
        found.setdefault((finding.severity, finding.code), []).append(_without_folders(finding))
    return dict(
        sorted(found.items(), key=lambda item: (_SEVERITIES.index(item[0][0]), -len(item[1]), item[0]))
    )


def _without_folders(finding: Finding) -> Finding:
    """The folders of the maintainer's machine are not for publication."""
    if not finding.file:
        return finding
    name = PureWindowsPath(finding.file).name  # It takes both kinds of slash.
    folder = finding.file.removesuffix(name)
    return replace(
        finding, file=name, message=finding.message.replace(folder, ""), fix=finding.fix.replace(folder, "")
    )


def _folder(severity: str, code: str) -> str:
    return f"quality/{severity}/{slug(code)}"


def files(contents: Contents) -> Files:
    found: Files = {"quality/index.html": partial(_summary, contents)}
    for key, findings in _findings(contents).items():
        found |= paged(_folder(*key), findings, partial(_list, contents, len(findings)))
    return found


def _coverage(contents: Contents) -> dict[str, int]:
    """For each fact, how many records have it."""
    records = entries(contents)
    known = {
        "status": "A known status",
        "risk": "A known contamination risk",
        "saturation": "A known saturation",
    }
    counts = {
        label: sum(getattr(entry, scheme) in TONES[scheme] for entry in records.values())
        for scheme, label in known.items()
    }
    holders: dict[str, set[str]] = {predicate: set() for predicate in _STATEMENTS}
    for subject, predicate, _ in contents.graph.triples(list(_STATEMENTS)):
        holders[predicate].add(contents.build.id_of(subject))
    return counts | {label: len(holders[term] & records.keys()) for term, label in _STATEMENTS.items()}


def _left_out(contents: Contents) -> list[tuple[str, str | None]]:
    """The file's name and the id of each record that the build could not use."""
    rows = json.loads(contents.build.read(LEFT_OUT)) if LEFT_OUT in contents.build.files else []
    return [(PureWindowsPath(row["file"]).name, row["id"]) for row in rows]


def _summary(contents: Contents) -> str:
    groups = [(*key, len(findings), _folder(*key)) for key, findings in _findings(contents).items()]
    return render(
        "quality.html",
        contents,
        Links(contents, "quality/index.html"),
        total=len(entries(contents)),
        coverage=_coverage(contents),
        groups=groups,
        left_out=_left_out(contents),
        severities={severity: sum(g[2] for g in groups if g[0] == severity) for severity in _SEVERITIES},
    )


def _list(contents: Contents, total: int, page: Page[Finding]) -> str:
    links = Links(contents, page.path)
    return render("findings.html", contents, links, page=page, total=total, entries=entries(contents))
