"""What to say of a term that a query uses in a way which finds nothing. The ontology tells."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from kg.ontology import ontology_triples, predicates, published_triples
from kg.terms import Term, text_of
from kg.vocab import BKG, OWL, PREFIXES, RDFS, SCHEMA, SKOS, prefixed

_ONTOLOGY_NAMESPACES = (f"<{PREFIXES['owl']}", f"<{PREFIXES['rdfs']}")


@cache
def _statements() -> dict[Term, dict[Term, list[Term]]]:
    found: dict[Term, dict[Term, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in ontology_triples():
        found[subject][predicate].append(value)
    return found


def _domain(term: Term) -> set[Term]:
    return {*_statements()[term][RDFS.domain], *_statements()[term][SCHEMA.domainIncludes]}


def _range(term: Term) -> set[Term]:
    return {*_statements()[term][RDFS.range], *_statements()[term][SCHEMA.rangeIncludes]}


def hints_for(term: Term) -> dict[str, str | bool]:
    """A term's `definition`, and a sentence for each misuse that applies, named by its condition."""
    said = _statements()[term]
    hints: dict[str, str | bool] = {}
    if texts := said[SKOS.definition] or said[SKOS.scopeNote]:
        hints["definition"] = text_of(texts[0])
    if term in predicates():
        hints.update(_predicate_hints(term))
    elif term in _terms_of_the_ontology_alone():
        hints["ifOutsideOntology"] = (
            f"{prefixed(term)} is used only in the ontology, which is a graph of its own. "
            "Put the pattern inside `GRAPH bkg: { … }`."
        )
    return hints


@cache
def _terms_of_the_ontology_alone() -> set[Term]:
    triples = published_triples()
    classes = {value for _, _, value in triples if value.startswith(_ONTOLOGY_NAMESPACES)} - {OWL.Thing}
    return (classes | {predicate for _, predicate, _ in triples}) - predicates().keys()


def _predicate_hints(term: Term) -> Iterator[tuple[str, str | bool]]:
    name, domain, values = prefixed(term), _domain(term), _range(term)
    if domain == {BKG.Benchmark}:
        yield "onlyOfBenchmarks", True
    elif BKG.Benchmark not in domain:
        steps = [step for step in predicates() if BKG.Benchmark in _domain(step) and _range(step) & domain]
        if paths := " or ".join(f"`{prefixed(step)}/{name}`" for step in steps[:2]):
            yield "ifOfBenchmark", f"{name} is not said of a benchmark itself. From one, write {paths}."
    if values == {SKOS.Concept}:
        yield "ifText", f'{name} leads to a concept, not to text. Write `{name}/skos:notation "…"`.'
    elif values and not any(prefixed(value).startswith(("xsd:", "rdf")) for value in values):
        yield "ifText", f"{name} leads to an IRI, not to text. Put a variable there to see its values."
