"""Each question's answer on a few invented records, in four engines.

`cases/NAME.yaml` holds `records`, and `asks`: parameters, with the table that was worked out from those
records. A blank cell is unbound. `left_out` names records that a careless query would list. A record is a
page, with any envelope keys beside its own; its name and category have defaults.
"""

import datetime
import json
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest
import rdflib
import yaml

from kg.config import Config
from kg.pipeline import Job, build
from kg.push import Push
from kg.queries import Engine, Library
from kg.queries.remote import Endpoint
from kg.store import BuildFolder
from kg.store.engine import cell_text
from kg.vocab import BKG
from tests import stores

LIBRARY = Library.of(None)
CASES = {
    path.stem: yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
}
# Their answers are in tests/querying/test_listing.py.
LISTINGS = {"authors", "benchmarks", "harness-tasks", "licences", "lineage-edges", "publishers", "results"}
# And these in tests/scores/test_queries.py.
LISTINGS |= {"models", "scores", *(query.name for query in LIBRARY if query.topic == "Scores")}
ENVELOPE_KEYS = ("body", "build", "disposition", "models_covered")


def envelope(record):
    page = {"name": f"The {record['id']} test", "category": "knowledge", **record}
    return {**{key: page.pop(key) for key in ENVELOPE_KEYS if key in page}, "page": page}


def table(text):
    return [[cell.strip() or None for cell in line.split("|")] for line in text.splitlines()]


@pytest.fixture(scope="module")
def build_for(tmp_path_factory):
    @cache
    def built(name):
        folder = tmp_path_factory.mktemp("case")
        records = [envelope(record) for record in (CASES[name]["records"] if name else [{"id": "bare"}])]
        (folder / "records.json").write_text(json.dumps(records, default=datetime.date.isoformat), "utf-8")
        # Some questions are about faults that would fail a build.
        report = build(Job([folder / "records.json"], Config(fail_on="never")), folder / "build")
        assert report.counts["benchmarks"] == len(records), report.findings
        return BuildFolder.open(folder / "build")

    return built


def cells_of(answer):
    return [list(answer.variables), *([term and cell_text(term) for term in row] for row in answer.rows)]


def rdflib_text(term):
    value = term.toPython() if isinstance(term, rdflib.Literal) else term
    if isinstance(value, datetime.datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return term if term is None else str(term)


def in_rdflib(folder):
    graph = rdflib.Graph().parse(folder.path / "graph.nt")

    def answer(sparql):
        result = graph.query(sparql)
        return [list(map(str, result.vars)), *([rdflib_text(term) for term in row] for row in result)]

    return answer


@pytest.fixture(scope="module", params=["local", "rdflib", "oxigraph", "virtuoso"])
def load(request, tmp_path_factory):
    """Puts a build in an engine, and gives the function from SPARQL to a header and rows of text."""
    if request.param == "local":
        yield lambda folder: lambda sparql: cells_of(Engine(folder).answer(sparql))
    elif request.param == "rdflib":
        yield in_rdflib
    else:
        start = getattr(stores, request.param)
        with start(tmp_path_factory.mktemp(request.param)) as store, pytest.MonkeyPatch.context() as patch:
            for name, value in store.credentials.items():
                patch.setenv(name, value)

            def pushed(folder):
                Push(folder, store.store_url, "urn:x:case").run()
                return lambda sparql: cells_of(Endpoint(store.query_url, "urn:x:case").answer(sparql))

            yield pushed


@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_the_one_worked_out_from_the_records(name, load, build_for):
    folder = build_for(name)
    answer = load(folder)
    for ask in CASES[name]["asks"]:
        values = ask.get("parameters", {})
        assert answer(LIBRARY.get(name).bind(values, folder.find_id)) == table(ask["answer"]), values


def test_with_its_defaults_no_file_invents_a_row_or_fails_in_a_catalogue_of_one_bare_record(load, build_for):
    answer = load(build_for(None))
    found = {query.name: rows for query in LIBRARY if (rows := answer(query.text)[1:])}
    assert found == {
        "benchmarks": [["bare", "The bare test", "benchmark", "knowledge", None, None, None, None, None]],
        "commercial-use": [["bare", "needs-reading", None, "unstated", None]],
        "coverage": [["unknown", None, "knowledge", "0", "0", "1"]],
        "licence-gaps": [["no-licence", "bare", None, None, None, None]],
        "missing-identifiers": [["dataset", "bare", None]],
        "stale": [["bare", "never", None, None]],
    }


def test_every_query_has_a_case():
    assert set(LIBRARY.names) - LISTINGS == set(CASES), "Each queries/NAME.rq needs a cases/NAME.yaml."


@pytest.mark.parametrize("name", CASES)
def test_a_case_leaves_something_out_and_tries_every_parameter(name):
    case = CASES[name]
    first = table(case["asks"][0]["answer"])[1:]
    assert first
    assert case["left_out"]
    assert set(case["left_out"]) <= {record["id"] for record in case["records"]}
    assert not set(case["left_out"]) & {cell for row in first for cell in row}
    tried = {key for ask in case["asks"] for key in ask.get("parameters", {})}
    assert tried == {parameter.name for parameter in LIBRARY.get(name).parameters}


@pytest.mark.parametrize("name", ["lineage-gaps", "unlinked-mentions"])
def test_a_graph_of_release_1_0_gives_the_same_answer_by_walking_its_lineage(name, build_for):
    folder, later = build_for(name), (BKG.circularParent, BKG.circularLinks, BKG.withinLineage)
    earlier = {predicate for _, predicate, _ in folder.graph.triples()} - set(later)
    answer = Engine(folder, earlier).answer(LIBRARY.get(name).text)
    assert cells_of(answer) == table(CASES[name]["asks"][0]["answer"])
