"""Loads the word lists in `data/`, and looks phrases up in them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

Meaning = TypeVar("Meaning")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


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


def signals_in(text: str) -> set[str]:
    """The names of the lists in `data/signals.toml` that have a phrase in `text`."""
    letters = (letter if letter.isalnum() or letter == "'" else " " for letter in text.casefold())
    spaced = f" {' '.join(''.join(letters).split())} {'? ' * ('?' in text)}"
    return {name for name, phrases in _signals().items() if any(phrase in spaced for phrase in phrases)}


@cache
def _signals() -> dict[str, list[str]]:
    return {
        name: [f" {phrase} ".removesuffix("* ") for phrase in entries(text)]
        for name, text in table("signals").items()
    }
