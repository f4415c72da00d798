"""`/openapi.json`: the library's URLs and the endpoint, as an OpenAPI 3.1 document."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from kg.queries import LibraryQuery, Parameter
from kg.server.forms import MEDIA_TYPES, QUESTIONS, Question
from kg.server.library import takes_format
from kg.server.limits import Limits
from kg.server.negotiation import FORMATS, GRAPH_TYPES, TABLE_TYPES
from kg.server.reloading import ServedBuild
from kg.store.tokens import tokens_of
from kg.vocab import BKG, DCT

Json = dict[str, Any]

_TEXT = {"type": "string"}
_ERRORS = {
    "400": "The query or a parameter is wrong.",
    "406": "The answer does not come in the format that was asked for.",
    "413": "The query in the body is too long.",
    "414": "The query in the URL is too long.",
    "422": "The query passed the memory limit or the result limit.",
    "503": "The server is busy. Try again.",
    "504": "The query passed the time limit.",
}
_SCHEMAS: dict[str, Json] = {
    "integer": {"type": "integer"},
    "date": {"type": "string", "format": "date"},
    "benchmarks": {"type": "array", "items": _TEXT},
}


def openapi_document(served: ServedBuild, limits: Limits) -> bytes:
    catalogue = served.build.catalogue
    about = [catalogue.text(DCT.description), catalogue.text(BKG.credit), str(limits)]
    info: Json = {
        "title": catalogue.label,
        "description": "\n\n".join(filter(None, about)),
        "version": hashlib.sha256(json.dumps(served.build.files, sort_keys=True).encode()).hexdigest()[:12],
    }
    if rights := catalogue.text(DCT.rights):
        info["license"] = {"name": rights} | ({"url": url} if (url := catalogue.text(DCT.license)) else {})
    paths: Json = {f"/query/{name}": {"get": _operation(query)} for name, query in served.queries.items()}
    paths |= {f"/{name}": _question(name, question) for name, question in QUESTIONS.items()}
    errors = {
        status: {"description": meaning, "content": {"text/plain": {"schema": _TEXT}}}
        for status, meaning in _ERRORS.items()
    }
    document = {
        "openapi": "3.1.0",
        "info": info,
        "servers": [{"url": "."}],
        "paths": {**paths, "/search": {"get": _search()}, "/sparql": _endpoint()},
        "components": {"responses": errors},
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def _operation(query: LibraryQuery) -> Json:
    words = {token.text.upper() for token in tokens_of(query.text) if token.kind == "word"}
    offers = GRAPH_TYPES if words & {"CONSTRUCT", "DESCRIBE"} else TABLE_TYPES
    columns = f"Columns: {', '.join(query.columns)}." if query.columns else "The answer."
    return {
        "operationId": query.name,
        "tags": [query.topic],
        "summary": query.question or query.name,
        "description": query.caveat,
        "parameters": [
            *map(_parameter, query.parameters),
            *([_format(offers.values())] if takes_format(query) else []),
        ],
        "responses": _responses(columns, offers),
    }


def _parameter(parameter: Parameter) -> Json:
    schema = dict(_SCHEMAS.get(parameter.type, _TEXT))
    if parameter.end:
        schema = {"type": "string", "pattern": r"^\d{4}(-\d\d?){0,2}$"}
    if parameter.choices:
        schema = {"type": "string", "enum": list(parameter.choices)}
    if default := parameter.default:
        is_number = schema["type"] == "integer" and default.removeprefix("-").isdecimal()
        is_list = schema["type"] == "array"
        schema["default"] = int(default) if is_number else default.split(",") if is_list else default
    return {
        "name": parameter.name,
        "in": "query",
        "description": f"{parameter.description} {parameter.hint}".strip(),
        "required": parameter.default is None,
        "schema": schema,
    }


def _format(names: Iterable[str]) -> Json:
    schema = {"type": "string", "enum": list(dict.fromkeys(names))}
    return {"name": "format", "in": "query", "description": "Overrides Accept.", "schema": schema}


def _responses(description: str, media_types: Iterable[str]) -> Json:
    errors = {status: {"$ref": f"#/components/responses/{status}"} for status in _ERRORS}
    return {"200": {"description": description, "content": {name: {} for name in media_types}}, **errors}


def _question(name: str, question: Question) -> Json:
    parameters = [
        {"name": key, "in": "query", "description": field.description, "schema": field.schema}
        for key, field in question.fields.items()
    ]
    offers = [MEDIA_TYPES[format] for format in question.formats]
    shared: Json = {"tags": ["Answers"], "responses": _responses(f"What `kg {name}` prints.", offers)}
    shared["parameters"] = [*parameters, _format(question.formats)]
    operations = {"get": {"operationId": name, "summary": question.summary, **shared}}
    if question.bodies:
        body = {
            "required": True,
            "content": {media_type: {"schema": _TEXT} for media_type in question.bodies},
        }
        operations["post"] = {"summary": question.summary, "requestBody": body, **shared}
    return operations


def _search() -> Json:
    return {
        "operationId": "search",
        "tags": ["Answers"],
        "summary": "Is there a benchmark for this?",
        "parameters": [
            {"name": "q", "in": "query", "description": "Words to find.", "required": True, "schema": _TEXT},
            {"name": "limit", "in": "query", "description": "The most rows.", "schema": _SCHEMAS["integer"]},
        ],
        "responses": _responses("`total`, `notes` and `rows`, the best first.", ["application/json"]),
    }


def _endpoint() -> Json:
    shared = {"tags": ["SPARQL"], "responses": _responses("The answer.", {**TABLE_TYPES, **GRAPH_TYPES})}
    form = {"type": "object", "properties": {"query": _TEXT}, "required": ["query"]}
    bodies = {
        "application/sparql-query": {"schema": _TEXT},
        "application/x-www-form-urlencoded": {"schema": form},
    }
    query = {"name": "query", "in": "query", "required": True, "schema": _TEXT}
    return {
        "parameters": [_format(FORMATS)],
        "get": {"summary": "Run a SPARQL query", "parameters": [query], **shared},
        "post": {
            "summary": "Run a long SPARQL query",
            "requestBody": {"required": True, "content": bodies},
            **shared,
        },
    }
