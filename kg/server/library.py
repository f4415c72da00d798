"""`/query/NAME`: each library query as a plain URL."""

import json
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from kg.errors import UsageError
from kg.queries import LibraryQuery
from kg.server.negotiation import GRAPH_TYPES, HTML, TABLE_TYPES, best_of
from kg.server.query_runner import QueryRunner
from kg.server.reloading import ServedBuild
from kg.server.requests import Parameters, parameters_of, wanted_types
from kg.server.responses import see_other

CAVEATS_HEADER = "Kg-Caveats"


def takes_format(query: LibraryQuery) -> bool:
    """A query's own parameter of that name comes first, and leaves only Accept to choose by."""
    return all(parameter.name != "format" for parameter in query.parameters)


async def library_query(
    request: Request, served: ServedBuild, runner: QueryRunner, query: LibraryQuery, path: str
) -> Response:
    parameters = await parameters_of(request, runner.limits)
    values = _values(parameters, query)
    accept = wanted_types(request, [values.pop("format", "")] if takes_format(query) else [])
    if best_of(accept, [*TABLE_TYPES, *GRAPH_TYPES, HTML]) == HTML:
        form = f"{'../' * path.count('/')}queries/{query.name}/"
        return see_other(f"{form}?{urlencode(values)}" if values else form)
    sparql = await run_in_threadpool(query.bind, values, served.build.find_id, served.build.model_ids)
    response = await runner.answer(request, served, sparql, accept, library=True)
    if caveats := query.caveats(values):
        response.headers[CAVEATS_HEADER] = json.dumps(caveats)
    return response


def _values(parameters: Parameters, query: LibraryQuery) -> dict[str, str]:
    lists = {parameter.name for parameter in query.parameters if parameter.takes_several}
    values: dict[str, str] = {}
    for name, value in parameters.multi_items():
        if name in values and name not in lists:
            raise UsageError(f"The parameter {name!r} is given twice, and takes one value.")
        values[name] = f"{values[name]},{value}" if name in values else value
    return values
