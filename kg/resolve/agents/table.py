"""The table of well-known organisations, which a catalogue can extend, and look-ups by whole name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from kg.resolve.agents import words
from kg.resolve.agents.words import fold
from kg.resolve.entities import Agent
from kg.resolve.rules import ParentRule
from kg.resolve.vocabulary import rows
from kg.terms import slug


def _matching(pattern: str, wanted: str) -> AfterValidator:
    def first_group(value: str) -> str:
        if not (match := re.fullmatch(pattern, value)):
            raise ValueError(f"{value!r} is not {wanted}")
        return match[1]

    return AfterValidator(first_group)


_Name = Annotated[str, _matching(r"(?s)([\W_]*[^\W_].*)", "a name, which needs a letter or a digit")]
_ROR = _matching(r"(?:https?://)?(?:ror\.org/)?(0[a-z0-9]{6}[0-9]{2})", "a ROR id, such as 00f54p054")
_WIKIDATA = _matching(r"(?:https?://www\.wikidata\.org/\w+/)?(Q[1-9][0-9]*)", "a Wikidata id, such as Q41506")


class Body(BaseModel):
    """One row of the table. `parent` is a name; `ror` and `wikidata` are ids, given bare or as URLs."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True)

    name: _Name
    aliases: tuple[_Name, ...] = ()
    parent: _Name | None = None
    ror: Annotated[str, _ROR] | None = None
    wikidata: Annotated[str, _WIKIDATA] | None = None


def _spelling(name: str) -> str:
    return fold(name).replace(" ", "")


def _rows(file: str) -> Iterator[list[str]]:
    """Each row with its four cells, the last of which may be left out."""
    return ([*cells, "", "", ""][:4] for cells in rows(f"agents/data/{file}.txt", "|"))


@cache
def _shipped() -> tuple[Body, ...]:
    ids = {name: (ror or None, wikidata or None) for name, ror, wikidata, _ in _rows("identifiers")}
    bodies = []
    for name, others, parent, _ in chain(*map(_rows, ("universities", "institutes", "companies"))):
        aliases, (ror, wikidata) = tuple(filter(None, others.split("; "))), ids.get(name, (None, None))
        bodies.append(Body(name=name, aliases=aliases, parent=parent or None, ror=ror, wikidata=wikidata))
    return tuple(bodies)


class Table:
    """Finds a body by any spelling of any of its names."""

    def __init__(self, extra: Sequence[Body] = ()) -> None:
        self._rows = list(_shipped())
        self._index: dict[str, int] = {}
        for number, row in enumerate(self._rows):
            self._index |= dict.fromkeys(map(_spelling, (row.name, *row.aliases)), number)
        for body in extra:
            self._add(body)
        self._agent = cache(self._new_agent)

    def _add(self, body: Body) -> None:
        """A row corrects the body that it names. Sharing a mere alias moves just that alias."""
        number = self._index.get(_spelling(body.name))
        for alias in body.aliases:
            other = self._index.get(_spelling(alias))
            if number is None and other is not None and _spelling(self._rows[other].name) == _spelling(alias):
                number = other
        if number is None:
            number = len(self._rows)
            self._rows.append(body)
        old = self._rows[number]
        aliases = {"aliases": (old.name, *old.aliases, *body.aliases)}
        self._rows[number] = old.model_copy(update=body.model_dump(exclude_none=True) | aliases)
        self._index.update({_spelling(name): number for name in (body.name, *body.aliases)})

    def find(self, name: str) -> Agent | None:
        """The listed organisation with this whole name."""
        number = self._index.get(_spelling(name))
        # Spellings ignore legal forms, but "Oxford Ltd" is no university.
        if number is None or (words.has_legal_form(name) and self._rows[number].name in _campuses()):
            return None
        return self._agent(number, ())

    def _new_agent(self, number: int, children: tuple[int, ...]) -> Agent:
        row, parent = self._rows[number], None
        if row.parent and (above := self._index.get(_spelling(row.parent))) not in (number, *children):
            parent = unlisted(row.parent) if above is None else self._agent(above, (*children, number))
        own = {alias for alias in row.aliases if self._index[_spelling(alias)] == number} - {row.name}
        agent = Agent(slug(row.name), row.name, listed=True, other_names=tuple(sorted(own)), parent=parent)
        return replace(agent, ror=row.ror, wikidata=row.wikidata, parent_rule=ParentRule.LISTED)

    def organisation(self, name: str) -> Agent:
        """The organisation with this name. It has a parent only if the parent's whole name is in it."""
        if listed := self.find(name):
            return listed
        for parent, written, unit in self._parents_in(name):
            agent = self.unit_of(parent, unit, name)
            is_whole = " " in written and (fold(written) == fold(parent.name) or words.is_university(written))
            if agent.listed or is_whole or (unit.endswith(" team") and not words.has_a(unit, "body")):
                return agent if agent.listed else replace(agent, parent_rule=ParentRule.IN_NAME)
            # One famous word shows no parent. A lab keeps the key that it has in "Speech Lab, Yale".
            if words.is_unit(unit) or unit.isupper() or not is_academic(parent):
                return replace(agent, parent=None)
        return unlisted(name)

    def starts_like_a_unit(self, name: str) -> bool:
        return any(self._parents_in(name))

    def _parents_in(self, name: str) -> Iterator[tuple[Agent, str, str]]:
        """Each reading as "PARENT UNIT" or "UNIT of PARENT": the parent, its name there, and the unit."""
        for space in reversed(list(re.finditer(" (?!(?:of|for|and|&|de) )", name[:200]))):
            head, unit = name[: space.start()], name[space.end() :]
            parent = self.find(head)
            if not parent and head.endswith(" University") and words.is_unit(unit):
                parent = unlisted(head)
            if not parent or words.place(head) or (words.is_university(unit) and not words.is_unit(unit)):
                continue
            is_an_acronym = sum(map(str.isupper, unit)) > 1 and " " not in unit
            is_named_so = words.is_organisation(unit) if is_academic(parent) else words.is_generic(unit)
            if words.is_unit(unit) or is_an_acronym or is_named_so or unit.endswith(" AI"):
                yield parent, head, unit
        for joint in re.finditer(" (?:of|@) (?:the )?", name):
            unit, rest = name[: joint.start()], name[joint.end() :]
            if (parent := self.find(rest)) and words.is_unit(unit) and " " in unit and not words.place(rest):
                yield parent, rest, unit

    def unit_of(self, parent: Agent, unit: str, written: str | None = None) -> Agent:
        """The part of `parent` called `unit`. `written` is a name of it that has the parent's name in it."""
        for name in (parent.name, *parent.other_names):
            if found := self.find(f"{name} {unit}") or self.find(f"{unit} {name}"):
                return found
        found = self.find(unit)
        if found and is_within(found, parent):
            return found
        if written or found or words.is_generic(unit):
            name = written or (f"{unit}, {parent.name}" if found or words.needs_a_parent(unit) else unit)
            return Agent(slug(f"{parent.key} {fold(unit)}"), name, parent=parent)
        return replace(unlisted(unit), parent=parent)

    def located(self, agent: Agent, written: str, places: list[str]) -> Agent:
        """The organisation meant where places follow its name. A university elsewhere is a namesake."""
        for place in places if agent.listed else ():
            if (other := self.find(f"{written} {place}")) and not is_within(other, agent):
                return other
        own = _campuses().get(agent.name) if agent.listed else None
        if own is None or all(words.place(place) in own for place in places):
            return agent
        return self.find(f"{agent.name} {places[0]}") or unlisted(f"{written} ({', '.join(places)})")


def unlisted(name: str) -> Agent:
    return Agent(slug(fold(name) or name), name)


def person(name: str) -> Agent:
    return Agent(slug(name), name, "person")


def is_within(agent: Agent, body: Agent) -> bool:
    """Whether `agent` is `body`, or a part of it at any depth."""
    return agent.key == body.key or (agent.parent is not None and is_within(agent.parent, body))


def is_academic(agent: Agent) -> bool:
    return words.is_university(agent.name) or (agent.listed and agent.name in _campuses())


@cache
def _campuses() -> dict[str, set[str | None]]:
    """Where each listed university is."""
    return {name: set(map(words.place, places.split("; "))) for name, *_, places in _rows("universities")}
