"""A publisher's role, from the words before or after its name. The words are in `data/roles.toml`."""

import re
from functools import cache
from itertools import takewhile
from typing import Literal, cast

from kg.resolve.agents.names import PATTERNS, Name
from kg.resolve.agents.words import is_a, plain
from kg.resolve.entities import Role
from kg.resolve.vocabulary import table

# An aside names a funder, a former name or a source, which does not publish.
Cue = Role | Literal["aside"]


@cache
def _pattern() -> re.Pattern[str]:
    groups = (f"(?P<{cue}>{'|'.join(phrases)})" for cue, phrases in table("agents/data/roles").items())
    return re.compile(rf"\b(?:{'|'.join(groups)})\b")


def _cues(text: str) -> list[str]:
    return [match.lastgroup or "" for match in _pattern().finditer(text.lower())]


def role_before(text: str) -> Cue | None:
    """The role that words such as "now maintained by" or "HELM scenario by" give to the name after them."""
    # A new phrase ends an aside: "based on ExampleBench, maintained by".
    cues = _cues(text.rpartition(",")[2]) or _cues(text)
    # "Developed in collaboration with" and "harness task created by" are about the narrower role.
    narrower = [cue for cue in cues if cue not in ("creator", "harness", "work")]
    if "aside" in cues or narrower:
        return "aside" if "aside" in cues else cast(Cue, narrower[-1])
    return "wrapper" if "harness" in cues else "creator" if "creator" in cues else None


def role_after(name: Name) -> Role | None:
    """The role that a noun right after a name gives it: "EleutherAI harness integration"."""
    words = [token.text for token in name.after]
    if words == ["for"] and name.following:  # "Stanford CRFM for the HELM scenario"
        words = [name.following.word_after or "-"]
    phrase = list(takewhile(lambda word: word[0].isalnum() and not is_a(word, "function_words"), words))
    cues = _cues(" ".join([name.text, *phrase])) if phrase else []
    roles = [cue for cue in cues if cue in ("wrapper", "host", "maintainer")]
    return cast(Role, roles[0]) if roles else None


def role_in_bracket(text: str, follows_others: bool) -> Cue | None:
    """The role that "(current host)" gives to the name before it. "(hosted by X)" is about X."""
    phrase = re.split("[;,/:(]", text.lower())[0]
    if is_a(plain(phrase), "funders"):
        return "aside"
    cues = _cues(PATTERNS.end_of_role.split(phrase)[0])
    if cues[:1] == ["work"]:
        return "creator"
    # "(X collaborators among the authors)" says nothing of the name before the bracket.
    names_helpers = "collaborator" in cues and (len(phrase.split()) > 2 or "contribut" in phrase)
    if names_helpers or PATTERNS.about_another.search(phrase):
        return None
    roles = [cue for cue in cues if cue not in ("aside", "harness", "work")]
    return cast(Cue, roles[0]) if roles else "wrapper" if follows_others and "harness" in cues else None
