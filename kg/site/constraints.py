"""SHACL constraints in words, for the page of the shapes."""

from collections.abc import Callable, Iterator

from kg.store import Node
from kg.terms import Term, text_of
from kg.vocab import RDF, SH, prefixed

_NODE_KINDS = {SH.IRI: "an IRI", SH.Literal: "a literal", SH.BlankNodeOrIRI: "a node"}
_REPEATS = {SH.oneOrMorePath: "+", SH.zeroOrMorePath: "*", SH.zeroOrOnePath: "?"}


def name_of(term: Term) -> str:
    """A prefixed name, a shape's own name, or a literal's text."""
    if not term.startswith("<"):
        return text_of(term)
    return term[:-1].partition("shapes#")[2] or prefixed(term)


def _members(head: Node) -> Iterator[Node]:
    while head.objects(RDF.first):
        yield head.node(RDF.first)
        head = head.node(RDF.rest)


def path_text(path: Node, nested: bool = False) -> str:
    """A SHACL path in SPARQL's syntax."""
    if path.term.startswith("<"):
        return name_of(path.term)
    if path.objects(SH.inversePath):
        return f"^{path_text(path.node(SH.inversePath), True)}"
    for predicate, sign in _REPEATS.items():
        if path.objects(predicate):
            return path_text(path.node(predicate), True) + sign
    steps, sign = (path, " / ") if path.objects(RDF.first) else (path.node(SH.alternativePath), " | ")
    text = sign.join(path_text(step, True) for step in _members(steps))
    return f"({text})" if nested else text


def _named(words: str) -> Callable[[Node], str]:
    return lambda value: words.format(f"`{name_of(value.term)}`")


def _inner(shape: Node) -> str:
    """A shape inside another: its name, or else all that it asks."""
    if shape.term.startswith("<"):
        return f"fits `{name_of(shape.term)}`"
    path = f"`{path_text(shape.node(SH.path))}`: " if shape.objects(SH.path) else ""
    return f"({path}{', '.join(constraints(shape))})"


_WORDS: dict[Term, Callable[[Node], str]] = {
    SH.nodeKind: lambda kind: _NODE_KINDS.get(kind.term) or f"`{name_of(kind.term)}`",
    SH.datatype: _named("{}"),
    getattr(SH, "class"): _named("a {}"),
    getattr(SH, "in"): lambda head: f"one of {', '.join(f'`{name_of(one.term)}`' for one in _members(head))}",
    SH.hasValue: _named("includes {}"),
    SH.minInclusive: _named("at least {}"),
    SH.maxInclusive: _named("at most {}"),
    SH.minLength: _named("at least {} characters"),
    SH.maxLength: _named("at most {} characters"),
    SH.pattern: _named("matches {}"),
    SH.equals: _named("the same as {}"),
    SH.disjoint: _named("differs from {}"),
    SH.lessThan: _named("less than {}"),
    SH.lessThanOrEquals: _named("no more than {}"),
    SH.node: _inner,
    SH.property: _inner,
    getattr(SH, "not"): lambda shape: f"not {_inner(shape)}",
    getattr(SH, "or"): lambda head: " or ".join(map(_inner, _members(head))),
    SH.qualifiedMaxCount: _named("at most {} of the values"),
    SH.qualifiedValueShape: _inner,
}


def _count(shape: Node) -> str:
    least, most = shape.text(SH.minCount), shape.text(SH.maxCount)
    if least and most:
        return f"exactly {least}" if least == most else f"{least} to {most}"
    return f"at least {least}" if least else "none" if most == "0" else f"at most {most}" if most else ""


def constraints(shape: Node, with_properties: bool = True) -> list[str]:
    """A phrase for each constraint of a shape, with code between backticks."""
    wanted = [predicate for predicate in _WORDS if with_properties or predicate != SH.property]
    phrases = (_WORDS[predicate](value) for predicate in wanted for value in shape.nodes(predicate))
    return list(filter(None, [_count(shape), *phrases]))


def rows_of(shape: Node) -> list[tuple[str, list[str]]]:
    """A path and its constraints: first the shape's own, and then those of each of its properties."""
    rows = [(shape, constraints(shape, with_properties=False))]
    rows += [(one, constraints(one)) for one in shape.nodes(SH.property)]
    found = [(path_text(one.node(SH.path)) if one.objects(SH.path) else "", words) for one, words in rows]
    return sorted(row for row in found if row[1])
