"""The table of well-known bodies: the shipped rows, then a catalogue's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pydantic import BaseModel, ConfigDict, field_validator

from kg.resolve.agents.words import DATA, fold, is_generic, is_nameless, is_university
from kg.resolve.entities import Agent
from kg.resolve.rules import ParentRule
from kg.terms import slug


class Body(BaseModel):
    """One row of the table. `parent` is a name; `ror` and `wikidata` are ids, given bare or as URLs."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True)

    name: str
    aliases: tuple[str, ...] = ()
    parent: str | None = None
    ror: str | None = None
    wikidata: str | None = None

    @field_validator("name", "aliases", "parent")
    @classmethod
    def _has_letters(cls, value: str | tuple[str, ...] | None) -> str | tuple[str, ...] | None:
        if not all(map(fold, (value,) if isinstance(value, str) else value or ())):
            raise ValueError("a name needs a letter or a digit")
        return value

    @field_validator("ror")
    @classmethod
    def _bare_ror(cls, value: str | None) -> str | None:
        return _bare(value, r"(?:https?://)?(?:ror\.org/)?(0[a-z0-9]{6}\d\d)", "a ROR id, such as 00f54p054")

    @field_validator("wikidata")
    @classmethod
    def _bare_wikidata(cls, value: str | None) -> str | None:
        pattern = r"(?:https?://www\.wikidata\.org/(?:wiki|entity)/)?(Q[1-9]\d*)"
        return _bare(value, pattern, "a Wikidata id, such as Q41506")


def _bare(value: str | None, pattern: str, wanted: str) -> str | None:
    if value is None:
        return None
    if not (match := re.fullmatch(pattern, value, re.ASCII)):
        raise ValueError(f"{value!r} is not {wanted}")
    return match[1]


@dataclass(frozen=True, slots=True)
class _Row:
    name: str
    aliases: tuple[str, ...]
    parent: str | None
    ror: str | None
    wikidata: str | None


def _spelling(name: str) -> str:
    return fold(name).replace(" ", "")


def _lines(file: str, columns: int) -> Iterator[list[str]]:
    for line in (DATA / file).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("|")]
            yield cells + [""] * (columns - len(cells))


@cache
def _shipped() -> tuple[_Row, ...]:
    ids = {name: (ror or None, wikidata or None) for name, ror, wikidata, _ in _lines("identifiers.txt", 4)}
    return tuple(
        _Row(name, tuple(filter(None, aliases.split("; "))), parent or None, *ids.get(name, (None, None)))
        for file in ("universities.txt", "institutes.txt", "companies.txt")
        for name, aliases, parent in _lines(file, 3)
    )


class Table:
    """Finds a body by any spelling of any of its names."""

    def __init__(self, extra: Sequence[Body] = ()) -> None:
        self._rows = list(_shipped())
        self._index = {
            _spelling(name): number
            for number, row in enumerate(self._rows)
            for name in (row.name, *row.aliases)
        }
        for body in extra:
            self._add(body)
        self._agents: dict[int, Agent] = {}

    def _add(self, body: Body) -> None:
        """A row corrects the body that it names. Sharing a mere alias moves just that alias."""
        number = self._index.get(_spelling(body.name))
        for alias in body.aliases:
            other = self._index.get(_spelling(alias))
            if number is None and other is not None and _spelling(self._rows[other].name) == _spelling(alias):
                number = other
        if number is None:
            number = len(self._rows)
            self._rows.append(_Row(body.name, (), None, None, None))
        old = self._rows[number]
        self._rows[number] = _Row(
            body.name,
            (old.name, *old.aliases, *body.aliases),
            body.parent or old.parent,
            body.ror or old.ror,
            body.wikidata or old.wikidata,
        )
        self._index.update({_spelling(name): number for name in (body.name, *body.aliases)})

    def find(self, name: str) -> Agent | None:
        number = self._index.get(_spelling(name))
        if number is None:
            return None
        if number not in self._agents:
            self._agents[number] = self._agent(number, ())
        return self._agents[number]

    def _agent(self, number: int, children: tuple[int, ...]) -> Agent:
        row, parent = self._rows[number], None
        if row.parent:
            above = self._index.get(_spelling(row.parent))
            if above is None:
                parent = unlisted(row.parent)
            elif above != number and above not in children:
                parent = self._agent(above, (*children, number))
        own = {alias for alias in row.aliases if self._index[_spelling(alias)] == number} - {row.name}
        return Agent(
            slug(row.name),
            row.name,
            "organization",
            True,
            tuple(sorted(own)),
            parent,
            row.ror,
            row.wikidata,
            ParentRule.LISTED,
        )

    def unit_of(self, parent: Agent, unit: str, written: str | None = None) -> Agent:
        """The part of `parent` called `unit`. `written` is a name of it that has the parent's name in it."""
        for name in (parent.name, *parent.other_names):
            if found := self.find(f"{name} {unit}") or self.find(f"{unit} {name}"):
                return found
        found = self.find(unit)
        if found and is_within(found, parent):
            return found
        if written or found or is_generic(unit):
            name = written or (f"{unit}, {parent.name}" if found or is_nameless(unit) else unit)
            return Agent(slug(f"{parent.key} {fold(unit)}"), name, parent=parent)
        return replace(unlisted(unit), parent=parent)


def unlisted(name: str) -> Agent:
    return Agent(slug(fold(name) or name), name)


def is_within(agent: Agent, body: Agent) -> bool:
    """Whether `agent` is `body`, or a part of it at any depth."""
    return agent.key == body.key or (agent.parent is not None and is_within(agent.parent, body))


def is_academic(agent: Agent) -> bool:
    return is_university(agent.name) or agent.name in _academic_names()


@cache
def _academic_names() -> frozenset[str]:
    return frozenset(cells[0] for cells in _lines("universities.txt", 1))
