"""What the query pages' scripts are told, so that the rules behind it are written once, in Python."""

import json
from collections import Counter
from dataclasses import replace
from textwrap import wrap
from typing import Any

from kg.queries import LibraryQuery
from kg.queries.advice import GRAPH_HINT, terms_in_use
from kg.queries.formats import FORMULA
from kg.queries.hints import hints_for
from kg.queries.parameters import Parameter
from kg.site.contents import Contents, aliases, once
from kg.site.entries import entries
from kg.site.graph_parts import part_paths
from kg.site.links import ALIAS_PAGE, page_file
from kg.site.verdicts import TONES, Verdict, verdict
from kg.store.guard import CAUSES, REFUSALS, prefixes_for
from kg.terms import text_of
from kg.vocab import BKG, prefixed

SECONDS_FOR_A_QUERY = 30
# Columns that hold a name which may happen to be spelt like a record's id.
COLUMNS_WITHOUT_IDS = (
    *("task", "name", "harness", "category", "model"),
    *("unit", "alias", "kind", "status", "language"),
)
# The CSS class of a cell whose text has at least this many characters.
CELL_WIDTHS = ((80, "long"), (25, "wide"), (0, ""))
# Columns that are drawn as verdicts, so that an empty one does not look harmless.
VERDICTS: dict[str, dict[str, Verdict]] = {
    column: {value: verdict(column, value or None) for value in (*TONES[column], "unknown", "")}
    for column in ("risk", "saturation")
}


def cell_class(column: str, text: str) -> str:
    """A command stays on one line, where it makes no row tall."""
    if column == "command":
        return "shell"
    return next(name for length, name in CELL_WIDTHS if len(text) >= length)


def backend(contents: Contents) -> str:
    """Who answers a reader's questions."""
    return "server" if contents.live else "engine" if contents.with_engine else "none"


@once
def settings(contents: Contents) -> dict[str, Any]:
    return {
        "backend": backend(contents),
        "base": contents.base,
        "prefixes": prefixes_for(contents.base),
        "parts": part_paths(contents),
        "timeLimit": SECONDS_FOR_A_QUERY,
        "refusals": REFUSALS,
        "causes": list(CAUSES.items()),
        "graphHint": GRAPH_HINT,
        "formula": FORMULA.pattern,
        "columnsWithoutIds": COLUMNS_WITHOUT_IDS,
        "cellWidths": CELL_WIDTHS,
        "verdicts": {
            column: {value: {"label": mark.label, "tone": mark.tone} for value, mark in marks.items()}
            for column, marks in VERDICTS.items()
        },
    }


def editable(query: LibraryQuery, sparql: str) -> str:
    """A library query for the editor: its question and caveat as comments, in place of its header."""
    comments = [f"# {line}" for text in (query.question, query.caveat) for line in wrap(text, 78)]
    return "\n".join([*comments, *(line for line in sparql.split("\n") if not line.startswith("#+"))])


def suggested(parameter: Parameter) -> str | None:
    """The kind of name that a field suggests from the graph. `sparql/KINDs.json` lists them."""
    if parameter.type in ("benchmark", "benchmarks", "model"):
        return parameter.type.removesuffix("s")
    return parameter.name if parameter.name in ("task", "topic") and not parameter.choices else None


def form_data(contents: Contents, query: LibraryQuery, example: dict[str, str]) -> dict[str, Any]:
    parameters = [
        {
            **{key: getattr(one, key) for key in ("name", "type", "default", "end", "choices", "spellings")},
            "several": one.takes_several,
            "suggested": suggested(one),
        }
        for one in query.parameters
    ]
    return {
        "name": query.name,
        "parameters": parameters,
        "pieces": replace(query, text=editable(query, query.text)).pieces,
        "example": list(example.items()),
        "parts": part_paths(contents, query.name),
    }


def benchmarks_json(contents: Contents) -> str:
    build = contents.build
    ids = sorted({found for ids in build.ids_by_name.values() for found in ids})
    return _json(
        labels={found: build.benchmark(found).label for found in ids},
        spellings={name: sorted(ids) for name, ids in build.ids_by_name.items()},
        pages={alias: f"benchmark/{alias}/{ALIAS_PAGE}" for alias in aliases(contents)},
    )


def models_json(contents: Contents) -> str:
    models = contents.build.model_names
    return _json(
        labels={model_id: contents.graph.node(model).label for model_id, model in models.by_id.items()},
        spellings={name: models.standing_for(found) for name, found in models.by_spelling.items()},
        pages={model_id: page_file(contents.path_of(model)) for model_id, model in models.by_id.items()},
        sameAs={model_id: ids for model_id in models.by_id if len(ids := models.ids(model_id)) > 1},
    )


def tasks_json(contents: Contents) -> str:
    names = {text_of(name) for _, _, name in contents.graph.triples([BKG.taskName])}
    return _json(labels=dict.fromkeys(sorted(names), ""))


def topics_json(contents: Contents) -> str:
    """The commonest come first. A comma would make two topics of one."""
    uses = Counter(
        topic.lower()
        for entry in entries(contents).values()
        for topic in (entry.category, *entry.tags, *entry.themes)
    )
    return _json(labels={topic: "" for topic, _ in uses.most_common() if topic and "," not in topic})


def terms_json(contents: Contents) -> str:
    terms = {prefixed(term): term for term in terms_in_use(contents.build)}
    return _json(**{name: hints_for(terms[name]) for name in sorted(terms) if name[0] != "<"})


def _json(**tables: Any) -> str:
    return json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
