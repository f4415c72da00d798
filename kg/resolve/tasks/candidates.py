"""Reads harness text into spots: each word that could be a name, with what the grammar says about it.

It makes one pass and knows no snapshot, so its time grows with the text's length alone.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from kg.resolve.tasks import wording

Cue = Literal["task", "group", "loose", "also", "dataset", "other", "harness"]

_TOKEN = re.compile(
    r"""(?:[^\s(),;{}<>`"“”‘—–]      # A word,
         |\{[^{}()\n]{0,600}\}       # with its {a, b}
         |<[^<>\n]{0,60}>            # or <subject>,
         |,(?=\w{1,60}=)             # and all of its parameters.
        )+
        |[(),;—–]""",
    re.VERBOSE,
)
_QUOTES = "`\"“‘'"
_DASHES = {"--", "-", "—", "–"}
_ABBREVIATIONS = {"e.g", "i.e", "vs", "cf", "etc", "incl"}
LONGEST_TEXT = 20_000
_LONGEST_WORD = 800
_EVIDENCE_REACH = 150
_CUE_WORDS: dict[Cue, frozenset[str]] = {
    "task": wording.TASK_CUES,
    "group": wording.GROUP_CUES,
    "loose": wording.LOOSE_CUES,
    "also": wording.ALSO_CUES,
    "dataset": wording.DATASET_CUES,
    "other": wording.OTHER_CUES,
}
_CUES = {word: cue for cue, words in _CUE_WORDS.items() for word in words}


@dataclass(slots=True)
class Listing:
    """Words joined by commas, slashes or "and". A word in running prose is a listing of one."""

    cue: Cue | None
    denied: bool
    # The harnesses that its sentence is about: none for a foreign tool, None if it doesn't say.
    harnesses: tuple[str, ...] | None
    # It opens a clause outside any parenthesis, so it is what the field is there to state.
    leads: bool
    # A denial has come before it, anywhere in the field.
    after_denial: bool
    spots: list["Spot"] = field(default_factory=list)
    # Its clause is just a harness and these names, "HELM: a, b", and no prose before it can qualify that.
    outright: bool = False


@dataclass(slots=True)
class Spot:
    word: str
    quoted: bool
    evidence: str = ""
    # The part of the evidence that follows it.
    remark: str = ""
    # No prose follows it directly.
    alone: bool = True
    # A noun such as "task" follows it.
    labelled: bool = False
    retracted: bool = False
    # Inspect's `-T name=value` options.
    options: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Token:
    text: str
    low: str
    start: int
    end: int
    quoted: bool = False


@dataclass(slots=True)
class _Level:
    """The state of the text outside parentheses, or inside one pair."""

    denied: bool = False
    cue: Cue | None = None
    harnesses: tuple[str, ...] | None = None
    leads: bool = False
    listing: Listing | None = None
    # The last thing was a separator, so the next word joins the listing.
    joining: bool = False


def listings_in(text: str) -> list[Listing]:
    """Reads the first `LONGEST_TEXT` characters, up to the last whole word."""
    if len(text) > LONGEST_TEXT:
        text = text[:LONGEST_TEXT].rpartition(" ")[0]
    return _Reader(text).read()


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        raw, (start, end) = match[0], match.span()
        bare = raw.rstrip(".:!?") if len(raw) > 1 else raw
        word = (
            bare.strip("'’[]") if bare[:1] in "'[" or bare.count("[") < bare.count("]") else bare.rstrip("'’")
        )
        if word.startswith("**"):
            word = word.strip("*")
        word = word.removesuffix("'s").removesuffix("’s")
        if word:
            quoted = raw[0] == "'" or (start > 0 and text[start - 1] in _QUOTES)
            tokens.append(_Token(word, word.casefold(), start, end, quoted))
        if raw != bare and word.casefold() not in _ABBREVIATIONS and not raw.endswith("..."):
            mark = ":" if raw[-1] == ":" else "."
            tokens.append(_Token(mark, mark, end - 1, end))
    return tokens


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _tokens(text)
        self._levels = [_Level(leads=True)]
        self._listings: list[Listing] = []
        self._any_denial = False
        self._clause_start = 0
        self._clause_listings = 0
        self._opens_with_harness = False
        self._any_prose = False
        self._awaiting_evidence: list[tuple[Spot, _Token]] = []

    def read(self) -> list[Listing]:
        at = 0
        while at < len(self._tokens):
            at += self._take(at)
        self._end_evidence(len(self._text))
        self._mark_lone_listing()
        return self._listings

    def _low(self, at: int) -> str:
        return self._tokens[at].low if 0 <= at < len(self._tokens) else ""

    def _take(self, at: int) -> int:
        """Reads the token at `at`, and returns how many tokens that used."""
        token, level = self._tokens[at], self._levels[-1]
        low = token.low
        if low == "(":
            self._retract(at + 1, wording.RETRACTING_REMARK)
            self._levels.append(replace(level, leads=False, listing=None, joining=False))
        elif low == ")":
            if len(self._levels) > 1:
                self._levels.pop()
        elif low in (".", ";") or low in _DASHES:
            self._end_clause(at)
        elif low == ":":
            self._retract(at + 1, wording.RETRACTING_REMARK)
            self._end_denial_of_group(at)
            level.listing = None
            level.leads &= not self._listings
        elif low == "," or low in wording.LIST_WORDS:
            self._end_denial_of_group(at)
            if self._low(at + 1) in ("which", "a", "an"):
                self._retract(at + 1, wording.RETRACTING_REMARK)
            level.joining = True
        elif token.text == "-T" and level.listing and "=" in self._low(at + 1):
            level.listing.spots[-1].options += ("-T", self._tokens[at + 1].text)
            return 2
        elif used := self._harness(at):
            return used
        elif token.quoted or not self._grammar_word(at):
            self._add_spot(at)
        return 1

    def _end_denial_of_group(self, at: int) -> None:
        """ "No group: a, b" denies the group alone, and "no group, task or tag for a" goes on denying."""
        ends = self._low(at) in (",", ":") and self._low(at - 1) in ("group", "aggregate")
        if ends and self._low(at + 1) not in wording.CUE_NOUNS:
            self._levels[-1].denied = self._denied_outside()

    def _denied_outside(self) -> bool:
        return len(self._levels) > 1 and self._levels[-2].denied

    def _end_clause(self, at: int) -> None:
        token, level = self._tokens[at], self._levels[-1]
        top = len(self._levels) == 1
        if token.low in _DASHES:
            self._retract(at + 1, wording.RETRACTING_REMARK)
        # Text about a foreign tool stays so until it names a harness.
        harnesses = None if token.low == "." and level.harnesses else level.harnesses
        self._levels[-1] = _Level(
            self._denied_outside(), None, harnesses, leads=top and token.low not in _DASHES
        )
        if top and token.low not in _DASHES:
            self._end_evidence(token.start)
            self._mark_lone_listing()
            self._clause_start = token.end

    def _mark_lone_listing(self) -> None:
        if self._clause_listings == 1 and self._opens_with_harness and not self._any_prose:
            self._listings[-1].outright = self._listings[-1].cue in ("harness", "task")
        else:
            self._any_prose = True
        self._clause_listings, self._opens_with_harness = 0, False

    def _end_evidence(self, end: int) -> None:
        for spot, token in self._awaiting_evidence:
            start = max(self._clause_start, token.start - _EVIDENCE_REACH)
            stop = min(end, token.end + _EVIDENCE_REACH)
            spot.evidence, spot.remark = self._text[start:stop].strip(), self._text[token.end : stop]
        self._awaiting_evidence.clear()

    def _harness(self, at: int) -> int:
        """Notes a harness's or a foreign tool's name, and returns its length in tokens."""
        token, level = self._tokens[at], self._levels[-1]
        low, following = token.low, self._low(at + 1)
        if len(low) > _LONGEST_WORD:
            return 0
        key, used = wording.HARNESS_WORDS.get(low.removeprefix("eleutherai/")), 1
        if (low, following, self._low(at + 2)) == ("lm", "evaluation", "harness"):
            key, used = "lm_eval", 3
        if key is None and not wording.FOREIGN_TOOL.fullmatch(low):
            return 0
        if key is None or (key == "bigbench" and following in ("hard", "extra")):
            # `bbh` is a foreign suite in prose, and a task where one is expected.
            expected = level.leads or level.cue in ("task", "group") or token.quoted
            if low == "bbh" and token.text.islower() and (expected or following in wording.CUE_NOUNS):
                return 0
            self._attribute(at, ())
            self._add_spot(at)
            level.harnesses = ()
            return 1
        if level.harnesses == () and self._low(at - 1) in ("of", "on"):
            return used  # "A fork of lm-eval" is still foreign.
        if low == "bigbench" and (level.leads or level.cue):
            self._add_spot(at)
            level.harnesses = level.harnesses or (key,)
            return 1
        used += self._low(at + used) in wording.HARNESS_TAILS
        shared = level.harnesses if level.cue == "harness" and level.joining else None
        self._attribute(at, (key,))
        level.harnesses = tuple(dict.fromkeys((*(shared or ()), key)))
        level.cue, level.listing, level.joining = "harness", None, False
        self._opens_with_harness |= self._low(at - 1) in ("", ".", ";")
        return used

    def _attribute(self, at: int, harnesses: tuple[str, ...]) -> None:
        """Gives a listing the harness that follows it: "foo in HELM", "foo task (HELM)"."""
        before = at - 1 - (self._low(at - 1) == "the")
        bracketed = self._low(before) == "(" and self._low(at + 1) == ")"
        if not bracketed and self._low(before) not in ("in", "under", "from"):
            return
        # "in" is itself a spot, and so the last listing.
        listings = self._listings[-1:] if bracketed else self._listings[-2:-1]
        name_at = before - 1 - (self._low(before - 1) in wording.CUE_NOUNS)
        if listings and listings[0].spots[-1].word.casefold() == self._low(name_at):
            listings[0].harnesses = harnesses
            listings[0].cue = listings[0].cue or "harness"

    def _grammar_word(self, at: int) -> bool:
        level, low = self._levels[-1], self._low(at)
        if low in wording.DENIALS or (low, self._low(at + 1)) in (("instead", "of"), ("part", "of")):
            level.denied = True
            # "No single group" says that the benchmark is there, as several tasks.
            self._any_denial |= (low, self._low(at + 1)) != ("no", "single")
            level.cue, level.leads = None, False
        elif low in wording.RESUMPTIONS:
            level.denied = (level.denied and self._low(at - 1) == "not") or self._denied_outside()
        elif cue := _CUES.get(low):
            # "also tasks" and "task variants" say no less than their first word.
            keeps = level.listing is None and level.cue in ("task", "also") and cue in ("loose", "task")
            level.cue = level.cue if keeps and not level.joining else cue
            level.leads &= cue in ("task", "group", "also", "loose") and (
                level.listing is None or level.joining
            )
        elif low in wording.FILLERS or low.isdigit():
            if level.listing and not level.joining:
                level.cue, level.leads = None, False
            elif low in ("e.g", "such", "as", "the", "for", "example") and level.listing:
                return True
        else:
            return False
        level.listing, level.joining = None, False
        return True

    def _add_spot(self, at: int) -> None:
        token, level = self._tokens[at], self._levels[-1]
        if level.listing and not level.joining:
            level.listing, level.cue, level.leads = None, None, False
        if level.listing is None:
            level.listing = Listing(level.cue, level.denied, level.harnesses, level.leads, self._any_denial)
            self._listings.append(level.listing)
            self._clause_listings += 1
        following = self._low(at + 1)
        spot = Spot(token.text if len(token.text) <= _LONGEST_WORD else "", token.quoted)
        spot.labelled = following in wording.CUE_NOUNS
        spot.alone = not following[:1].isalnum() or following in wording.LIST_WORDS or following == "plus"
        # Names with underscores make a list even without commas.
        level.joining = "_" in token.text and "_" in following and following not in _CUES
        level.listing.spots.append(spot)
        self._awaiting_evidence.append((spot, token))
        if not spot.alone:
            self._retract(at + 1, wording.RETRACTION)

    def _retract(self, at: int, retraction: re.Pattern[str]) -> None:
        """Marks the last name, or its whole listing, if the words from `at` take it back."""
        listing = self._levels[-1].listing
        if listing and retraction.match(" ".join(token.low[:40] for token in self._tokens[at : at + 10])):
            self._any_denial = True
            plural = any(self._low(at + ahead) in ("are", "were", "do", "have") for ahead in (0, 1))
            for spot in listing.spots if plural else listing.spots[-1:]:
                spot.retracted = True
