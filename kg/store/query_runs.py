"""Which of a large build's runs and scores a query can touch, so that the engine need load no others."""

import re
from collections.abc import Mapping

from kg.store.folder import BuildFolder
from kg.store.query_predicates import predicates_of
from kg.store.tokens import iris_in, tokens_of
from kg.terms import Term, iri
from kg.vocab import BKG, RDF

_SCORES_OF = re.compile(r"^[ \t]*#\+ ?scores_of: *\[([\w, ]+)\]", re.MULTILINE)


def reads_runs(build: BuildFolder, sparql: str, prefixes: Mapping[str, str]) -> bool:
    """False only if the query surely has the same answer without the runs, scores and protocols."""
    predicates = predicates_of(sparql, prefixes)
    if predicates is None or build.graph.runs is None or not predicates.isdisjoint(build.graph.runs.terms):
        return True
    if RDF.type not in predicates:
        return False
    # `?x a bkg:Benchmark` cannot meet a run, and `?x a ?class` can.
    tokens = list(tokens_of(sparql))
    for index, token in enumerate(tokens):
        if token.text == "a" or RDF.type in map(iri, iris_in(token.text, prefixes)):
            before, kind, after = tokens[index - 1], tokens[index + 1], tokens[index + 2 : index + 3]
            in_path = before.text in ("^", "/", "|", "(")
            if in_path or kind.kind not in ("name", "iri") or any(one.text == "," for one in after):
                return True
    # The query's own prefix for rdf:type is one that this cannot follow.
    return "22-rdf-syntax-ns" in sparql.replace(f"rdf: <{prefixes['rdf']}>", "")


def scored_subjects(build: BuildFolder, sparql: str) -> list[Term]:
    """The benchmarks and models to whose scores a query confines itself; none if it may read any score.

    A query says so in its header, as in `#+ scores_of: [benchmark, model]`, which names parameters.
    """
    declared = _SCORES_OF.search(sparql)
    variables = {f"?_{name.strip()}" for name in declared[1].split(",")} if declared else set()
    tokens = list(tokens_of(sparql)) if variables else []
    subjects = []
    for index, token in enumerate(tokens):
        if token.text in variables and tokens[index - 1].text.upper() == "VALUES":
            for value in tokens[index + 2 :]:
                if value.text == "}":
                    break
                if value.kind != "string" or "\\" in value.text:
                    return []
                if name := value.text[1:-1]:
                    is_benchmark = token.text.startswith("?_benchmark")
                    subject = build.benchmark(name) if is_benchmark else build.model(name)
                    subjects += [subject.term, *subject.objects(BKG.aliasOf)]
    return sorted(set(subjects))
