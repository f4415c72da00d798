"""Reads harness text into candidates: each word that could be a task's name, with what its clause says of it.

It makes one pass and knows no snapshot, so its time grows with the text's length alone.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from kg.resolve.tasks import wording
from kg.resolve.tasks.tokens import Token, tokens_of
from kg.resolve.tasks.wording import cues, harness_at, words

LONGEST_TEXT = 20_000
_LONGEST_WORD = 800
_EVIDENCE_WIDTH = 150  # In characters, on each side of a name.
_REMARK_WORDS = 28
_MARKS = {",": "COMMA", "--": "-", "—": "-", "–": "-"}


@dataclass(slots=True)
class Candidate:
    word: str
    quoted: bool
    evidence: str
    # The words after it in its clause, in the form that `wording` reads.
    remark: str
    # No prose follows it directly.
    alone: bool
    # A noun such as "task" follows it.
    labelled: bool
    retracted: bool = False
    # Inspect's `-T name=value` options, as a shell would pass them.
    options: tuple[str, ...] = ()


@dataclass(slots=True)
class Listing:
    """Candidates joined by commas, slashes or "and". A word in running prose is a listing of one."""

    # The key in `[cues]` of the word that announces it, or `harness` if a harness's name does.
    cue: str | None = None
    denied: bool = False
    # The harnesses that its sentence is about: none for a foreign tool, None if it doesn't say.
    harnesses: tuple[str, ...] | None = None
    # It opens a clause outside any bracket, so it is what the field is there to state.
    leads: bool = False
    # A denial has come before it, anywhere in the field.
    after_denial: bool = False
    # Its clause says only that the harness runs these names, and no earlier one casts doubt on that.
    is_label: bool = False
    candidates: list[Candidate] = field(default_factory=list)


def listings_in(text: str) -> list[Listing]:
    """Reads the first `LONGEST_TEXT` characters, up to the last whole word."""
    if not text:
        return []
    if len(text) > LONGEST_TEXT:
        text = text[:LONGEST_TEXT].rpartition(" ")[0]
    reader, clause, depth = _Reader(text), list[Token](), 0
    for token in tokens_of(text):
        depth = max(depth + (token.low == "(") - (token.low == ")"), 0)
        if depth or token.low not in (".", ";"):
            clause.append(token)
        elif clause:
            reader.read(clause, token.start, ends_sentence=token.low == ".")
            clause = []
    if clause:
        reader.read(clause, len(text), ends_sentence=True)
    return reader.listings


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self.listings: list[Listing] = []
        self._any_denial = False
        # The harnesses that an earlier sentence casts doubt on, with None for all of them.
        self._doubted: set[str | None] = set()
        # What the next listing would be, outside brackets and inside each open pair.
        self._levels = [Listing()]
        # The last thing was a separator, so the next word joins the listing.
        self._joining = False

    def read(self, tokens: list[Token], end: int, ends_sentence: bool) -> None:
        """Reads one clause, which ends at the character `end`."""
        self._tokens, self._lows, self._end = tokens, [token.low for token in tokens], end
        written = (self._text[each.start : each.end].rstrip(".:").casefold() or each.low for each in tokens)
        self._said = [f"{_MARKS.get(word, word[:_EVIDENCE_WIDTH])} " for word in written]
        self._levels, self._joining = [Listing(harnesses=self._levels[0].harnesses, leads=True)], False
        # The listings outside brackets, the harnesses named, and whether no other prose has come.
        self._names: list[Listing] = []
        self._harnesses: list[str] = []
        self._is_label = True
        at = 0
        while at < len(tokens):
            at += self._take(at)
        self._mark_labels()
        if ends_sentence:
            # Text about a foreign tool stays so until it names a harness.
            self._levels = [Listing(harnesses=() if self._levels[0].harnesses == () else None)]

    def _mark_labels(self) -> None:
        """Marks the names of a clause such as "HELM: a, b" or "Available in HELM as a"."""
        lows = set(self._lows)
        denies_task = lows & words("denial") and (self._harnesses or "task" in map(cues().get, lows))
        if lows & (words("comparison") | words("elsewhere")):
            self._doubted.add(None)
        elif denies_task:
            self._doubted.update(self._harnesses or [None])
        self._is_label &= 0 < len(self._names) <= len(self._harnesses)
        for listing in self._names if self._is_label else ():
            listing.is_label = self._doubted.isdisjoint((None, *(listing.harnesses or ())))

    def _low(self, at: int) -> str:
        return self._lows[at] if 0 <= at < len(self._lows) else ""

    def _restart(self, **changes: Any) -> None:
        """Ends the current listing, so that the next name starts another."""
        self._levels[-1], self._joining = replace(self._levels[-1], candidates=[], **changes), False

    def _take(self, at: int) -> int:
        """Reads the token at `at`, and returns how many tokens that used."""
        low, level = self._lows[at], self._levels[-1]
        denied_outside = len(self._levels) > 1 and self._levels[-2].denied
        if low == "(":
            self._levels.append(replace(level, leads=False, candidates=[]))
        elif low == ")":
            self._levels, self._joining = self._levels[:-1] or self._levels, False
        elif low in (".", ";", "-"):
            self._restart(denied=denied_outside, cue=None, leads=False)
        elif low in (",", ":") or low in words("list"):
            # "No group: a, b" denies the group alone, and "no group, task or tag for a" goes on denying.
            ends_a_group = low in ",:" and self._low(at - 1) in ("group", "aggregate")
            if ends_a_group and self._low(at + 1) not in words("noun"):
                self._restart(denied=denied_outside)
            if low == ":":
                before = self._lows[max(at - 8, 0) : at]
                # In "Groups in this folder: a, b", the first noun says what the names are.
                first_cue = next(filter(None, map(cues().get, before)), None)
                is_placed = level.cue == "other" and first_cue in ("task", "group") and "in" in before
                cue = first_cue if is_placed else level.cue
                self._restart(leads=level.leads and not self.listings, cue=cue)
            self._joining = low != ":"
        elif low == "-T" or (low.startswith("--") and low not in cues()):
            return self._take_option(at)
        elif used := self._take_harness(at):
            return used
        elif self._tokens[at].quoted or not self._take_grammar(at, denied_outside):
            self._take_candidate(at)
        return 1

    def _take_option(self, at: int) -> int:
        """Gives `-T name=value` to the name before it, and passes over any other flag with its value."""
        before = self._low(at - 1)
        names = self._levels[-1].candidates
        if before in ("(", "with", "-T") and self._names and not self._levels[-1].denied:
            names = self._names[-1].candidates
        if self._lows[at] == "-T":
            for name in names[-1:]:
                name.options += ("-T", self._tokens[at].text)
            return 1
        return 1 + (self._low(at + 1)[:1].isalnum() and "=" not in self._lows[at])

    def _take_harness(self, at: int) -> int:
        """Notes a harness's or a foreign tool's name, and returns its length in tokens."""
        token, level, following = self._tokens[at], self._levels[-1], self._low(at + 1)
        used, key = harness_at(self._lows, at) or (0, "")
        is_foreign = not key and wording.is_a("foreign_tool", token.low)
        if is_foreign or (key == "bigbench" and following in ("hard", "extra")):
            # `bbh` is a foreign suite in prose, and a task where one is expected.
            is_announced = level.leads or level.cue in ("task", "group")
            if token.text == "bbh" and (is_announced or token.quoted or following in words("noun")):
                return 0
            self._take_candidate(at)
            self._restart(harnesses=(), cue=None, leads=False)
            return 1
        if not key or (level.harnesses == () and self._low(at - 1) in ("of", "on")):
            return used  # "A fork of lm-eval" is still foreign.
        if token.low == "bigbench" and (level.leads or level.cue):
            return 0  # It is also the name of lm-eval's tag.
        is_one_more = level.cue == "harness" and self._joining and not level.candidates
        shared = (level.harnesses or ()) if is_one_more else ()
        self._restart(harnesses=tuple(dict.fromkeys((*shared, key))), cue="harness")
        self._harnesses += [key] * (len(self._levels) == 1 or following == ")")
        return used + (self._low(at + used) in words("harness_ending"))

    def _take_grammar(self, at: int, denied_outside: bool) -> bool:
        level, low, pair = self._levels[-1], self._lows[at], " ".join(self._lows[at : at + 2])
        cue = cues().get(low)
        if pair == "part of" and harness_at(self._lows, at + 2):
            pair = low  # "Part of HELM" is no comparison.
        is_open = not level.candidates or self._joining
        before = self._low(at - 1)
        is_after_pause = before in ("but", "and", "so") or not before.replace("'", "").isalnum()
        if not (words("denial") | words("comparison")).isdisjoint((low, pair)):
            # "No single group" says that the benchmark is there, as several tasks.
            self._any_denial |= pair != "no single"
            self._restart(denied=True, cue=None, leads=False)
        elif low in words("contrast") or low in words("resumption"):
            resumes = low in words("contrast") or is_after_pause
            self._restart(denied=denied_outside or (level.denied and not resumes))
        elif cue:
            # "also tasks" and "task variants" say no less than their first word.
            keeps = level.cue in ("task", "also") and cue in ("task_or_part", "task") and not level.candidates
            leads = level.leads and is_open and cue not in ("dataset", "other")
            self._restart(cue=level.cue if keeps and not self._joining else cue, leads=leads)
        elif low in words("filler") or low.isdigit():
            if not is_open:
                self._restart(cue=None, leads=False)
            elif not (level.candidates and low in words("example")):
                self._restart()
        else:
            return False
        self._is_label &= len(self._levels) > 1 or cue == "task" or low in words("label")
        return True

    def _take_candidate(self, at: int) -> None:
        token, following = self._tokens[at], self._low(at + 1)
        if self._levels[-1].candidates and not self._joining:
            self._restart(cue=None, leads=False)
        level = self._levels[-1]
        if not level.candidates:
            # The listing shares the level's list of candidates, and keeps the rest as it is now.
            self.listings.append(replace(level, after_denial=self._any_denial))
            if len(self._levels) == 1 and token.low not in words("label"):
                self._names.append(self.listings[-1])
        start = max(self._tokens[0].start - self._tokens[0].quoted, token.start - _EVIDENCE_WIDTH, 0)
        candidate = Candidate(
            token.text if len(token.text) <= _LONGEST_WORD else "",
            token.quoted,
            self._text[start : min(self._end, token.end + _EVIDENCE_WIDTH)].strip(),
            "".join(self._said[at + 1 : at + 1 + _REMARK_WORDS]) + "END ",
            alone=not following[:1].isalnum() or following in words("list") or following == "plus",
            labelled=following in words("noun"),
        )
        level.candidates.append(candidate)
        if wording.takes_back(candidate.remark):
            self._any_denial = True
            is_plural = not {"are", "were", "do", "have"}.isdisjoint(self._lows[at + 1 : at + 4])
            for retracted in level.candidates if is_plural else [candidate]:
                retracted.retracted = True
        # Names with underscores make a list even without commas.
        self._joining = "_" in token.text and "_" in following and following not in cues()
        if (harnesses := self._harnesses_after(at + 1 + candidate.labelled)) is not None:
            listing = next(each for each in reversed(self.listings) if each.candidates is level.candidates)
            listing.harnesses, listing.cue = harnesses, listing.cue or "harness"

    def _harnesses_after(self, at: int) -> tuple[str, ...] | None:
        """The harness after a name, as in "foo in HELM" or "foo task (HELM)". A foreign tool gives none."""
        name_at = at + 1 + (self._low(at + 1) == "the")
        is_bracketed = self._low(at) == "(" and self._low(name_at + 1) == ")"
        if not is_bracketed and self._low(at) not in ("in", "under", "from"):
            return None
        if named := harness_at(self._lows, name_at):
            return (named[1],)
        return () if wording.is_a("foreign_tool", self._low(name_at)) else None
