"""A build cut down to some of its benchmarks."""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from kg.store import BuildFolder, SortedGraph
from kg.terms import Triple, line_of
from kg.vocab import BKG, DCT, RDF, RDFS


def cut(build: BuildFolder, ids: Collection[str]) -> BuildFolder:
    """The benchmarks whole, the shared nodes that they use, and the catalogue's own description.

    Another benchmark that they refer to keeps its id and label. It has no type, so it is not counted
    as one of the cut's; a placeholder stays marked as one.
    """
    graph, start = build.graph, f"<{build.base}benchmark/"
    chosen = {build.find_id(record_id) for record_id in ids}
    # A node's lines stay together, as one piece, so sorting the pieces sorts the lines.
    pieces: list[bytes] = []
    waiting, seen = [build.catalogue.term], {build.catalogue.term}

    def keep(triples: list[Triple]) -> None:
        pieces.extend("".join(map(line_of, node)).encode() for _, node in groupby(triples, itemgetter(0)))
        reached = {value for _, _, value in triples if value[0] == "<"} - seen
        seen.update(reached)
        waiting.extend(reached)

    for record_id in chosen:
        keep(graph.document(f"{start}{record_id}>"))
    while waiting:
        if not (term := waiting.pop()).startswith(start):
            keep(
                [
                    t
                    for t in graph.node(term).triples()
                    if not t[2].startswith(start) or build.id_of(t[2]) in chosen
                ]
            )
        elif build.id_of(term) not in chosen:
            other = graph.node(term)
            needed = (DCT.identifier, RDFS.label, *([RDF.type] if other.is_a(BKG.Placeholder) else []))
            keep([triple for triple in other.triples() if triple[1] in needed])
    return replace(build, graph=SortedGraph(b"".join(sorted(pieces))), score_index=None)
