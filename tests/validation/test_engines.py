"""The two engines give the same findings, and parts and slices give those of the whole."""

import itertools
import pickle
import random
import subprocess
import sys
import textwrap
from collections import Counter

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg import terms
from kg.store import SortedGraph
from kg.validate import Validator
from kg.validate.engines import Engine
from kg.validate.shapes import cross_record_shapes
from kg.vocab import BKG, DCT, RDF, concept

AUTO, REFERENCE = Validator("auto"), Validator("pyshacl")
LINKS = [BKG.statesFamily, BKG.statesPredecessor, BKG.statesSuccessor, BKG.statesVariant, BKG.succeeds]
LINKS += [BKG.succeededBy, BKG.memberOf, BKG.hasMember, BKG.aliasOf]
NUMBERS = [terms.decimal(number) for number in (-5, 0, 0.5, 100, 250)] + [terms.integer(n) for n in (-1, 300)]
DATES = [terms.date(text) for text in ("1999", "2022-13", "2023-02-30", "1999-01-01", "2030-06-15")]
ODD = [terms.string("x" * 300), '"é\\n\\u0085"', '"hi"@en', terms.TRUE, "<urn:example:stray>"]
ODD += [f'"many"^^<{terms.XSD}integer>', concept("status", "superseded"), concept("disposition", "alias")]
needs_fast_engine = pytest.mark.skipif(AUTO._per_record._fast is None, reason="shacl has no wheel here")


def mutated(triples, seed):
    """Drops, doubles and spoils statements, shifts numbers and dates, and adds links."""
    chance, triples = random.Random(seed), list(triples)
    benchmarks = sorted({subject for subject, predicate, _ in triples if predicate == DCT.identifier})
    for _ in range(30):
        index = chance.randrange(len(triples))
        subject, predicate, _ = triples[index]
        value = chance.choice([*NUMBERS, *DATES, *ODD, chance.choice(triples)[2]])
        replacement = chance.choice(
            [[], [(subject, predicate, value)], [triples[index], (subject, predicate, value)]]
        )
        triples[index : index + 1] = replacement
    for index, (subject, predicate, value) in enumerate(triples):
        datatype = terms.datatype_of(value) or ""
        if datatype.endswith(("decimal", "integer", "date")) and chance.random() < 0.3:
            triples[index] = (
                subject,
                predicate,
                chance.choice(DATES if datatype.endswith("date") else NUMBERS),
            )
    triples += [
        (chance.choice(benchmarks), chance.choice(LINKS), chance.choice(benchmarks)) for _ in range(7)
    ]
    return SortedGraph.of(triples)


def everything(validator, graph):
    return validator.check_part(graph.ntriples) + validator.check_whole(graph)


@pytest.fixture(scope="module")
def triples(full_graph):
    """Without the concepts, which no shape looks at."""
    lines = full_graph.split("\n")[:-1]
    return [terms.triple_of(line) for line in lines if "/ontology#" not in line.partition(" ")[0]]


@needs_fast_engine
def test_both_engines_give_the_same_findings_on_mutated_graphs(triples, monkeypatch, tmp_path):
    codes, file = Counter(), tmp_path / "graph.nt"
    for seed in range(20):
        file.write_bytes(mutated(triples, seed).ntriples)
        with monkeypatch.context() as patch:
            patch.delattr(Engine, "_run_pyshacl")  # Else a fallback would compare pySHACL with itself.
            found = AUTO.check_file(file)
        assert found == REFERENCE.check_file(file), seed
        codes.update(each.code for each in found)
    assert len(codes) >= 12, codes


def test_the_slice_gives_what_the_cross_record_shapes_give_on_the_whole_graph(triples):
    shapes = cross_record_shapes()
    unsliced = Engine(shapes.ntriples(), "auto")
    for seed in range(8):
        graph = mutated(triples, seed)
        everywhere = {result.shape for result in unsliced.run(graph.ntriples)}
        sliced = {each.shape for each in AUTO.check_whole(graph)}
        yielding = {
            shape for shape in everywhere if shapes.code(shape) in ("not-a-family", "successor-older")
        }
        assert everywhere - yielding <= sliced <= everywhere, seed


def test_parts_give_the_findings_of_the_whole(triples):
    tweaked = [(s, p, terms.decimal(10) if p == BKG.maxScore else o) for s, p, o in triples]
    documents = itertools.groupby(sorted(tweaked, key=document), document)
    in_parts = [each for _, part in documents for each in AUTO.check_part(SortedGraph.of(part).ntriples)]
    assert len(in_parts) == 4
    assert (
        in_parts == AUTO.check_part(SortedGraph.of(tweaked).ntriples) == pickle.loads(pickle.dumps(in_parts))
    )


def document(triple):
    return triple[0][:-1].partition("#")[0]


def succession(edges):
    triples = [(f"<urn:n:{a}>", BKG.statesPredecessor, f"<urn:n:{b}>") for a, b in edges]
    for node in {node for edge in edges for node in edge}:
        triples += [
            (f"<urn:n:{node}>", DCT.identifier, f'"n{node}"'),
            (f"<urn:n:{node}>", RDF.type, BKG.Benchmark),
        ]
    return SortedGraph.of(triples)


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), max_size=14))
def test_each_tangle_is_one_finding_that_names_all_its_members(edges):
    graph = networkx.DiGraph(edges)
    components = networkx.strongly_connected_components(graph)
    expected = [sorted(each) for each in components if graph.subgraph(each).number_of_edges()]
    found = AUTO.check_whole(succession(edges))
    assert sorted([n for n in range(9) if f"n{n}" in each.message] for each in found) == sorted(expected)


@needs_fast_engine
def test_a_long_line_has_no_cycle_and_a_long_ring_has_one():
    line = [(n, n + 1) for n in range(3_000)]
    assert AUTO.check_whole(succession(line)) == []
    [found] = AUTO.check_whole(succession([*line, (3_000, 0)]))
    assert "n0 → n1 → n2" in found.message
    assert len(found.message) < 300


def test_words_in_a_literal_are_no_statement():
    text = terms.string(f"x {BKG.statesPredecessor} <urn:n:1> . > _:b0")
    assert (
        everything(
            AUTO, SortedGraph.of([("<urn:n:1>", DCT.identifier, '"n1"'), ("<urn:n:1>", BKG.body, text)])
        )
        == []
    )


@pytest.mark.parametrize("top", [1 / 3000, 1e30])
def test_numbers_too_long_for_the_fast_engine_are_sound_and_still_compared(top):
    metric = [("<urn:m>", RDF.type, BKG.Metric), ("<urn:m>", BKG.maxScore, terms.decimal(top))]
    metric += [("<urn:m>", BKG.randomBaseline, terms.decimal(top / 2))]
    metric += [("<urn:m>", BKG.humanBaseline, terms.decimal(top * 2))]
    found = AUTO.check_part(SortedGraph.of(metric).ntriples)
    assert [(each.code, each.about) for each in found] == [("score-out-of-range", BKG.humanBaseline)]


def in_new_process(script, *arguments):
    command = [sys.executable, "-c", textwrap.dedent(script), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("installed", [pytest.param(True, marks=needs_fast_engine), False])
def test_pyshacl_is_imported_only_where_the_fast_engine_is_missing(installed, full_build):
    script = f"""
        import pathlib, sys
        if not {installed}:
            sys.modules["shacl"] = None
        from kg.validate import Validator
        found = Validator().check_file(pathlib.Path(sys.argv[1]))
        print(*(each.code for each in found), "rdflib" in sys.modules)
    """
    assert in_new_process(script, full_build / "graph.nt") == ["dangling-lineage", str(not installed)]


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a build fork")
def test_a_fork_after_the_engine_has_started_threads_does_not_hang():
    script = f"""
        import os, signal
        from kg.validate import Validator
        line = '<urn:n:%d> {BKG.size} "%d"^^<{terms.XSD}integer> .\\n'
        graph = "".join(line % (n, n - 1) for n in range(6000)).encode()
        validator = Validator()
        print(len(validator.check_part(graph)), flush=True)
        if os.fork() == 0:
            signal.alarm(60)
            print(len(validator.check_part(graph)), flush=True)
            os._exit(0)
        os.wait()
    """
    assert in_new_process(script) == ["1", "1"]
