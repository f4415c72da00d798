"""Refuses SPARQL updates, SERVICE and FROM, and explains syntax errors.

Oxigraph's own parser decides, because a word search or a second parser can disagree with the engine.
"""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

import pyoxigraph

from kg.errors import QueryError, did_you_mean
from kg.store.tokens import tokens_of
from kg.vocab import DEFAULT_BASE, PREFIXES

# The parser recurses on brackets, and ends the process when its stack runs out.
DEEPEST_NESTING = 100

_UPDATE_WORDS = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH")
# Why each keyword is refused.
REFUSALS = {
    "SERVICE": "SERVICE is refused: a query may not open a connection. Ask the other endpoint on its own.",
    "FROM": "FROM is refused: nothing is fetched, and a query reads the one graph that it is run on. "
    "Remove the FROM clause.",
} | {
    word: f"{word} is refused: it is an update, and a query may only read. Change the records instead."
    for word in _UPDATE_WORDS
}
# Words of the parser's message, with what they mean. The empty one fits every message.
CAUSES = {
    "IRI parsing failed": "An IRI must be absolute and well formed.",
    "variable that is unbound": (
        "With GROUP BY or an aggregate, SELECT may hold only grouped variables and aggregates."
    ),
    "": "The mistake is at the mark or shortly before it.",
}
_CODEPOINT = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U(000[0-9A-Fa-f]{5}|0010[0-9A-Fa-f]{4})")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLACE = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_NO_SUCH_VARIABLE = pyoxigraph.Variable("no_query_has_this_variable")


def prefixes_for(base: str) -> dict[str, str]:
    """The prefixes that a query may use without declaring them."""
    return {**PREFIXES, "benchmark": f"{base}benchmark/"}


def refuse_unsafe(sparql: str, prefixes: Mapping[str, str] | None = None) -> None:
    """Raise QueryError unless this is a well-formed query with no SERVICE and no FROM. Nothing is run."""
    known = dict(prefixes or prefixes_for(DEFAULT_BASE))
    if _SURROGATE.search(sparql):
        raise QueryError("The query is not valid Unicode text. Save it as UTF-8.")
    _refuse_deep_nesting(sparql)
    if (syntax_error := _syntax_error(sparql, known)) is not None:
        raise QueryError(_explain(sparql, syntax_error, known))
    # Oxigraph reads \u escapes only inside strings and IRIs; other stores read them everywhere, first.
    for reading in dict.fromkeys([sparql, _CODEPOINT.sub(_character, sparql)]):
        for keyword in ("service", "from"):
            if _is_keyword_in(reading, keyword, known):
                raise QueryError(REFUSALS[keyword.upper()])


def _character(escape: re.Match[str]) -> str:
    return _SURROGATE.sub("?", chr(int(escape[1] or escape[2], 16)))


def _refuse_deep_nesting(sparql: str) -> None:
    if sum(map(sparql.count, "({[")) <= DEEPEST_NESTING:
        return
    depth = 0
    for token in tokens_of(sparql):
        depth += (token.text in ("(", "{", "[")) - (token.text in (")", "}", "]"))
        if depth > DEEPEST_NESTING:
            raise QueryError(f"The query nests brackets more than {DEEPEST_NESTING} deep. Flatten it.")


def _syntax_error(sparql: str, prefixes: dict[str, str]) -> str | None:
    """What the parser says against the text; None if it is a query."""
    # Substituting a variable that the query lacks stops Oxigraph after parsing and before evaluating.
    absent = _NO_SUCH_VARIABLE
    while absent.value in sparql:
        absent = pyoxigraph.Variable(absent.value * 2)
    try:
        with suppress(RuntimeError):
            pyoxigraph.Store().query(
                sparql, prefixes=prefixes, substitutions={absent: pyoxigraph.Literal("")}
            )
    except SyntaxError as error:
        return str(error)
    return None


def _is_keyword_in(sparql: str, keyword: str, prefixes: dict[str, str]) -> bool:
    """Misspell the word everywhere. Strings, IRIs, names and comments still parse; a keyword does not."""
    folded = sparql.lower()
    if keyword not in folded:
        return False
    for letter in "qxzjkwybcdfghlmnpt":
        # A new spelling that the query already holds could turn one name into another.
        if f"{keyword[:2]}{letter}{keyword[3:]}" not in folded:
            break
    else:
        return True

    def misspell(word: re.Match[str]) -> str:
        return word[0][:2] + (letter if word[0][2].islower() else letter.upper()) + word[0][3:]

    return (
        _syntax_error(re.sub(keyword, misspell, sparql, flags=re.IGNORECASE | re.ASCII), prefixes) is not None
    )


def _explain(sparql: str, syntax_error: str, prefixes: dict[str, str]) -> str:
    tokens = list(tokens_of(sparql))
    words = [token.text.upper() for token in tokens if token.kind == "word"]
    form = next((word for word in words if word not in ("PREFIX", "BASE")), "")
    if form in _UPDATE_WORDS:
        return REFUSALS[form]
    if not tokens:
        return "The query is empty."
    place = _PLACE.match(syntax_error)
    if not place:
        return f"The query has a syntax error: {syntax_error[:200]}"
    lines = sparql.split("\n")
    offset = sum(len(line) + 1 for line in lines[: int(place[1]) - 1]) + int(place[2]) - 1
    cause = _cause(place[3])
    if form not in ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE"):
        offset = next((token.start for token in tokens if token.text.upper() == form), offset)
        cause = "A query starts with SELECT, ASK, CONSTRUCT or DESCRIBE."
    declared = set(prefixes)
    for before, token in zip([None, *tokens], tokens, strict=False):
        prefix = token.text.partition(":")[0]
        if token.kind == "name" and before and before.text.upper() == "PREFIX":
            declared.add(prefix)
        elif token.kind == "name" and prefix not in declared and token.start <= offset:
            offset = token.start
            cause = f"The prefix {prefix + ':'!r} is not declared.{did_you_mean(prefix, declared)}"
            break
    for token in tokens:
        if token.kind == "mark" and not (token.text.isascii() and token.text.isprintable()):
            name = unicodedata.name(token.text, "a control character").lower()
            offset, cause = (
                token.start,
                f"U+{ord(token.text):04X} ({name}) is not SPARQL. Retype or delete it.",
            )
            break
    return _pointing_at(sparql, min(offset, len(sparql.rstrip())), cause)


def _cause(expected: str) -> str:
    """The parser lists what it tried last. Only its sentences help: the rest are character classes."""
    words = next(words for words in CAUSES if words in expected)
    sentence = re.search(r"[A-Z][A-Za-z]+(?: [\w*]+){3,}", expected)
    return f"{sentence[0]}." if sentence and not words else CAUSES[words]


def _pointing_at(sparql: str, offset: int, cause: str) -> str:
    start = sparql.rfind("\n", 0, offset) + 1
    column = offset - start
    skipped = max(0, column - 60)
    line = sparql[start + skipped : start + skipped + 76].partition("\n")[0]
    shown = "".join(character if character.isprintable() else " " for character in line)
    number = sparql.count("\n", 0, offset) + 1
    mark = " " * (column - skipped) + "^"
    return f"Syntax error at line {number}, column {column + 1}:\n  {shown}\n  {mark}\n{cause}"
