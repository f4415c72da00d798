"""Cuts a licence statement into words, and gives each its kind from `data/words.toml`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kg.resolve.licences.names import find_licences
from kg.resolve.vocabulary import Phrases, entries, finder, table

_WORD = re.compile(r"https?://[^\s,;()]*[^\s,;().]|\w+(?:[-./']\w+)*\+?|--|[^\s\"'`“”‘]")
_NUMBER = re.compile(r"v?\d[\d./v-]*|10\.\d{4,}/\S+|(?=.*\d)[0-9a-f]{7,40}")  # Also a DOI or a commit.
_ADDRESS_LIKE = re.compile(r"[\d.]|[a-z][A-Z]|[A-Z]{2}-?[a-z]{2}")
_LINK_TEXT = re.compile(r"\[([^][]{1,200})\](?=\()")
_PLAIN_MARKS = str.maketrans("‐‑–’", "---'")

# The record's own names, folded, each with its kind of word: own, people or path.
OwnWords = tuple[tuple[str, str], ...]


class Phrase(NamedTuple):
    """The words at `start:end`. `tags` say what they are about, and `labels` which licences they name."""

    kind: str
    start: int
    end: int
    tags: frozenset[str] = frozenset()
    labels: tuple[str, ...] = ()


def words_of(statement: str, own_words: OwnWords) -> list[Phrase]:
    # A Markdown link loses its square brackets. Each character keeps its position.
    text = _LINK_TEXT.sub(r" \1 ", statement.translate(_PLAIN_MARKS))
    licences, spans = find_licences(text), list(_spans(text))
    words = [folded(text[start:end]) for start, end in spans]
    own = Phrases({name: (kind, "place" if kind == "path" else "any") for name, kind in own_words})
    found: list[Phrase] = []
    at = depth = skipped = 0
    while at < len(spans):
        start, end = spans[at]
        length, (kind, tag) = _vocabulary().longest(words, at) or own.longest(words, at) or (1, ("", ""))
        end = spans[at + length - 1][1]
        # Skipped words such as "the" are quoted with the word after them.
        lead = spans[at - skipped][0]
        skipped = skipped + length if kind == "skipped" and start not in licences else 0
        if (name := licences.get(start)) and (name.end >= end or not kind):
            length = sum(span_start < name.end for span_start, _ in spans[at : at + 40])
            end = spans[at + length - 1][1]
            # A name with more joined to it, such as "MIT-style", is an altered licence.
            found.append(Phrase("licence", lead, name.end, labels=(name.label,)))
            if text[name.end : end].strip("/-").casefold() not in ("", "licensed", "licenced"):
                found.append(Phrase("unknown", name.end, end))
            _join_abbreviation(found, text)
        elif not skipped:
            if not kind or text[start:end] in ("LICENSE", "LICENCE"):
                kind, tag = _unlisted(text[start:end])
            depth = max(depth + (kind == "open") - (kind == "close"), 0)
            # Inside brackets, a semicolon parts remarks on one licence.
            kind = "comma" if kind == "stop" and depth else kind
            found.append(Phrase(kind, lead, end, frozenset({kind, tag})))
        at += length
    return found


def signals_in(text: str) -> set[str]:
    """The names of the lists in `data/signals.toml` that have a phrase in `text`."""
    letters = (letter if letter.isalnum() or letter == "'" else " " for letter in text.casefold())
    words = " ".join("".join(letters).split()) + " "
    lists = table("licences/data/signals")
    found = {name for name, phrases in lists.items() if finder(phrases).search(words)}
    return found | {"doubt"} if "?" in text else found


def folded(words: str) -> str:
    return words.casefold().removesuffix("'s").replace("-", " ").strip() or words


@cache
def _vocabulary() -> Phrases[tuple[str, str]]:
    kinds = table("licences/data/words").items()
    lists = [(kind, tag, text) for kind, tags in kinds for tag, text in tags.items()]
    return Phrases({words: (kind, tag) for kind, tag, text in lists for words in entries(text)})


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The words. One such as `code/data` is cut at its joints if it is made of known words or licences."""
    known = _vocabulary().meanings
    for word in _WORD.finditer(text):
        parts = list(re.finditer(r"[^-/]+|/", word[0]))
        is_whole = len(parts) < 2 or folded(word[0]) in known or word[0].startswith("http")
        sides = all(folded(side) in known or 0 in find_licences(side) for side in word[0].split("/"))
        is_whole |= known.get(folded(word[0].partition("/")[0])) == ("name", "owner") and "/" in word[0]
        if is_whole or not (all(folded(part[0]) in known for part in parts) or (sides and "/" in word[0])):
            yield word.span()
        else:
            yield from ((word.start() + part.start(), word.start() + part.end()) for part in parts)


def _unlisted(word: str) -> tuple[str, str]:
    """The kind and tag of a word that only its shape can explain."""
    if mark := table("licences/data/grammar")["marks"].get(word):
        return mark, ""
    if word in ("LICENSE", "LICENCE"):
        return "place", "file"
    if _NUMBER.fullmatch(word):
        return "number", "year" if word.startswith(("19", "20")) and word[:4].isdigit() else ""
    signals = signals_in(word.replace("/", " / "))
    if not word.isascii() or signals - {"doubt", "partial", "altered", "unlisted"}:
        return "unknown", ""
    if "/" in word:
        sides, known = [folded(side.replace("_", " ")) for side in word.split("/")], _vocabulary().meanings
        if known.get(sides[-1]) == ("thing", "code"):
            return "path", "package"
        # "openai/simple-evals" is an address wherever it stands, but "Forschung/Lehre" may be two words.
        is_address = known.get(sides[0]) == ("name", "owner")
        return "path", "place" if is_address or _ADDRESS_LIKE.search(word) else "weak"
    is_name = word == "c" or ((word != word.lower() or "_" in word) and not signals_in(word))
    return "name" if is_name else "unknown", "plain" if word.istitle() else ""


def _join_abbreviation(found: list[Phrase], text: str) -> None:
    """Makes one licence of a name and its short form in brackets. The fuller label counts."""
    if [phrase.kind for phrase in found[-3:]] == ["licence", "open", "licence"]:
        first, _, second = found[-3:]
        short, full = sorted((*first.labels, *second.labels), key=len)
        is_alone = ")" in text[second.start : second.end + 1]
        if is_alone and full.startswith(short) and not full[len(short) + 1 :][:1].isalpha():
            found[-3:] = [first._replace(end=second.end, labels=(full,))]
