"""The list of all nodes of one kind, by name."""

from functools import partial

from kg.site.contents import Contents, labels, once
from kg.site.entries import entries
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.pages.shared_node import KINDS, names_of
from kg.site.paging import PAGE_SIZE, Page, paged


@once
def by_kind(contents: Contents) -> dict[str, list[str]]:
    """The paths of each kind that the graph has, by label. Placeholders are no benchmarks."""
    found: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for path, _ in sorted(labels(contents).items(), key=lambda item: (item[1].casefold(), item[0])):
        found.setdefault(path.partition("/")[0], []).append(path)
    found["benchmark"] = [f"benchmark/{record_id}" for record_id in entries(contents)]
    return {kind: paths for kind, paths in found.items() if paths or kind == "benchmark"}


def files(contents: Contents, kind: str) -> Files:
    paths = by_kind(contents).get(kind)
    if paths is None:
        return {}
    initials: dict[str, int] = {}
    for place, path in enumerate(paths):
        initial = labels(contents)[path][:1].upper()
        if "A" <= initial <= "Z":
            initials.setdefault(initial, place // PAGE_SIZE + 1)
    return paged(kind, paths, partial(_page, contents, len(paths), initials))


def _page(contents: Contents, total: int, initials: dict[str, int], page: Page[str]) -> str:
    return render(
        "listing.html",
        contents,
        Links(contents, page.path),
        title=names_of(page.folder)[1],
        page=page,
        total=total,
        initials=initials,
        labels=labels(contents),
        entries=entries(contents),
    )
