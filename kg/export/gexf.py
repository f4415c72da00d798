"""GEXF 1.3, the first version with parallel edges, for Gephi."""

from collections.abc import Iterator
from typing import BinaryIO

from kg.export.attributes import Attribute, as_text
from kg.export.property_graph import Attributes, PropertyGraph
from kg.export.source import Source
from kg.export.xml_text import DECLARATION, TYPE_NAMES, UNFIT_FOR_XML, escaped


def write(source: Source, stream: BinaryIO) -> None:
    stream.writelines(line.encode() for line in _lines(source, PropertyGraph(source.build)))


def _lines(source: Source, graph: PropertyGraph) -> Iterator[str]:
    def text(value: Attribute, place: str, name: str) -> str:
        return escaped(source.without(UNFIT_FOR_XML, as_text(value), f"{place} ({name})"))

    def values(owner: str, attributes: Attributes, place: str) -> str:
        rows = [
            f'<attvalue for="{owner}_{name}" value="{text(value, place, name)}"/>'
            for name, value in attributes.items()
            if name != "label"
        ]
        return f"<attvalues>{''.join(rows)}</attvalues>"

    about = "\n".join(
        f"{key.capitalize()}: {text(said, 'catalogue', key)}" for key, said in source.about.items()
    )
    yield f'{DECLARATION}<gexf xmlns="http://gexf.net/1.3" version="1.3">\n'
    yield f"  <meta><creator>benchkg</creator><description>{about}</description></meta>\n"
    yield '  <graph defaultedgetype="directed" mode="static">\n'
    for owner, types in (("node", graph.node_types()), ("edge", graph.edge_types())):
        yield f'    <attributes class="{owner}" mode="static">\n'
        for name, kind in types.items():
            if name != "label":
                yield f'      <attribute id="{owner}_{name}" title="{name}" type="{TYPE_NAMES[kind]}"/>\n'
        yield "    </attributes>\n"
    yield "    <nodes>\n"
    for key, attributes in graph.nodes.items():
        label = text(attributes["label"], key, "label")
        yield f'      <node id="{escaped(key)}" label="{label}">{values("node", attributes, key)}</node>\n'
    yield "    </nodes>\n    <edges>\n"
    for edge_id, number, edge in graph.identified_edges():
        start, end, attributes = edge
        # Edges between two nodes must differ in kind, or Gephi merges them: two scores of one model, say.
        kind_name = edge.relation if number == 1 else f"{edge.relation}_{number}"
        ends = f'source="{escaped(start)}" target="{escaped(end)}" label="{edge.relation}" kind="{kind_name}"'
        yield f'      <edge id="{edge_id}" {ends}>{values("edge", attributes, f"{start} to {end}")}</edge>\n'
    yield "    </edges>\n  </graph>\n</gexf>\n"
