"""Cuts a licence statement into clauses that each name one licence at most."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kg.resolve.licences.names import Named, find_licences


class Clause(NamedTuple):
    """The words `before` and `after` a licence's name; with no licence, all of them are `before`.

    `joined` says that only "and", "or" or a comma parts it from the licence before it.
    """

    evidence: str
    before: str
    licence: Named | None = None
    after: str = ""
    joined: bool = False


_BREAK = re.compile(
    r";|(?<!\bal)(?<!e\.g)(?<!i\.e)(?<!\b[A-Z])(?<!\bvs)(?<!Inc)\. | -- | \| "
    r"|,? (?=(?:but|while|whereas|though|although|however)\b)"
    r"|(?:,| and) (?=(?:with |and )?(?:no|none|neither|nothing)\b)"
)
_BRACKET = re.compile(r"[()\[\]]")
_BOUNDARIES = (re.compile(r", "), re.compile(r" (?:and|or|with|plus|vs\.?|versus|[/+&]) |/", re.IGNORECASE))
_ONLY_A_JOIN = re.compile(r"(?:[ ,/+&]|and|or|licen[cs]e|international)*", re.IGNORECASE)
_DEEPEST = 4


def clauses_of(statement: str) -> list[Clause]:
    text = " ".join(statement.split()).replace("—", " -- ")
    text = re.sub("[‐‑–]", "-", text).replace("’", "'")
    return [clause for part in _parts(text, 0) for clause in _by_licence(part)]


def _brackets(text: str) -> Iterator[tuple[int, int]]:
    """The outermost brackets, as the spans of their insides. One left open runs to the end."""
    depth = start = 0
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([":
            start = start if depth else mark.end()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, mark.start()
    if depth:
        yield start, len(text)


def _masked(text: str) -> str:
    """The text with its brackets' insides blotted out, so that no cut falls there."""
    letters = list(text)
    for start, end in _brackets(text):
        letters[start:end] = "_" * (end - start)
    return "".join(letters)


def _parts(text: str, depth: int) -> Iterator[str]:
    start = 0
    for cut in _BREAK.finditer(_masked(text) + ";"):
        if sentence := text[start : cut.start()].strip(" ,"):
            yield from _lift_asides(sentence, depth) if depth < _DEEPEST else [sentence]
        start = cut.end()


def _lift_asides(sentence: str, depth: int) -> list[str]:
    """A bracket's first words describe what it follows. A second thought or licence there stands alone."""
    kept: list[str] = []
    asides: list[str] = []
    position = 0
    for start, end in _brackets(sentence):
        lead = sentence[position : start - 1]
        parts = list(_parts(sentence[start:end], depth + 1))
        stays = bool(parts) and _describes(lead, parts[0])
        kept += [lead, f"({parts[0]})" if stays else ""]
        asides += parts[stays:]
        position = end + 1
    return ["".join([*kept, sentence[position:]]).strip(), *asides]


def _describes(lead: str, inside: str) -> bool:
    names = find_licences(inside)
    if not names:
        return not re.match(r"(?:no|none|neither)\b", inside, re.IGNORECASE)
    # As in "code (MIT)": the bracket holds the name alone, and the words before it are its subject.
    return (
        len(names) == 1
        and bool(_ONLY_A_JOIN.fullmatch(inside[: names[0].start] + inside[names[0].end :]))
        and (bool(lead.strip()))
    )


def _by_licence(part: str) -> Iterator[Clause]:
    names = _without_repeats(find_licences(part))
    if not names:
        yield Clause(part, part)
        return
    masked = _masked(part)
    cuts = [0, *(_cut(masked, left.end, right.start) for left, right in pairwise(names)), len(part)]
    for index, named in enumerate(names):
        start, end = cuts[index], cuts[index + 1]
        joined = index > 0 and bool(_ONLY_A_JOIN.fullmatch(part[names[index - 1].end : named.start]))
        evidence = part[start:end].strip(" ,./+&").removeprefix("and ").removeprefix("or ")
        yield Clause(evidence, part[start : named.start], named, part[named.end : end], joined)


def _without_repeats(names: list[Named]) -> list[Named]:
    """A name spelt out and then abbreviated is one name; the fuller label counts."""
    kept: list[Named] = []
    for named in names:
        if kept and named.start - kept[-1].end <= len(" International License ("):
            short, full = sorted((kept[-1].label, named.label), key=len)
            if short == full or (full.startswith(f"{short}-") and full[len(short) + 1].isdigit()):
                kept[-1] = kept[-1]._replace(label=full)
                continue
        kept.append(named)
    return kept


def _cut(masked: str, start: int, end: int) -> int:
    # In "code is MIT and questions and answers are ...", the first licence's words end with its name.
    if masked.startswith((" and ", ", "), start):
        return start
    for boundary in _BOUNDARIES:
        if marks := list(boundary.finditer(masked, start, end)):
            return marks[-1].start()
    return masked.rfind(")", start, end) + 1 or start
