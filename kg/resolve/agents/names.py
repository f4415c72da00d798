"""Cuts a statement into clauses, and a clause into names. `recognition` decides what each name stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from kg.resolve.agents import words
from kg.resolve.agents.table import Table
from kg.resolve.agents.words import fold, is_a, plain
from kg.resolve.vocabulary import patterns

PATTERNS = patterns("agents/data/patterns")
_LIST_JOINTS = {",", "and", "&"}
_MOST_PIECES = 5


class Token(NamedTuple):
    """A word, a mark, or a whole bracket."""

    text: str
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Name:
    """A name and its surroundings. A bracket that follows no name has a Name with no text.

    `before` and `after` are the tokens as far as the neighbouring names, without "the".
    """

    text: str
    start: int
    end: int
    before: list[Token]
    after: list[Token] = field(default_factory=list)
    bracket: Token | None = None
    previous: "Name | None" = None
    following: "Name | None" = None
    # The names that only commas and "and" part from this one, itself included.
    members: list["Name"] = field(default_factory=list)

    @property
    def joint(self) -> str:
        return " ".join(token.text for token in self.before).lower()

    @property
    def remark(self) -> str:
        """The text inside its bracket."""
        return self.bracket.text[1:].rstrip(")]").strip() if self.bracket else ""

    @property
    def word_before(self) -> str:
        *_, first, last = "", "", *self.joint.split()
        # "Researchers from X" are at X, while "questions from X" only came from there.
        return "at" if last in ("from", "of") and (is_a(first, "nobody") or first == "led") else last

    @property
    def word_after(self) -> str:
        first = self.after[0].text.lower() if self.after else ""
        return "(" if first[:1] in ("(", "[") else first

    @property
    def stands_alone(self) -> bool:
        """Whether the words around it are those of a list or a credit, and not of a sentence about it."""
        ends_a_credit = not self.after or is_a(self.word_after, "after_a_credit")
        return opens_a_credit(self.word_before) and ends_a_credit


def opens_a_credit(word: str) -> bool:
    return not word or is_a(word, "before_a_credit")


def clauses_of(text: str, table: Table) -> Iterator[tuple[str, list[Name]]]:
    """The text between semicolons and full stops, with its names."""
    tokens: list[Token] = []
    for token in (*_tokens(text), Token(";", 0, 0)):
        if token.text not in (";", "."):
            tokens.append(token)
        elif tokens:
            pieces = _join_pieces(text, _join_connected(text, _capitalised_runs(tokens, table), table), table)
            yield text[tokens[0].start : tokens[-1].end], _in_context(tokens, pieces)
            tokens = []


def _tokens(text: str) -> Iterator[Token]:
    depth = opened = 0
    for match in PATTERNS.token.finditer(text):
        if match[0] in "([":
            opened, depth = opened if depth else match.start(), depth + 1
        elif match[0] in ")]":
            if depth == 1:
                yield Token(text[opened : match.end()], opened, match.end())
            depth = max(depth - 1, 0)
        elif not depth:
            yield Token(match[0], *match.span())
    if depth:
        yield Token(text[opened:], opened, len(text))


def _is_capitalised(word: str) -> bool:
    """Scripts with no case count too, as do brands such as "iFLYTEK" and "01.AI"."""
    first = word.partition("-")[0]
    is_a_brand = first != first.lower() or word.endswith(".ai")
    has_a_capital = word[:1].isalpha() and not word[0].islower()
    return word[:1].isalnum() and "/" not in word and (is_a_brand or has_a_capital)


def _capitalised_runs(tokens: list[Token], table: Table) -> list[Token]:
    runs: list[Token] = []
    texts = ["", *(token.text for token in tokens), ""]
    for index, token in enumerate(tokens):
        before, word, after = texts[index : index + 3]
        if runs and runs[-1].end == tokens[index - 1].end and _extends(runs[-1].text, word, table):
            runs[-1] = Token(f"{runs[-1].text} {word}", runs[-1].start, token.end)
        elif _is_capitalised(word):
            goes_on = before in ("for", "'s", "’s") or (before in ("and", "&") and is_a(fold(word), "topic"))
            if goes_on or table.find(word) or not _is_sentence_start(word, texts[index + 2 : index + 4]):
                runs.append(token)
        elif word[0].isalpha() and "/" not in word and not words.is_common(word) and opens_a_credit(before):
            # A handle, such as "allenai", counts if it is listed or is all that the statement says.
            is_alone = not token.start and after[:1] in ("", "(")
            if is_alone or (table.find(word) and (after[:1] in ("", "(") or is_a(after, "after_a_credit"))):
                runs.append(token)
    return runs


def _extends(name: str, word: str, table: Table) -> bool:
    if PATTERNS.account.fullmatch(name) or " " in word:
        return False
    if is_a(word, "lower_case_endings"):
        return not table.find(name) or bool(table.find(f"{name} {word}"))
    return _is_capitalised(word)


def _is_sentence_start(word: str, following: list[str]) -> bool:
    """Whether a word has its capital only because it starts a sentence."""
    folded, (after, beyond, *_) = plain(word), (*following, "")
    if is_a(folded, "function_words") and not word[1:].isupper():
        return not word.endswith(".")
    if words.is_organisation(word) and not is_a(folded, "nobody") and after in ("of", "at", "for"):
        return False
    if is_a(folded, "topic") and after in ("and", "&") and is_a(fold(beyond), "topic") and beyond.istitle():
        return False
    starts_a_name = _is_capitalised(after) and not is_a(plain(after), "nobody")
    return not starts_a_name and all(is_a(part, "prose", "nobody") for part in folded.split())


def _joined(text: str, left: Token, right: Token) -> Token:
    return Token(text[left.start : right.end], left.start, right.end)


def _join_connected(text: str, runs: list[Token], table: Table) -> list[Token]:
    """Joins runs across words such as "of the" and "for"."""
    pieces = runs[:1]
    for run in runs[1:]:
        if _connects(pieces[-1].text, text[pieces[-1].end : run.start].split(), run.text, table):
            pieces[-1] = _joined(text, pieces[-1], run)
        else:
            pieces.append(run)
    return pieces


def _connects(left: str, gap: list[str], right: str, table: Table) -> bool:
    last, first = fold(left).rpartition(" ")[2], right.split()[0]
    if gap in (["'s"], ["’s"]):
        is_an_owner = table.find(left) or words.is_organisation(left) or " " in left.removeprefix("St. ")
        return not is_an_owner or first == "Hospital"
    if gap[:1] in (["'s"], ["’s"]) and len(gap) == 2:
        return gap[1] == "and" and " for " in left  # "Center for Parkinson's and Related Disorders"
    if not gap or gap[0] not in ("for", "on", "in"):
        return bool(gap) and all(is_a(word, "connectors", "particles") for word in gap)
    # "Institute for Ethics" is one name, while "Example Institute for ExampleBench" is not.
    if gap[1:] not in ([], ["the"]) or not (first.istitle() or words.has_a(first, "topic")):
        return False
    if is_a(last, "body", "unit") and last not in ("research", "team", "ai"):
        return not (gap[0] == "in" and words.place(right))
    is_a_subject = words.has_a(first, "topic") and not table.find(left)
    is_plain = words.is_generic(left) or (words.is_generic(right) and (left.isalpha() or is_a(last, "topic")))
    return (gap[0] != "for" and " for " in left) or (is_a_subject and is_plain)


def _join_pieces(text: str, pieces: list[Token], table: Table) -> list[Token]:
    """Joins pieces across commas and "and": first for the longest listed name, then by their words."""
    names: list[Token] = []
    index = 0
    while index < len(pieces):
        rest = pieces[index : index + _MOST_PIECES]
        count = next((n for n in range(len(rest), 1, -1) if _is_listed_whole(text, rest[:n], table)), 1)
        name, index = _joined(text, rest[0], rest[count - 1]), index + count
        if names and _is_one_name(names[-1].text, text[names[-1].end : name.start].strip(), name.text, table):
            name = _joined(text, names.pop(), name)
        names.append(name)
    return [part for name in names for part in _parent_and_unit(name, table)]


def _is_listed_whole(text: str, pieces: list[Token], table: Table) -> bool:
    """The table ignores punctuation, yet "Google, DeepMind" is two names, and "Meta (FAIR)" has a bracket."""
    whole = _joined(text, pieces[0], pieces[-1]).text
    is_a_list = all(table.find(piece.text) for piece in pieces) and not words.place(pieces[-1].text)
    return "(" not in whole and bool(table.find(whole)) and not (is_a_list and ("," in whole or "/" in whole))


def _is_one_name(left: str, gap: str, right: str, table: Table) -> bool:
    before, after = fold(left).split(), fold(right).split()
    if gap not in (*_LIST_JOINTS, "at") or not before or not after or len(left) > 120:
        return False
    if gap == "," and is_a(plain(right), "legal_forms"):
        return True
    if words.place(right):
        has_campuses = is_a(fold(left), "campus_systems") or (gap, before[-1]) == ("at", "university")
        return has_campuses and gap in (",", "at")
    has_subject, right_is_whole = "of" in before or "for" in before, words.is_organisation(right)
    if gap == "at" or (table.find(right) and not (has_subject and gap != "," and is_a(fold(right), "topic"))):
        return False
    if gap != "," and any(table.find(f"{left} and {' '.join(after[:n])}") for n in (1, 2, 3)):
        return True  # "Hong Kong University of Science and Technology NLP Group"
    if is_a(before[-1], "topic") and is_a(after[0], "topic"):
        if has_subject:
            return not right_is_whole or (words.is_generic(right) and not words.is_unit(right))
        is_an_ending = gap != "," and (words.needs_a_parent(right) or len(after) == 1)
        return not table.find(left) and (is_an_ending or not words.is_organisation(left))
    if gap == "," or table.find(left) or words.is_person(right):
        return False
    if len(before) == 1 and (gap == "&" or words.is_common(left)) and not words.is_organisation(left):
        return True  # "Example & Sample Group", "National and Example University"
    return has_subject and right.istitle() and not right_is_whole and not words.is_university(left)


def _parent_and_unit(name: Token, table: Table) -> list[Token]:
    """Two names where a university's full name runs into that of its listed part."""
    for space in re.finditer(" ", name.text if words.is_university(name.text) else ""):
        head, tail = name.text[: space.start()], name.text[space.end() :]
        if (unit := table.find(tail)) and unit.parent and unit.parent == table.find(head):
            cut = name.start + space.start()
            return [Token(head, name.start, cut), Token(tail, cut + 1, name.end)]
    return [name]


def _in_context(tokens: list[Token], pieces: list[Token]) -> list[Name]:
    names: list[Name] = []
    starts, gap, end = {piece.start: piece for piece in pieces}, list[Token](), 0
    for token in tokens:
        if token.start < end or (token.text.lower() == "the" and token.start not in starts):
            continue
        if piece := starts.get(token.start):
            names.append(Name(*piece, before=gap))
            gap, end = [], piece.end
            continue
        if names:
            names[-1].after.append(token)
        if token.text[0] not in "([":
            gap.append(token)
            continue
        # After "and collaborators", a bracket is about them and not about the name before.
        is_parted = any(not t.text.isalpha() or is_a(t.text, "nobody", "function_words") for t in gap)
        if is_parted or not (names and len(gap) <= 2 and names[-1].bracket is None):
            names.append(Name("", token.start, token.end, gap))
        names[-1].bracket, gap = token, []
    for name in names:
        name.members = [name]
    for name, following in pairwise(names):
        name.following, following.previous = following, name
        if following.text and following.before and set(following.joint.split()) <= _LIST_JOINTS:
            following.members = name.members
            name.members.append(following)
    return names
