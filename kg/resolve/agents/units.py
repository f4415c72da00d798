"""When two neighbouring names are one agent: a lab, and the body that it is part of."""

from dataclasses import dataclass, replace

from kg.resolve.agents import words
from kg.resolve.agents.bodies import Table, is_academic, is_within
from kg.resolve.agents.roles import Cue
from kg.resolve.agents.spans import spans_of
from kg.resolve.agents.words import fold
from kg.resolve.entities import Agent


@dataclass(slots=True)
class Entry:
    """An agent and the words that name it. `link` is the words and marks since the entry before.

    `above` holds the bodies that it is part of, where the text gives them a name of their own.
    """

    agent: Agent
    role: Cue
    start: int
    end: int
    link: str
    written: str
    has_own_role: bool = False
    above: tuple[Agent, ...] = ()


def is_parent(unit: Agent, body: Agent) -> bool:
    if body.kind == "person" or unit.kind == "person" or unit.key == body.key:
        return False
    if unit.listed or unit.parent:
        return is_within(unit, body)
    if not words.is_unit(unit.name):
        return False
    return is_academic(body) or (
        body.listed and (words.is_generic(unit.name) or fold(unit.name).endswith("team"))
    )


def lab_in_bracket(body: Agent, text: str, table: Table) -> Agent | None:
    """The part of `body` that opens a bracket after it, as in "Example University (Speech Lab)"."""
    spans = spans_of(text, table)[:2]
    if not spans or spans[0].kind != "name" or spans[-1].kind == "word":
        return None
    first = spans[0]
    if words.is_a("places", fold(first.text)):
        return None
    lab = table.unit_of(body, first.text)
    if lab.listed:
        return lab if lab.key != body.key and is_within(lab, body) else None
    # A team in brackets is mostly named after a product, as in "Example Corp (ExampleBench team)".
    is_a_lab = words.is_unit(first.text) and not fold(first.text).endswith(("team", "program", "programme"))
    return (
        lab
        if is_a_lab and not table.find(first.text) and (body.listed or body.parent or is_academic(body))
        else None
    )


def with_units_joined(entries: list[Entry], table: Table) -> list[Entry]:
    """Makes one entry of a lab and the body that it is part of, and drops a department with none."""
    kept: list[Entry] = []
    for index, entry in enumerate(entries):
        following = entries[index + 1] if index + 1 < len(entries) else None
        if kept and (agent := _as_one(kept[-1], entry, following, table)):
            role = entry.role if entry.has_own_role else kept[-1].role
            named = (*kept[-1].above, kept[-1].agent, entry.agent, *entry.above)
            kept[-1] = replace(
                kept[-1],
                agent=agent,
                above=tuple(body for body in named if agent.parent and is_within(agent.parent, body)),
                end=entry.end,
                role=role,
                has_own_role=entry.has_own_role or kept[-1].has_own_role,
            )
        else:
            kept.append(entry)
    return [entry for entry in kept if not _is_nameless_unit(entry.agent)]


def _as_one(first: Entry, second: Entry, following: Entry | None, table: Table) -> Agent | None:
    left, right, link = first.agent, second.agent, second.link
    if (
        link in ("'s", "’s")
        and right.kind == "organization"
        and (words.is_unit(right.name) or is_within(right, left))
    ):
        return right if right.listed and is_within(right, left) else table.unit_of(left, second.written)
    if link not in (",", "at", "/", "-", "—", "–", ", part of", "within") or first.has_own_role:
        return None
    if left.key != right.key and is_within(left, right):
        return left if link != "/" else None
    if link == "/":
        return None
    if link in ("-", "—", "–") and left.name.isupper() and not left.listed and _is_spelt_out(right):
        return replace(right, other_names=(left.name,))
    goes_on = (
        following is not None
        and following.link in (",", "and", ", and", "&")
        and not words.is_unit(following.agent.name)
    )
    is_a_list = link == "," and (goes_on or first.link == ",")
    if _is_nameless_unit(left) and words.is_unit(right.name):
        return right
    if words.is_unit(left.name) and not left.listed and _is_nameless_unit(right):
        return left
    if is_parent(left, right) and (not is_a_list or words.is_generic(left.name)):
        unit = table.unit_of(right, left.name)
        return unit if unit.listed else replace(unit, other_names=left.other_names)
    if link != "," or goes_on or left.kind == "person" or not words.is_generic(second.written):
        return None
    # The other way round: "Example University, Department of Physics".
    if right.listed:
        return right if is_within(right, left) else None
    if words.is_unit(right.name) and (left.listed or is_academic(left)):
        return table.unit_of(left, right.name)
    return None


def _is_spelt_out(agent: Agent) -> bool:
    """Whether it could be the long half of "EXI - Example Institute"."""
    return not agent.listed and not is_academic(agent) and words.looks_like_a_body(agent.name)


def _is_nameless_unit(agent: Agent) -> bool:
    return (
        not agent.listed and not agent.parent and words.is_unit(agent.name) and words.is_nameless(agent.name)
    )
