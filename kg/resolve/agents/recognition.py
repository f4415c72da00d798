"""Whether a span of a clause names an agent, judged by its shape and by the words around it."""

import re
from typing import Literal

from kg.resolve.agents import words
from kg.resolve.agents.identity import Context, organisation, person, without_works
from kg.resolve.agents.spans import Span
from kg.resolve.agents.words import fold, is_a, plain
from kg.resolve.entities import Agent

# A name in a bracket is a gloss more often than a publisher, so each setting asks for more evidence.
Setting = Literal["open", "members", "gloss"]

SEPARATORS = frozenset({",", "/", "&", "+", "and", "plus", "|", "-", "—", "–"})
_LEADS = SEPARATORS | {"", ":", "by", "with", "at", "under", "via", "including", "originally", "also"}
_FOLLOWERS = SEPARATORS | {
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
}
# Publishers that are named more often as the place where something is.
_PLATFORMS = frozenset(
    {"hugging face", "huggingface", "hf", "kaggle", "modelscope", "physionet", "opencompass"}
)
_ACCOUNT = re.compile(
    r"(?:Hugging ?Face|HF|GitHub|Kaggle)(?: community)?"
    r" (?P<kind>user|account|uploader|handle|org|organi[sz]ation) [`'\"@]?(?P<handle>\w[\w.-]*\w)"
)
_SAID_OF_A_PERSON = re.compile(
    r"(?:independent(?: researcher| developer)?|individual|personal \w+|unaffiliated)(?:$|[;,])"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_LIST = 40


class Clause:
    """The spans between two semicolons or full stops of `text`."""

    def __init__(self, text: str, spans: list[Span], context: Context) -> None:
        self._text, self._spans, self._context, self._table = text, spans, context, context.table

    def word(self, index: int) -> str:
        """The lower-case word or mark at an index: "(" for a bracket, and nothing beyond the clause."""
        if not 0 <= index < len(self._spans):
            return ""
        return "(" if self._spans[index].kind == "bracket" else self._spans[index].text.lower()

    def word_before(self, index: int) -> str:
        index -= 2 if self.word(index - 1) == "the" else 1
        # "Researchers from X" are at X, while "questions from X" only came from there.
        is_affiliation = self.word(index) in ("from", "of") and is_a("nobody", self.word(index - 1))
        return "at" if is_affiliation else self.word(index)

    def _word_after(self, index: int) -> str:
        is_placeholder = self.word(index + 1) == "project" and is_a("nobody", self.word(index + 2))
        return self.word(index + 1 + is_placeholder)

    def agent_at(self, index: int, setting: Setting) -> tuple[Agent | None, int]:
        """The agent that starts at a span, and the index of its last span."""
        span = self._spans[index]
        account = _ACCOUNT.match(self._text, span.start)
        if account and setting != "gloss" and not _is_common_word(handle := account["handle"]):
            last = index + sum(other.start < account.end() for other in self._spans[index + 1 : index + 6])
            is_body = account["kind"].startswith("org") or self._table.find(handle)
            return organisation(handle, self._table) if is_body else person(handle), last
        before, after = self.word_before(index), self._word_after(index)
        stands_alone = before in _LEADS and after in _FOLLOWERS
        if not stands_alone and (setting == "gloss" or span.kind == "word"):
            return None, index
        if before in ("a", "an") and not span.text.endswith("-led") and after not in ("team", "group", "lab"):
            return None, index
        if span.kind == "word":
            return self._in_lower_case(index, setting), index
        is_a_site = plain(span.text) in _PLATFORMS and not _platform_publishes(before, after, setting)
        if is_a_site and not (setting == "gloss" and self._is_listed_among_bodies(index)):
            return None, index
        if is_a("places", fold(span.text)) and self._is_an_address(index):
            return None, index
        return self._named(index, setting), index

    def _is_an_address(self, index: int) -> bool:
        """Whether a town that also names a university is just the town, as in "Cambridge, UK"."""
        has_country = self.word(index + 1) == "," and is_a("regions", fold(self.word(index + 2)))
        return has_country or self.word_before(index) in ("in", "on")

    def _in_lower_case(self, index: int, setting: Setting) -> Agent | None:
        word = self._spans[index].text
        if setting == "gloss" or "/" in word or not word[0].isalpha() or _is_common_word(word):
            return None
        if self._context.is_author(word):
            return person(word)
        opens_the_text = setting == "open" and not self._spans[index].start and self.word(1) in ("", "(")
        if self._table.find(word) or (opens_the_text and without_works(word)):
            return organisation(word, self._table)
        return None

    def _named(self, index: int, setting: Setting) -> Agent | None:
        written, after = self._spans[index].text, self.word(index + 1)
        first = self._end_of_list(index, -1)
        if self.word(first - 2) == "universities" and self.word(first - 1) == "of":
            return organisation(f"University of {written}", self._table)
        is_author = self._context.is_author(written)
        name = without_works(written)
        if not is_author and (listed := self._table.find(written) or self._table.find(name)):
            return listed
        if not name or any(is_a(kind, fold(name)) for kind in ("places", "regions", "languages")):
            return None
        if (
            is_author
            or words.looks_like_a_person(name)
            or (words.could_be_a_person(name) and self._stands_as_a_person(index))
        ):
            return person(name) if setting != "gloss" and after not in ("'s", "’s") else None
        agent = organisation(name, self._table)
        if words.is_university(name) and not words.is_generic(name) and " " in name:
            return agent
        if setting == "gloss":
            is_a_body = words.looks_like_a_body(name) and not words.is_generic(name)
            return agent if is_a_body and self._is_listed_among_bodies(index) else None
        if after == "et":
            return None
        if agent.listed or agent.parent:
            return agent
        if words.looks_like_a_body(name):
            return agent if " " in name or not words.is_generic(name) else None
        return organisation(written, self._table) if self._needs_no_more_evidence(index, setting) else None

    def _is_listed_among_bodies(self, index: int) -> bool:
        """Whether a name is in a list that starts or ends with another, which is plainly a body's."""
        ends = {self._end_of_list(index, step) for step in (-1, 1)} - {index}
        return any(
            (self._table.find(name) or words.is_university(name)) and plain(name) not in _PLATFORMS
            for name in (self._spans[end].text for end in ends)
        )

    def _stands_as_a_person(self, index: int) -> bool:
        if (
            self.word(index - 1) in ("researcher", "author", "developer", "student")
            or self.word(index + 1) == "et"
        ):
            return True
        if self.word(index + 1) == "(" and _SAID_OF_A_PERSON.match(self._spans[index + 1].text):
            return True
        neighbours = (self._spans[self._end_of_list(index, step)].text for step in (-1, 1))
        return any(self._context.is_author(name) for name in neighbours) and not self._is_an_affiliation(
            index
        )

    def _is_an_affiliation(self, index: int) -> bool:
        return self.word(index - 1) == "," and not self.word(index + 1)

    def _needs_no_more_evidence(self, index: int, setting: Setting) -> bool:
        """Whether a name of no telling shape stands just where a publisher's would."""
        span = self._spans[index]
        name = span.text
        if len(name) < 2 or self._context.is_family_name(name) or (" " not in name and _is_common_word(name)):
            return False
        if without_works(name) != name and not name.endswith(("Community", "Collaboration")):
            return False
        may_be_a_person = setting == "members" or (self.word(index - 2), self.word(index - 1)) == (
            "led",
            "by",
        )
        if may_be_a_person and (words.could_be_a_person(name) or is_a("family_names", plain(name))):
            return False
        if self.word(index - 1) == "/" and index > 1 and self._spans[index - 2].end + 1 == span.start:
            return False
        if self._could_be_a_town(index):
            return False
        last = self._end_of_list(index, 1)
        is_cited = self.word(last + 1) == "et" or (
            self.word(last + 1) == "(" and _YEAR.fullmatch(self._spans[last + 1].text)
        )
        leads = {self.word_before(index), self.word_before(self._end_of_list(index, -1))}
        return leads <= _LEADS and self._word_after(index) in _FOLLOWERS and not is_cited

    def _could_be_a_town(self, index: int) -> bool:
        """Whether a plain word ends "Example University, Word". A list would have ended with "and"."""
        name = self._spans[index].text
        ends_there = self.word(index + 1) in ("", "(") or is_a("regions", fold(self.word(index + 2)))
        follows_one = self.word(index - 1) == "," and words.is_university(self.word(index - 2))
        return name.istitle() and ends_there and follows_one and self._end_of_list(index, -1) == index - 2

    def _end_of_list(self, index: int, step: int) -> int:
        """The index of the first or last of the names that only commas and "and" part from this one."""
        for _ in range(_LONGEST_LIST):
            other = index + step
            while self.word(other) in (",", "and", "&") and abs(other - index) < 3:
                other += step
            if other == index + step or not self.word(other) or self._spans[other].kind != "name":
                break
            index = other
        return index


def _is_common_word(word: str) -> bool:
    kinds = ("function_words", "prose", "nobody", "topic")
    return all(any(is_a(kind, part) for kind in kinds) for part in plain(word).split())


def _platform_publishes(before: str, after: str, setting: Setting) -> bool:
    is_followed_well = after in _FOLLOWERS or after in ("team", "'s") or is_a("nobody", after)
    is_a_place = before in ("via", "under") or after.startswith("org") or after == "community"
    return setting != "gloss" and before in _LEADS and is_followed_well and not is_a_place
