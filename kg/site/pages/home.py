"""The home page with its search data, and the lineage of the whole catalogue."""

import json
from functools import partial
from itertools import islice

from kg.answers.search_index import SearchIndex, ranking_rules
from kg.site.contents import Contents, aliases, labels
from kg.site.entries import entries
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.overview import overview
from kg.site.pages.listings import by_kind
from kg.site.pages.shared_node import names_of
from kg.site.verdicts import TONES, licence_verdict, verdict

_FIRST_ROWS = 10
_FIRST_LINEAGES = 4
_SEARCH_COLUMNS = (
    *("id", "name", "summary", "released", "category", "kind", "status", "risk", "saturation"),
    *("licence", "commercial", "alias_of", "disposition", "harnesses"),
)


def files(contents: Contents) -> Files:
    return {
        "index.html": partial(_home, contents),
        "search-data.js": partial(_search_data, contents),
        "lineage/index.html": partial(_lineage_page, contents),
    }


def _filters(contents: Contents) -> list[tuple[str, str, dict[str, str]]]:
    """Each filter's name in the URL, its label and its options. A value can list several, with commas."""
    rows = entries(contents).values()
    harnesses = sorted({harness for entry in rows for harness in entry.harnesses})
    stated = {scheme: {value: value.capitalize() for value in values} for scheme, values in TONES.items()}
    unknown = {"unknown": "Unknown"}
    categories = sorted({entry.category for entry in rows})
    return [
        ("category", "Category", {category: category.capitalize() for category in categories}),
        ("harness", "Runs in", {key: labels(contents)[f"harness/{key}"] for key in harnesses}),
        ("status", "Status", stated["status"] | unknown),
        ("risk", "Contamination risk", stated["risk"] | {"low,medium": "Low or medium"} | unknown),
        ("saturation", "Saturation", stated["saturation"] | {"open,watch": "Open or watch"} | unknown),
        (
            "commercial",
            "Commercial use",
            {"allowed": "Allowed", "forbidden": "Forbidden", "needs-reading,unknown": "Not clear"},
        ),
    ]


def _home(contents: Contents) -> str:
    links = Links(contents, "index.html")
    return render(
        "home.html",
        contents,
        links,
        "catalogue",
        total=len(entries(contents)),
        first=list(islice(entries(contents).values(), _FIRST_ROWS)),
        filters=_filters(contents),
        kinds=[(kind, names_of(kind)[1], len(paths)) for kind, paths in by_kind(contents).items()],
        overview=overview(contents, links, _FIRST_LINEAGES),
    )


def _lineage_page(contents: Contents) -> str:
    links = Links(contents, "lineage/index.html")
    return render("lineage.html", contents, links, overview=overview(contents, links))


def _search_data(contents: Contents) -> str:
    """A script, since a page that is opened from disk may not fetch. JSON in a string parses fastest."""
    records = entries(contents).values()
    index = SearchIndex(entries(contents))
    indexed = {entry.id: (place, index.texts[place]) for place, entry in enumerate(index.entries)}
    data = {
        "columns": (*_SEARCH_COLUMNS, "place", "texts"),
        "rows": [
            (*(getattr(entry, name) for name in _SEARCH_COLUMNS), *indexed.get(entry.id, ()))
            for entry in records
        ],
        "rules": ranking_rules(),
        "licences": {
            f"{entry.licence} {entry.commercial or ''}": licence_verdict(entry.licence, entry.commercial)[1:3]
            for entry in records
        },
        "redirected": list(aliases(contents)),
        "verdicts": {
            scheme: {value or "": verdict(scheme, value)[1:3] for value in (*values, "unknown", None)}
            for scheme, values in TONES.items()
        },
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return "window.searchData = JSON.parse({});\n".format(json.dumps(text).replace("<", "\\u003c"))
