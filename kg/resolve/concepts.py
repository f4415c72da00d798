"""Units and modalities as concepts, and the table of spellings that all concepts share."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from kg.findings import Note
from kg.resolve.entities import Concept
from kg.resolve.rules import ConceptRule
from kg.resolve.vocabulary import patterns, table, word_lists

Scheme = Literal["units", "modalities", "metrics", "programming-languages"]

_LONGEST_NAME = 60
_SYMBOLS = str.maketrans(table("data/concept_names")["symbols"])
_WORDS, _PATTERNS = word_lists("data/concept_names"), patterns("data/concept_names")


def _words(text: str) -> list[str]:
    """A short name with its symbols spelt out; nothing if a key would lose part of it."""
    spelt = " ".join(text.casefold().translate(_SYMBOLS).split())
    if len(text) > _LONGEST_NAME or not _PATTERNS.plain.fullmatch(spelt):
        return []
    for pattern, word in table("data/concept_names")["number_signs"].items():
        spelt = re.sub(pattern, word, spelt)
    return re.findall("[a-z0-9]+", spelt)


@cache
def _spellings(scheme: Scheme) -> dict[str, Concept]:
    rows = table("data/concepts")[scheme].items()
    return {"".join(_words(name)): Concept(key, names[0]) for key, names in rows for name in (key, *names)}


def listed(scheme: Scheme, text: str) -> Concept | None:
    """The concept that the table has for this spelling."""
    return _spellings(scheme).get("".join(_words(text)))


def named(scheme: Scheme, text: str, most_words: int = 12) -> Concept | None:
    """The listed concept, or else one made of the text's own words. None for prose and placeholders."""
    if concept := listed(scheme, text):
        return concept
    words = _words(text)
    key = "-".join(words)
    if not 0 < len(words) <= most_words or key in _WORDS.no_name or len(key) > 2 * _LONGEST_NAME:
        return None
    return Concept(key, " ".join(words), ConceptRule.OWN_WORDS)


@lru_cache(maxsize=4096)
def unit_of(text: str) -> Concept | None:
    """A scale is part of a unit: `score (0-1)` and `score (0-100)` are two."""
    if _PATTERNS.percent_of.match(text[:200].strip()):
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
    name = _PATTERNS.remark.sub("", entry)
    parts = _PATTERNS.list_joint.split(name)
    if len(parts) == 1:
        parts = [name] if listed("modalities", name) else name.split("-")
    known = tuple(filter(None, (listed("modalities", part) for part in parts[:20])))
    if len(known) == len(parts):
        return known
    own = None if _PATTERNS.list_joint.search(name) else named("modalities", name, most_words=3)
    return (own,) if own and own.key not in ("multimodal", "multi-modal") else ()
