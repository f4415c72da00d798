"""What a licence statement says: the licences that it names, what each covers, and the words left over."""

from dataclasses import dataclass
from itertools import groupby

from kg.resolve.licences import names
from kg.resolve.licences.grammar import phrases_of
from kg.resolve.licences.words import OwnWords, Phrase, signals_in, words_of

# Tags, as `data/words.toml` and `data/grammar.toml` give them.
WHOLE_DATA = frozenset({"data", "items", "task"})
DATA = WHOLE_DATA | {"added", "material", "split"}
_OTHER_THINGS = frozenset({"code", "paper", "listing", "site", "other", "package"})
_CODE_OR_COPY = frozenset({"code", "package", "mirror", "unofficial"})
_DATA_PLACES = frozenset({"card", "hub", "mirror", "witness"})
_READ = frozenset({"licence", "silence", "remark"})
_UNDERSTOOD = _READ | {"and", "open", "close", "comma", "colon"}


@dataclass(frozen=True, slots=True)
class Claim:
    """A licence that the statement puts forward.

    Its tags include `named` if its own phrase says what it covers. `signals` are those of the left-over
    words in its clause. It is `firm` if they leave clear what it covers.
    """

    label: str
    tags: frozenset[str]
    evidence: str
    signals: frozenset[str]
    firm: bool


class Statement:
    def __init__(self, text: str, own_words: OwnWords) -> None:
        self._text = text
        self.claims: list[Claim] = []
        # Runs of words that no pattern explains, and the signals in those that may be about the data.
        self.unread: list[str] = []
        self.signals: set[str] = set()
        self.has_remark_on_data = False
        # The tags of each remark that finds no licence. A statement that begins with one gains `opening`.
        self._silences: list[frozenset[str]] = []
        self._opening_signals: frozenset[str] = frozenset()
        phrases = phrases_of(words_of(text, own_words))
        for is_break, clause in groupby(phrases, lambda phrase: phrase.kind in ("stop", "but")):
            if not is_break:
                self._read_clause(list(clause), is_first=not (self.claims or self.unread or self._silences))
        self.opens_with_silence = any("opening" in tags for tags in self._silences)
        self.on_data = [claim for claim in self.claims if self._is_on_data(claim)]

    def _read_clause(self, clause: list[Phrase], is_first: bool) -> None:
        left_over = [phrase for phrase in clause if phrase.kind not in _UNDERSTOOD]
        runs = [list(run) for is_read, run in groupby(clause, lambda p: p.kind in _READ) if not is_read]
        runs = [kept for run in runs if (kept := [phrase for phrase in run if phrase in left_over])]
        unread = [self._words(run[0], run[-1]) for run in runs]
        tags = frozenset().union(*(phrase.tags for phrase in left_over))
        only_denies = all(phrase.kind == "denied" for phrase in left_over)
        signals = frozenset(() if only_denies else signals_in(" ".join(unread)))
        self.unread += unread
        names_a_licence = any(phrase.labels for phrase in clause)
        is_aside = tags & (_OTHER_THINGS if names_a_licence else {"code", "listing"})
        self.has_remark_on_data |= bool(tags & {"data", "material"}) and "request" not in signals
        if tags & DATA or not is_aside or tags & {"says", "same"}:
            self.signals |= signals - ({"own_terms", "mixed"} if tags & {"mirror", "unofficial"} else set())
        if is_first and not names_a_licence:
            self._opening_signals = signals
        opening = {"opening"} if is_first and all(phrase.kind != "licence" for phrase in clause) else set()
        if tags & {"no", "not", "blank"} and tags & {"word", "blank", "says"}:
            self._silences.append(tags | opening | (set() if {"no", "word"} <= tags else {"separate"}))
        for phrase in clause:
            if phrase.kind == "silence":
                self._silences.append(phrase.tags | opening)
            elif phrase.kind == "licence":
                # Left-over words can only help to tell what a licence covers where its own phrase doesn't.
                hints = tags - {"split"} if "place" in phrase.tags or "request" in signals else tags
                about = phrase.tags | ({"named"} if "thing" in phrase.tags else hints)
                is_limited = any(run[0].kind == "for" for run in runs) and not phrase.tags & {"card", *DATA}
                is_limited |= any(run[0].kind == "of" and not tags & DATA for run in runs)
                is_anchored = about & {"place", "witness", "former", *DATA} or signals & {"request", "choice"}
                is_ban = all(names.commercial_use(label) == "forbidden" for label in phrase.labels)
                firm = not left_over or bool((is_anchored or is_ban) and not is_limited)
                evidence = self._words(phrase, phrase)
                self.claims += [Claim(label, about, evidence, signals, firm) for label in phrase.labels]

    def _words(self, first: Phrase, last: Phrase) -> str:
        """The text from one phrase to another, with the bracket that closes one of its own."""
        words = self._text[first.start : last.end]
        return words + ")" * (words.count("(") > words.count(")") and self._text[last.end :][:1] == ")")

    def _is_on_data(self, claim: Claim) -> bool:
        tags = claim.tags
        others = [other for other in self.claims if other is not claim]
        silences = [about for about in self._silences if about & DATA or not about & _CODE_OR_COPY]
        # "The card has no licence tag" leaves room for one elsewhere. "The data has no licence" doesn't.
        outright = [about for about in silences if not about & {"place", "witness", "paper"}]
        denials = [about for about in silences if about & (DATA - {"task"}) or "opening" in about]
        if any({"people", "witness"} <= about for about in silences):
            return False
        if any("data" in about and "separate" not in about for about in outright):
            return False
        if (denials and tags & {"upstream", "origin"}) or (silences and "mirror" in tags and not others):
            return False
        is_open = names.commercial_use(claim.label) == "allowed"
        if "unofficial" in tags:
            return bool(others) and not is_open
        if tags & DATA:
            return True
        if "either" in tags and not tags & _DATA_PLACES:
            # "MIT (card); CC BY-NC 4.0 (paper)" may mean that the paper gives the data that licence.
            is_settled = "paper" in tags and any(other.tags & DATA for other in others)
            return bool(others) and not is_settled and not is_open and "thing" in tags
        is_told = "named" in tags or ("thing" in tags and "card" not in tags)
        if tags & _OTHER_THINGS and (is_told or not tags & _DATA_PLACES):
            return False
        if tags & _DATA_PLACES:
            return True
        if not tags & {"place", "origin"}:
            return not silences or (not denials and not names.is_for_software(claim.label))
        if not names.is_for_software(claim.label) or not is_open:
            return not any(about in outright for about in denials)
        # A software licence on a repository counts for the data only if nothing speaks against that.
        has_own = "own_terms" in self._opening_signals or any(map(_is_for_data, others))
        is_the_codes = any(other.label == claim.label and "code" in other.tags for other in others)
        return not (denials or is_the_codes or (has_own and "conflict" not in self.signals))


def _is_for_data(claim: Claim) -> bool:
    is_bare = not claim.tags & {"thing", "place", "witness"}
    return bool(claim.tags & DATA) or (is_bare and not names.is_for_software(claim.label))
