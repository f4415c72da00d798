"""GraphML, for Gephi, yEd, igraph and networkx."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO

from kg.export.attributes import Attribute, as_text
from kg.export.property_graph import PropertyGraph
from kg.export.source import Source
from kg.export.xml_text import DECLARATION, TYPE_NAMES, UNFIT_FOR_XML, escaped


def write(source: Source, stream: BinaryIO) -> None:
    stream.writelines(line.encode() for line in _lines(source, PropertyGraph(source.build)))


def _lines(source: Source, graph: PropertyGraph) -> Iterator[str]:
    def data(owner: str, attributes: Mapping[str, Attribute], place: str) -> str:
        texts = {
            name: escaped(source.without(UNFIT_FOR_XML, as_text(value), f"{place} ({name})"))
            for name, value in attributes.items()
        }
        return "".join([f'<data key="{_key(owner, name)}">{text}</data>' for name, text in texts.items()])

    yield f'{DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in (
        ("graph", dict.fromkeys(source.about, str)),
        ("node", graph.node_types()),
        ("edge", graph.edge_types()),
    ):
        for name, kind in types.items():
            declared = f'attr.name="{name}" attr.type="{TYPE_NAMES[kind]}"'
            yield f'  <key id="{_key(owner, name)}" for="{owner}" {declared}/>\n'
    yield f'  <graph edgedefault="directed">\n    {data("graph", source.about, "catalogue")}\n'
    for key, attributes in graph.nodes.items():
        yield f'    <node id="{escaped(key)}">{data("node", attributes, key)}</node>\n'
    for index, (start, end, attributes) in enumerate(graph.edges):
        ends = f'source="{escaped(start)}" target="{escaped(end)}"'
        yield f'    <edge id="e{index}" {ends}>{data("edge", attributes, f"{start} to {end}")}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _key(owner: str, name: str) -> str:
    # Gephi finds a node's label by this id.
    return name if (owner, name) == ("node", "label") else f"{owner}_{name}"
