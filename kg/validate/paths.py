"""SHACL property paths, followed far enough to explain a result. The engines do the checking."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kg.terms import Term, Triple
from kg.validate.statements import Statements
from kg.vocab import prefixed


class Compound(NamedTuple):
    """A property path of several parts, with the operator as SPARQL writes it."""

    operator: Literal["/", "|", "^", "+", "*", "?"]
    parts: tuple["PropertyPath", ...]


PropertyPath = Term | Compound


def follow(data: Statements, node: Term, path: PropertyPath, backwards: bool = False) -> list[Term]:
    """The nodes at the end of the path."""
    if isinstance(path, str):
        return data.subjects(path, node) if backwards else data.objects(node, path)
    if path.operator == "^":
        return follow(data, node, path.parts[0], not backwards)
    if path.operator == "|":
        return sorted({end for part in path.parts for end in follow(data, node, part, backwards)})
    if path.operator != "/":
        return _repeated(data, node, path, backwards)
    reached = [node]
    for part in reversed(path.parts) if backwards else path.parts:
        reached = sorted({end for start in reached for end in follow(data, start, part, backwards)})
    return reached


def _repeated(data: Statements, node: Term, path: Compound, backwards: bool) -> list[Term]:
    reached = set(follow(data, node, path.parts[0], backwards))
    newest = set() if path.operator == "?" else reached
    while newest:
        newest = {end for start in newest for end in follow(data, start, path.parts[0], backwards)} - reached
        reached |= newest
    return sorted(reached if path.operator == "+" else reached | {node})


def steps(link: PropertyPath) -> Iterator[tuple[Term, bool]]:
    """The predicates of a path of one step, each with whether it is read backwards."""
    if isinstance(link, str):
        yield link, False
    elif link.operator == "^":
        yield from ((predicate, not backwards) for predicate, backwards in steps(link.parts[0]))
    elif link.operator == "|":
        for part in link.parts:
            yield from steps(part)


def statements_between(data: Statements, start: Term, link: PropertyPath, end: Term) -> Iterator[Triple]:
    """The statements by which a path of one step leads from `start` to `end`, in the path's order."""
    for predicate, backwards in steps(link):
        subject, value = (end, start) if backwards else (start, end)
        if value in data.by_subject(predicate).get(subject, ()):
            yield subject, predicate, value


def predicates_in(path: PropertyPath) -> set[Term]:
    return {path} if isinstance(path, str) else set().union(*map(predicates_in, path.parts))


def path_text(path: PropertyPath) -> str:
    if isinstance(path, str):
        return prefixed(path)
    parts = [path_text(part) for part in path.parts]
    if path.operator == "^":
        return f"^{parts[0]}"
    return f"({path.operator.join(parts)})" if path.operator in "/|" else parts[0] + path.operator
