"""A comment for a pull request. It fits GitHub's limit, and a rare change stands out beside a bulk edit."""

import re
from collections import Counter
from typing import NamedTuple

from kg.diff.changes import Diff, Edited, Record
from kg.diff.scores import score_sentence
from kg.diff.sentences import benchmarks, headline, sentences, topic
from kg.diff.values import shown

# GitHub takes 65,536 characters. The rest is for headings, and for whatever a workflow adds.
_MOST_BYTES = 58_000
_LONGEST_OPEN_LIST = 40
_BULK = 20
_EXAMPLES = 3


class _Section(NamedTuple):
    """`groups` holds each record's lines."""

    title: str
    groups: list[list[str]]
    folded: bool = False

    @property
    def size(self) -> int:
        return sum(_size(line) for group in self.groups for line in group)


def code(text: str) -> str:
    """Only inside a code span is text safe from markup, links, emoji and @-mentions alike."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def markdown_of(diff: Diff) -> str:
    sections = [
        _Section("Catalogue", [sentences(change, code, of_catalogue=True) for change in diff.catalogue]),
        _Section("Added", [[_named(record)] for record in diff.added]),
        _Section("Removed", [[_named(record)] for record in diff.removed]),
        *_edits(diff.changed),
        _Section("Scores", [[score_sentence(change, code)] for change in diff.scores]),
        _Section("Links of scores", [[score_sentence(change, code)] for change in diff.relinked]),
    ]
    sections = [section for section in sections if section.groups]
    shares, spare = {}, _MOST_BYTES
    for served, section in enumerate(sorted(sections, key=lambda section: section.size)):
        shares[section.title] = min(section.size, spare // (len(sections) - served))
        spare -= shares[section.title]
    blocks = [_written(section, shares[section.title]) for section in sections]
    return "\n\n".join([f"**{headline(diff)}**", *blocks]) + "\n"


def _named(record: Record) -> str:
    return f"{code(record.id)}: {shown(record.name, code)}"


def _edits(edits: tuple[Edited, ...]) -> list[_Section]:
    told = [
        (edit.id, topic(change, code), sentences(change, code)) for edit in edits for change in edit.changes
    ]
    reach = Counter(subject for _, subject in dict.fromkeys((own, subject) for own, subject, _ in told))
    rare: dict[str, list[str]] = {}
    bulk: dict[str, list[str]] = {}
    repeats: dict[str, Counter[str]] = {}
    for own, subject, said in told:
        in_bulk = reach[subject] >= _BULK
        (bulk if in_bulk else rare).setdefault(own, []).extend(f"{code(own)}: {line}" for line in said)
        if in_bulk:
            repeats.setdefault(subject, Counter()).update(dict.fromkeys(said, 1))
    overview = [[_overview(subject, n, repeats[subject])] for subject, n in reach.most_common() if n >= _BULK]
    return [
        _Section("Changed in many", overview),
        _Section("Other changes" if bulk else "Changed", list(rare.values())),
        _Section("Changed in many, one by one", list(bulk.values()), folded=True),
    ]


def _overview(subject: str, count: int, said: Counter[str]) -> str:
    common = [f"\n  - {n:,} × {line}" for line, n in said.most_common(_EXAMPLES) if n > 1]
    return f"{subject}: {benchmarks(count)}{''.join(common)}"


def _size(line: str) -> int:
    return len(f"- {line}\n".encode())


def _written(section: _Section, budget: int) -> str:
    lines = [(rank, line) for group in section.groups for rank, line in enumerate(group)]
    # Each record's first line goes before any record's second, so that no record takes all the room.
    kept = []
    for index in sorted(range(len(lines)), key=lambda index: lines[index][0]):
        budget -= _size(lines[index][1])
        if budget < 0:
            break
        kept.append(index)
    body = "\n".join(f"- {lines[index][1]}" for index in sorted(kept))
    if hidden := len(lines) - len(kept):
        body += f"\n\n{hidden:,} more did not fit. `kg diff` as text or JSON lists them all."
    if section.folded or len(kept) > _LONGEST_OPEN_LIST:
        return f"<details><summary>{section.title} ({len(lines):,})</summary>\n\n{body}\n\n</details>"
    return f"#### {section.title}\n\n{body}"
