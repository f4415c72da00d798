"""What one name stands for: a listed body, a part of one, another body, a person or nobody."""

import re
from typing import NamedTuple

from kg.resolve.agents import words
from kg.resolve.agents.bodies import Table, is_academic, unlisted
from kg.resolve.agents.words import fold, is_a, plain
from kg.resolve.entities import Agent
from kg.terms import slug

_UNIT_OF = re.compile(r" (?:of|@) (?:the )?")
_MOST_WORDS = 24


class Context(NamedTuple):
    """What a name is read against: the table, and the names of the record's authors."""

    table: Table
    people: tuple[str, ...]

    def is_author(self, name: str) -> bool:
        parts = plain(name).split()
        return any(
            parts == other or (len(parts) > 1 and (parts[0], parts[-1]) == (other[0], other[-1]))
            for other in (plain(author).split() for author in self.people)
        )

    def is_family_name(self, name: str) -> bool:
        return any(plain(author).endswith(f" {plain(name)}") for author in self.people)


def person(name: str) -> Agent:
    return Agent(slug(name), name, "person")


def organisation(name: str, table: Table) -> Agent:
    return table.find(name) or _part_of_another(name, table) or unlisted(name)


def without_works(name: str) -> str:
    """A name less the product or placeholder that ends it, as in "Google BIG-bench"."""
    parts = name.split()
    while parts:
        endings = [plain(" ".join(parts[-length:])).removesuffix(" team") for length in (3, 2, 1)]
        length = next((3 - n for n, ending in enumerate(endings) if is_a("works", ending)), 0)
        last = parts[-1]
        if not length and not (is_a("nobody", plain(last)) or last.isdigit() or _dangles(last)):
            break
        del parts[-(length or 1) :]
    return " ".join(parts).removesuffix("-led").removesuffix("-affiliated")


def _dangles(word: str) -> bool:
    return is_a("connectors", word) or is_a("function_words", word)


def _part_of_another(name: str, table: Table) -> Agent | None:
    """A name with its parent's in it: "Example University Speech Lab", "Speech Lab of Example University"."""
    parts = name.split()
    if len(parts) > _MOST_WORDS:
        return None
    for cut in range(len(parts) - 1, 0, -1):
        head, tail = " ".join(parts[:cut]), " ".join(parts[cut:])
        parent = table.find(head)
        if not parent and parts[cut - 1] == "University" and cut > 1 and words.is_unit(tail):
            parent = unlisted(head)
        if parent and _names_a_part(parent, head, tail):
            return table.unit_of(parent, tail, name)
    for mark in _UNIT_OF.finditer(name):
        unit, rest = name[: mark.start()], name[mark.end() :]
        parent = table.find(rest)
        if parent and words.is_unit(unit) and " " in unit and not is_a("places", fold(rest)):
            return table.unit_of(parent, unit, name)
    return None


def _names_a_part(parent: Agent, head: str, tail: str) -> bool:
    if words.is_university(tail) and not words.is_unit(tail):
        return False
    if tail.split()[0] in ("of", "for", "and", "&", "de"):
        return False
    is_abbreviation = sum(map(str.isupper, tail)) > 1 and " " not in tail
    if is_a("places", fold(head)):
        # "Cambridge Example Lab" may be any lab in that town.
        return False
    if is_academic(parent):
        return words.is_unit(tail) or words.looks_like_a_body(tail) or is_abbreviation
    return words.is_unit(tail) or words.is_generic(tail) or is_abbreviation or tail.endswith(" AI")
