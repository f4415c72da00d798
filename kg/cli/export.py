"""`kg export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import BUILD, GraphOption
from kg.cli.query import find_query, parameter_values
from kg.errors import UsageError
from kg.export import FORMATS, export, export_to_stream
from kg.export.formats import format_named
from kg.export.selection import in_answer, in_categories, in_lineage
from kg.export.source import some_of
from kg.phrasing import printable
from kg.queries import Library, answer_once, warnings_for
from kg.store import BuildFolder


def command(
    format: Annotated[str, typer.Argument(metavar="FORMAT", help=f"One of: {', '.join(FORMATS)}.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="The file, a folder for neo4j and every-eval-ever, or - for standard output.",
        ),
    ],
    lineage: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this benchmark's lineage. An id, name or alias.")
    ] = None,
    depth: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Follow at most N links of the lineage. Default: all."),
    ] = None,
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this category; commas join several.")
    ] = None,
    query: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE|SPARQL", help="Only the benchmarks that this query returns."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="KEY=VALUE", help="A parameter of the query. Repeatable."),
    ] = None,
    valid_ids: Annotated[
        bool,
        typer.Option(
            "--valid-ids", help="For graphml: node ids that its XML schema allows, as benchmark:mmlu."
        ),
    ] = False,
    graph: GraphOption = BUILD,
) -> None:
    """Write the graph, or a part of it, as RDF, a property graph, a table or BibTeX.

    \b
    kg export graphml -o catalogue.graphml
    kg export bibtex -o papers.bib --lineage mmlu
    kg export csv -o - --query usable --param category=coding
    """
    format_named(format)
    if depth is not None and lineage is None:
        raise UsageError("--depth limits a lineage. Give --lineage ID too.")
    if valid_ids and format != "graphml":
        raise UsageError("--valid-ids is for graphml. The other formats allow the usual ids.")
    if param and query is None:
        raise UsageError("--param is for a query. Give --query too.")
    build = BuildFolder.open(graph)
    cuts = {}
    if lineage is not None:
        cuts["--lineage"] = in_lineage(build, lineage, depth)
    if category:
        cuts["--category"] = in_categories(build, [name for names in category for name in names.split(",")])
    if query is not None:
        cuts["--query"] = _returned_by(build, query, param or [])
    ids = set.intersection(*cuts.values()) if cuts else None
    if ids is not None and not ids:
        raise UsageError(f"No benchmark fits {' and '.join(cuts)}, so nothing was written.")
    if str(output) == "-":
        notices = export_to_stream(build, format, sys.stdout.buffer, ids, valid_ids)
    else:
        notices = export(build, format, output, ids, valid_ids)
        total = build.counts["benchmarks"]
        share = f"{total:,}" if ids is None else f"{len(ids.intersection(build.ids)):,} of {total:,}"
        _tell(f"Wrote {output}, from {share} record{'' if total == 1 else 's'}.")
    for notice in notices:
        _tell(notice)


def _returned_by(build: BuildFolder, wanted: str, pairs: list[str]) -> set[str]:
    library = Library.of(build, build.path.absolute().parent / "queries")
    query = find_query(wanted, library)
    values = parameter_values(pairs, query)
    for warning in [] if wanted in library else warnings_for(query.text, build):
        _tell(f"Warning: {warning}")
    answer = answer_once(build, query.bind(values, build.find_id, build.model_ids))
    for parameter in query.defaults_used(values):
        _tell(f"Using the default {parameter.name}={parameter.default}. Change it with --param.")
    ids, unknown = in_answer(build, answer)
    if unknown:
        _tell(f"Warning: The query gives ids that have no record: {printable(some_of(sorted(unknown)))}.")
    return ids


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
