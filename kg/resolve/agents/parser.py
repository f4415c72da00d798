"""Reads a statement from left to right, and gives each of its agents a role."""

import re
from dataclasses import replace

from kg.resolve.agents import words
from kg.resolve.agents.bodies import is_within
from kg.resolve.agents.identity import Context, organisation, person
from kg.resolve.agents.recognition import SEPARATORS, Clause, Setting
from kg.resolve.agents.roles import Cue, cue_before, role_in_bracket
from kg.resolve.agents.spans import Span, spans_of
from kg.resolve.agents.units import Entry, is_parent, lab_in_bracket, with_units_joined
from kg.resolve.agents.words import is_a
from kg.resolve.entities import Attribution

_DEEPEST = 3
_LONGEST_LEAD = 60
_MORE_NAMES = re.compile(r"(?:,| and| ?/) ?[A-Z]")
_FULL_NAME = re.compile(r"(?:(?:card|profile|display|real|full) ?){0,2}(?:name:? )?(.*)")


class StatementParser:
    """The agents of a statement, or of a bracket in one."""

    def __init__(
        self, text: str, context: Context, role: Cue = "creator", setting: Setting = "open", depth: int = 0
    ) -> None:
        self._text, self._context, self._table = text, context, context.table
        self._role, self._setting, self._depth = role, setting, depth
        self._found: list[Attribution] = []
        self.unresolved: list[str] = []
        clause: list[Span] = []
        for span in [*spans_of(text, self._table), Span("mark", ";", len(text), len(text))]:
            if span.kind != "mark" or span.text not in ";.":
                clause.append(span)
            elif clause:
                self._read_clause(clause)
                clause = []

    def attributions(self) -> tuple[Attribution, ...]:
        first: dict[tuple[str, str], Attribution] = {}
        for found in self._found:
            first.setdefault((found.agent.key, found.role), found)
        return tuple(first.values())

    def _read_clause(self, spans: list[Span]) -> None:
        entries: list[Entry] = []
        inner: list[tuple[int, Attribution]] = []
        clause = Clause(self._text, spans, self._context)
        role, setting, since = self._role, self._setting, 0
        for index, span in enumerate(spans):
            if span.kind == "mark" or index < since:
                continue
            lead = spans[max(since, index - _LONGEST_LEAD) : index]
            if span.kind == "bracket":
                owner = entries[-1] if entries and self._owns(entries[-1], lead, spans[since - 1]) else None
                role = role if owner else cue_before(_joined(lead)) or role
                inside = self._read_bracket(span, owner, role, bool(self._found))
                inner += [(span.start, found) for found in inside]
                since = index + 1
                continue
            is_introduced = span.kind == "name" and clause.word_before(index) in ("by", "with", "at")
            if setting == "gloss" and is_introduced and cue_before(_joined(lead)):
                setting = "members"
            agent, last = clause.agent_at(index, setting)
            if agent:
                cue = cue_before(_joined(lead))
                role = cue or role
                start = (
                    next(other.start for other in (*lead, span) if other.kind != "mark")
                    if cue
                    else span.start
                )
                link = _joined(lead) if entries else ""
                entries.append(Entry(agent, role, start, spans[last].end, link, span.text))
                since = last + 1
        self._finish_clause(spans, entries, inner, since)

    def _finish_clause(
        self, spans: list[Span], entries: list[Entry], inner: list[tuple[int, Attribution]], since: int
    ) -> None:
        entries = with_units_joined(entries, self._table)
        if entries and self._found and not any(entry.has_own_role for entry in entries[:-1]):
            # After a first clause, a closing note speaks for its whole list: "...; A and B (harness port)".
            trailing = role_in_bracket(_joined(spans[since:]).removeprefix("for "), True)
            closing = entries[-1].role if entries[-1].has_own_role else trailing
            if closing and all(set(entry.link.split()) <= SEPARATORS for entry in entries):
                for entry in entries:
                    entry.role = closing
        placed = inner + [
            (entry.start, Attribution(agent, entry.role, self._text[entry.start : entry.end]))
            for entry in entries
            if entry.role != "aside"
            for agent in (entry.agent, *entry.above)
        ]
        self._found += [found for _, found in sorted(placed, key=lambda pair: pair[0])]
        if not placed:
            self.unresolved.append(self._text[spans[0].start : spans[-1].end])

    @staticmethod
    def _owns(entry: Entry, between: list[Span], last_read: Span) -> bool:
        """Whether a bracket is about the entry before it. After "and collaborators" it is about them."""
        is_near = entry.end == last_read.end and len(between) <= 2
        return is_near and all(
            span.kind == "word" and not is_a("nobody", span.text) and not is_a("function_words", span.text)
            for span in between
        )

    def _read_bracket(
        self, bracket: Span, owner: Entry | None, role: Cue, follows_others: bool
    ) -> list[Attribution]:
        text = bracket.text
        if owner:
            owner.end = bracket.end
            if self._renames(owner, text):
                return []
            if owner.role != "aside" and (own_role := role_in_bracket(text, follows_others)):
                owner.role, owner.has_own_role = own_role, True
            role = owner.role
        if self._depth >= _DEEPEST or role == "aside":
            return []
        is_a_body = owner is not None and owner.agent.kind == "organization"
        setting: Setting = "gloss" if is_a_body or self._setting == "gloss" else "members"
        inside = StatementParser(text, self._context, role, setting, self._depth + 1).attributions()
        if not owner or not is_a_body:
            return [found for found in inside if not owner or found.agent.key != owner.agent.key]
        head = owner.agent
        opens_with_one_body = len(inside) == 1 and text.startswith(inside[0].evidence) and text[0].isupper()
        if (
            opens_with_one_body
            and not _MORE_NAMES.match(text, len(inside[0].evidence))
            and is_parent(head, inside[0].agent)
        ):
            if not head.listed and not head.parent:
                owner.agent = self._table.unit_of(inside[0].agent, head.name)
            owner.above += (inside[0].agent,)
            return []
        others = [found for found in inside if found.agent.key != head.key]
        # In "Example Corp (Speech Lab, Yale)" the lab is Yale's, not the company's.
        if all(is_within(found.agent, head) for found in others) and (
            lab := lab_in_bracket(head, text, self._table)
        ):
            owner.agent, owner.above = lab, (head,)
        return others

    def _renames(self, owner: Entry, text: str) -> bool:
        """Takes a bracket that holds another name of its owner."""
        agent = owner.agent
        if agent.kind == "person":
            full_name = _FULL_NAME.sub(r"\1", text, count=1)
            if " " not in agent.name and (
                self._context.is_author(full_name) or words.looks_like_a_person(full_name)
            ):
                owner.agent = replace(person(full_name), other_names=(agent.name,))
                return True
            return False
        if words.abbreviates(text, owner.written):
            owner.agent = agent if agent.listed else replace(agent, other_names=(text,))
            return True
        if words.abbreviates(owner.written, text) and text[0].isupper() and not re.search(r"[;/(]", text):
            if not agent.listed:
                owner.agent = self._table.find(text) or replace(
                    organisation(text, self._table), other_names=(agent.name,)
                )
            return True
        return False


def _joined(spans: list[Span]) -> str:
    return " ".join(span.text for span in spans if span.text.lower() != "the")
