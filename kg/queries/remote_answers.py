"""Another store's response as an Answer, spelt as the local engine would spell it."""

import json
import re
from typing import Any

import pyoxigraph

from kg.store.engine import Answer
from kg.terms import XSD, Term, datatype_of, text_of

_LINK = pyoxigraph.NamedNode("urn:x:value")
# Some versions of Virtuoso fill a year or a month out to a whole day.
_PADDED = {
    f"{XSD}gYear": re.compile(r"(\d{4})-01-01.*"),
    f"{XSD}gYearMonth": re.compile(r"(\d{4}-\d\d)-01(?!:).*"),
}


def answer_from(body: bytes, media_type: str) -> Answer:
    """Raises ValueError unless the body is one whole answer."""
    try:
        answer = _parsed(body, media_type.partition(";")[0].strip().lower())
    except (SyntaxError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    found = {term for row in answer.triples or answer.rows for term in row if term}
    spelling = _local_spellings({term for term in found if datatype_of(term)})
    if answer.triples is not None:
        return Answer(triples=tuple(sorted({(s, p, spelling.get(o, o)) for s, p, o in answer.triples})))
    rows = tuple(tuple(term and spelling.get(term, term) for term in row) for row in answer.rows)
    return Answer(answer.variables, rows, answer.boolean)


def _parsed(body: bytes, media_type: str) -> Answer:
    if media_type in ("application/sparql-results+json", "application/json"):
        return _from_json(json.loads(body))
    if media_type == "application/sparql-results+xml":
        if not body.rstrip().endswith(b"</sparql>"):
            raise ValueError("it ends early")
        return Answer.of(pyoxigraph.parse_query_results(body, pyoxigraph.QueryResultsFormat.XML))
    if media_type in ("application/n-triples", "text/turtle"):
        quads = pyoxigraph.parse(body, pyoxigraph.RdfFormat.TURTLE)
        return Answer(triples=tuple((str(q.subject), str(q.predicate), str(q.object)) for q in quads))
    raise ValueError(f"its type is {media_type or 'not given'}, so this may not be a SPARQL endpoint")


def _from_json(document: Any) -> Answer:
    if isinstance(document.get("boolean"), bool):
        return Answer(boolean=document["boolean"])
    variables = tuple(pyoxigraph.Variable(name).value for name in document["head"]["vars"])
    rows = (
        tuple(_term(row[name]) if name in row else None for name in variables)
        for row in document["results"]["bindings"]
    )
    return Answer(variables, tuple(rows))


def _term(cell: dict[str, str]) -> Term:
    if cell["type"] == "uri":
        return str(pyoxigraph.NamedNode(cell["value"]))
    if cell["type"] == "bnode":  # Virtuoso's labels, such as nodeID://b1, are not N-Triples.
        return f"_:b{cell['value'].encode().hex()}"
    if cell.get("xml:lang"):
        return str(pyoxigraph.Literal(cell["value"], language=cell["xml:lang"]))
    return str(
        pyoxigraph.Literal(cell["value"], datatype=pyoxigraph.NamedNode(cell.get("datatype", f"{XSD}string")))
    )


def _local_spellings(literals: set[Term]) -> dict[Term, Term]:
    """A store keeps each value in one spelling (`1` becomes `true`, `90.0` becomes `90`), so ask ours."""
    ordered, store = list(literals), pyoxigraph.Store()
    for number, term in enumerate(ordered):
        text, datatype = text_of(term), datatype_of(term) or ""
        if datatype in _PADDED and (padded := _PADDED[datatype].fullmatch(text)):
            text = padded[1]
        literal = pyoxigraph.Literal(text, datatype=pyoxigraph.NamedNode(datatype))
        store.add(pyoxigraph.Quad(pyoxigraph.BlankNode(f"n{number}"), _LINK, literal))
    return {ordered[int(str(quad.subject)[3:])]: str(quad.object) for quad in store}
