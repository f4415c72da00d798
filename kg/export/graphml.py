"""GraphML, for Gephi, yEd, igraph, networkx and Neo4j's APOC."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO

from kg.export.attributes import Attribute, as_text
from kg.export.property_graph import PropertyGraph
from kg.export.source import Source
from kg.export.xml_text import DECLARATION, TYPE_NAMES, UNFIT_FOR_XML, escaped

# The schema makes an id an NMTOKEN, which may hold a colon but no slash or hash. No node id has a colon.
_AS_NMTOKEN = str.maketrans({"/": ":", "#": "::"})
# APOC takes a node's labels and an edge's type from the keys with these ids. The edge's must come first.
_APOC_KEYS = {("node", "labels"), ("edge", "label")}


def write(source: Source, stream: BinaryIO) -> None:
    stream.writelines(line.encode() for line in _lines(source, PropertyGraph(source.build)))


def _lines(source: Source, graph: PropertyGraph) -> Iterator[str]:
    def data(owner: str, attributes: Mapping[str, Attribute], place: str) -> str:
        texts = {
            name: escaped(source.without(UNFIT_FOR_XML, as_text(value), f"{place} ({name})"))
            for name, value in attributes.items()
        }
        return "".join([f'<data key="{_key(owner, name)}">{text}</data>' for name, text in texts.items()])

    def node_id(key: str) -> str:
        return escaped(key.translate(_AS_NMTOKEN) if source.valid_ids else key)

    yield f'{DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in (
        ("graph", dict.fromkeys(source.about, str)),
        ("node", {**graph.node_types(), "labels": str}),
        ("edge", {"label": str, **graph.edge_types()}),
    ):
        for name, kind in types.items():
            declared = f'attr.name="{name}" attr.type="{TYPE_NAMES[kind]}"'
            yield f'  <key id="{_key(owner, name)}" for="{owner}" {declared}/>\n'
    yield f'  <graph edgedefault="directed">\n    {data("graph", source.about, "catalogue")}\n'
    for key, attributes in graph.nodes.items():
        labelled = {**attributes, "labels": f":{attributes['type']}"}
        yield f'    <node id="{node_id(key)}">{data("node", labelled, key)}</node>\n'
    for edge_id, _, edge in graph.identified_edges():
        ends = f'source="{node_id(edge.source)}" target="{node_id(edge.target)}"'
        values = data(
            "edge", {"label": edge.relation.upper(), **edge.attributes}, f"{edge.source} to {edge.target}"
        )
        yield f'    <edge id="{edge_id}" {ends}>{values}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _key(owner: str, name: str) -> str:
    return name if (owner, name) in _APOC_KEYS else f"{owner}_{name}"
