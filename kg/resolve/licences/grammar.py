"""Joins the words of a licence statement into phrases, by the patterns of `data/grammar.toml`."""

from functools import cache
from typing import NamedTuple

from kg.resolve.licences.words import Phrase
from kg.resolve.vocabulary import table


class _Choice(NamedTuple):
    """A kind of phrase, with the tags that it needs and those that it can't have."""

    kind: str
    needed: set[str]
    barred: set[str]
    keeps_tags: bool


class _Piece(NamedTuple):
    choices: list[_Choice]
    quantifier: str
    is_context: bool

    def choice_for(self, phrase: Phrase) -> _Choice | None:
        kind, tags = phrase.kind, phrase.tags
        for choice in self.choices:
            if choice.kind == kind and choice.needed <= tags and choice.barred.isdisjoint(tags):
                return choice
        return None


class _Pattern(NamedTuple):
    pieces: list[_Piece]
    kind: str
    tags: list[str]


def phrases_of(words: list[Phrase]) -> list[Phrase]:
    """What remains of the words when every pattern has been applied."""
    phrases = [Phrase("edge", 0, 0), *words, Phrase("edge", 0, 0)]
    for stage in _stages():
        while any(_apply(pattern, phrases) for pattern in stage):
            pass
    return phrases[1:-1]


def _apply(pattern: _Pattern, phrases: list[Phrase]) -> bool:
    """Joins each run of phrases that matches the pattern, and says whether there was one."""
    kinds, changed = {choice.kind for choice in pattern.pieces[0].choices}, False
    for start in reversed([at for at, phrase in enumerate(phrases) if phrase.kind in kinds]):
        if matched := _match(pattern, phrases, start):
            (first, _), (last, _) = matched[0], matched[-1]
            kind = {"first": phrases[first].kind, "last": phrases[last].kind}.get(pattern.kind, pattern.kind)
            tags = frozenset(pattern.tags).union(*(phrases[at].tags for at, keeps in matched if keeps))
            labels = tuple(label for at, _ in matched for label in phrases[at].labels)
            joined = Phrase(kind, phrases[first].start, phrases[last].end, tags, labels)
            changed |= joined != phrases[first]
            phrases[first : last + 1] = [joined]
    return changed


def _match(pattern: _Pattern, phrases: list[Phrase], at: int) -> list[tuple[int, bool]]:
    """The positions that the pattern joins from `at` on, each with whether its tags are kept."""
    matched = []
    for piece in pattern.pieces:
        start, most = at, len(phrases) if piece.quantifier == "*" else at + 1
        while at < min(most, len(phrases)) and (choice := piece.choice_for(phrases[at])):
            if not piece.is_context:
                matched.append((at, choice.keeps_tags))
            at += 1
        if at == start and not piece.quantifier:
            return []
    return matched


@cache
def _stages() -> list[list[_Pattern]]:
    return [[_pattern(line) for line in stage] for stage in table("licences/data/grammar")["stages"].values()]


def _pattern(line: str) -> _Pattern:
    for name, kinds in table("licences/data/grammar")["lists"].items():
        line = line.replace(f"-{name}", "-" + kinds.replace("|", "|-")).replace(name, kinds)
    left, _, right = line.partition(" -> ")
    pieces, is_context = [], "[" in left
    for word in left.split():
        if word in ("[", "]"):
            is_context = word == "]"
        else:
            choices = [_choice(text) for text in word.rstrip("?*").split("|")]
            pieces.append(_Piece(choices, word[-1] if word[-1] in "?*" else "", is_context))
    kind, *tags = right.split(" +")
    return _Pattern(pieces, kind, tags)


def _choice(text: str) -> _Choice:
    kind, *tags = text.replace("#", " #").replace("~", " ~").split()
    needed, barred = ({tag[1:] for tag in tags if tag[0] == mark} for mark in "#~")
    return _Choice(kind.lstrip("-"), needed, barred, keeps_tags=kind[0] != "-")
