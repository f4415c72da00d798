"""The publishers that a record's `publisher.org` names, with their roles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from kg.findings import Note
from kg.records.models import Page
from kg.resolve.agents.people import person_in
from kg.resolve.agents.recognition import Context, squeezed
from kg.resolve.agents.statement import Statement
from kg.resolve.agents.table import Body, Table, is_within, person
from kg.resolve.entities import Agent, Attribution
from kg.resolve.rules import NoPublisherRule, PublisherRule, RoleRule, Rule

_LONGEST_STATEMENT = 4000
_FIX = "Name each publisher in full, as in 'Example Lab (host)', or list it in corrections.yaml."

_Reading = tuple[tuple[Attribution, ...], dict[str, Rule]]


class Agents:
    """Resolves names against the shipped table of organisations, which `extra` extends and corrects."""

    def __init__(self, extra: Sequence[Body] = ()) -> None:
        self._extra = tuple(extra)
        self._read = lru_cache(maxsize=8192)(self._read_statement)

    @cached_property
    def _table(self) -> Table:
        return Table(self._extra)

    def agent(self, name: str, kind: Literal["organization", "person"] = "organization") -> Agent:
        """The agent with this one name, which is never split."""
        name = " ".join(name.split())
        if kind == "person":
            return person(name)
        # A name such as "Lab, University" gets the key that it gets in a statement.
        found, dropped = self._read(name, (), frozenset())
        is_one_body = all(each.evidence == name and is_within(found[0].agent, each.agent) for each in found)
        if found and is_one_body and not dropped and found[0].agent.kind != "person":
            return found[0].agent
        return self._table.organisation(name)

    def attributions(self, page: Page) -> tuple[tuple[Attribution, ...], list[Note]]:
        """Each publisher once for each of its roles, in the order stated, and notes on what was dropped."""
        if not (statement := " ".join((page.publisher.org or "").split())):
            return (), []
        people = tuple(filter(None, map(person_in, page.publisher.authors)))
        # Only the names that occur in the statement, so that records with one statement share its reading.
        names = (page.id, page.name, page.name.partition("(")[0], page.lineage.family or "", *page.aliases)
        own_names = frozenset(name for name in map(squeezed, names) if name and name in squeezed(statement))
        found, dropped = self._read(statement, people, own_names)
        notes = []
        for text, rule in dropped.items():
            message = f"{text[:120]!r} gives no publisher, and stays as text. {rule.value}"
            notes.append(Note("publisher-unresolved", "/page/publisher/org", message, _FIX))
        return found, notes

    def _read_statement(self, text: str, people: tuple[str, ...], own_names: frozenset[str]) -> _Reading:
        if len(text) > _LONGEST_STATEMENT:
            return (), {text: NoPublisherRule.UNRECOGNISED}
        if text not in people and "," not in text and (listed := self._table.find(text)):
            return (Attribution(listed, "creator", text, PublisherRule.LISTED),), {}
        statement = Statement(text, Context(self._table, people, own_names))
        found = statement.found
        if all(each.role == "collaborator" and is_within(found[0].agent, each.agent) for each in found):
            found = [replace(each, role="creator", role_rule=RoleRule.SOLE_PUBLISHER) for each in found]
        first: dict[tuple[str, str], Attribution] = {}
        for each in found:
            first.setdefault((each.agent.key, each.role), each)
        if not found and not statement.dropped:
            return (), {text: NoPublisherRule.UNRECOGNISED}
        return tuple(first.values()), statement.dropped
