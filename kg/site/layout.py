"""Filling in the templates. All values are escaped unless they are `Markup`."""

import re
import shlex
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from kg import vocab
from kg.findings import codes
from kg.phrasing import counted
from kg.site.contents import Contents, catalogue
from kg.site.glossary import defined, definition
from kg.site.links import Links, anchor_of
from kg.site.results import model_name, standing_of
from kg.site.verdicts import licence_verdict, verdict
from kg.store.folder import CHANGES
from kg.terms import Term, web_iri

_TEMPLATES = Path(__file__).parent / "templates"
_NAMESPACES = {name: value for name, value in vars(vocab).items() if isinstance(value, vocab.Namespace)}


def _sentence_case(text: str) -> str:
    """Leaves alone a word with capitals of its own, such as arXiv."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _ticked(text: str) -> Markup:
    """Messages are written for a terminal, with code between backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _short_address(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").removesuffix("/") or url


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change, and Jinja's chained view of them is slow to copy at each include and import."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=jinja2.select_autoescape(["html", "xml"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.globals.update(
        _NAMESPACES, verdict=verdict, licence_verdict=licence_verdict, codes=codes, prefixes=vocab.PREFIXES
    )
    environment.filters.update(
        anchor=anchor_of,
        counted=counted,
        defined=defined,
        definition=definition,
        model_name=model_name,
        prefixed=vocab.prefixed,
        sentence=_sentence_case,
        shell=shlex.join,
        short_address=_short_address,
        standing=standing_of,
        thousands="{:,}".format,
        ticked=_ticked,
        web=web_iri,
    )
    return environment


@cache
def template_terms(name: str) -> frozenset[Term]:
    """The terms that `NAME.html` and its parts in `NAME/` use, so that a page can tell what it leaves out."""
    paths = [_TEMPLATES / f"{name}.html", *(_TEMPLATES / name).iterdir()]
    used = re.findall(r"\b([A-Z]+)\.(\w+)", "".join(path.read_text("utf-8") for path in paths))
    return frozenset(getattr(_NAMESPACES[space], local) for space, local in used if space in _NAMESPACES)


def fill(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def render(
    template: str, contents: Contents, links: Links, rdf_stem: str | None = None, **values: Any
) -> str:
    """A whole page. `rdf_stem` is the path, less its extension, of the page's Turtle and JSON-LD."""
    shared = {"catalogue": catalogue(contents), "base": contents.base, "live": contents.live}
    shared["with_engine"] = contents.with_engine
    shared["rebuild_warnings"] = contents.build.rebuild_warnings
    shared["has_changes"] = CHANGES in contents.build.files
    # A page about one record names the terms of that record's catalogue alone.
    shared["terms"] = contents.build.catalogue_of(values["b"]) if "b" in values else shared["catalogue"]
    return fill(template, links=links, root=links.root, rdf_stem=rdf_stem, **shared, **values)
