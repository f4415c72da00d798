"""The shape files: each constraint can fail, and none has drifted from the ontology or the codes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from rdflib import OWL, RDF, SH, SKOS
from rdflib.collection import Collection

from kg.findings import codes
from kg.ontology import ontology_turtle
from kg.validate import Validator, shapes_turtle

BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")
SHAPE = rdflib.Namespace("https://w3id.org/benchkg/shapes#")
SCHEMA = rdflib.Namespace("https://schema.org/")
XSD = "http://www.w3.org/2001/XMLSchema#"
SHAPES = rdflib.Graph().parse(data=shapes_turtle(), format="turtle")
ONTOLOGY = rdflib.Graph().parse(data=ontology_turtle(), format="turtle")
CLASS_SHAPES = sorted(s for s in SHAPES.subjects(SH.targetClass) if (s, RDF.type, SH.NodeShape) in SHAPES)
RULES = sorted(s for s in SHAPES.subjects(SHAPE.code) if (s, SH.severity, None) in SHAPES)
VALIDATOR = Validator()
NODE = "<urn:example:node>"

# For each kind of constraint, values that break it, and what the message must then say.
PLANTS = {
    SH.minCount: ([], "too few"),
    SH.maxCount: (['"one"', '"two"'], "too many"),
    SH.datatype: (["<urn:example:wrong>"], "no valid xsd:"),
    SH["class"]: (["<urn:example:wrong>"], "which is no bkg:"),
    SH["in"]: (["<urn:example:wrong>"], "not on the list"),
    SH.node: (['"wrong"'], 'has "wrong"'),
    SH.pattern: (['"Not An Id"'], "wrong form"),
    SH.minInclusive: ([f'"0"^^<{XSD}integer>'], "not 1 or more"),
}


def local(iri):
    return iri.rpartition("#")[2]


def check(kind, predicate, values):
    lines = [f"{NODE} {RDF.type.n3()} {kind.n3()} .\n", *(f"{NODE} {predicate.n3()} {v} .\n" for v in values)]
    return [found for found in VALIDATOR.check_part("".join(lines).encode()) if found.about == predicate.n3()]


@pytest.mark.parametrize("shape", CLASS_SHAPES, ids=local)
def test_every_constraint_of_a_class_reports_a_planted_violation(shape):
    rows = list(SHAPES.objects(shape, SH.property))
    assert rows
    for row in rows:
        path = SHAPES.value(row, SH.path)
        for constraint, parameter in SHAPES.predicate_objects(row):
            if constraint == SH.path:
                continue
            wrong_kind = (["<urn:example:wrong>" if parameter == SH.Literal else '"wrong"'], "wrong kind")
            values, words = wrong_kind if constraint == SH.nodeKind else PLANTS[constraint]
            found = check(SHAPES.value(shape, SH.targetClass), path, values)
            found = [each for each in found if words in each.message]
            assert len(found) == 1, (path, constraint)
            assert found[0].severity == codes()[found[0].code].severity == "error"
            assert found[0].fix
            assert not re.search(r"\{[a-z]", found[0].message + found[0].fix)


def test_no_target_is_empty_in_a_graph_that_we_build(full_graph):
    graph = rdflib.Graph().parse(data=full_graph, format="nt")
    patterns = {kind: (None, RDF.type, kind) for kind in SHAPES.objects(None, SH.targetClass)}
    patterns |= {says: (None, says, None) for says in SHAPES.objects(None, SH.targetSubjectsOf)}
    assert len(patterns) > 40
    assert [target for target, pattern in patterns.items() if pattern not in graph] == []
    for shape in (*CLASS_SHAPES, *RULES):
        assert SHAPES.value(shape, SH.targetClass | SH.targetSubjectsOf) in patterns


def test_every_class_has_a_shape_with_every_predicate_that_the_ontology_gives_it():
    shape_of = {SHAPES.value(shape, SH.targetClass): shape for shape in CLASS_SHAPES}
    classes = {kind for kind in ONTOLOGY.subjects(RDF.type, OWL.Class) if kind.startswith(BKG)}
    assert classes - shape_of.keys() == set(), "Add a shape to ontology/shapes/."
    for kind, shape in shape_of.items():
        paths = set(SHAPES.objects(shape, SH.property / SH.path)) - {rdflib.RDFS.label}
        predicates = set(ONTOLOGY.subjects(SCHEMA.domainIncludes | rdflib.RDFS.domain, kind))
        assert paths == predicates, f"Mend {shape} in ontology/shapes/."


def test_the_shapes_use_no_term_that_the_ontology_lacks():
    ours = {term for term in SHAPES.all_nodes() if isinstance(term, rdflib.URIRef) and term.startswith(BKG)}
    assert ours - set(ONTOLOGY.subjects()) == set()


def test_each_closed_list_is_a_whole_scheme():
    lists = [set(Collection(SHAPES, head)) for head in SHAPES.objects(None, SH["in"])]
    assert len(lists) > 15
    for values in lists:
        assert values == set(ONTOLOGY.subjects(SKOS.inScheme, ONTOLOGY.value(min(values), SKOS.inScheme)))


@pytest.mark.parametrize("rule", RULES, ids=local)
def test_a_rule_has_its_words_and_the_severity_of_its_code(rule):
    severity = codes()[str(SHAPES.value(rule, SHAPE.code))].severity
    assert SHAPES.value(rule, SH.severity) == {"error": SH.Violation, "warning": SH.Warning}[severity]
    assert all(SHAPES.value(rule, says) for says in (SH.message, SHAPE.wording, SHAPE.fix))
    # A severity does not pass down to the property shapes of a node shape.
    assert (rule, SH.property, None) not in SHAPES


@pytest.mark.parametrize("engine", ["auto", "pyshacl"])
def test_dates_follow_the_calendar_and_their_type(engine):
    real = "2023:gYear 2023-12:gYearMonth 2024-02-29:date 2000-02-29:date 2023-01-31Z:date"
    real += " 2023-04-30T23:59:59.5+02:00:dateTime"
    unreal = "2022-13:gYearMonth 2022-00:gYearMonth 23:gYear 2023-07:gYear 2023-07:date 2023-02-29:date"
    unreal += " 1900-02-29:date 2023-04-31:date 2023-04-30T25:00:00:dateTime 2023-02-30T10:00:00:dateTime"
    literals = {
        text: '"{1}"^^<{0}{2}>'.format(XSD, *text.rsplit(":", 1)) for text in f"{real} {unreal}".split()
    }
    lines = [f"{NODE} <{BKG}builtAt> {literal} .\n" for literal in literals.values()]
    found = Validator(engine).check_part(f"{NODE} {RDF.type.n3()} <{BKG}Build> .\n{''.join(lines)}".encode())
    assert {each.value for each in found if each.code == "malformed-date"} == {
        literals[text] for text in unreal.split()
    }


def stock_pyshacl(shapes, graph):
    command = [Path(sys.executable).with_name("pyshacl"), "--allow-warnings", "-s", shapes, graph]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_stock_pyshacl_passes_warnings(full_build):
    done = stock_pyshacl(full_build / "shapes.ttl", full_build / "graph.ttl")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The variant has no record." in done.stdout


def test_stock_pyshacl_finds_cycles_with_the_published_shapes_alone(build_of):
    links = {"predecessor": "one", "family": "one"}
    folder = build_of(
        {"id": "one", "name": "One", "category": "math", "lineage": {"predecessor": "two", "family": "two"}},
        {"id": "two", "name": "Two", "category": "math", "lineage": links},
        options=("--fail-on", "never"),
    )
    done = stock_pyshacl(folder / "shapes.ttl", folder / "graph.ttl")
    assert done.returncode == 1
    assert "its own predecessor" in done.stdout
    assert "contains itself" in done.stdout
