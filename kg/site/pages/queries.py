"""The query library with its answers, and the same queries as SHACL SPARQL examples."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from kg.errors import KgError
from kg.queries import Answer, Engine, LibraryQuery, answer_once, cell_text
from kg.queries import render as render_answer
from kg.site.contents import Contents, library, library_by_topic, once
from kg.site.document import Shown
from kg.site.entries import entries
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.pages.scores import example_values, run_paths
from kg.site.paging import PAGE_SIZE
from kg.site.query_data import COLUMNS_WITHOUT_IDS, VERDICTS, cell_class, editable, form_data, settings
from kg.site.rdf_files import rdf_files, serialized
from kg.site.verdicts import Verdict
from kg.store.guard import prefixes_for
from kg.store.query_predicates import predicates_of
from kg.store.tokens import tokens_of
from kg.terms import Term, Triple, datatype_of, iri, string, web_iri
from kg.vocab import BKG, RDF, RDFS, SCHEMA, SH

_SPEX = "https://purl.expasy.org/sparql-examples/ontology#"
_FORMS = {
    "SELECT": (SH.SPARQLSelectExecutable, SH.select),
    "ASK": (SH.SPARQLAskExecutable, SH.ask),
    "CONSTRUCT": (SH.SPARQLConstructExecutable, SH.construct),
    "DESCRIBE": (iri(f"{_SPEX}SPARQLDescribeExecutable"), iri(f"{_SPEX}describe")),
}
# An answer of up to this many rows comes with its page, so that it can be sorted without an engine.
_MOST_STORED_ROWS = 500


class Example(NamedTuple):
    """A query with values that mean something in this catalogue. `problem` is why it has no answer."""

    values: dict[str, str]
    text: str
    problem: str = ""


class Outcome(NamedTuple):
    """The start of an answer, all of it as CSV and, unless it is large, as SPARQL Results JSON."""

    first: Answer
    size: int
    csv: bytes
    whole: dict[str, Any] | None
    problem: str = ""


def files(contents: Contents) -> Files:
    examples = partial(_example_triples, contents)
    found: Files = {
        "queries/index.html": partial(_index, contents),
        **rdf_files("queries", examples, compact=False),
        ".well-known/sparql-examples": lambda: serialized(examples()),
    }
    for query in library(contents):
        found[f"queries/{query.name}/index.html"] = partial(_page, contents, query)
        found[f"queries/{query.name}/query.rq"] = partial(_text, contents, query)
        found[f"queries/{query.name}/example.rq"] = partial(_editable_text, contents, query)
        if query.columns:
            found[f"queries/{query.name}/answer.csv"] = partial(_csv, contents, query)
    return found


@once
def _best_linked(contents: Contents) -> list[str]:
    ends = Counter(
        contents.build.id_of(s) for s, _, _ in contents.graph.triples([BKG.hasChild, BKG.hasParent])
    )
    return sorted(entries(contents), key=lambda record_id: -ends[record_id])[:5]


def _example(contents: Contents, query: LibraryQuery) -> Example:
    """A default that names a benchmark which this catalogue lacks gives way to one that it has."""
    values = {}
    # A question about two models has no answer without them, and one about all scores can have a huge one.
    narrowed = "scores_of" in query.text and (contents.graph.runs or "?_other" in query.text)
    for parameter in query.parameters:
        if narrowed and parameter.name in example_values(contents):
            values[parameter.name] = example_values(contents)[parameter.name]
        if parameter.type in ("benchmark", "benchmarks") and parameter.default != "":
            known = [own for own in (parameter.default or "").split(",") if own in entries(contents)]
            count = 1 if parameter.type == "benchmark" else None
            values[parameter.name] = ",".join(known or _best_linked(contents)[:count])
    try:
        text = query.bind(values, lambda record_id: record_id)
    except KgError as error:
        return Example({}, query.text, str(error))
    return Example(
        {p.name: value for p in query.parameters if (value := values.get(p.name, p.default))}, text
    )


def _outcome(contents: Contents, query: LibraryQuery) -> Outcome:
    # A server answers one query when it is asked for; a whole site loads the graph once for all of them.
    if not contents.live:
        return _all_outcomes(contents)[query.name]
    return contents.kept(("answer", query.name), partial(_ask, contents, query, None))


@once
def _all_outcomes(contents: Contents) -> dict[str, Outcome]:
    reaches = [predicates_of(query.text, prefixes_for(contents.base)) for query in library(contents)]
    wanted = None if None in reaches else {term for reach in reaches for term in reach or ()}
    engine = Engine(contents.build, wanted)
    return {query.name: _ask(contents, query, engine) for query in library(contents)}


def _ask(contents: Contents, query: LibraryQuery, engine: Engine | None) -> Outcome:
    example, answer = _example(contents, query), Answer(query.columns)
    problem = example.problem
    try:
        if not problem:
            answer = engine.answer(example.text) if engine else answer_once(contents.build, example.text)
    except KgError as error:
        problem = str(error)
    csv = render_answer(answer, "csv").encode() if query.columns else b""
    if answer.triples is not None:
        answer = Answer(("subject", "predicate", "object"), answer.triples)
    first = Answer(answer.variables, answer.rows[:PAGE_SIZE], answer.boolean)
    is_stored = query.columns and not problem and len(answer.rows) <= _MOST_STORED_ROWS
    whole = json.loads(render_answer(answer, "json")) if is_stored else None
    return Outcome(first, len(answer.rows), csv, whole, problem)


def _text(contents: Contents, query: LibraryQuery) -> str:
    return _example(contents, query).text


def _editable_text(contents: Contents, query: LibraryQuery) -> str:
    return editable(query, _text(contents, query))


def _csv(contents: Contents, query: LibraryQuery) -> bytes:
    return _outcome(contents, query).csv


def _index(contents: Contents) -> str:
    topics = library_by_topic(contents)
    return render("queries.html", contents, Links(contents, "queries/index.html"), "queries", topics=topics)


def _page(contents: Contents, query: LibraryQuery) -> str:
    links, outcome = Links(contents, f"queries/{query.name}/index.html"), _outcome(contents, query)

    def shown(column: str, term: Term | None) -> Shown | Verdict:
        text = cell_text(term)
        if text in VERDICTS.get(column, ()):
            return VERDICTS[column][text]
        if term and term.startswith("<") and not term.startswith("<<"):
            return Shown(text, links.term(term))
        if column.endswith("model") and (model := contents.build.model(text)):
            return Shown(text, links.term(model.term))
        may_be_id = term and not datatype_of(term) and not column.endswith(COLUMNS_WITHOUT_IDS)
        is_id = may_be_id and text in entries(contents)
        return Shown(text, links.benchmark(text) if is_id else None if " " in text else web_iri(text))

    example = _example(contents, query)
    return render(
        "query.html",
        contents,
        links,
        query=query,
        example=example,
        command=[
            "kg",
            "query",
            query.name,
            *(w for item in example.values.items() for w in ("--param", "=".join(item))),
        ],
        sparql=_editable_text(contents, query),
        settings=settings(contents),
        form=form_data(contents, query, example.values),
        outcome=outcome,
        cell_class=cell_class,
        lacks_scores=query.topic == "Scores" and not outcome.size and not run_paths(contents),
        rows=[list(map(shown, outcome.first.variables, row)) for row in outcome.first.rows],
    )


def _example_triples(contents: Contents) -> Iterator[Triple]:
    for query in library(contents):
        node, text = iri(f"{contents.base}queries#{query.name}"), _text(contents, query)
        words = (token.text.upper() for token in tokens_of(text) if token.kind == "word")
        kind, predicate = _FORMS[next((word for word in words if word in _FORMS), "SELECT")]
        yield from (
            (node, RDF.type, SH.SPARQLExecutable),
            (node, RDF.type, kind),
            (node, RDFS.label, string(query.name)),
            (node, RDFS.comment, string(query.question or query.name) + "@en"),
            (node, SCHEMA.keywords, string(query.topic)),
            (node, SCHEMA.target, iri(f"{contents.base}{'sparql' if contents.live else 'catalogue'}")),
            (node, predicate, string(text)),
        )
