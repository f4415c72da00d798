"""Opening a `graph.nt` that may have been parted from its build folder, or edited since."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pyoxigraph

from kg.errors import InputError
from kg.store.folder import MANIFEST, BuildFolder, damaged, read_manifest
from kg.store.graph import SortedGraph
from kg.terms import XSD, Term, Triple, string


def open_graph(path: Path, warn: Callable[[str], None]) -> SortedGraph:
    """The graph in a build folder, in a folder with only `graph.nt`, or in an N-Triples file."""
    file = path if path.is_file() else path / "graph.nt"
    if file == path or (file.is_file() and not (path / MANIFEST).exists()):
        return SortedGraph.of(_parse(file))
    manifest = read_manifest(path)
    try:
        return BuildFolder.open(path).graph
    except InputError:
        if not file.is_file():
            raise
    triples = set(_parse(file))
    if len(triples) < manifest["counts"]["triples"]:
        raise damaged(path, f"graph.nt has {len(triples)} of its {manifest['counts']['triples']} triples")
    warn(f"{file} has changed since it was built; reading it as it is now.")
    return SortedGraph.of(triples)


def _parse(file: Path) -> Iterator[Triple]:
    try:
        for quad in pyoxigraph.parse(path=file, format=pyoxigraph.RdfFormat.N_TRIPLES):
            yield str(quad.subject), str(quad.predicate), _term(quad.object)
    except SyntaxError as error:
        raise InputError(f"{file} is damaged: {error.msg}. Run `kg build` again.") from None


def _term(value: object) -> Term:
    if not isinstance(value, pyoxigraph.Literal):
        return str(value)
    if value.language or value.datatype.value == f"{XSD}string":
        return string(value.value)
    return f"{string(value.value)}^^{value.datatype}"
