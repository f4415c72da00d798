"""Node-link JSON, for networkx and D3."""

from typing import BinaryIO

from kg.export.json_text import json_of, write_list
from kg.export.property_graph import PropertyGraph
from kg.export.source import Source


def write(source: Source, stream: BinaryIO) -> None:
    graph = PropertyGraph(source.build)
    stream.write(f'{{"directed": true, "multigraph": true, "graph": {json_of(source.about)},\n'.encode())
    write_list(stream, "nodes", ({"id": key, **facts} for key, facts in graph.nodes.items()))
    stream.write(b",\n")
    write_list(
        stream, "edges", ({"source": start, "target": end, **facts} for start, end, facts in graph.edges)
    )
    stream.write(b"}\n")
