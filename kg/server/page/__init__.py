"""The server's own pages, in the site's layout: the query page, and errors."""

import textwrap
from http import HTTPStatus
from itertools import groupby
from pathlib import Path

import jinja2

from kg.errors import did_you_mean
from kg.queries import LibraryQuery
from kg.server.limits import Limits
from kg.server.refusal import Refusal
from kg.server.reloading import ServedBuild
from kg.site import SiteFile
from kg.store.guard import prefixes_for

_FOLDER = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_SCRIPT, _STYLE = "assets/sparql.js", "assets/sparql.css"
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


def asset(path: str) -> SiteFile | None:
    media_type = {_SCRIPT: "text/javascript", _STYLE: "text/css"}.get(path)
    return SiteFile((_FOLDER / Path(path).name).read_bytes(), media_type) if media_type else None


def editable(query: LibraryQuery, sparql: str) -> str:
    """A library query for the editor: its question and caveat as comments, in place of its header."""
    comments = [f"# {line}" for text in (query.question, query.caveat) for line in textwrap.wrap(text, 84)]
    return "\n".join([*comments, *(line for line in sparql.split("\n") if not line.startswith("#+"))])


def query_page(served: ServedBuild, limits: Limits, sparql: str | None, example: str | None) -> SiteFile:
    """With this query in the editor, or else this example from the library."""
    if sparql is None and example is not None:
        # The site's copy has values that mean something in this catalogue.
        if example not in served.queries or not (file := served.site.file(f"queries/{example}/query.rq")):
            hint = did_you_mean(example, served.queries)
            raise Refusal(HTTPStatus.NOT_FOUND, f"No query is named {example[:80]!r}.{hint}")
        sparql = editable(served.queries[example], file.read().decode())
    topics = groupby(served.queries.values(), lambda query: query.topic)
    body = _TEMPLATES.get_template("sparql.html").render(
        sparql=sparql or _FIRST_QUERY,
        run_at_once=bool(sparql),
        example=example,
        topics=[(topic, list(queries)) for topic, queries in topics],
        base=served.build.base,
        prefixes=prefixes_for(served.build.base),
        limits=limits,
    )
    return served.site.page("SPARQL", body, "sparql", [_SCRIPT], [_STYLE])


def error_page(served: ServedBuild, path: str, refusal: Refusal) -> SiteFile:
    title, path = HTTPStatus(refusal.status).phrase.capitalize(), path.removeprefix("/")
    body = _TEMPLATES.get_template("error.html").render(
        title=title, message=str(refusal), root="../" * path.count("/")
    )
    return served.site.page(title, body, path)
