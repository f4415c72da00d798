"""Cytoscape JSON, for Cytoscape and Cytoscape.js."""

from collections import defaultdict
from itertools import count
from typing import BinaryIO

from kg.export.json_text import json_of, write_list
from kg.export.property_graph import PropertyGraph
from kg.export.source import Source


def write(source: Source, stream: BinaryIO) -> None:
    graph = PropertyGraph(source.build)
    about = json_of({"name": source.build.catalogue.label, **source.about})
    stream.write(f'{{"data": {about}, "directed": true, "multigraph": true, "elements": {{\n'.encode())
    # Cytoscape shows `name` and `interaction`; networkx knows a node by `value`.
    nodes = ({"id": key, "value": key, "name": facts["label"], **facts} for key, facts in graph.nodes.items())
    write_list(stream, "nodes", ({"data": node} for node in nodes))
    stream.write(b",\n")
    # networkx tells the edges between two nodes apart by `key`.
    keys: defaultdict[tuple[str, str], count[int]] = defaultdict(count)
    edges = (
        {
            "id": edge_id,
            "key": next(keys[start, end]),
            "source": start,
            "target": end,
            "interaction": facts["relation"],
            **facts,
        }
        for edge_id, _, (start, end, facts) in graph.identified_edges()
    )
    write_list(stream, "edges", ({"data": edge} for edge in edges))
    stream.write(b"}}\n")
