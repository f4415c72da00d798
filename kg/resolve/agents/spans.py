"""Cuts text into names, brackets and the words between them. It does not judge what a name stands for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kg.resolve.agents import words
from kg.resolve.agents.bodies import Table
from kg.resolve.agents.words import fold, is_a, plain
from kg.resolve.entities import Agent


class Span(NamedTuple):
    """A bracket's `text` is its inside."""

    kind: Literal["name", "word", "mark", "bracket"]
    text: str
    start: int
    end: int


_TOKEN = re.compile(
    r"(?P<address>(?:https?://|www\.)[^\s;,()]+|(?<![\w/.-])[a-z][a-z0-9_.-]*/[\w.-]+)"
    r"|(?P<word>(?:[^\W\d_]\.-?){2,}|(?:[A-Z]|Inc|Ltd|Co|Corp|Pte|Pvt|Univ|Dept|St|Dr|Prof|Jr|al"
    r"|e\.g)\.(?!\w)"
    r"|\w+(?:(?:[-‐‑–.·*@&+]|['’](?!s\b))\w+)*(?:\+\+)?|['’]s\b)"
    r"|(?P<mark>[-,;:/&+.|—–()\[\]]|(?<=University )[\"“])"
)
_LONGEST_NAME = 20
_ADJECTIVES = ("ical", "ific", "onal", "tial", "rial", "ural", "omic")


def spans_of(text: str, table: Table) -> list[Span]:
    tokens = list(_tokens(text))
    spans: list[Span] = []
    position = 0
    while position < len(tokens):
        end = _end_of_name(text, tokens, position, table)
        if end == position:
            spans.append(tokens[position])
            position += 1
            continue
        start, stop = tokens[position].start, tokens[end - 1].end
        name = Span("name", text[start:stop], start, stop)
        if len(spans) > 1 and spans[-2].kind == "name" and _is_one_name(spans[-2], spans[-1], name, table):
            name = Span("name", text[spans[-2].start : stop], spans[-2].start, stop)
            del spans[-2:]
        spans.append(name)
        position = end
    return spans


def _tokens(text: str) -> Iterator[Span]:
    depth = opened = 0
    for match in _TOKEN.finditer(text):
        if match[0] in "([":
            opened = opened if depth else match.start()
            depth += 1
        elif match[0] in ")]":
            if depth == 1:
                yield Span("bracket", text[opened + 1 : match.start()].strip(), opened, match.end())
            depth = max(depth - 1, 0)
        elif not depth:
            yield Span("mark" if match["mark"] else "word", match[0], *match.span())
    if depth:
        yield Span("bracket", text[opened + 1 :].strip(), opened, len(text))


def _is_capitalised(token: Span) -> bool:
    text = token.text
    if token.kind != "word" or "/" in text:
        return False
    # Scripts with no case, and brands such as "iFLYTEK" and "01.AI", count too.
    first = text.partition("-")[0]
    return first != first.lower() or (text[0].isalpha() and not text[0].islower()) or text.endswith(".ai")


def _end_of_name(text: str, tokens: list[Span], start: int, table: Table) -> int:
    """The index after the name that starts at `start`; `start` itself if none does."""
    if not _is_capitalised(tokens[start]):
        return start
    limit = min(len(tokens), start + _LONGEST_NAME)
    end = _end_of_listed(text, tokens, start, limit, table)
    if end == start:
        if _is_prose(tokens[start : start + 3]):
            return start
        end += 1
    while end < limit:
        step = _continuation(tokens[end:limit], text[tokens[start].start : tokens[end - 1].end], table)
        if not step:
            break
        end += step
    return end


def _end_of_listed(text: str, tokens: list[Span], start: int, limit: int, table: Table) -> int:
    best = start
    for end in range(start, limit):
        token = tokens[end]
        if token.text in (";", ":"):
            break
        ends_a_name = _is_capitalised(token) or token.kind == "bracket" or token.text.isdigit()
        name = text[tokens[start].start : token.end]
        if ends_a_name and (found := table.find(name)) and ("," not in name or _has_a_comma(found, name)):
            best = end + 1
    return best


def _has_a_comma(body: Agent, written: str) -> bool:
    """Whether the comma is the name's own, unlike that in "Princeton, University of Chicago"."""
    last = plain(written.rpartition(",")[2])
    own = any("," in name for name in (body.name, *body.other_names))
    return own or is_a("places", last) or is_a("legal_forms", last)


def _is_prose(tokens: list[Span]) -> bool:
    """Whether the first token has its capital only because it starts a sentence."""
    word = plain(tokens[0].text)
    if is_a("function_words", word) and not tokens[0].text[1:].isupper():
        return word != "a" or not tokens[0].text.endswith(".")
    is_a_kind_of_body = words.looks_like_a_body(word) and not is_a("nobody", word)
    if is_a_kind_of_body and len(tokens) > 1 and tokens[1].text in ("of", "at", "for"):
        return False
    joins_a_topic = len(tokens) > 2 and tokens[1].text in ("and", "&") and is_a("topic", fold(tokens[2].text))
    if is_a("topic", word) and joins_a_topic and _is_capitalised(tokens[2]):
        return False  # "Data and Web Science Group"
    starts_a_name = (
        len(tokens) > 1 and _is_capitalised(tokens[1]) and not is_a("nobody", plain(tokens[1].text))
    )
    return not starts_a_name and all(is_a("prose", part) or is_a("nobody", part) for part in word.split())


def _continuation(rest: list[Span], name: str, table: Table) -> int:
    """How many of the next tokens belong to the name."""
    first = rest[0]
    if _is_capitalised(first):
        return 1
    if first.kind == "word" and first.text in (
        "lab",
        "group",
        "team",
        "consortium",
        "laboratory",
        "initiative",
    ):
        return 0 if table.find(name) and not table.find(f"{name} {first.text}") else 1
    if len(first.text) == 3 and is_a("legal_forms", first.text):
        return 1  # "Example plc". The shorter and longer forms, such as "co" and "limited", are also prose.
    if len(rest) > 1 and first.text == "," and is_a("legal_forms", plain(rest[1].text)):
        return 2
    if first.text in ("'s", "’s"):
        if " for " in name and name.split()[-2] == "for" and not table.find(name):
            return 1  # "Center for Parkinson's Research"
        is_an_owner = table.find(name) or words.looks_like_a_body(name) or " " in name.removeprefix("St. ")
        goes_on = len(rest) > 1 and _is_capitalised(rest[1])
        return 2 if goes_on and (not is_an_owner or rest[1].text == "Hospital") else 0
    for_a_topic = first.text == "for" and len(rest) > 1 and is_a("topic", fold(rest[1].text))
    if for_a_topic and _is_capitalised(rest[1]) and words.is_generic(name) and not table.find(name):
        return 2  # "Machine Learning for Health group" is one name.
    count = 0
    while count < len(rest) and rest[count].kind == "word" and _connects(rest[count].text, name):
        count += 1
    if not 0 < count < len(rest) or not _is_capitalised(rest[count]):
        return 0
    # "Institute for Ethics" goes on; "Example Institute for ExampleBench" has ended.
    is_a_product = not rest[count].text.istitle() and not words.has_a("topic", rest[count].text)
    return 0 if first.text in ("for", "on", "in") and is_a_product else count + 1


def _connects(word: str, name: str) -> bool:
    if word in ("for", "on", "in"):
        last = fold(name).rpartition(" ")[2]
        heads_a_name = is_a("body", last) or is_a("unit", last)
        # "Center for Research on Foundation Models", but not "Google Research for BIG-bench".
        return (heads_a_name and last not in ("research", "team", "ai")) or (
            word != "for" and " for " in name
        )
    return is_a("connectors", word) or is_a("particles", word)


def _shares_a_head(left: str, right: str, table: Table) -> bool:
    """Whether the words on both sides of an "and" lean on one noun, such as "Center" or "Group"."""
    before, after = fold(left).split(), fold(right).split()
    if table.find(left) or words.is_university(left) or (len(after) > 1 and table.find(right)):
        return False
    if len(after) == 2 and words.is_unit(right) and words.is_nameless(right):
        return is_a("topic", before[-1])  # "Example NLP & IR Group"
    if before[-1].endswith(_ADJECTIVES) and after[0].endswith(_ADJECTIVES):
        return True  # "Scientific and Technical Center"
    return ("of" in before or "for" in before) and all(is_a("topic", word) for word in after)


def _is_one_name(left: Span, between: Span, right: Span, table: Table) -> bool:
    """Whether a comma or a small word such as "and" stands inside one name that the table doesn't have."""
    if between.text in ("in", "for", "on"):
        # A subject is no publisher, so it ends the name before it: "Women in Machine Learning".
        is_a_subject = words.is_generic(right.text) and words.has_a("topic", right.text)
        return is_a_subject and left.text.isalpha() and left.text.istitle() and not table.find(left.text)
    if between.text not in (",", "and", "&", "at") or left.end - left.start > 120:
        return False
    before, after = fold(left.text).split(), fold(right.text).split()
    if not before or not after:
        return False
    if is_a("campus_systems", " ".join(before)) and is_a("places", " ".join(after)):
        return between.text in (",", "at")
    if between.text == "at":
        return before[-1] == "university" and is_a("places", " ".join(after))
    has_subject = "of" in before or "for" in before
    if between.text != "," and _shares_a_head(left.text, right.text, table):
        return True
    if table.find(right.text) or is_a("places", " ".join(after)):
        return False
    left_is_body, right_is_body = words.looks_like_a_body(left.text), words.looks_like_a_body(right.text)
    if is_a("topic", before[-1]) and is_a("topic", after[0]):
        if has_subject:
            return (
                not right_is_body
                or after == ["ai"]
                or (words.is_generic(right.text) and not words.is_unit(right.text))
            )
        return (not left_is_body or (len(after) == 1 and not right_is_body)) and not table.find(left.text)
    if between.text == "," or table.find(left.text):
        return False
    if between.text == "&" and len(before) == 1 and not left_is_body:
        return not words.looks_like_a_person(right.text)
    is_plain_word = right.text.istitle() and not right_is_body and not words.looks_like_a_person(right.text)
    return has_subject and is_plain_word and not words.is_university(left.text)
