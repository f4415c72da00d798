"""The words that give a body its role, and those that name a body without making it a publisher."""

import re
from typing import Literal

from kg.resolve.entities import Role

Cue = Role | Literal["aside"]

_HARNESS = r"(?:med)?helm|inspect[ _]evals?|lm[-_ ]eval\w*|opencompass|lighteval|mteb"
_PATTERNS: dict[Cue, str] = {
    "aside": (
        r"formerly|previously|f/k/a|a\.?k\.?a|also known|renamed|now (?:at|part|known|called)"
        r"|fund(?:ed|ing|ers?)|sponsor\w*|supported by|support from|commissioned|grants?"
        r"|acquired|spun|spin-?off|subsidiary|copyright|e-?mails?"
        r"|based (?:on|in)|buil[td]\w* (?:on|upon|from)|(?:adapted|drawn|sourced) from|derived|inspired"
        r"|translat\w+ (?:from|of)|extend(?:s|ing)|subset of|using|used|uses|cited|reported"
        r"|(?:published|presented|accepted|appeared) (?:at|in)|not|no|unrelated|distinct from|rather than"
    ),
    "wrapper": (
        r"scenario|harness|wrap\w*|(?:re)?packag\w+|ports?|ported|(?:re-?)?implement\w+|integrat\w+"
        r"|adapt(?:ation|er|ed)|configs?|configuration|reformat\w*|conversion|converted"
        rf"|(?:{_HARNESS}) (?:tasks?|evals?|version|variant|group|split)"
    ),
    "maintainer": r"maintain\w*|maintenance|steward\w*|operat(?:es|ed|or)|run by|managed",
    "host": r"(?:re-?)?(?:host(?:s|ed|ing)?|distribut\w+|upload\w*)|mirror\w*|dump|via|cross-posted",
    "collaborator": (
        r"with|collaborat(?:ors?|ing)|co-?authors?|contribut(?:ions|ors)|partners?|partnership|alongside"
    ),
    "creator": (
        r"original(?:ly)?|creat\w+|author(?:ed)?|develop\w+|built|led|lead|organi[sz]e\w+|found(?:ed|ing)"
        r"|introduced|curat\w+|written|jointly|contributed|compiled|translated by|released by"
    ),
}
_CUE = re.compile(rf"\b(?:{'|'.join(f'(?P<{cue}>{words})' for cue, words in _PATTERNS.items())})\b")
_HARNESS_NAME = re.compile(rf"\b(?:{_HARNESS})\b")
_FIRST_THOUGHT = re.compile(r"[;,/:(]")
_NAMES_ANOTHER = re.compile(r"\b(?:by|with|via|from|at|on|under|in)\b")
_MADE_IT = re.compile(r"(?:data(?:set)?|benchmark|paper|corpus|questions)(?: and\b|$)")


def _cues(text: str) -> list[Cue]:
    return [cue for match in _CUE.finditer(text) for cue in _PATTERNS if match[cue]]


def cue_before(text: str) -> Cue | None:
    """What the words before a name make of it: "now maintained by", "HELM scenario by"."""
    text = text.lower()
    # A new phrase ends an aside: "based on ExampleBench, maintained by".
    cues = _cues(text.rpartition(",")[2]) or _cues(text)
    if "aside" in cues:
        return "aside"
    # "developed in collaboration with" and "harness task created by" are about the narrower role.
    narrower = [cue for cue in cues if cue != "creator"]
    if narrower:
        return narrower[-1]
    return "wrapper" if _HARNESS_NAME.search(text) else cues[-1] if cues else None


def role_in_bracket(text: str, follows_others: bool) -> Cue | None:
    """What a bracket says of the name before it: "(current host)". "(hosted by X)" is about X."""
    note = _FIRST_THOUGHT.split(text.lower(), maxsplit=1)[0].strip()
    if re.fullmatch(r"fund(?:ing|er)|sponsor\w*", note):
        return "aside"
    if _MADE_IT.match(note):
        return "creator"
    if other := _NAMES_ANOTHER.search(note):
        if other[0] in ("by", "with", "via") or note[: other.start()].strip().endswith("ed"):
            return None
        note = note[: other.start()]
    cues = [
        cue for cue in _cues(note) if cue != "aside" and (cue != "collaborator" or "contribut" not in note)
    ]
    if cues:
        return cues[0]
    return "wrapper" if follows_others and _HARNESS_NAME.search(note) else None
