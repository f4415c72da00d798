import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import BUILD
from kg.cli.progress import progress_bar
from kg.errors import InputError
from kg.mapping.envelopes import envelope_of
from kg.mapping.iris import is_id
from kg.output import file_name, replace_folder
from kg.store.graph_file import open_graph
from kg.vocab import BKG, DCT


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write ID.json files.")
    ],
    graph: Annotated[
        Path, typer.Option(metavar="DIR", help="The build folder, or a graph.nt alone.")
    ] = BUILD,
) -> None:
    """Turn the graph back into envelopes, equal to the records as they were read."""
    triples = open_graph(graph, warn=lambda message: print(message, file=sys.stderr))
    benchmarks = [subject for subject, _, _ in triples.triples([BKG.record])]
    if not benchmarks:
        raise InputError(f"The graph in {graph} holds no record. Give one that `kg build` wrote.")
    with replace_folder(output, "records") as draft, progress_bar() as progress:
        for done, benchmark in enumerate(map(triples.node, benchmarks)):
            progress("Writing records", done, len(benchmarks))
            record_id = benchmark.text(DCT.identifier) or ""
            if not is_id(record_id):
                raise InputError(f"In {graph}, {benchmark.term} has no valid id. Run `kg build` again.")
            text = json.dumps(envelope_of(benchmark), ensure_ascii=False, indent=1)
            (draft / file_name(record_id, ".json")).write_bytes(text.encode() + b"\n")
    print(f"Wrote {len(benchmarks):,} records to {output}.", file=sys.stderr)
