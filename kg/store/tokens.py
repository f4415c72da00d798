"""A SPARQL tokenizer, for hints, parameters and partial loading. Safety rests on the engine's parser."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_NAME_PART = r"(?:[\w:%\u00b7\u0300-\u036f-]|\\.)"
_TOKEN = re.compile(
    rf"""
      (?P<comment>\#[^\r\n]*+)
    | (?P<string>\"\"\"(?:[^"\\]|\\.|"(?!""))*+(?:\"\"\")?|'''(?:[^'\\]|\\.|'(?!''))*+(?:''')?
        |"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)
    | (?P<iri><[^<>"{{}}|^`\x00-\x20]*+>)
    | (?P<variable>[?$]\w++)
    | (?P<language>@[A-Za-z][A-Za-z0-9-]*+)
    | (?P<blank>_:[\w-]++)
    | (?P<name>(?:[^\W\d_][\w.-]{{0,100}}+)?:(?:{_NAME_PART}++(?:\.++{_NAME_PART}++)*+)?)
    | (?P<number>[+-]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][+-]?\d++)?)
    | (?P<word>\w++)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.DOTALL,
)
_OTHER_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


class Token(NamedTuple):
    """`kind` is string, iri, variable, language, blank, name (a prefixed one), number, word or mark."""

    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(sparql: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(sparql):
        if match.lastgroup != "comment":
            yield Token(match.lastgroup or "", match[0], match.start())


def with_plain_spaces(sparql: str) -> str:
    """Text copied from a web page has no-break spaces. Only those in strings and IRIs are meant."""
    pieces, done = [], 0
    for token in tokens_of(sparql) if _OTHER_SPACE.search(sparql) else ():
        if token.kind in ("string", "iri"):
            pieces += [_OTHER_SPACE.sub(" ", sparql[done : token.start]), token.text]
            done = token.end
    return "".join([*pieces, _OTHER_SPACE.sub(" ", sparql[done:])])


def iris_in(sparql: str, prefixes: Mapping[str, str]) -> list[str]:
    """The IRIs that a query's body names, in full, in order and once each."""
    known, found = dict(prefixes), []
    tokens = tokens_of(sparql)
    for token in tokens:
        if token.kind == "word" and token.text.upper() == "PREFIX":
            known[next(tokens, token).text[:-1]] = next(tokens, token).text[1:-1]
        elif token.kind == "iri":
            found.append(token.text[1:-1])
        elif token.kind == "name":
            prefix, _, local = token.text.partition(":")
            found.append(known.get(prefix, f"{prefix}:") + local.replace("\\", ""))
    return list(dict.fromkeys(found))
