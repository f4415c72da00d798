"""The benchmarks that a body refers to, and whether it says that they are something else."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import groupby

from kg.records.kinds import ID_PATTERN
from kg.resolve.distinctions import SLOT, distinguished
from kg.resolve.entities import Mention
from kg.resolve.vocabulary import patterns

_LONGEST_EVIDENCE = 400
_LONGEST_SENTENCE = 1500
_PATTERNS = patterns("data/mentions", id=ID_PATTERN)


def mentions_of(own_id: str, body: str | None) -> tuple[Mention, ...]:
    """One mention a target, sorted. Its evidence is the sentence that says most: a denial, else a link."""
    if not body or ("`" not in body and ".md" not in body):
        return ()
    text = _inline_links(_prose(body))
    references = [m for m in _PATTERNS.reference.finditer(text) if (m[1] or m[2] or own_id) != own_id]
    if not references:
        return ()
    ends = [0, *map(re.Match.end, _PATTERNS.sentence_end.finditer(text)), len(text)]
    found: dict[str, Mention] = {}
    for number, group in groupby(references, lambda match: bisect_right(ends, match.start())):
        matches = list(group)
        start, end = ends[number - 1], ends[bisect_right(ends, matches[-1].end() - 1)]
        if (heading := _PATTERNS.heading.match(text, start, end)) and heading.end() <= matches[0].start():
            start = heading.end()
        others = _other_things(text, start, end, matches) if end - start <= _LONGEST_SENTENCE else set()
        for match in matches:
            target, linked = match[1] or match[2], bool(match[1])
            mention = Mention(target, _evidence(text, start, end, match), linked, target in others)
            earlier = found.get(target, mention)
            best = max(earlier, mention, key=lambda each: (each.distinct, each.linked))
            found[target] = replace(best, linked=linked or earlier.linked)
    return tuple(found[target] for target in sorted(found))


def _prose(body: str) -> str:
    """The body without its fenced code and comments."""
    if "<!--" in body:
        first, *rest = body.split("<!--")
        body = first + "".join(part.partition("-->")[2] if "-->" in part else part for part in rest)
    if "```" not in body and "~~~" not in body:
        return body
    kept, fence = [], ""
    for line in body.split("\n"):
        mark = line.lstrip()[:3]
        if fence:
            fence = "" if mark == fence else fence
        elif mark in ("```", "~~~") and "```" not in line.lstrip().lstrip("`"):
            fence = mark
            kept.append("")
        else:
            kept.append(line)
    return "\n".join(kept)


def _inline_links(text: str) -> str:
    """Rewrites `[text][label]`, where the label is defined as a record's file, as `[text](ID.md)`."""
    targets = {m[1].casefold(): m[2] for m in _PATTERNS.definition.finditer(text)} if "]:" in text else {}

    def inline(match: re.Match[str]) -> str:
        target = targets.get((match[2] or match[1]).casefold())
        return f"[{match[1]}]({target}.md)" if target else match[0]

    return _PATTERNS.labelled_link.sub(inline, text) if targets else text


def _other_things(text: str, start: int, end: int, matches: list[re.Match[str]]) -> set[str]:
    gaps = []
    for match in matches:
        gaps.append(text[start : match.start()])
        start = match.end()
    sentence = SLOT.join(gap.replace(SLOT, " ") for gap in (*gaps, text[start:end]))
    return {matches[index][1] or matches[index][2] for index in distinguished(sentence)}


def _evidence(text: str, start: int, end: int, match: re.Match[str]) -> str:
    """The sentence, or the part of a long one around the reference."""
    first = max(start, min(match.start() - _LONGEST_EVIDENCE // 2, end - _LONGEST_EVIDENCE))
    last = min(end, first + _LONGEST_EVIDENCE)
    words = " ".join(text[first:last].split()).removeprefix("- ").removeprefix("* ")
    return f"{'…' * (first > start)}{words}{'…' * (last < end)}"
