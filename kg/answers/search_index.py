"""What a search looks through, and the numbers that rank it. The site's search reads the same index."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kg.describe.entries import Entry, read_entries
from kg.store import BuildFolder

# Between the texts of one key, so that no phrase runs from one into the next.
SEPARATOR = " | "
_NOT_IN_A_WORD = re.compile(r"(?:[^\w+#]|_)+")
_ASCII_WORDS = bytes(c if re.fullmatch(rb"[a-z0-9+#]", bytes([c])) else 32 for c in range(256))


class Field(NamedTuple):
    """`kind` decides how it is matched: a `name` also without its spaces, and a `topic` also by synonyms."""

    label: str
    weight: int
    kind: str


FIELDS = (
    Field("name", 10, "name"),
    Field("alias", 8, "name"),
    Field("category", 20, "category"),
    Field("topic", 10, "topic"),
    Field("publisher", 9, "publisher"),
    Field("task", 5, "name"),
    Field("summary", 5, "topic"),
    Field("topic", 4, "topic"),
    Field("content", 3, "topic"),
    Field("publisher", 3, "publisher"),
)
# How well a text holds a term. A match scores this, times its field's weight.
QUALITY = {"word": 10, "synonym": 8, "start": 6, "inside": 3}
# The first three count letters, and the others words.
LIMITS = {
    "characters": 200,
    "shortest_inside": 4,
    "shortest_typo": 4,
    "longest_phrase": 3,
    "longest_quote": 5,
}


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """Lower-case words with one space between them. Accents and punctuation don't count."""
    if text.isascii():
        return " ".join(text.lower().encode().translate(_ASCII_WORDS).decode().split())
    letters = (c for c in unicodedata.normalize("NFKD", text).lower() if unicodedata.category(c)[0] != "M")
    return _NOT_IN_A_WORD.sub(" ", "".join(letters)).strip()


@cache
def english() -> dict[str, Any]:
    """The filler words, endings and synonyms."""
    rules = tomllib.loads(Path(__file__).with_name("search_words.toml").read_text("utf-8"))
    return rules | {"filler": rules["filler"].split()}


def ranking_rules() -> dict[str, Any]:
    """All that the site's search needs beside the texts."""
    fields = [field._asdict() for field in FIELDS]
    return {
        "fields": fields,
        "quality": QUALITY,
        "limits": LIMITS,
        "separator": SEPARATOR,
        "english": english(),
    }


class SearchIndex:
    """The benchmarks in the order that settles a tie, each with its texts for each of `FIELDS`.

    An alias record is no answer of its own: its texts lead to its canonical record.
    """

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        aliases: dict[str, list[Entry]] = {}
        self.entries: list[Entry] = []
        for entry in entries.values():
            if canonical := _canonical(entry, entries):
                aliases.setdefault(canonical.id, []).append(entry)
            else:
                self.entries.append(entry)
        self.entries.sort(key=_precedence)
        self.texts = [_texts(entry, aliases.get(entry.id, [])) for entry in self.entries]

    @classmethod
    def of(cls, build: BuildFolder) -> "SearchIndex":
        return cls(read_entries(build))

    @cached_property
    def keys(self) -> list[list[str]]:
        """For each field, each benchmark's key."""
        known = cache(key_of)  # Many benchmarks share their category, tags and publishers.
        return [[known(tuple(one[place]), field) for one in self.texts] for place, field in enumerate(FIELDS)]

    def keys_of(self, label: str) -> list[list[str]]:
        """The keys of each field with this label."""
        return [keys for keys, field in zip(self.keys, FIELDS, strict=True) if field.label == label]


def key_of(texts: Iterable[str], field: Field) -> str:
    """The words of these texts. A name is also there without its spaces: `swebench` finds SWE-bench."""
    parts = list(map(words_of, texts))
    if field.kind == "name":
        parts += [part.replace(" ", "") for part in parts]
    return SEPARATOR.join(["", *parts, ""])


def _canonical(entry: Entry, entries: Mapping[str, Entry]) -> Entry | None:
    """None for a record that is no alias, or whose chain of aliases ends at no record."""
    seen = {entry.id}
    while entry.alias_of and entry.alias_of in entries and entry.alias_of not in seen:
        entry = entries[entry.alias_of]
        seen.add(entry.id)
    return entry if len(seen) > 1 and not entry.alias_of else None


def _precedence(entry: Entry) -> tuple[bool, bool, bool, int]:
    """Whole benchmarks, sound records and live ones come first, and then those that more harnesses run."""
    retired = entry.status in ("deprecated", "superseded", "saturated") or entry.saturation == "saturated"
    return entry.kind == "subset", bool(entry.disposition), retired, -len(entry.harnesses)


def _texts(entry: Entry, aliases: list[Entry]) -> list[list[str]]:
    other_names = [name for alias in aliases for name in (alias.name, alias.id, *alias.aliases)]
    return [
        [entry.name, entry.id],
        entry.aliases + entry.former_ids + other_names,
        [entry.category],
        entry.tags,
        entry.publishers,
        [task for record in (entry, *aliases) for task in record.tasks],
        [entry.summary],
        entry.themes,
        entry.content,
        [entry.publisher_text],
    ]
