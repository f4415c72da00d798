"""Looks words and phrases up in `words.toml`, and tells what a remark says of the name before it."""

from collections.abc import Mapping, Sequence
from functools import cache

from kg.resolve.vocabulary import Phrases, entries, finder, patterns, table

PATTERNS = patterns("tasks/shapes")


@cache
def words(kind: str) -> frozenset[str]:
    return frozenset(entries(table("tasks/words")["words"][kind]))


@cache
def _keys(section: str) -> Phrases[str]:
    lists = table("tasks/words")[section]
    return Phrases({word: key for key, text in lists.items() for word in entries(text)})


def cues() -> Mapping[str, str]:
    """The key in `[cues]` of each word there."""
    return _keys("cues").meanings


def harness_at(words: Sequence[str], at: int) -> tuple[int, str] | None:
    """The length in words and the key of the harness whose name starts there."""
    return _keys("harnesses").longest(words, at)


def after(kind: str, text: str) -> str | None:
    """What follows the phrase of that kind with which `text` starts, or None if it starts with none."""
    match = finder(table("tasks/words")["phrases"][kind]).match(text)
    return text[match.end() :] if match else None


def starts_with(kind: str, text: str) -> bool:
    return after(kind, text) is not None


def is_a(kind: str, word: str) -> bool:
    return after(kind, f"{word[:800].casefold()} ") == ""


def takes_back(remark: str) -> bool:
    """Whether the words after a name say that it is absent, or another benchmark's."""
    mark, _, rest = remark.partition(" ")
    is_aside = mark in ("(", ":", "-", "COMMA")
    if mark == "COMMA" and not rest.startswith(("which ", "a ", "an ")):
        return False
    remark = rest if is_aside else remark
    while (shorter := after("subject", remark)) is not None:
        remark = shorter
    ending = after("absent", remark)
    if is_aside:
        # "(not listed in the README)" is about something else.
        return starts_with("another", remark) or starts_with("end_of_absent", ending or "")
    is_retracted = starts_with("retraction", remark) and not starts_with("no_retraction", remark)
    return ending is not None or is_retracted or starts_with("another", remark)


def sets_apart(remark: str) -> bool:
    """Whether a remark on a name gives it to another benchmark."""
    phrases = table("tasks/words")["phrases"]
    for end in finder(phrases["end_of_remark"]).finditer(remark):
        if not starts_with("same_remark", remark[end.start() :]):
            remark = remark[: end.start()]
            break
    inside, closes, _ = remark.partition(")")
    return bool(finder(phrases["set_apart"]).search(inside if closes and "(" not in inside else remark))
