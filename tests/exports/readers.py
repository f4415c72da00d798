"""Each format read back by a parser that had no part in writing it."""

import json
import re
import warnings
from collections import Counter
from decimal import Decimal

import networkx as nx
import pybtex.database
import rdflib

RDF_SYNTAXES = {
    "turtle": "turtle",
    "ntriples": "nt",
    "nquads": "nquads",
    "trig": "trig",
    "jsonld": "json-ld",
    "rdfxml": "xml",
}
PROPERTY_GRAPHS = ("graphml", "gexf", "cytoscape", "node-link", "neo4j")
_CELL = re.compile(r'(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)')
_NEO4J_TYPES = {"": str, "long": int, "double": float, "boolean": {"true": True, "false": False}.__getitem__}


def graphs(path, format):
    """The triples of each named graph."""
    dataset = rdflib.Dataset()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # rdflib's, about itself
        dataset.parse(data=path.read_bytes(), format=RDF_SYNTAXES[format])
    found = {}
    for subject, predicate, value, graph in dataset.quads():
        if getattr(value, "datatype", None) == rdflib.XSD.decimal:
            value = Decimal(value)  # rdflib spells small ones differently from syntax to syntax.
        found.setdefault(str(graph), set()).add((subject, predicate, value))
    return found


def triples(path, format="ntriples"):
    return set().union(*graphs(path, format).values())


def csv_rows(path):
    """A strict reading of RFC 4180."""
    text, place, rows = path.read_bytes().decode(), 0, [[]]
    while place < len(text):
        cell = _CELL.match(text, place)
        assert cell, text[place : place + 80]
        rows[-1].append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        rows += [[]] if cell[3] != "," else []
        place = cell.end()
    assert rows.pop() == []
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def papers(path):
    return pybtex.database.parse_string(path.read_text("utf-8"), "bibtex").entries


def property_graph(path, format):
    """Nodes by key, and edges as (start, end, attributes), less what a format adds for its own tools."""
    if format == "neo4j":
        return _neo4j(path)
    if format == "graphml":
        graph = nx.read_graphml(path, force_multigraph=True)
    elif format == "gexf":
        graph = nx.read_gexf(path)
    elif format == "cytoscape":
        graph = nx.cytoscape_graph(json.loads(path.read_bytes()))
    else:
        graph = nx.node_link_graph(json.loads(path.read_bytes()), edges="edges")
    assert graph.is_directed()
    return parts_of(graph)


def parts_of(graph):
    def without(facts, *names):
        return {name: value for name, value in facts.items() if name not in names}

    nodes = {key: without(facts, "id", "value", "name", "labels") for key, facts in graph.nodes.items()}
    extras = ("id", "key", "label", "source", "target", "interaction")
    return nodes, [(start, end, without(facts, *extras)) for start, end, facts in graph.edges(data=True)]


def _neo4j(folder):
    delimiter = chr(
        int(re.search(r"--array-delimiter=U\+(\w{4}) ", (folder / "README.txt").read_text())[1], 16)
    )
    types = _NEO4J_TYPES | {"string[]": lambda cell: cell.split(delimiter)}

    def properties(row):
        return {h.partition(":")[0]: types[h.partition(":")[2]](cell) for h, cell in row.items() if cell}

    nodes, edges = {}, []
    for row in csv_rows(folder / "nodes.csv"):
        key, label = row.pop("id:ID"), row.pop(":LABEL")
        assert key not in nodes
        nodes[key] = {"type": label, **properties(row)}
        nodes[key].pop("name", None)
    for row in csv_rows(folder / "relationships.csv"):
        start, end, relation = (row.pop(name) for name in (":START_ID", ":END_ID", ":TYPE"))
        assert start in nodes and end in nodes and relation.isupper()
        edges.append((start, end, {"relation": relation.lower(), **properties(row)}))
    return nodes, edges


def counted(edges):
    return Counter((start, end, json.dumps(facts, sort_keys=True)) for start, end, facts in edges)
