"""A record's values inside a sentence: short, on one line, and never markup."""

import re
import unicodedata
from collections.abc import Callable
from os.path import commonprefix
from typing import Any

from kg.diff.changes import spelling
from kg.phrasing import printable

# Makes a value that is already on one line safe in some format.
Mark = Callable[[str], str]

_LONGEST = 100
_CONTEXT = 20
_ONE_WORD = re.compile(r"[\w%][\w./:%+#?=&~@-]*", re.ASCII)
_LIKE_JSON = re.compile(r"true|false|null|[\d.e+-]+")
_DATE = re.compile(r"\d{4}(-\d\d){1,2}")


def shown(value: Any, mark: Mark) -> str:
    if value is None:
        return "(none)"
    text = value if isinstance(value, str) else spelling(value)
    return _marked(_excerpt(text, 0, len(text)), isinstance(value, str), mark)


def shown_change(old: Any, new: Any, mark: Mark) -> str:
    """Long values are cut down to where they start to differ."""
    if old is None or new is None or type(old) is not type(new):
        return f"{shown(old, mark)} → {shown(new, mark)}"
    texts = [value if isinstance(value, str) else spelling(value) for value in (old, new)]
    if max(map(len, texts)) > _LONGEST:
        start = len(commonprefix(texts))  # noqa: RUF071 (these are no paths)
        tail = len(commonprefix([text[start:][::-1] for text in texts]))  # noqa: RUF071
        texts = [_excerpt(text, start - _CONTEXT, len(text) - tail + _CONTEXT) for text in texts]
    return " → ".join(_marked(text, isinstance(old, str), mark) for text in texts)


def _excerpt(text: str, start: int, end: int) -> str:
    if start > 0:
        start = text.find(" ", start - 1, start + _CONTEXT) + 1 or start
    start = max(start, 0)
    end = min(end, start + _LONGEST)
    if end < len(text) and (space := text.rfind(" ", max(start, end - _CONTEXT // 2), end + 1)) > 0:
        end = space
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def _marked(text: str, is_text: bool, mark: Mark) -> str:
    if is_text and not _needs_no_quotes(text):
        text = spelling(text)
    marked = mark(printable(text.replace("\xa0", "\\xa0")))
    # Without this mark, two right-to-left values would change places around their arrow.
    leftward = not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    return f"{marked}\u200e" if leftward else marked


def _needs_no_quotes(text: str) -> bool:
    return bool(_DATE.fullmatch(text) or (_ONE_WORD.fullmatch(text) and not _LIKE_JSON.fullmatch(text)))
