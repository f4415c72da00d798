"""The SPARQL page, and the scripts and data that it shares with the library queries' pages."""

from functools import partial
from pathlib import Path

from kg.site import graph_parts, query_data
from kg.site.contents import Contents, library_by_topic
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links

PAGE = "sparql/index.html"

_SITE = Path(__file__).parent.parent
# The third-party libraries that each backend needs.
_LIBRARIES = {"none": (), "server": ("codemirror",), "engine": ("codemirror", "oxigraph")}
_FIRST_QUERY = """\
# Each benchmark, with its category and its risk of contamination.
SELECT ?benchmark ?name ?category ?risk
WHERE {
  ?benchmark a bkg:Benchmark ; dct:title ?name .
  OPTIONAL { ?benchmark bkg:category/skos:notation ?category }
  OPTIONAL { ?benchmark bkg:risk/skos:notation ?risk }
}
ORDER BY LCASE(?name)
LIMIT 100
"""


def files(contents: Contents) -> Files:
    libraries = _LIBRARIES[query_data.backend(contents)]
    vendored = (path for path in sorted((_SITE / "vendor").iterdir()) if path.name.startswith(libraries))
    return {
        PAGE: partial(page, contents),
        "sparql/benchmarks.json": partial(query_data.benchmarks_json, contents),
        "sparql/models.json": partial(query_data.models_json, contents),
        "sparql/tasks.json": partial(query_data.tasks_json, contents),
        "sparql/topics.json": partial(query_data.topics_json, contents),
        "sparql/terms.json": partial(query_data.terms_json, contents),
        **{f"sparql/page/{path.name}": path.read_bytes for path in sorted((_SITE / "query_page").iterdir())},
        **{f"sparql/vendor/{path.name}": path.read_bytes for path in vendored},
        **graph_parts.files(contents),
    }


def page(contents: Contents, path: str = PAGE, typed: str | None = None, limits: str = "") -> str:
    """A server gives the `typed` query, for a browser that runs no scripts, and a sentence on its limits."""
    return render(
        "sparql.html",
        contents,
        Links(contents, path),
        settings=query_data.settings(contents),
        topics=library_by_topic(contents),
        first_query=_FIRST_QUERY,
        typed=typed or _FIRST_QUERY,
        limits=limits,
    )
