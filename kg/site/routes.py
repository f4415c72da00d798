"""Which files the site has. They come in bundles: those of one IRI, one list or one section."""

import re
from collections.abc import Callable

from kg.site.contents import Contents, former_paths, is_former, labels
from kg.site.document import Document
from kg.site.files import Files
from kg.site.pages import (
    benchmark,
    changes,
    downloads,
    former,
    home,
    hosting,
    listings,
    quality,
    queries,
    reference,
    scores,
    shared_node,
    sparql,
)
from kg.site.rdf_files import rdf_files

# The slowest comes first, so that it is not left to the end when several processes write.
_SECTIONS: dict[str, Callable[[Contents], Files]] = {
    "queries": queries.files,
    "sparql": sparql.files,
    "catalogue": downloads.files,
    "changes": changes.files,
    "quality": quality.files,
    "index": home.files,
    "ontology": reference.files,
    "sitemap": hosting.sitemap_files,
    "hosting": hosting.rule_files,
    "assets": hosting.asset_files,
}
# Paths that do not start with the name of their section.
_STRAYS = {
    ".well-known/sparql-examples": "queries",
    ".well-known/void": "catalogue",
    ".nojekyll": "hosting",
    "robots": "hosting",
    "dumps": "catalogue",
    "search": "index",
    "lineage": "index",
    "shapes": "ontology",
}
_SUBPAGE = re.compile("/(?:relatives|leaderboard)$")
_PAGES: dict[str, Callable[[Contents, Document], Files]] = {
    "benchmark": benchmark.files,
    "model": scores.model_files,
    "run": scores.run_files,
    "protocol": scores.run_files,
}


def bundles(contents: Contents) -> list[str]:
    return [
        *_SECTIONS,
        *listings.by_kind(contents),
        *labels(contents),
        *former_paths(contents),
        *scores.run_paths(contents),
    ]


def bundle_of(contents: Contents, path: str) -> str:
    """The only bundle that can hold this path."""
    stem, _, extension = path.rpartition(".")
    folder = path.rpartition("/")[0]
    for candidate in (folder, _SUBPAGE.sub("", folder)) if extension == "html" else (stem,):
        if contents.node(candidate):
            return candidate
    word = re.split("[/.-]", path)[0]
    return _STRAYS.get(path) or _STRAYS.get(word) or (word if word in _SECTIONS else folder)


def files_of(contents: Contents, bundle: str) -> Files:
    if bundle in _SECTIONS:
        return contents.kept(("files", bundle), lambda: _SECTIONS[bundle](contents))
    if node := contents.node(bundle):
        document = Document(contents, node.term)
        own = former.files if is_former(node) else _PAGES.get(bundle.partition("/")[0])
        pages = (own and own(contents, document)) or shared_node.files(contents, document)
        return pages | rdf_files(bundle, lambda: document.triples)
    return listings.files(contents, bundle) if bundle and "/" not in bundle else {}
