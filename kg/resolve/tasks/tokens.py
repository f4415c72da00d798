"""Cuts harness text into words and marks. A name's parameters and an option's value stay whole."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from kg.resolve.tasks.wording import PATTERNS, words


class Token(NamedTuple):
    """`low` is the text in lower case, or `-T` for the value of an Inspect option."""

    text: str
    low: str
    start: int
    end: int
    quoted: bool = False


def tokens_of(text: str) -> Iterator[Token]:
    for match in PATTERNS.token.finditer(text):
        raw, (start, end) = match[0], match.span()
        if option := match["option"]:
            is_quoted = "[" not in option or option.find("[") > max(option.find('"'), option.find("'")) >= 0
            yield Token(_unquoted(option) if is_quoted else option, "-T", start, end)
            continue
        bare = raw.rstrip(".:!?") if len(raw) > 1 else raw
        is_bracketed = bare[:1] in "'[" or bare.count("[") < bare.count("]")
        word = bare.strip("'’[]") if is_bracketed else bare.rstrip("'’")
        word = word.strip("*") if word.startswith("**") else word
        if name := word.removesuffix("'s").removesuffix("’s"):
            quoted = raw[0] == "'" or text[start - 1 : start] in tuple("`\"“‘'")
            yield Token(name, "-" if name in ("--", "—", "–") else name.casefold(), start, end, quoted)
        if raw != bare and word.casefold() not in words("abbreviation") and not raw.endswith("..."):
            mark = ":" if raw[-1] == ":" else "."
            yield Token(mark, mark, end - 1, end)


def _unquoted(option: str) -> str:
    try:
        return " ".join(shlex.split(option))
    except ValueError:  # A quote inside a list is left open.
        return option
