"""Which files the site has, and what makes each."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from kg.site.contents import Contents, labels
from kg.site.files import HTML, JSON_LD, TURTLE, SiteFile, media_type_of
from kg.site.layout import render
from kg.site.links import Links, page_file
from kg.site.twins import SYNTAXES, serialized
from kg.store import BuildFolder

_ASSETS = Path(__file__).parent / "assets"


class Site:
    """The site of one build, rendered on demand. It is cheap to open, and threads can share it.

    A path is relative to the site's root and has no leading slash. A page's links are relative to its own
    path, so a server redirects `benchmark/mmlu` to `benchmark/mmlu/` or to `benchmark/mmlu/index.html`.
    """

    def __init__(self, build: BuildFolder, *, live: bool = False) -> None:
        self._contents = Contents(build, live)

    def file(self, path: str) -> SiteFile | None:
        """The file at a path such as `benchmark/mmlu/index.html` or `benchmark/mmlu.ttl`."""
        contents = self._contents
        stem, _, extension = path.rpartition(".")
        if path in {f"assets/{asset.name}" for asset in _ASSETS.iterdir()}:
            return SiteFile((_ASSETS.parent / path).read_bytes(), media_type_of(path))
        if extension in SYNTAXES and (node := contents.node(stem)):
            triples = contents.graph.document(node.term)
            return SiteFile(serialized(triples, extension, contents.base), media_type_of(path))
        if node := contents.node(path.removesuffix("/index.html")):
            return self.page(node.label, Markup("<h1>{}</h1>").format(node.label), path)
        return None

    def representations(self, iri_path: str) -> dict[str, str]:
        """The files, by media type, that describe the IRI at this path under the base. HTML comes first."""
        if not self._contents.node(iri_path):
            return {}
        return {HTML: page_file(iri_path), TURTLE: f"{iri_path}.ttl", JSON_LD: f"{iri_path}.jsonld"}

    def paths(self) -> Iterator[str]:
        """The path of every file."""
        yield from sorted(f"assets/{asset.name}" for asset in _ASSETS.iterdir())
        for iri_path in labels(self._contents):
            yield from self.representations(iri_path).values()

    def page(
        self, title: str, body_html: str, path: str, scripts: Sequence[str] = (), styles: Sequence[str] = ()
    ) -> SiteFile:
        """Trusted HTML, with its own `h1`, in the site's layout, for a server to offer at `path`.

        `scripts` and `styles` are paths from the site's root. The page's security policy lets it load from,
        fetch from and submit to its own origin alone, and runs no inline script.
        """
        values = {"title": title, "body": Markup(body_html), "scripts": scripts, "styles": styles}
        html = render("wrapped.html", self._contents, Links(self._contents, path), None, **values)
        return SiteFile(html.encode(), HTML)
