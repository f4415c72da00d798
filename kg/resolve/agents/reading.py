"""Reads a statement from left to right, and decides which of its names publish, and in what role."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from kg.resolve.agents import words
from kg.resolve.agents.bodies import is_academic, is_within
from kg.resolve.agents.identity import Context, organisation, person, without_works
from kg.resolve.agents.roles import Cue, cue_before, role_in_bracket
from kg.resolve.agents.spans import Span, spans_of
from kg.resolve.agents.words import fold, is_a, plain
from kg.resolve.entities import Agent, Attribution

# A name in a bracket is a gloss more often than a publisher, so each setting asks for more evidence.
Setting = Literal["open", "members", "gloss"]

_DEEPEST = 3
_SEPARATORS = frozenset({",", "/", "&", "+", "and", "plus", "|", "-", "—", "–", "x"})
_LEADS = _SEPARATORS | {"", ":", "by", "with", "at", "under", "via", "including", "originally", "also"}
_FOLLOWERS = _SEPARATORS | {
    "",
    "(",
    "with",
    "via",
    "in",
    "at",
    "project",
    "organisation",
    "organization",
    "org",
    "et",
}
_PLATFORMS = frozenset(
    {"hugging face", "huggingface", "hf", "github", "kaggle", "zenodo", "modelscope", "physionet"}
)
_ACCOUNT = re.compile(
    r"\b(?:Hugging ?Face|HF|GitHub|Kaggle)(?: community)? (?P<kind>user|account|uploader|handle|org|organi[sz]ation)"
    r" [`'\"@]?(?P<handle>\w[\w.-]*\w)"
)
_FULL_NAME = re.compile(r"(?:(?:card|profile|display|real|full) ?){0,2}(?:name:? )?(.*)")


@dataclass(slots=True)
class _Entry:
    """An agent and the words that name it. `link` is the one word or mark since the entry before."""

    agent: Agent
    role: Cue
    start: int
    end: int
    link: str
    written: str
    has_own_role: bool = False


class Reading:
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
        entries: list[_Entry] = []
        inner: list[tuple[int, Attribution]] = []
        role, setting, since = self._role, self._setting, 0
        for index, span in enumerate(spans):
            if span.kind == "mark" or index < since:
                continue
            lead = [other.text for other in spans[max(since, index - 16) : index] if other.kind != "bracket"]
            cue = cue_before(" ".join(lead))
            if span.kind == "bracket":
                owner = entries[-1] if entries and self._owns(entries[-1], spans[since:index]) else None
                inside = self._read_bracket(span, owner, cue or role, bool(self._found) or len(entries) > 1)
                inner += [(span.start, found) for found in inside]
                since = index + 1
                role = role if owner else cue or role
                continue
            if (
                cue
                and setting == "gloss"
                and _word(spans, index - 1, skip="the") in ("by", "with", "at", "from")
            ):
                setting = "members"
            agent, last = self._identify(spans, index, setting)
            if agent:
                role = cue or role
                link = " ".join(word for word in lead if word.lower() != "the") if entries else ""
                entries.append(_Entry(agent, role, span.start, spans[last].end, link, span.text))
                since = last + 1
        self._finish_clause(spans, entries, inner, since)

    def _finish_clause(
        self, spans: list[Span], entries: list[_Entry], inner: list[tuple[int, Attribution]], since: int
    ) -> None:
        entries = self._joined(entries)
        if entries and self._found and not any(entry.has_own_role for entry in entries[:-1]):
            # After a first clause, a closing note speaks for its whole list: "...; A and B (harness port)".
            trailing = role_in_bracket(" ".join(span.text for span in spans[since:]), True)
            closing = entries[-1].role if entries[-1].has_own_role else trailing
            if closing and all(entry.link in _LEADS - {"with", "via", "by"} for entry in entries):
                for entry in entries:
                    entry.role = closing
        placed = inner + [
            (entry.start, Attribution(entry.agent, entry.role, self._text[entry.start : entry.end]))
            for entry in entries
            if entry.role != "aside"
        ]
        self._found += [found for _, found in sorted(placed, key=lambda pair: pair[0])]
        if not placed:
            self.unresolved.append(self._text[spans[0].start : spans[-1].end])

    @staticmethod
    def _owns(entry: _Entry, between: list[Span]) -> bool:
        return len(between) <= 1 and all(
            span.kind == "word" and not is_a("nobody", span.text) for span in between
        )

    def _identify(self, spans: list[Span], index: int, setting: Setting) -> tuple[Agent | None, int]:
        """The agent that starts at a span, and the index of its last span."""
        span = spans[index]
        if account := _ACCOUNT.match(self._text, span.start):
            handle = account["handle"]
            if setting != "gloss" and not is_a("function_words", handle) and not is_a("prose", handle):
                last = max(
                    n for n in range(index, min(len(spans), index + 6)) if spans[n].start < account.end()
                )
                is_body = account["kind"].startswith("org") or self._table.find(handle)
                return organisation(handle, self._table) if is_body else person(handle), last
        before, after = _word(spans, index - 1, skip="the"), _word(spans, index + 1)
        if before in ("from", "of") and is_a("nobody", _word(spans, index - 2, skip="from")):
            before = "at"
        stands_alone = before in _LEADS and after in _FOLLOWERS
        if span.kind == "word":
            return self._lower_case_name(span.text, before, after, setting) if stands_alone else None, index
        if plain(span.text) in _PLATFORMS and not self._platform_publishes(before, after, setting):
            return None, index
        if setting == "gloss" and not stands_alone:
            return None, index
        if before in ("in", "on") and is_a("places", fold(span.text)):
            return None, index
        if is_a("places", fold(span.text)) and _ends_an_address(spans, index):
            return None, index
        is_second_half = index > 1 and before == "/" and spans[index - 2].end + 1 == span.start
        trusted = (
            stands_alone
            and setting != "gloss"
            and not is_second_half
            and not (before == "at" and after == "(")
        )
        return self._named(span.text, after, setting, trusted), index

    def _lower_case_name(self, word: str, before: str, after: str, setting: Setting) -> Agent | None:
        if setting == "gloss" or "/" in word or not word[0].isalpha():
            return None
        parts = plain(word).split()
        if all(
            any(is_a(kind, part) for kind in ("function_words", "prose", "nobody", "topic")) for part in parts
        ):
            return None
        if self._context.is_author(word):
            return person(word)
        is_whole_clause = setting == "open" and not before and after in ("", "(") and not self._found
        if self._table.find(word) or (is_whole_clause and without_works(word)):
            return organisation(word, self._table)
        return None

    @staticmethod
    def _platform_publishes(before: str, after: str, setting: Setting) -> bool:
        """ "Hugging Face" is a publisher in a list of bodies, and a mere place in "on Hugging Face"."""
        return (
            setting != "gloss"
            and before in _LEADS - {"via", "under"}
            and after in ("", "(", "with", "team", "'s", *_SEPARATORS)
        )

    def _named(self, written: str, after: str, setting: Setting, trusted: bool) -> Agent | None:
        """`trusted` says that the name stands where a publisher's would, with no other words around it."""
        if listed := self._table.find(written):
            return listed
        name = without_works(written)
        if not name or is_a("places", fold(name)) or is_a("regions", fold(name)):
            return self._table.find(name) if name != written else None
        if name != written and (listed := self._table.find(name)):
            return listed
        if (
            self._context.is_author(name)
            or words.looks_like_a_person(name)
            or (after == "et" and words.could_be_a_person(name))
        ):
            return person(name) if setting != "gloss" and after not in ("'s", "’s") else None
        agent = organisation(name, self._table)
        if words.is_university(name) and not words.is_generic(name) and " " in name:
            return agent
        if setting == "gloss" or after == "et":
            return None
        if agent.listed or agent.parent:
            return agent
        if words.looks_like_a_body(name):
            return agent if " " in name or not words.is_generic(name) else None
        is_placeholder = name != written and not written.endswith(("Community", "Collaboration"))
        if not trusted or is_placeholder or self._context.is_family_name(name) or len(name) < 2:
            return None
        if setting == "members" and (words.could_be_a_person(name) or is_a("family_names", plain(name))):
            return None
        return organisation(written, self._table)

    def _read_bracket(
        self, bracket: Span, owner: _Entry | None, role: Cue, follows_others: bool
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
        inside = Reading(text, self._context, role, setting, self._depth + 1).attributions()
        if not owner or not is_a_body:
            return [found for found in inside if not owner or found.agent.key != owner.agent.key]
        head = owner.agent
        if len(inside) == 1 and inside[0].role == role and self._is_parent(head, inside[0].agent):
            if self._text.startswith(inside[0].evidence, bracket.start + 1):
                owner.agent = head if head.listed else self._table.unit_of(inside[0].agent, head.name)
                return []
        return [
            found for found in inside if not is_within(found.agent, head) and not is_within(head, found.agent)
        ]

    def _renames(self, owner: _Entry, text: str) -> bool:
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

    @staticmethod
    def _is_parent(unit: Agent, body: Agent) -> bool:
        if body.kind == "person" or unit.kind == "person" or unit.key == body.key:
            return False
        if unit.listed or unit.parent:
            return is_within(unit, body)
        if not words.is_unit(unit.name):
            return False
        return is_academic(body) or (
            body.listed and (words.is_generic(unit.name) or fold(unit.name).endswith("team"))
        )

    def _joined(self, entries: list[_Entry]) -> list[_Entry]:
        """Makes one entry of a lab and the body that it is part of, and drops a department with no such body."""
        kept: list[_Entry] = []
        for index, entry in enumerate(entries):
            following = entries[index + 1] if index + 1 < len(entries) else None
            if kept and (agent := self._as_one(kept[-1], entry, following)):
                role = entry.role if entry.has_own_role else kept[-1].role
                kept[-1] = replace(
                    kept[-1],
                    agent=agent,
                    end=entry.end,
                    role=role,
                    has_own_role=entry.has_own_role or kept[-1].has_own_role,
                )
            else:
                kept.append(entry)
        return [entry for entry in kept if not _is_nameless_unit(entry.agent)]

    def _as_one(self, first: _Entry, second: _Entry, following: _Entry | None) -> Agent | None:
        left, right, link = first.agent, second.agent, second.link
        if (
            link in ("'s", "’s")
            and right.kind == "organization"
            and (words.is_unit(right.name) or is_within(right, left))
        ):
            return (
                right
                if right.listed and is_within(right, left)
                else self._table.unit_of(left, second.written)
            )
        if link not in (",", "at", "/", "-", "—", "–", ", part of", "within") or first.has_own_role:
            return None
        if left.key != right.key and is_within(left, right):
            return left if link != "/" else None
        if link == "/":
            return None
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
        if self._is_parent(left, right) and (not is_a_list or words.is_generic(left.name)):
            unit = self._table.unit_of(right, left.name)
            return unit if unit.listed else replace(unit, other_names=left.other_names)
        if link == "," and not goes_on and _is_nameless_unit(right) and is_academic(left):
            return self._table.unit_of(left, right.name)
        return None


def _word(spans: list[Span], index: int, skip: str = "") -> str:
    """The lower-case word or mark at an index, or before it if that is `skip`; "(" for a bracket."""
    if 0 <= index < len(spans) and spans[index].text.lower() == skip:
        index -= 1
    if not 0 <= index < len(spans):
        return ""
    return "(" if spans[index].kind == "bracket" else spans[index].text.lower()


def _ends_an_address(spans: list[Span], index: int) -> bool:
    """Whether a town that also names a university is followed by its country, as in "Cambridge, UK"."""
    country = _word(spans, index + 2)
    return _word(spans, index - 1) == "," == _word(spans, index + 1) and is_a("regions", fold(country))


def _is_nameless_unit(agent: Agent) -> bool:
    if agent.listed or agent.parent or not words.is_unit(agent.name) or not words.is_generic(agent.name):
        return False
    name = fold(agent.name)
    return len(name.split()) <= 2 or any(
        word in name for word in ("department", "school", "faculty", "college")
    )
