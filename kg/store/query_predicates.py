"""Finds the predicates that a query can match, so that the engine loads only their triples."""

from collections.abc import Mapping

from kg.store.tokens import Token, iris_in, tokens_of
from kg.terms import Term, iri
from kg.vocab import RDF

# A variable that comes straight after one of these is a subject, and straight before one, an object.
_BEFORE_SUBJECT = {"{", "}", ".", "end of expression"}
_AFTER_OBJECT = {".", ";", ",", "]", "{", "}", "FILTER", "OPTIONAL", "BIND", "VALUES", "MINUS"}
_PATTERN_MARKS = set("{}[]().,;/|^+")
_PATTERN_WORDS = {"A", "TRUE", "FALSE", "UNION", "NOT", "EXISTS", "UNDEF", *_AFTER_OBJECT}
_CLAUSE_WORDS = {"SELECT", "VALUES", "WHERE", "GROUP", "ORDER", "HAVING", "LIMIT", "OFFSET"}


def predicates_of(sparql: str, prefixes: Mapping[str, str]) -> set[Term] | None:
    """Predicates whose statements alone give this well-formed query its whole answer; None if unsure.

    A variable predicate, a negated set, DESCRIBE and a path that may be empty (`*`, `?`) can each see any
    statement. So can anything that is not recognised here.
    """
    tokens = list(tokens_of(sparql))
    for token in tokens:
        if token.kind == "word" and token.text.upper().startswith(("DESCRIBE", "BASE")):
            return None
        if token.kind == "iri" and any(character in token.text for character in "\\'("):
            return None  # An escape, or a comparison that looks like an IRI.
    patterns = _patterns(tokens)
    for index, token in enumerate(patterns):
        if token.kind == "variable":
            before, after = patterns[index - 1].text, patterns[index + 1].text.upper()
            if before not in _BEFORE_SUBJECT and after not in _AFTER_OBJECT:
                return None
        elif (token.kind == "mark" and token.text not in _PATTERN_MARKS) or (
            token.kind == "word" and token.text.upper() not in _PATTERN_WORDS
        ):
            return None
    found = {iri(text) for text in iris_in(sparql, prefixes)} | {RDF.first, RDF.rest}
    return found | {RDF.type} if any(token.text == "a" for token in patterns) else found


def _patterns(tokens: list[Token]) -> list[Token]:
    """The tokens of the graph patterns, without expressions, projections and modifiers."""
    kept = []
    # What each open bracket holds. A clause runs to the next brace.
    within = ["clause"]
    expression_follows = False
    for token in tokens:
        word = token.text.upper() if token.kind == "word" else ""
        if token.text == "{":
            within[-1] = "pattern" if within[-1] == "clause" and len(within) > 1 else within[-1]
            within.append("pattern")
            expression_follows = False
            kept.append(token)
        elif token.text == "(" and (expression_follows or within[-1] != "pattern"):
            within.append("expression")
            expression_follows = False
        elif token.text == "(":
            within.append("pattern")
            kept.append(token)
        elif token.text in (")", "}") and len(within) > 1:
            if within.pop() != "expression":
                kept.append(token)
            elif within[-1] == "pattern":
                kept.append(Token("end", "end of expression", token.start))
        elif within[-1] == "pattern" and not expression_follows:
            if word in _CLAUSE_WORDS:
                within[-1] = "clause"
            if word not in _CLAUSE_WORDS or word == "VALUES":
                kept.append(token)
            expression_follows = word in ("FILTER", "BIND")
    return [*kept, Token("end", "", 0)]
