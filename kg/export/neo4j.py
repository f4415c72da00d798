"""A folder for Neo4j's bulk importer: nodes, relationships, and a README with the command."""

from itertools import chain
from pathlib import Path

from kg.export.property_graph import Attributes, PropertyGraph
from kg.export.safe_csv import write_rows
from kg.export.source import Source

_SUFFIXES: dict[type, str] = {str: "", list: ":string[]", int: ":long", float: ":double", bool: ":boolean"}


def write(source: Source, folder: Path) -> None:
    graph = PropertyGraph(source.build)
    delimiter = _unused_delimiter(graph)

    def flat(facts: Attributes) -> Attributes:
        return {name: delimiter.join(v) if isinstance(v, list) else v for name, v in facts.items()}

    with (folder / "nodes.csv").open("wb") as stream:
        headings = {"id": "id:ID", **_headings(graph.node_types()), "type": ":LABEL"}
        nodes = ((key, {"id": key, **flat(facts)}) for key, facts in graph.nodes.items())
        write_rows(source, stream, headings, nodes)
    with (folder / "relationships.csv").open("wb") as stream:
        headings = {
            "start": ":START_ID",
            "end": ":END_ID",
            **_headings(graph.edge_types()),
            "relation": ":TYPE",
        }
        edges = (
            (
                f"{start} to {end}",
                flat(facts) | {"start": start, "end": end, "relation": str(facts["relation"]).upper()},
            )
            for start, end, facts in graph.edges
        )
        write_rows(source, stream, headings, edges)
    command = (
        "neo4j-admin database import full neo4j --multiline-fields=true "
        f"--array-delimiter=U+{ord(delimiter):04X} --nodes=nodes.csv --relationships=relationships.csv"
    )
    about = "".join(f"{key.capitalize()}: {text}\n" for key, text in source.about.items())
    readme = f"Import into a new Neo4j 5 database, from this folder:\n\n    {command}\n\n{about}"
    (folder / "README.txt").write_bytes(readme.encode())
    source.notices.append(f"Import it, from that folder, with: {command}")


def _headings(types: dict[str, type]) -> dict[str, str]:
    return {name: name + _SUFFIXES[kind] for name, kind in types.items()}


def _unused_delimiter(graph: PropertyGraph) -> str:
    """An array delimiter that no list entry contains, since Neo4j's importer can't escape it."""
    lists = (value for facts in graph.nodes.values() for value in facts.values() if isinstance(value, list))
    used = set("".join(chain.from_iterable(lists)))
    return next(mark for mark in chain(";|", map(chr, range(0x2500, 0xD800))) if mark not in used)
