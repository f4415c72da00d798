"""An answer as text, in each format."""

import csv
import io
import json
import re
import warnings
from collections.abc import Callable

import pyoxigraph

from kg.errors import UsageError, did_you_mean
from kg.queries.table import table_of
from kg.store.engine import Answer, cell_text
from kg.terms import XSD, Term, datatype_of, line_of
from kg.vocab import PREFIXES, prefixed

MEDIA_TYPES = {
    "table": "text/plain",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "turtle": "text/turtle",
}
FORMATS = tuple(MEDIA_TYPES)

# What a spreadsheet would run: a negative number is no formula. JavaScript reads this pattern too.
FORMULA = re.compile(r"^(?!-(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?(?![\s\S]))\s*[=+@-]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GRAPH_FORMATS = {
    "turtle": pyoxigraph.RdfFormat.TURTLE,
    "xml": pyoxigraph.RdfFormat.RDF_XML,
    "json": pyoxigraph.RdfFormat.JSON_LD,
}


def spreadsheet_text(text: str) -> str:
    """Text for a CSV cell. An apostrophe goes before whatever a spreadsheet would run as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def render(answer: Answer, format: str, width: int = 80, warn: Callable[[str], None] = warnings.warn) -> str:
    """`json`, `xml`, `csv` and `tsv` are the SPARQL result formats; of triples, JSON-LD, RDF/XML and columns.

    `width` is a table's. `warn` is told of characters that the format could not hold.
    """
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS)
        raise UsageError(f"There is no format {format!r}.{hint} Use one of: {', '.join(FORMATS)}.")
    if answer.triples is not None and format not in _GRAPH_FORMATS:
        answer = Answer(("subject", "predicate", "object"), answer.triples)
    if answer.triples is not None:
        text = _graph(answer, format)
    elif format == "turtle":
        raise UsageError(
            "Turtle is for CONSTRUCT and DESCRIBE. For this answer use table, csv, tsv, json or xml."
        )
    elif answer.boolean is not None and format not in ("json", "xml"):
        text = f"{json.dumps(answer.boolean)}\n"
    elif format == "table":
        text = _table(answer, width)
    elif format == "csv":
        text = _csv(answer)
    elif format == "tsv":
        text = _tsv(answer, _tsv_term)
    else:
        text = _results(answer, format)
    return _fit_for_xml(text, warn) if format == "xml" else text


def _graph(answer: Answer, format: str) -> str:
    ntriples = "".join(map(line_of, answer.triples or ()))
    used = {prefix: namespace for prefix, namespace in PREFIXES.items() if f"<{namespace}" in ntriples}
    triples = pyoxigraph.parse(ntriples, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    written = pyoxigraph.serialize(triples, format=_GRAPH_FORMATS[format], prefixes=used) or b""
    return written.decode().removesuffix("\n") + "\n"


def _results(answer: Answer, format: str) -> str:
    tsv = _tsv(answer, str) if answer.boolean is None else json.dumps(answer.boolean)
    results = pyoxigraph.parse_query_results(tsv, pyoxigraph.QueryResultsFormat.TSV)
    formats = pyoxigraph.QueryResultsFormat
    return (
        results.serialize(format=formats.JSON if format == "json" else formats.XML) or b""
    ).decode() + "\n"


def _fit_for_xml(text: str, warn: Callable[[str], None]) -> str:
    if lost := sorted(set(_NOT_IN_XML.findall(text))):
        names = ", ".join(f"U+{ord(character):04X}" for character in lost)
        warn(f"XML can't hold {names}; each was replaced by U+FFFD. JSON keeps them.")
    return _NOT_IN_XML.sub("\ufffd", text).replace("\r", "&#13;")


def _tsv(answer: Answer, write: Callable[[Term], str]) -> str:
    lines = ["\t".join(f"?{name}" for name in answer.variables)]
    lines += ["\t".join([write(term) if term else "" for term in row]) for row in answer.rows]
    return "\n".join(lines) + "\n"


def _tsv_term(term: Term) -> str:
    if datatype_of(term) in (f"{XSD}integer", f"{XSD}boolean") and re.fullmatch(
        r"-?\d+|true|false", cell_text(term)
    ):
        return cell_text(term)
    # A spreadsheet drops the quotes. The escape is the same term to a SPARQL reader, and no formula.
    if term[0] == '"' and spreadsheet_text(text := cell_text(term)) != text and term[1] != "\\":
        return f'"\\u{ord(term[1]):04X}{term[2:]}'
    return term


def _csv(answer: Answer) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(answer.variables)
    writer.writerows([spreadsheet_text(cell_text(term)) for term in row] for row in answer.rows)
    return output.getvalue()


def _table(answer: Answer, width: int) -> str:
    if not answer.rows:
        return "No rows.\n"
    rows = [[_shown(term) for term in row] for row in answer.rows]
    return table_of(answer.variables, rows, width)


def _shown(term: Term | None) -> str:
    short = prefixed(term) if term else None
    return cell_text(term) if short == term else str(short)
