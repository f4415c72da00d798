"""The people in a list of authors."""

from collections.abc import Sequence
from functools import cache, lru_cache

from kg.findings import Note
from kg.resolve.agents import words
from kg.resolve.agents.table import Table
from kg.resolve.entities import Author
from kg.resolve.vocabulary import patterns

_LONGEST_ENTRY = 1000
_table = cache(Table)
_PATTERNS = patterns("agents/data/authors")


def authors(entries: Sequence[str]) -> tuple[tuple[Author, ...], list[Note]]:
    """The person at each position that names one, and a note for each entry that names none."""
    people: list[Author] = []
    notes = []
    for index, entry in enumerate(entries):
        if names := people_in(entry):
            people += (Author(index + 1, name) for name in names)
        else:
            message = f"The author entry {entry[:80]!r} names no person. It stays as text."
            fix = "Give one person's name in each entry, and teams in publisher.org."
            notes.append(Note("author-not-a-person", f"/page/publisher/authors/{index}", message, fix))
    return tuple(people), notes


def people_in(entry: str) -> list[str]:
    """Each name, if the entry is a list of people's full names; else just the name that starts it."""
    text = " ".join(_PATTERNS.bracket.sub(" ", entry[:_LONGEST_ENTRY]).split())
    parts = []
    for part in _PATTERNS.conjunction.split(text):
        # After a comma comes an employer more often than a co-author, unless "and" shows that it is a list.
        is_one = part == text or _PATTERNS.family_name_first.fullmatch(part)
        parts += [part] if is_one else _PATTERNS.comma.split(part)
    names = [name for part in parts if (name := person_in(part)) and " " in name]
    if len(names) == len(parts) > 1:
        return names
    return [name] if (name := person_in(entry)) else []


def _is_a_listed_body(name: str) -> bool:
    """Word for word: a person's two names may run together into a company's one."""
    body = _table().find(name)
    return body is not None and words.fold(name) in map(words.fold, (body.name, *body.other_names))


@lru_cache(maxsize=65536)
def person_in(entry: str) -> str | None:
    """The name that starts an entry, if it is a person's."""
    text = " ".join(_PATTERNS.bracket.sub(" ", _PATTERNS.label.sub("", entry[:_LONGEST_ENTRY])).split())
    name = _PATTERNS.name_ends.split(text, maxsplit=1)[0].strip(" *†‡")
    if _PATTERNS.family_name_first.fullmatch(text):
        name = text
    elif " " not in name and name != text:
        name = ""  # A family name alone, as in "Example et al.", is a citation.
    parts = words.plain(name).split()
    if not parts or len(name.split()) > 7 or parts[0].isdigit() or _is_a_listed_body(name):
        return None
    if any(words.is_a(part, "nobody") and part != "author" for part in parts) or parts[-1] == "author":
        return None
    has_lower_case = any(word.islower() and not words.is_a(word, "particles") for word in name.split())
    if len(parts) > 1 and has_lower_case and any(words.is_a(p, "prose", "function_words") for p in parts):
        return None
    # "Ai" and "Sa" are also people's names, so only capitals or more words make them a company's.
    without_lookalikes = " ".join(word for word in name.split() if word not in ("Ai", "Sa", "Co", "Ag"))
    if words.is_organisation(without_lookalikes) or words.is_a(" ".join(parts), "works"):
        return None
    return name
