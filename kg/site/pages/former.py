"""The page of an IRI that has moved, or is a tombstone."""

from functools import partial

from kg.site.contents import Contents
from kg.site.document import Document, DocumentRenderer
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links, page_file
from kg.site.pages.shared_node import names_of


def files(contents: Contents, document: Document) -> Files:
    return {page_file(contents.path_of(document.term)): partial(_page, contents, document)}


def _page(contents: Contents, document: Document) -> str:
    path = contents.path_of(document.term)
    links = Links(contents, page_file(path))
    return render(
        "former.html",
        contents,
        links,
        path,
        node=document.node(document.term),
        kind_name=names_of(path.partition("/")[0])[0],
        reading=DocumentRenderer(document, links),
    )
