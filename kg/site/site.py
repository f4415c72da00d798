"""Which files the site has, and what makes each."""

from collections.abc import Iterator, Mapping

from kg.answers.audit import Audit
from kg.answers.profiles import Profiles
from kg.answers.suite import Suite
from kg.ontology import version_path
from kg.site.contents import Contents
from kg.site.files import HTML, JSON_LD, TURTLE, SiteFile, media_type_of
from kg.site.layout import render
from kg.site.links import OWN_IRIS, Links, page_file
from kg.site.pages import answers, sparql
from kg.site.routes import bundle_of, bundles, files_of
from kg.store import BuildFolder


class Site:
    """The site of one build, rendered on demand. It is cheap to open, and threads can share it.

    A path is relative to the site's root and has no leading slash. A page's links are relative to its own
    path, so a server redirects `benchmark/mmlu` to `benchmark/mmlu/` or to `benchmark/mmlu/index.html`.
    """

    def __init__(self, build: BuildFolder, *, live: bool = False) -> None:
        self._contents = Contents(build, live)

    def file(self, path: str) -> SiteFile | None:
        """The file at a path such as `benchmark/mmlu/index.html` or `benchmark/mmlu.ttl`."""
        make = files_of(self._contents, bundle_of(self._contents, path)).get(path)
        if make is None:
            return None
        content = make()
        self._contents.graph.release(0, len(self._contents.graph.ntriples))
        return SiteFile(content.encode() if isinstance(content, str) else content, media_type_of(path))

    def representations(self, iri_path: str) -> dict[str, str]:
        """The files, by media type, that describe the IRI at this path under the base. HTML comes first."""
        if iri_path not in (*OWN_IRIS, version_path()) and not self._contents.node(iri_path):
            return {}
        rdf_stem = iri_path or "catalogue"
        return {HTML: page_file(iri_path), TURTLE: f"{rdf_stem}.ttl", JSON_LD: f"{rdf_stem}.jsonld"}

    def paths(self) -> Iterator[str]:
        """The path of every file."""
        for bundle in bundles(self._contents):
            yield from files_of(self._contents, bundle)

    @property
    def profiles(self) -> Profiles:
        return answers.profiles(self._contents)

    def form(self, name: str, values: Mapping[str, str], outcome: Audit | Suite | str | None) -> SiteFile:
        """The page `audit` or `suite`, for a server to offer: its form, and an answer or an error message."""
        return SiteFile(answers.form_page(self._contents, name, values, outcome).encode(), HTML)

    def sparql_page(self, path: str, typed: str | None, limits: str) -> bytes:
        """The SPARQL page for a server to offer at `path`, with a query in it and a sentence on limits."""
        return sparql.page(self._contents, path, typed, limits).encode()

    def error_page(self, path: str, title: str, message: str) -> bytes:
        links = Links(self._contents, path)
        return render("error.html", self._contents, links, title=title, message=message).encode()
