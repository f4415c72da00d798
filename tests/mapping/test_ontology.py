"""Drift between the models, the field table, the ontology, the code and the queries."""

from collections import defaultdict
from itertools import product
from typing import Literal, get_args, get_origin

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SKOS, URIRef

from kg.mapping import fields
from kg.queries import Library, warnings_for
from kg.records.models import Block, Envelope
from kg.resolve import entities
from kg.store import BuildFolder

BKG = rdflib.Namespace("https://w3id.org/benchkg/ontology#")


@pytest.fixture(scope="module")
def ontology(starter_build):
    return rdflib.Graph().parse(starter_build / "ontology.ttl")


def inside(annotation):
    yield annotation
    for argument in get_args(annotation):
        yield from inside(argument)


def table_rows(model=Envelope, table=fields.ENVELOPE):
    """Each row of the field table with its model field's type, checking that neither has more."""
    assert {row.key for row in table} == set(model.model_fields), f"Give {model.__name__} one row a field"
    for row in table:
        annotation = model.model_fields[row.key].annotation
        yield row, annotation
        for block in inside(annotation):
            if isinstance(block, type) and issubclass(block, Block):
                yield from table_rows(block, row.fields)


def test_the_field_table_maps_every_field_by_a_stated_predicate(ontology):
    stated = {term.n3() for term in ontology.subjects(BKG.origin, BKG["origin-stated"])}
    assert {row.predicate for row, _ in table_rows() if not isinstance(row, fields.Group)} <= stated


def test_each_closed_list_is_a_scheme_with_just_its_values(ontology):
    def scheme_of(concept):
        return {
            term.n3()
            for term in ontology.subjects(SKOS.inScheme, ontology.value(URIRef(concept[1:-1]), SKOS.inScheme))
        }

    lists = [
        {row.encode(value) for value in get_args(kind)}
        for row, annotation in table_rows()
        for kind in inside(annotation)
        if get_origin(kind) is Literal
    ]
    derived = {"role": entities.Role, "covers": entities.Covers, "licence": entities.LicenceStatus}
    derived |= {"commercial": entities.CommercialUse, "check": entities.Check, "task": entities.TaskKind}
    derived |= {"location": entities.LocationKind, "coverage": entities.Scope}
    lists += [{BKG[f"{name}-{value}"].n3() for value in get_args(kind)} for name, kind in derived.items()]
    assert len(lists) > 15
    for concepts in lists:
        assert scheme_of(min(concepts)) == concepts


def test_each_term_has_a_label_and_a_definition(ontology):
    for term in {term for term in ontology.subjects() if term.startswith(BKG)}:
        assert ontology.value(term, RDFS.label) or ontology.value(term, SKOS.prefLabel), term
        assert ontology.value(term, SKOS.definition), term


def test_each_predicate_is_stated_or_derived_and_never_both(ontology, starter_build):
    used = set(rdflib.Graph().parse(starter_build / "graph.nt").predicates())
    declared = {
        term
        for kind in (OWL.ObjectProperty, OWL.DatatypeProperty)
        for term in ontology.subjects(RDF.type, kind)
    }
    for predicate in used | declared:
        assert len(list(ontology.objects(predicate, BKG.origin))) == 1, predicate


def test_no_library_query_gets_a_warning_of_an_unknown_term(starter_build):
    build = BuildFolder.open(starter_build)
    for query in Library.of(build):
        assert [each for each in warnings_for(query.text, build) if "has no term" in each] == [], query.name


def test_the_published_ontology_has_a_version_and_claims_only_its_own_terms(ontology):
    document = ontology.value(predicate=RDF.type, object=OWL.Ontology)
    assert (
        ontology.value(document, OWL.versionIRI) == document + f"/{ontology.value(document, OWL.versionInfo)}"
    )
    ours = {term for term in ontology.subjects() if term.startswith(BKG)}
    assert set(ontology.subjects(RDFS.isDefinedBy, document)) == ours
    for annotation in (RDFS.label, RDFS.comment, SKOS.prefLabel, SKOS.definition, SKOS.scopeNote):
        assert set(ontology.subjects(annotation)) <= ours
    assert str(ontology.value(rdflib.DCTERMS.issued, BKG.localLabel)) == "released"


def test_each_datatype_range_is_one_that_owl_reasoners_know(ontology):
    known = {"string", "boolean", "decimal", "integer", "nonNegativeInteger", "double", "dateTime", "anyURI"}
    ranges = {kind.fragment for kind in ontology.objects(predicate=RDFS.range) if kind in rdflib.XSD}
    assert ranges and ranges <= known


def test_no_node_is_in_two_disjoint_classes_by_type_domain_or_range(ontology, starter_build):
    graph, classes = rdflib.Graph().parse(starter_build / "graph.nt"), defaultdict(set)
    domains, ranges = dict(ontology.subject_objects(RDFS.domain)), dict(ontology.subject_objects(RDFS.range))
    for subject, predicate, value in graph:
        classes[subject].add(value if predicate == RDF.type else domains.get(predicate))
        classes[value].add(ranges.get(predicate))
    disjoint = set(ontology.subject_objects(OWL.disjointWith))
    assert (BKG.Benchmark, BKG.Dataset) in disjoint
    for kinds in set(map(frozenset, classes.values())):
        above = {c for kind in kinds - {None} for c in ontology.transitive_objects(kind, RDFS.subClassOf)}
        assert not disjoint & set(product(above, above))


def test_the_graph_is_a_dcat_catalogue_with_skos_concepts(starter_build):
    graph, dcat = rdflib.Graph().parse(starter_build / "graph.nt"), rdflib.DCAT
    catalogue = graph.value(predicate=RDF.type, object=dcat.Catalog)
    assert set(graph.objects(catalogue, dcat.dataset)) == set(graph.subjects(RDF.type, dcat.Dataset))
    resources = set(graph.objects(catalogue, URIRef(f"{dcat}resource")))
    assert resources == set(graph.subjects(RDF.type, BKG.Benchmark))
    for concept in graph.subjects(RDF.type, SKOS.Concept):
        assert len(list(graph.objects(concept, SKOS.prefLabel))) == 1, concept
        assert (graph.value(concept, SKOS.inScheme), RDF.type, SKOS.ConceptScheme) in graph, concept
    for holder, text in graph.subject_objects(rdflib.DCTERMS.rights):
        assert graph.value(graph.value(holder, BKG.rightsStatement), RDFS.label) == text
