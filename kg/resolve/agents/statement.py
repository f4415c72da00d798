"""Reads a statement clause by clause: recognises each name, gives it a role, and reads its bracket."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kg.resolve.agents import words
from kg.resolve.agents.names import PATTERNS, Name, clauses_of
from kg.resolve.agents.parents import Credit, could_be_parent, is_orphan, unit_in_bracket, with_units_joined
from kg.resolve.agents.recognition import Context, deserves_a_finding, recognise
from kg.resolve.agents.roles import Cue, role_after, role_before, role_in_bracket
from kg.resolve.agents.table import is_within, person
from kg.resolve.entities import Attribution
from kg.resolve.rules import NoPublisherRule, PublisherRule, RoleRule, Rule

_DEEPEST_BRACKET = 3
_LIST_JOINTS = {",", "and", "&", "/", "+"}


class Statement:
    """`found` holds the publishers in the order stated; `dropped` the words that gave none, and why."""

    def __init__(self, text: str, context: Context, role: Cue | None = None, depth: int = 0) -> None:
        self._text, self._context, self._table = text, context, context.table
        self._role, self._depth = role, depth
        self.found: list[Attribution] = []
        self.dropped: dict[str, Rule] = {}
        for clause, names in clauses_of(text, context.table):
            before = len(self.found), len(self.dropped)
            self._read_clause(names)
            # A clause of sources or funders after the publishers is understood, and harmless.
            is_a_remark = depth or (self.found and (names or role_before(clause) == "aside"))
            if before == (len(self.found), len(self.dropped)) and not is_a_remark:
                self.dropped[clause] = NoPublisherRule.UNRECOGNISED

    def _read_clause(self, names: list[Name]) -> None:
        credits: list[Credit] = []
        placed: list[tuple[int, Attribution]] = []
        context, role, lead, lead_start = self._context, self._role, "", None
        for name in names:
            lead = f"{lead} {name.joint}"[-400:].strip()
            lead_start = lead_start or next((t for t in name.before if t.text[0].isalnum()), None)
            cue = role_before(lead)
            if context.bracket == "remark" and cue and name.word_before in ("by", "with", "at"):
                context = context._replace(bracket="members")
            credit = self._credit(name, context, lead if credits else "", cue or role)
            if credit or name.bracket:
                role = cue or role
            if credit:
                credit.start = lead_start.start if cue and lead_start else name.start
                credits.append(credit)
            if name.bracket:
                placed += [(name.bracket.start, each) for each in self._read_bracket(name, credit, role)]
            lead = f"{lead} {name.text.lower()}"
            if credit or name.bracket:
                lead, lead_start = "", None
        for credit in self._finished(with_units_joined(credits, self._table)):
            placed += [(credit.start, each) for each in self._attributions(credit)]
        self.found += [each for _, each in sorted(placed, key=lambda pair: pair[0])]

    def _attributions(self, credit: Credit) -> Iterator[Attribution]:
        if credit.role != "aside":
            evidence, role_rule = self._text[credit.start : credit.end], credit.role and RoleRule.STATED
            for agent in (credit.agent, *credit.above):
                rule = PublisherRule.LISTED if agent.listed else credit.rule
                yield Attribution(agent, credit.role or "creator", evidence, rule, role_rule)

    def _credit(self, name: Name, context: Context, joint: str, role: Cue | None) -> Credit | None:
        if not name.text:
            return None
        rule, agent = recognise(name, context)
        if agent is None:
            if role != "aside" and deserves_a_finding(name, rule, context):
                self.dropped[name.text] = rule
            return None
        if places := _places_after(name, context):
            located = self._table.located(agent, name.text, places)
            rule, agent = rule if located is agent else PublisherRule.NAMESAKE, located
        own_role = role_after(name) if role != "aside" else None
        end = name.bracket.end if name.bracket else name.end
        return Credit(agent, rule, name.text, joint, name.start, end, own_role or role, bool(own_role))

    def _finished(self, credits: list[Credit]) -> list[Credit]:
        for credit in credits:
            if is_orphan(credit.agent):
                self.dropped[credit.written] = NoPublisherRule.UNRECOGNISED
        # After a first clause, a closing role is its whole list's: "...; A and B (harness port)".
        is_a_list = all(set(credit.joint.split()) <= _LIST_JOINTS for credit in credits)
        if self.found and is_a_list and [c for c in credits if c.has_own_role] == credits[-1:]:
            for credit in credits:
                credit.role = credits[-1].role
        return [credit for credit in credits if not is_orphan(credit.agent)]

    def _read_bracket(self, name: Name, owner: Credit | None, role: Cue | None) -> list[Attribution]:
        """Applies the bracket to its owner, and returns the other publishers that it names."""
        text = name.remark
        if self._renames(owner, text) if owner else words.abbreviates(text, name.text):
            return []
        if owner and role != "aside" and (own_role := role_in_bracket(text, bool(self.found))):
            owner.role, owner.has_own_role = own_role, True
        role = owner.role if owner else role
        if self._depth >= _DEEPEST_BRACKET or role == "aside":
            return []
        is_a_remark = self._context.bracket == "remark" or (owner and owner.agent.kind == "organization")
        context = self._context._replace(bracket="remark" if is_a_remark else "members")
        inside = Statement(text, context, role, self._depth + 1)
        others = [each for each in inside.found if not owner or each.agent.key != owner.agent.key]
        if owner and owner.agent.kind == "organization":
            others = self._join_to_bracket(owner, text, others)
        unit = words.fold(owner.agent.name) if owner else ""
        self.dropped |= {text: rule for text, rule in inside.dropped.items() if words.fold(text) not in unit}
        return others

    def _join_to_bracket(self, owner: Credit, text: str, inside: list[Attribution]) -> list[Attribution]:
        """Reads "Speech Lab (Yale)" and "Yale (Speech Lab)" as a lab and its parent."""
        head = owner.agent
        rest = text.removeprefix(inside[0].evidence) if len(inside) == 1 and text[0].isupper() else text
        if rest != text and not PATTERNS.more_names.match(rest) and could_be_parent(head, inside[0].agent):
            if not head.listed and not head.parent:
                owner.agent = self._table.unit_of(inside[0].agent, head.name)
            owner.above += (inside[0].agent,)
            return []
        # In "Example Corp (Speech Lab, Yale)" the lab is Yale's, not the company's.
        unit = unit_in_bracket(head, text, self._table)
        if unit and all(is_within(each.agent, head) for each in inside):
            owner.agent, owner.above, owner.rule = unit, (head,), PublisherRule.ORGANISATION_NAME
        return inside

    def _renames(self, owner: Credit, text: str) -> bool:
        """Takes a bracket that holds another name of its owner: a full name, or an abbreviation."""
        agent = owner.agent
        if agent.kind == "person":
            full_name = PATTERNS.full_name_label.sub("", text)
            if " " in agent.name or not (self._context.is_author(full_name) or words.is_person(full_name)):
                return False
            owner.agent = replace(person(full_name), other_names=(agent.name,))
        elif (whole := self._table.find(f"{owner.written} {text}")) and not is_within(whole, agent):
            owner.agent = whole
        elif words.abbreviates(text, owner.written) and not words.place(text):
            owner.agent = agent if agent.listed else replace(agent, other_names=(text,))
        elif words.abbreviates(owner.written, text) and text[0].isupper() and not re.search("[;/(]", text):
            # The long name decides: "MIT (Manipal Institute of Technology)".
            if not agent.listed or self._table.find(text) or words.has_a(text, "university", "body"):
                long = self._table.organisation(text)
                owner.agent = long if long.listed else replace(long, other_names=(owner.written,))
                owner.rule = PublisherRule.ORGANISATION_NAME
        else:
            return False
        return True


def _places_after(name: Name, context: Context) -> list[str]:
    """The places in "Example University (Shenyang)" or "Example University, Shenyang, China"."""
    parts = re.split(" ?[,;] ?", re.sub("^(?:based )?in ", "", name.remark))[:3]
    places, last = [part for part in parts if words.place(part) and not context.is_surname(part)], name
    # After a short name, as in "Stanford, Michigan, CMU", a place stands for another university.
    has_an_address = not name.bracket and words.is_university(name.text)
    while has_an_address and (other := last.following) and other.joint in (",", "in", "-", "–"):
        if not words.place(other.text) or recognise(other, context)[1]:
            break
        places, last = [*places, other.text], other
    # In "Yale, Michigan and Texas" and "Yale (Oxford, MIT)" the places are members of a list.
    is_a_list = last.following and last.following.joint.endswith("and") and words.place(last.following.text)
    return [] if is_a_list or (len(parts) > 1 and context.table.find(parts[-1])) else places
