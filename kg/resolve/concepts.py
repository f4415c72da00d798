"""Units and modalities as concepts, and the table of spellings that all concepts share."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from kg.findings import Note
from kg.resolve.entities import Concept
from kg.resolve.rules import ConceptRule

Scheme = Literal["units", "modalities", "metrics", "programming-languages"]

_LONGEST_NAME = 60
_SYMBOLS = {"%": " percent ", "/": " per ", "@": " at ", "+": " plus ", "#": " sharp ", "&": " and "}
_SYMBOLS |= {"$": " dollars ", "^": " power ", "×": " times ", "–": "-", "−": "-", "'": "", "’": ""}
_SYMBOL_WORDS = str.maketrans(_SYMBOLS)
_PLAIN = re.compile(r"[a-z0-9 _.,:()\[\]-]*")
_NUMBER_SIGNS = (
    (re.compile(r"(?<=\d)\.0+\b"), ""),
    (re.compile(r"(?<=\d)\.(?=\d)"), " point "),
    (re.compile(r"(?<=\d) ?- ?(?=\d)"), " to "),
    (re.compile(r"(?<![a-z0-9])-(?=\d)"), " minus "),
)
_WORD = re.compile("[a-z0-9]+")
_NO_NAME = {"unknown", "none", "n-per-a", "na", "null", "tbd", "various", "varies", "mixed", "other"}
_PERCENT_OF = re.compile(
    r"(%|percent(age)?\b)(?!\s*(points?|pts|per|or|and)\b|\s*[/;,])|[\w @-]+\(%\)$", re.I
)
_REMARK = re.compile(r"\([^()]*\)")
_LIST_JOINT = re.compile(r"[,;+/&]| and ")


def _words(text: str) -> list[str]:
    """A short name with its symbols spelt out; nothing if a key would lose part of it."""
    spelt = " ".join(text.casefold().translate(_SYMBOL_WORDS).split())
    if len(text) > _LONGEST_NAME or not _PLAIN.fullmatch(spelt):
        return []
    for pattern, word in _NUMBER_SIGNS:
        spelt = pattern.sub(word, spelt)
    return _WORD.findall(spelt)


@cache
def _spellings() -> dict[str, dict[str, Concept]]:
    tables = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text("utf-8"))
    return {
        scheme: {
            "".join(_words(spelling)): Concept(key, names[0])
            for key, names in rows.items()
            for spelling in (key, *names)
        }
        for scheme, rows in tables.items()
    }


def listed(scheme: Scheme, text: str) -> Concept | None:
    """The concept that the table has for this spelling."""
    return _spellings()[scheme].get("".join(_words(text)))


def named(scheme: Scheme, text: str, most_words: int = 12) -> Concept | None:
    """The listed concept, or else one made of the text's own words. None for prose and placeholders."""
    if concept := listed(scheme, text):
        return concept
    words = _words(text)
    key = "-".join(words)
    if not 0 < len(words) <= most_words or key in _NO_NAME or len(key) > 2 * _LONGEST_NAME:
        return None
    return Concept(key, " ".join(words), ConceptRule.OWN_WORDS)


@lru_cache(maxsize=4096)
def unit_of(text: str) -> Concept | None:
    """A scale is part of a unit: `score (0-1)` and `score (0-100)` are two."""
    if _PERCENT_OF.match(text[:200].strip()):
        return listed("units", "percent")
    return named("units", text, most_words=6)


def modalities_of(entries: Sequence[str]) -> tuple[tuple[Concept, ...], list[Note]]:
    """The modalities of `dataset.modalities`, each once."""
    found: list[Concept] = []
    notes = []
    for index, entry in enumerate(entries):
        found += (concepts := _modalities(entry))
        if not concepts:
            message = f"{entry[:80]!r} names no modality, so it stays as text."
            fix = "List one kind of content an entry, such as text, image, audio or code."
            notes.append(Note("unresolved-modality", f"/page/dataset/modalities/{index}", message, fix))
    return tuple(dict.fromkeys(found)), notes


@lru_cache(maxsize=4096)
def _modalities(entry: str) -> tuple[Concept, ...]:
    name = _REMARK.sub("", entry)
    parts = _LIST_JOINT.split(name)
    if len(parts) == 1:
        parts = [name] if listed("modalities", name) else name.split("-")
    known = tuple(filter(None, (listed("modalities", part) for part in parts[:20])))
    if len(known) == len(parts):
        return known
    own = None if _LIST_JOINT.search(name) else named("modalities", name, most_words=3)
    return (own,) if own and own.key not in ("multimodal", "multi-modal") else ()
