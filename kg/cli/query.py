"""`kg query`: ask a question of the library, or any SPARQL."""

import re
import shlex
import shutil
import sys
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import BUILD, GraphOption
from kg.errors import UsageError
from kg.phrasing import printable
from kg.queries import Answer, Library, LibraryQuery, answer_once, rebuild_warnings, render, warnings_for
from kg.queries.advice import noting
from kg.queries.library import decode_query
from kg.store import BuildFolder
from kg.store.folder import MANIFEST

# `--help` is an option of our own, because after a name it explains that query.
SETTINGS = {"add_help_option": False, "context_settings": {"allow_extra_args": True}}

_FIRST_WORDS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE", "PREFIX")
_ONE_WORD = re.compile(r"[^\s{<]*")


def command(
    context: typer.Context,
    wanted: Annotated[
        str | None,
        typer.Argument(metavar="[NAME|FILE|SPARQL]", help="A library query, a file, SPARQL, or - for stdin."),
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="KEY=VALUE", help="A parameter. Repeatable.")
    ] = None,
    format: Annotated[
        Literal["table", "csv", "tsv", "json", "xml", "turtle"] | None,
        typer.Option(help="Default: table, or turtle for CONSTRUCT and DESCRIBE."),
    ] = None,
    graph: GraphOption = BUILD,
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="Ask this SPARQL endpoint instead of the build.")
    ] = None,
    graph_iri: Annotated[
        str | None, typer.Option(metavar="IRI", help="The named graph to ask at the endpoint.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--help", "-h", help="Show this message, or explain the query that is named.")
    ] = False,
) -> None:
    """Answer a question from the library, or any SPARQL query. Alone, list the questions.

    \b
    kg query usable --param topic=medical --param harness=lm_eval
    kg query successor --help
    kg query 'SELECT ?name { benchmark:mmlu dct:title ?name }'
    """
    if explain and wanted is None:
        print(context.get_help())
        return
    if graph_iri is not None and endpoint is None:
        raise UsageError("--graph-iri names a graph in another store. Give --endpoint too.")
    build = BuildFolder.open(graph) if (graph / MANIFEST).is_file() else None
    library = Library.of(build, graph.absolute().parent / "queries")
    if wanted is None:
        _list(library)
        return
    if context.args and wanted.upper() in _FIRST_WORDS:
        raise UsageError("Put the SPARQL in single quotes, so that it is one argument.")
    query = find_query(wanted, library)
    if explain:
        _explain(query)
        return
    if context.args:
        raise _stray_argument(context.args[0], query)
    values = parameter_values(param or [], query)
    if wanted not in library:
        for warning in warnings_for(query.text, None if endpoint else build):
            _tell(f"Warning: {warning}")
    if endpoint is None:
        build = build or BuildFolder.open(graph)
        answer = answer_once(build, query.bind(values, noting(build.find_id, _note, build), build.model_ids))
        for warning in rebuild_warnings(query.text, build):
            _tell(f"Warning: {warning}")
    else:
        from kg.queries.remote import Endpoint

        remote = Endpoint(endpoint, graph_iri)
        try:
            remote.find_catalogue()
        except UsageError as error:
            if wanted in library:
                raise
            _tell(f"Warning: {error}")  # The user's own SPARQL may be meant for other data.
        if remote.graph_iri != graph_iri:
            _tell(f"Using the graph <{remote.graph_iri}>, the only one with a catalogue.")
        answer = remote.answer(query.bind(values, noting(remote.find_id, _note)))
    for parameter in query.defaults_used(values):
        _tell(f"Using the default {parameter.name}={parameter.default}. Change it with --param.")
    _print(answer, format or ("table" if answer.triples is None else "turtle"))
    if query.caveat:
        print(file=sys.stderr)
        _tell(f"Caveat: {query.caveat}")


def _stray_argument(word: str, query: LibraryQuery) -> UsageError:
    if not query.parameters:
        return UsageError(f"{query.name} takes no parameter, and {word!r} was given.")
    pair = word if "=" in word else f"{query.parameters[0].name}={word}"
    return UsageError(f"A parameter needs its flag, as in: --param {printable(shlex.quote(pair))}")


def find_query(wanted: str, library: Library) -> LibraryQuery:
    if wanted in library:
        query = library.get(wanted)
        for problem in library.problems(wanted):
            _tell(f"Left out: {problem}")
        return query
    if wanted == "-":
        return LibraryQuery.parse("The query", decode_query(sys.stdin.buffer.read(), "stdin"), "stdin")
    if _is_file(wanted):
        return LibraryQuery.parse(wanted, decode_query(Path(wanted).read_bytes(), wanted), wanted)
    if "{" not in wanted and wanted.lower().endswith((".rq", ".sparql")):
        raise UsageError(f"There is no file {wanted}.")
    if _ONE_WORD.fullmatch(wanted):
        return library.get(wanted)
    return LibraryQuery.parse("The query", wanted, "query")


def _is_file(text: str) -> bool:
    try:
        return Path(text).exists() and not Path(text).is_dir()
    except (OSError, ValueError):  # SPARQL is often too long to be a path.
        return False


def parameter_values(pairs: list[str], query: LibraryQuery) -> dict[str, str]:
    lists = {parameter.name for parameter in query.parameters if parameter.takes_several}
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip()
        if not equals:
            example = query.parameters[0].name if query.parameters else "KEY"
            raise UsageError(f"--param takes KEY=VALUE, as in {example}={printable(pair)}.")
        if name in values and name not in lists:
            raise UsageError(f"The parameter {name!r} is given twice, and takes one value.")
        values[name] = f"{values[name]},{value}" if name in values else value
    return values


def _width() -> int:
    return max(shutil.get_terminal_size().columns, 40)


def _filled(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        printable(text) or ".",
        _width(),
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _tell(message: str) -> None:
    print(_filled(message), file=sys.stderr)


def _note(message: str) -> None:
    _tell(f"Note: {message}")


def _print(answer: Answer, format: str) -> None:
    text = render(answer, format, _width(), _tell)
    # A table is for this terminal; the other formats are UTF-8 by their standards.
    sys.stdout.buffer.write(
        text.encode(sys.stdout.encoding if format == "table" else "utf-8", "backslashreplace")
    )
    sys.stdout.buffer.flush()
    if answer.boolean is None and not answer.rows and not answer.triples and format != "table":
        _tell("No rows." if answer.triples is None else "No triples.")


def _list(library: Library) -> None:
    queries = list(library)
    margin = min(max(len(query.name) for query in queries), 24) + 4
    for topic, members in groupby(queries, lambda query: query.topic):
        print(printable(topic))
        for query in members:
            print(_filled(query.question or "(no summary)", f"  {query.name}  ".ljust(margin), " " * margin))
        print()
    print("Run one:     kg query NAME --param KEY=VALUE\nExplain one: kg query NAME --help")
    for problem in library.problems():
        print(f"Left out: {problem}", file=sys.stderr)


def _explain(query: LibraryQuery) -> None:
    options = " [--param KEY=VALUE]..." if query.parameters else ""
    print(f"Usage: kg query {query.name}{options} [--format FORMAT]\n")
    print(_filled(query.question or "(no summary)"))
    if query.parameters:
        print("\nParameters:")
    for parameter in query.parameters:
        default = "required" if parameter.default is None else f"default: {parameter.default or 'any'}"
        print(_filled(f"{parameter.name} ({default})", "  ", "      "))
        print(_filled(f"{parameter.description} {parameter.hint}".strip(), "      ", "      "))
    if query.columns:
        print(f"\n{_filled(', '.join(query.columns), 'Columns: ', '  ')}")
    if query.caveat:
        print(f"\n{_filled(query.caveat, 'Caveat: ', '  ')}")
