"""The query library, the engine that answers it, and the formats of an answer.

    query = Library.of(build).get("authors")
    answer = answer_once(build, query.bind({"benchmark": "MMLU"}, build.find_id))
    print(render(answer, "csv"))

docs/queries.md says how to write a query, and `kg.queries.remote` asks another store.
"""

from kg.queries.advice import rebuild_warnings, warnings_for
from kg.queries.formats import FORMATS, MEDIA_TYPES, render, spreadsheet_text
from kg.queries.library import Library
from kg.queries.parameters import Parameter
from kg.queries.query_file import LibraryQuery
from kg.store.engine import Answer, Engine, answer_once, cell_text

__all__ = [
    "FORMATS",
    "MEDIA_TYPES",
    "Answer",
    "Engine",
    "Library",
    "LibraryQuery",
    "Parameter",
    "answer_once",
    "cell_text",
    "rebuild_warnings",
    "render",
    "spreadsheet_text",
    "warnings_for",
]
