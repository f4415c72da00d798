"""`publisher.org` to agents with roles."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal

from kg.findings import Note
from kg.resolve.agents.bodies import Body, Table, is_within
from kg.resolve.agents.identity import Context, organisation, person
from kg.resolve.agents.parser import StatementParser
from kg.resolve.agents.people import person_in
from kg.resolve.entities import Agent, Attribution

if TYPE_CHECKING:
    from kg.records import Page

_LONGEST_STATEMENT = 4000


class Agents:
    """Resolves names against the shipped table of bodies, which the rows in `extra` extend and correct."""

    def __init__(self, extra: Sequence[Body] = ()) -> None:
        self._extra = tuple(extra)
        self._read = lru_cache(maxsize=8192)(self._read_statement)
        self._organisation = lru_cache(maxsize=8192)(self._read_name)

    @cached_property
    def _table(self) -> Table:
        return Table(self._extra)

    def agent(self, name: str, kind: Literal["organization", "person"] = "organization") -> Agent:
        """The agent with this one name, which is never split."""
        name = " ".join(name.split())
        return person(name) if kind == "person" else self._organisation(name)

    def attributions(self, page: "Page") -> tuple[tuple[Attribution, ...], list[Note]]:
        """The agents that a page's `publisher.org` names, in its order, once for each role."""
        if not page.publisher or not (statement := " ".join((page.publisher.org or "").split())):
            return (), []
        people = tuple(name for entry in page.publisher.authors or () if (name := person_in(entry)))
        found, unresolved = self._read(statement, people)
        fix = "Name each body in full, as in 'Example Lab (dataset); Other Lab (host)'."
        notes = [
            Note(
                "publisher-unresolved",
                "/page/publisher/org",
                f"No organisation or person was recognised in {text[:120]!r}. It stays as text.",
                fix,
            )
            for text in unresolved
        ]
        return found, notes

    def _read_statement(
        self, statement: str, people: tuple[str, ...]
    ) -> tuple[tuple[Attribution, ...], tuple[str, ...]]:
        if len(statement) > _LONGEST_STATEMENT:
            return (), (statement,)
        if statement not in people and (listed := self._table.find(statement)):
            return (Attribution(listed, "creator", statement),), ()
        reading = StatementParser(statement, Context(self._table, people))
        found = reading.attributions()
        return found, tuple(reading.unresolved) if found else (statement,)

    def _read_name(self, name: str) -> Agent:
        if listed := self._table.find(name):
            return listed
        # A name that a record would write as "Lab, University" gets the key that it gets there.
        found, unresolved = self._read_statement(name, ())
        is_one_body = all(each.evidence == name and is_within(found[0].agent, each.agent) for each in found)
        if found and is_one_body and not unresolved and found[0].agent.kind != "person":
            return found[0].agent
        return organisation(name, self._table)
