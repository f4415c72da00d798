"""Filling in the templates. All values are escaped unless they are `Markup`."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from kg import vocab
from kg.site.contents import Contents, catalogue
from kg.site.links import Links
from kg.terms import text_of, web_iri


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=jinja2.select_autoescape(["html", "svg", "xml"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.update(
        {name: getattr(vocab, name) for name in map(str.upper, vocab.PREFIXES) if hasattr(vocab, name)}
    )
    environment.filters.update(
        counted=counted,
        sentence=sentence_case,
        thousands="{:,}".format,
        prefixed=vocab.prefixed,
        text=text_of,
        web=web_iri,
    )
    return environment


def fill(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def render(template: str, contents: Contents, links: Links, twin: str | None = None, **values: Any) -> str:
    """A whole page. `twin` is the path, less its extension, of the page's Turtle and JSON-LD."""
    shared = {"catalogue": catalogue(contents), "base": contents.base, "live": contents.live}
    return fill(template, links=links, root=links.root, twin=twin, **shared, **values)
