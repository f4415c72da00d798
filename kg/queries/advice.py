"""Warnings about a query that will find nothing, because of a misspelt term, or that asks an old build."""

import re
from collections.abc import Callable
from itertools import pairwise

from kg.errors import did_you_mean, near_matches
from kg.ontology import published_triples
from kg.queries.parameters import FindId
from kg.store import BuildFolder
from kg.store.guard import prefixes_for
from kg.store.tokens import iris_in, tokens_of
from kg.terms import Term, iri
from kg.vocab import BKG, DEFAULT_BASE, PREFIXES, RDF, prefixed

# The local names of the terms for licence verdicts and commands, or a variable in a predicate's place.
_MAY_SHOW_A_VERDICT = re.compile(
    r"[:#/](?:licen[cs]e|grantedLicence|commercial|command)|\bDESCRIBE\b"
    r"|(?:[{.]\s{0,80}[^\s{}]{1,300}|;)\s+[?$]\w+\s+[?$]\w+\s*[.;}]",
    re.I,
)
_CLASS = re.compile(f"> {re.escape(RDF.type)} (<[^ ]+>) \\.\n".encode())
GRAPH_HINT = "The only named graph is the ontology, `GRAPH bkg:`. Ask about the catalogue without GRAPH."


def terms_in_use(build: BuildFolder | None) -> set[Term]:
    """The terms of the ontology, and the classes that a build writes out beside its own."""
    found = {term for triple in published_triples() for term in triple if term[0] == "<"}
    for chunk in build.graph.chunks(with_runs=False) if build else ():
        found.update(term.decode() for term in set(_CLASS.findall(chunk)))
    return found


def rebuild_warnings(sparql: str, build: BuildFolder) -> tuple[str, ...]:
    """The build's warning to rebuild, if the query's answer may show a licence verdict or a command."""
    return build.rebuild_warnings if build.rebuild_warnings and _MAY_SHOW_A_VERDICT.search(sparql) else ()


def warnings_for(sparql: str, build: BuildFolder | None) -> list[str]:
    """A sentence for each term that the ontology lacks, and each benchmark that the build lacks."""
    prefixes = prefixes_for(build.base if build else DEFAULT_BASE)
    vocabularies = tuple(namespace for prefix, namespace in PREFIXES.items() if prefix != "xsd")
    known = set(map(prefixed, terms_in_use(None)))
    tokens = list(tokens_of(sparql))
    words = {token.text.upper() for token in tokens if token.kind == "word"}
    if "CONSTRUCT" in words:  # The template may use whatever terms it likes.
        marks = [token for token in tokens if token.text in ("{", "}") or token.text.upper() == "WHERE"]
        if len(marks) > 2 and marks[0].text == "{":
            sparql = sparql[: marks[0].start] + sparql[marks[1].end :]
    warnings = []
    for text in iris_in(sparql, prefixes):
        name = prefixed(iri(text))
        if text.startswith(vocabularies) and name not in known and not name.endswith(":"):
            if iri(text) not in terms_in_use(build):
                warnings.append(f"The ontology has no term {name}.{_near_term(name, known)}")
        elif build and text.startswith(prefixes["benchmark"]):
            wanted = build.id_of(iri(text))
            if wanted and not build.benchmark(wanted):
                warnings.append(f"No benchmark has the id {wanted!r}.{did_you_mean(wanted, build.ids)}")
    graphs = {after.text for token, after in pairwise(tokens) if token.text.upper() == "GRAPH"}
    if build and graphs - {"bkg:", iri(PREFIXES["bkg"])}:
        warnings.append(GRAPH_HINT)
    return warnings


def noting(find_id: FindId, tell: Callable[[str], None], build: BuildFolder | None = None) -> FindId:
    """`find_id`, which also tells of what would make a short answer look better than it is."""
    given: dict[str, str] = {}

    def noted(name: str) -> str:
        found = find_id(name)
        if found in given:
            tell(f"{found} is given twice, as {given[found]!r} and as {name!r}.")
        elif build and build.benchmark(found).is_a(BKG.Placeholder):
            tell(f"{found} has no record. Only the lineage that names it is known.")
        given[found] = name
        return found

    return noted


def _near_term(name: str, known: set[str]) -> str:
    """Local names are compared alone, so that the wrong prefix is found out too."""
    by_local: dict[str, list[str]] = {}
    for term in sorted(known):
        if term[0] != "<":
            by_local.setdefault(term.partition(":")[2].casefold(), []).append(term)
    near = [term for local in near_matches(name.partition(":")[2], by_local, 2) for term in by_local[local]]
    return f" Did you mean {' or '.join(near[:3])}?" if near else ""
