"""Joins a lab to the organisation that a statement names directly beside it."""

from dataclasses import dataclass, replace

from kg.resolve.agents import words
from kg.resolve.agents.names import clauses_of
from kg.resolve.agents.roles import Cue
from kg.resolve.agents.table import Table, is_academic, is_within
from kg.resolve.entities import Agent
from kg.resolve.rules import Rule

_LIST_JOINTS = (",", "and", ", and", "&")
_PRODUCT_ENDINGS = ("team", "program", "programme")
_DASHES = ("-", "—", "–")


@dataclass(slots=True)
class Credit:
    """A recognised name. `joint` is the text since the credit before it, and `above` its parents as named."""

    agent: Agent
    rule: Rule
    written: str
    joint: str
    start: int
    end: int
    role: Cue | None
    has_own_role: bool = False
    above: tuple[Agent, ...] = ()


def could_be_parent(unit: Agent, body: Agent) -> bool:
    if "person" in (body.kind, unit.kind) or unit.key == body.key:
        return False
    if unit.listed or unit.parent:
        return is_within(unit, body)
    # "Example Lab, Google" is more often a list than a lab of Google's.
    could_be_anywhere = words.is_generic(unit.name) or unit.name.lower().endswith("team")
    return words.is_unit(unit.name) and (is_academic(body) or (body.listed and could_be_anywhere))


def unit_in_bracket(body: Agent, remark: str, table: Table) -> Agent | None:
    """The part of `body` that opens the bracket after it: "Example University (Speech Lab)"."""
    first = next((names[0] for _, names in clauses_of(remark, table) if names), None)
    if not first or first.start or not first.text or first.word_after.isalpha() or first.text.islower():
        return None
    unit = table.unit_of(body, first.text)
    if unit.listed:
        is_its_own = unit.key != body.key and is_within(unit, body) and not words.place(first.text)
    else:
        # A team in brackets is mostly named after a product: "Example Corp (ExampleBench team)".
        is_a_lab = words.is_unit(first.text) and not words.fold(first.text).endswith(_PRODUCT_ENDINGS)
        has_labs = body.listed or bool(body.parent) or is_academic(body)
        is_its_own = is_a_lab and has_labs and not table.find(first.text)
    return unit if is_its_own and words.without_works(first.text) == first.text else None


def with_units_joined(credits: list[Credit], table: Table) -> list[Credit]:
    """Makes one credit of each lab and its parent."""
    kept: list[Credit] = []
    for credit, following in zip(credits, [*credits[1:], None], strict=False):
        if not (kept and (agent := _as_one(kept[-1], credit, following, table))):
            kept.append(credit)
            continue
        first = kept[-1]
        named = (*first.above, first.agent, credit.agent, *credit.above)
        first.above = tuple(body for body in named if agent.parent and is_within(agent.parent, body))
        first.rule = first.rule if agent.key == first.agent.key else credit.rule
        first.agent, first.end = agent, credit.end
        if credit.has_own_role:
            first.role, first.has_own_role = credit.role, True
    return kept


def is_orphan(agent: Agent) -> bool:
    """Whether it is a department that the statement leaves without its university."""
    has_no_place = not (agent.listed or agent.parent)
    return has_no_place and words.is_unit(agent.name) and words.needs_a_parent(agent.name)


def _as_one(first: Credit, second: Credit, following: Credit | None, table: Table) -> Agent | None:
    left, right, joint = first.agent, second.agent, second.joint
    is_possessive = joint in ("'s", "’s") and right.kind != "person"
    if is_possessive and (words.is_unit(right.name) or is_within(right, left)):
        return right if right.listed and is_within(right, left) else table.unit_of(left, second.written)
    if joint not in (",", "at", ", part of", "within", *_DASHES) or first.has_own_role:
        return None
    if left.key != right.key and is_within(left, right):
        return left
    is_spelt_out = not (right.listed or is_academic(right)) and words.is_organisation(right.name)
    if joint in _DASHES and left.name.isupper() and not left.listed and is_spelt_out:
        return replace(right, other_names=(left.name,))
    if is_orphan(left) and words.is_unit(right.name):
        return right
    if is_orphan(right) and words.is_unit(left.name) and not left.listed:
        return left
    # In a longer list, a comma shows no parent.
    goes_on = following and following.joint in _LIST_JOINTS and not words.is_unit(following.agent.name)
    is_a_list = joint == "," and (goes_on or first.joint == ",")
    if could_be_parent(left, right) and (not is_a_list or words.is_generic(left.name)):
        unit = table.unit_of(right, left.name)
        return unit if unit.listed else replace(unit, other_names=left.other_names)
    # The other way round: "Example University, Department of Physics".
    if joint != "," or goes_on or left.kind == "person" or not words.is_generic(second.written):
        return None
    if right.listed:
        return right if is_within(right, left) else None
    is_a_department = words.is_unit(right.name) and (left.listed or is_academic(left))
    return table.unit_of(left, right.name) if is_a_department else None
