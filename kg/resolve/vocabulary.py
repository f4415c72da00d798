"""Word lists that are kept as TOML files, and the ways to find their phrases in text."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

Meaning = TypeVar("Meaning")
_PACKAGE = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The file `name`.toml, by its path inside this package."""
    return tomllib.loads((_PACKAGE / f"{name}.toml").read_text("utf-8"))


def rows(file: str, separator: str) -> list[list[str]]:
    """The cells of each line of a text file, without its comments."""
    lines = (_PACKAGE / file).read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.split(separator)] for line in lines if line[:1] not in "#"]


def entries(text: str) -> list[str]:
    """The entries of a list that is parted by commas."""
    return [" ".join(entry.split()) for entry in text.split(",")]


class Section(Generic[Meaning]):
    """The entries of one table of a file, as attributes. Each is read when it is first used."""

    def __init__(self, read: Callable[[str], Meaning]) -> None:
        self._read = read

    def __getattr__(self, key: str) -> Meaning:
        try:
            setattr(self, key, meaning := self._read(key))
        except KeyError:
            raise AttributeError(f"The table has no entry {key!r}.") from None
        return meaning


def word_lists(name: str) -> Section[frozenset[str]]:
    """The table `[words]` of a file."""
    return Section(lambda key: frozenset(entries(table(name)["words"][key])))


def patterns(name: str, **given: str) -> Section[re.Pattern[str]]:
    """The table `[patterns]` of a file. Line breaks and indents are dropped, and `{key}` is that entry."""

    def source(key: str) -> str:
        text = re.sub(r"\n *", "", given.get(key) or table(name)["patterns"][key])
        return re.sub(r"\{([a-z_]+)\}", lambda other: source(other[1]), text)

    return Section(lambda key: re.compile(source(key)))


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
