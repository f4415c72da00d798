"""A record's Markdown as HTML that can run nothing and load nothing."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_RECORD_FILE = re.compile(r"(?:\./)?([^/#?:]+)\.md(?:#.*)?", re.IGNORECASE)
# The page's own headings take the first two levels.
_TOP_LEVEL = 3


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    markdown.render("Its rules are compiled on first use, which threads must not race for: [*a*](b).")
    return markdown


def prose(text: str, page_of: Callable[[str], str | None]) -> Markup:
    """`page_of` gives the address for a record's id, or None. A link that leads nowhere becomes its text."""
    markdown = _markdown()
    tokens = markdown.parse(text)
    open_levels: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            open_levels = [*(level for level in open_levels if level < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(_TOP_LEVEL + len(open_levels) - 1, 6)}"
        elif token.type == "table_open":
            token.attrs["tabindex"] = 0  # It scrolls sideways on a phone.
        elif token.children:
            token.children = _inline(token.children, page_of)
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _inline(tokens: list[Token], page_of: Callable[[str], str | None]) -> list[Token]:
    kept, in_link = [], False
    for token in tokens:
        if token.type == "link_open":
            href = _address(str(token.attrs["href"]), page_of)
            in_link = href is not None
            if href:
                token.attrs["href"] = href
                kept.append(token)
        elif token.type == "link_close":
            kept += [token] if in_link else []
            in_link = False
        elif token.type == "image":
            words = Token("text", "", 0, content=f"[image: {token.content}]" if token.content else "[image]")
            source = str(token.attrs["src"])
            if _OUTSIDE.match(source) and not in_link:
                kept += [Token("link_open", "a", 1, {"href": source}), words, Token("link_close", "a", -1)]
            else:
                kept.append(words)
        else:
            kept.append(token)
    return kept


def _address(href: str, page_of: Callable[[str], str | None]) -> str | None:
    if _OUTSIDE.match(href):
        return href
    file = _RECORD_FILE.fullmatch(unquote(href))
    return page_of(file[1].lower()) if file else None
