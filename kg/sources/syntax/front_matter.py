"""Splits a Markdown page into front matter and body, and tells a record by the start of its file."""

import re
from typing import NamedTuple

from kg.records.raw import Unreadable

PAGE_SUFFIXES = frozenset((".md", ".markdown"))
YAML_SUFFIXES = frozenset((".yaml", ".yml"))
JSON_SUFFIXES = frozenset((".json", ".jsonl", ".ndjson"))
SKIP_HINT = 'If the file is no record, start its name with "_" or move it away.'

JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
_OPENING = re.compile(r"\s*+---[ \t]*+(?:\n|\Z)")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)")
_COMMENTS = r"\s*+(?>(?:#[^\n]*+\s*+)*)"
_ONLY_COMMENTS = re.compile(_COMMENTS + r"\Z")
_YAML_START = re.compile(_COMMENTS + r"""(?:---|%YAML|(?:-\s++)?\{?["']?[\w-]++["']?[ \t]*+:)""")
_CODE_FENCE = re.compile(r"\s*+```")
_YAML_KEY = re.compile(r"""^(?:- |  )?["']?(?:id|page)["']?[ \t]*+:""", re.MULTILINE)
_TOP_KEY = re.compile(r"""^["']?(?:id|page)["']?[ \t]*+:""", re.MULTILINE)
_JSON_KEY = re.compile(r'"(id|category|page|body|models_covered)"\s*+:')


class FrontMatter(NamedTuple):
    text: str
    line: int
    body: str
    body_line: int


def looks_like_a_record(head: str) -> bool:
    """Whether the start of a file, of any name, shows that it is meant as a record."""
    if JSON_START.match(head):
        keys = set(_JSON_KEY.findall(head))
        return bool(keys & {"page", "body", "models_covered"}) or keys >= {"id", "category"}
    return bool(_YAML_START.match(head) and _YAML_KEY.search(head))


def has_front_matter(head: str) -> bool:
    return bool(_OPENING.match(head) or _TOP_KEY.search(head))


def split_page(text: str, suffix: str) -> FrontMatter | None:
    """A page's two parts, or None where the text is plain YAML."""
    if _CODE_FENCE.match(text):
        fix = "Remove the lines with ``` at its start and its end."
        raise Unreadable("syntax-error", "The file is wrapped in a Markdown code fence.", fix, 1)
    opening = _OPENING.match(text)
    if not opening:
        if suffix in PAGE_SUFFIXES and (_CLOSING.search(text) or not looks_like_a_record(text)):
            fix = f'Start the file with "---", the fields, and "---" again. {SKIP_HINT}'
            raise Unreadable("not-a-record", "The page does not start with front matter.", fix, 1)
        return None
    line = 1 + text.count("\n", 0, opening.end())
    closing = _CLOSING.search(text, opening.end() - 1)
    if not closing:
        if suffix in PAGE_SUFFIXES:
            fix = 'Add a line with only "---" after the last field.'
            raise Unreadable("syntax-error", "The front matter is never closed.", fix, max(line - 1, 1))
        return None
    body = text[closing.end() :]
    if suffix in YAML_SUFFIXES and (_ONLY_COMMENTS.match(body) or _YAML_START.match(body)):
        return None
    if suffix not in PAGE_SUFFIXES and looks_like_a_record(body):
        return None
    body_line = 1 + text.count("\n", 0, len(text) - len(body.lstrip()))
    return FrontMatter(text[opening.end() : closing.start() + 1], line, body, body_line)
