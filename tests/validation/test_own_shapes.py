"""`--shapes FILE`."""

import json

import pytest

from kg.errors import InputError
from kg.store import SortedGraph
from kg.validate import Validator

ON_ALPHA = ":Rule a sh:NodeShape ; sh:targetNode id:alpha ; "
ENGINES = ["auto", "pyshacl"]


def having(constraints):
    return f"{ON_ALPHA} sh:property [ {constraints} ] ."


def selecting(query, more=""):
    return f'{ON_ALPHA} sh:sparql [ sh:select """{query}""" {more} ] .'


@pytest.fixture
def check(full_build, turtle):
    def run(text, engine="auto"):
        found = Validator(engine, [turtle(text)]).check_whole(SortedGraph.open(full_build / "graph.nt"))
        return [each for each in found if each.code != "dangling-lineage"]

    return run


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        (
            having("sh:path bkg:repository ; sh:minCount 1"),
            "alpha has too few values of bkg:repository: none.",
        ),
        (
            having(
                'sh:path ( bkg:dataset bkg:size ) ; sh:minInclusive 50 ; sh:message "Klein."@de , "Small."@en'
            ),
            "alpha: Small. ((bkg:dataset/bkg:size) 10)",
        ),
        (  # A class of a node in another part of the graph.
            having("sh:path dct:publisher ; sh:not [ sh:class org:Organization ] ; sh:message 'No bodies.'"),
            "alpha: No bodies. (dct:publisher <https://w3id.org/benchkg/organization/example-university>)",
        ),
        (
            selecting(
                "SELECT $this ?n { $this bkg:dataset/bkg:size ?n }", '; sh:message "It has {?n} items."'
            ),
            "alpha: It has 10 items.",
        ),
        (
            selecting("SELECT $this { $this b:title [] }", "; sh:prefixes :p")
            + ':p sh:declare [ sh:prefix "b" ; sh:namespace "http://purl.org/dc/terms/"^^xsd:anyURI ] .',
            "alpha breaks sh:sparql.",
        ),
        # The rest are beyond the fast engine.
        (
            having('sh:path dct:title ; sh:pattern "^(?!Alpha)"'),
            'alpha has "Alpha Bench" as its dct:title, which has the wrong form.',
        ),
        (
            """:Rule sh:target [ a sh:SPARQLTarget ;
                sh:select "SELECT ?this { ?this dct:identifier 'beta' }" ] ;
                a sh:NodeShape ; sh:property [ sh:path bkg:dataset ; sh:minCount 1 ] .""",
            "beta has too few values of bkg:dataset: none.",
        ),
        (
            having("sh:path dct:title ; :startsWith 'B'")
            + """:Starts a sh:ConstraintComponent ; sh:parameter [ sh:path :startsWith ] ; sh:validator [
                a sh:SPARQLAskValidator ; sh:message "Not a {$startsWith}." ;
                sh:ask "ASK { FILTER(STRSTARTS($value, $startsWith)) }" ] .""",
            "alpha: Not a B. (dct:title)",
        ),
        (
            "bkg:Placeholder a owl:Class , sh:NodeShape ; "
            "sh:property [ sh:path dct:title ; sh:minCount 1 ] .",
            "alpha_lite has too few values of dct:title: none.",
        ),
    ],
    ids="core message class sparql prefixes lookahead sparql-target component implicit-target".split(),  # noqa: SIM905
)
def test_a_shape_is_run_whatever_it_uses(shapes, message, engine, check):
    [found] = check(shapes, engine)
    assert (found.code, found.severity, found.message) == ("own-shape", "error", message)
    assert "file.ttl" in found.fix


def test_a_shape_keeps_its_severity_and_lands_on_the_field(kg, turtle, tmp_path):
    shapes = turtle(
        """[] sh:targetClass bkg:Dataset ;
            sh:property [ sh:path bkg:size ; sh:minInclusive 50 ; sh:severity sh:Warning ] ."""
    )
    (tmp_path / "one.yaml").write_text("id: one\nname: One\ncategory: math\ndataset:\n  size: 3\n")
    done = kg("validate", tmp_path / "one.yaml", "--shapes", shapes, "--format", "json")
    [found] = json.loads(done.stdout)
    assert [found[key] for key in ("code", "severity", "line")] == ["own-shape", "warning", 5]


def test_one_file_may_use_the_shapes_of_another(turtle, full_build):
    files = [turtle(having("sh:path bkg:dataset ; sh:node :Big"), "a.ttl")]
    files += [turtle(":Big sh:property [ sh:path bkg:size ; sh:minInclusive 50 ] .", "b.ttl")]
    found = Validator("auto", files).check_file(full_build / "graph.ttl")
    assert found[0].message == "alpha#dataset has 10 as its bkg:size, which is not 50 or more."


def test_a_misspelt_target_is_reported_and_an_unused_term_is_not(check):
    rule = "[] sh:targetSubjectsOf bkg:{} ; sh:nodeKind sh:Literal ."
    [found] = check(rule.format("leaderbord"))
    assert found.code == "unmatched-target"
    assert "Did you mean 'bkg:leaderboard'" in found.message
    assert check(rule.format("leaderboard")) == []


@pytest.mark.parametrize(
    ("shapes", "words"),
    [
        (":Rule a sh:NodeShape ; sh:nodeKind sh:IRI .", "no shape has a target"),
        (having("sh:path dct:title ; sh:mincount 1"), "Did you mean 'sh:minCount'"),
        (having("sh:minCount 1"), "has no sh:path"),
        (having("sh:path dct:title ; sh:node :Elsewhere"), "used and not defined"),
        (having('sh:path dct:title ; sh:minCount "one"'), "must be a literal with datatype xsd:integer"),
        (having('sh:path dct:title ; sh:pattern "("'), "could not run the shapes"),
        (selecting("SELECT $this {"), "Syntax error"),
        (f"{ON_ALPHA} sh:js [] .", "sh:js is no SHACL term"),
        (f"{ON_ALPHA}\n sh:path .", "file.ttl:3"),
    ],
)
def test_shapes_that_cannot_work_are_refused(shapes, words, check):
    with pytest.raises(InputError, match=words) as caught:
        check(shapes)
    assert "file.ttl" in str(caught.value)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "shapes",
    [
        selecting("SELECT $this { SERVICE <URL> { ?s ?p ?o } }"),
        selecting("SELECT $this { ?s ?p 1.SERVICE<URL>{ ?s ?p ?o } }"),
        selecting("SELECT $this FROM <URL> { $this ?p ?o }"),
        selecting("LOAD <URL>"),
        ':Rule sh:target [ a sh:SPARQLTarget ; sh:select "SELECT ?this { SERVICE <URL> {} }" ] .',
        ON_ALPHA + 'sh:rule [ a sh:SPARQLRule ; sh:construct "CONSTRUCT {} { SERVICE <URL> {} }" ] .',
        selecting("SELECT $this {}", "; sh:prefixes :p")
        + ':p sh:declare [ sh:prefix "b" ; sh:namespace "urn:b> SELECT * { SERVICE <URL> {} } #" ] .',
    ],
)
def test_a_query_opens_no_connection(shapes, engine, check, mock_server):
    with pytest.raises(InputError, match=r"refused|no valid sh:namespace"):
        check(shapes.replace("URL", mock_server.url), engine)
    assert mock_server.requests == []


@pytest.mark.parametrize("engine", ENGINES)
def test_imports_are_not_fetched(engine, check, mock_server):
    imports = f":shapes a owl:Ontology ; owl:imports <{mock_server.url}> ."
    assert len(check(imports + having("sh:path bkg:repository ; sh:minCount 1"), engine)) == 1
    assert mock_server.requests == []


SMALL = "sh:path bkg:size ; sh:maxInclusive 5 ; sh:message 'Too many.'"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "nested",
    [
        f"sh:node :Data ] . :Data sh:property [ {SMALL}",
        f"sh:node [ sh:node [ sh:property [ {SMALL} ] ] ]",
        f"sh:and ( [ {SMALL} ] [ sh:nodeKind sh:IRI ] )",
    ],
)
def test_a_nested_shape_gives_its_field_and_message_at_the_outer_severity(check, nested, engine):
    [found] = check(having(f"sh:path bkg:dataset ; sh:severity sh:Warning ; {nested}"), engine)
    assert (found.message, found.severity) == ("alpha#dataset: Too many. (bkg:size 10)", "warning")
    assert found.about.endswith("#size>")


def test_a_nested_shape_on_a_shared_node_is_reported_in_the_record(check):
    inner = "sh:property [ sh:path owl:sameAs ; sh:minCount 1 ; sh:message 'No outside id.' ]"
    [found] = check(having(f"sh:path dct:publisher ; sh:node [ {inner} ]"))
    assert found.focus.endswith("/alpha>") and "No outside id." in found.message


@pytest.mark.parametrize(
    ("target", "path", "words"),
    [
        ("sh:targetClass bkg:Dataset", "bkg:sise", "Did you mean 'bkg:size'"),
        ("sh:targetClass bkg:Benchmark", "( bkg:dataset bkg:sise )", "bkg:sise, which is no predicate"),
        ("sh:targetNode id:alpah", "bkg:size", "alpah>, which is not in the graph"),
        ("sh:targetClass bkg:dataset", "bkg:size", "Did you mean 'bkg:Dataset'"),
        ("sh:targetSubjectsOf bkg:Dataset", "bkg:size", "bkg:Dataset, which is no predicate"),
        ("sh:targetClass bkg:Benchmark", "bkg:size", "It belongs to bkg:Dataset."),
        ("sh:targetClass dcat:Dataset", "bkg:splits", None),
        ("sh:targetClass bkg:Dataset", "bkg:size", None),
    ],
)
def test_a_shape_that_can_match_nothing_gets_a_warning(check, target, path, words):
    found = check(f":Rule {target} ; sh:property [ sh:path {path} ; sh:maxInclusive 100 ] .")
    assert [(each.code, words in each.message) for each in found] == [("unmatched-target", True)] * bool(
        words
    )
