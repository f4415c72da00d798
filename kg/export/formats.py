"""The table of formats, and writing a build in one of them."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from kg.errors import UsageError, did_you_mean
from kg.export import (
    bibtex,
    croissant,
    cytoscape,
    every_eval_ever,
    gexf,
    graphml,
    jsonld,
    neo4j,
    node_link,
    rdf,
    rdfxml,
    table,
)
from kg.export.attributes import as_text
from kg.export.property_graph import Attributes, PropertyGraph
from kg.export.source import Source
from kg.export.subgraph import cut
from kg.output import replace_file, replace_folder
from kg.store import BuildFolder
from kg.store.folder import MANIFEST

if TYPE_CHECKING:
    import networkx as nx


class FileFormat(NamedTuple):
    title: str
    write: Callable[[Source, BinaryIO], None]


class FolderFormat(NamedTuple):
    title: str
    write: Callable[[Source, Path], None]


FORMATS: dict[str, FileFormat | FolderFormat] = {
    "turtle": FileFormat("Turtle", rdf.write_turtle),
    "ntriples": FileFormat("N-Triples", rdf.write_ntriples),
    "nquads": FileFormat("N-Quads", rdf.write_nquads),
    "trig": FileFormat("TriG", rdf.write_trig),
    "jsonld": FileFormat("JSON-LD", jsonld.write),
    "rdfxml": FileFormat("RDF/XML", rdfxml.write),
    "graphml": FileFormat("GraphML", graphml.write),
    "gexf": FileFormat("GEXF", gexf.write),
    "cytoscape": FileFormat("Cytoscape JSON", cytoscape.write),
    "node-link": FileFormat("node-link JSON", node_link.write),
    "neo4j": FolderFormat("Neo4j CSV", neo4j.write),
    "csv": FileFormat("CSV", table.write),
    "bibtex": FileFormat("BibTeX", bibtex.write),
    "every-eval-ever": FolderFormat("Every Eval Ever", every_eval_ever.write),
    "croissant": FolderFormat("Croissant", croissant.write),
}


def format_named(name: str) -> FileFormat | FolderFormat:
    if name not in FORMATS:
        hint = did_you_mean(name, FORMATS)
        raise UsageError(f"There is no export format {name!r}.{hint} Use one of: {', '.join(FORMATS)}.")
    return FORMATS[name]


def export(
    build: BuildFolder, format: str, path: Path, ids: Collection[str] | None = None, valid_ids: bool = False
) -> list[str]:
    """Writes the build, or only the benchmarks `ids`, and returns notices, such as what was replaced."""
    chosen = format_named(format)
    own_files = {os.path.realpath(build.path / name) for name in (MANIFEST, *build.files)}
    if os.path.realpath(path) in own_files:
        raise UsageError(f"{path} is part of the build that is being read. Write the export elsewhere.")
    source = _source(build, ids, valid_ids)
    if isinstance(chosen, FolderFormat):
        with replace_folder(path, f"export {format}") as folder:
            chosen.write(source, folder)
    else:
        with replace_file(path) as stream:
            chosen.write(source, stream)
    return source.all_notices(chosen.title)


def export_to_stream(
    build: BuildFolder,
    format: str,
    stream: BinaryIO,
    ids: Collection[str] | None = None,
    valid_ids: bool = False,
) -> list[str]:
    chosen = format_named(format)
    if isinstance(chosen, FolderFormat):
        raise UsageError(f"{format} is a folder of several files. Give -o DIR.")
    source = _source(build, ids, valid_ids)
    chosen.write(source, stream)
    return source.all_notices(chosen.title)


def to_networkx(build: BuildFolder, flat: bool = False) -> "nx.MultiDiGraph[str]":
    """The property graph, with the catalogue's title, licence and credit as its own attributes.

    `flat` joins each list into one text, since GraphML and GEXF have no lists.
    """
    import networkx as nx

    def held(facts: Attributes) -> Attributes:
        return {name: as_text(v) if flat and isinstance(v, list) else v for name, v in facts.items()}

    found = PropertyGraph(build)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.graph.update(Source(build).about)
    graph.add_nodes_from((key, held(facts)) for key, facts in found.nodes.items())
    graph.add_edges_from((start, end, held(facts)) for start, end, facts in found.edges)
    return graph


def _source(build: BuildFolder, ids: Collection[str] | None, valid_ids: bool = False) -> Source:
    source = Source(build, valid_ids) if ids is None else Source(cut(build, ids), valid_ids, whole=build)
    source.notices += build.rebuild_warnings
    return source
