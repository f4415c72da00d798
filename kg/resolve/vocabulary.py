"""Word lists that are kept as TOML files, and the ways to find their phrases in text."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

Meaning = TypeVar("Meaning")


@cache
def table(name: str) -> dict[str, Any]:
    """The file `name`.toml, by its path inside this package."""
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text("utf-8"))


def entries(text: str) -> list[str]:
    """The entries of a list that is parted by commas."""
    return [" ".join(entry.split()) for entry in text.split(",")]


class Phrases(Generic[Meaning]):
    """Phrases of one or more words, each with its meaning."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self._most_words = max((phrase.count(" ") for phrase in meanings), default=0) + 1

    def longest(self, words: Sequence[str], at: int) -> tuple[int, Meaning] | None:
        """The length in words and the meaning of the longest phrase that starts at `words[at]`."""
        for length in range(min(self._most_words, len(words) - at), 0, -1):
            if (phrase := " ".join(words[at : at + length])) in self.meanings:
                return length, self.meanings[phrase]
        return None


@cache
def finder(text: str) -> re.Pattern[str]:
    """Finds the phrases of a list in text whose words are parted by single spaces.

    In a phrase, `a|b` is either word, `a?` is optional, `*` is any letters, and `…` up to three words.
    """

    def word(choices: str) -> str:
        either = re.escape(choices.rstrip("?")).replace(r"\|", "|").replace(r"\*", r"\S*")
        return r"(?:\S+ ){0,3}" if choices == "…" else f"(?:(?:{either}) ){'?' * choices.endswith('?')}"

    phrases = ("".join(map(word, phrase.split())) for phrase in entries(text))
    return re.compile(rf"(?<!\S)(?:{'|'.join(phrases)})")
