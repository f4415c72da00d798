"""The list of what changed since the previous release."""

from collections import Counter
from functools import partial
from typing import Any

from kg.releases.changes import read_changes
from kg.site.contents import Contents
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.paging import Page, paged


def files(contents: Contents) -> Files:
    changes = read_changes(contents.build)
    return paged("changes", changes["records"], partial(_page, contents, changes)) if changes else {}


def _page(contents: Contents, changes: dict[str, Any], page: Page[Any]) -> str:
    totals = Counter(heading for heading, *_ in changes["records"])
    return render(
        "changes.html", contents, Links(contents, page.path), changes=changes, page=page, totals=totals
    )
