"""The tables and the other lines of a Markdown document. Tables may also be in HTML or LaTeX."""

import re
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token

from kg.answers.audit.latex import TABULAR, tabular_sheet
from kg.sources.tables.sheets import Row, Sheet

_FORMATTING = re.compile(
    r"</?(?:a|b|br|center|div|em|font|i|ins|p|small|span|strong|sub|sup|u)\b[^>]*>", re.I
)
_FOOTNOTE_MARK = re.compile(r"<sup>[^<]{0,8}</sup>|\[\^\w+\]", re.I)
_HTML_TABLE = re.compile(r"<table\b.*?(?:</table>|\Z)", re.I | re.S)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n.*?\n---[ \t]*$", re.S | re.M)
_WIDEST_SPAN = 100


class Document(NamedTuple):
    """A block is a paragraph or a list, as numbered lines. A plain list of names is not `is_marked_up`."""

    tables: list[Sheet]
    blocks: list[list[tuple[int, str]]]
    is_marked_up: bool


def read_document(text: str) -> Document:
    def blanked(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    body = _FRONT_MATTER.sub(blanked, text)
    tables = [_html_table(one[0], body.count("\n", 0, one.start()) + 1) for one in _HTML_TABLE.finditer(body)]
    body = _HTML_TABLE.sub(blanked, body)
    tables += [tabular_sheet(one[1], body.count("\n", 0, one.start()) + 1) for one in TABULAR.finditer(body)]
    body = TABULAR.sub(blanked, body)
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
    blocks: list[list[tuple[int, str]]] = []
    tokens, rows = parser.parse(_FOOTNOTE_MARK.sub("", body)), list[Row]()
    starts_bold = False
    for before, token in zip(tokens[:1] + tokens, tokens, strict=False):
        line = token.map[0] + 1 if token.map else 0
        if token.level == 0 and token.nesting == 1:
            blocks.append([])
        if token.type == "table_open":
            tables.append(Sheet(None, rows := []))
        elif token.type == "tr_open":
            rows.append(Row(len(rows) + 1, line, []))
        elif token.type == "inline" and before.type in ("th_open", "td_open"):
            rows[-1].cells.append(" ".join(_plain(token).split()))
            starts_bold = starts_bold if rows[-1].cells[1:] else token.content.startswith(("**", "__", "<b>"))
        elif token.type == "tr_close" and starts_bold and not any(rows[-1].cells[1:]):
            rows[-1].cells[:] = rows[-1].cells[:1] * len(rows[-1].cells)  # Markdown's way to span a row.
        # A rule under the last name of a list makes that name a heading.
        elif token.type == "inline" and (before.type == "paragraph_open" or before.markup == "-"):
            blocks[-1] += enumerate(_plain(token).split("\n"), line)
    is_marked_up = bool(tables) or body != text or any(token.type == "heading_open" for token in tokens)
    return Document(tables, [block for block in blocks if block], is_marked_up)


def _plain(inline: Token) -> str:
    pieces = ("\n" if child.type.endswith("break") else child.content for child in inline.children or ())
    return re.sub(" +", " ", _FORMATTING.sub(" ", "".join(pieces)))


def _html_table(html: str, line: int) -> Sheet:
    """A cell that spans rows or columns is repeated in each."""
    rows, grid = BeautifulSoup(_FOOTNOTE_MARK.sub("", html), "html.parser")("tr"), dict[int, dict[int, str]]()
    for number, row in enumerate(rows):
        column = 0
        for cell in row(["td", "th"], recursive=False):
            while column in grid.get(number, ()):
                column += 1
            text = " ".join(cell.get_text(" ").split())
            for below in range(number, min(number + _span(cell, "rowspan"), len(rows))):
                spanned = range(column, column + _span(cell, "colspan"))
                grid.setdefault(below, {}).update(dict.fromkeys(spanned, text))
    return Sheet(
        None,
        [
            Row(number + 1, line + number, [cells.get(column, "") for column in range(max(cells) + 1)])
            for number, cells in sorted(grid.items())
        ],
    )


def _span(cell: Tag, attribute: str) -> int:
    given = str(cell.get(attribute, ""))
    return min(int(given), _WIDEST_SPAN) if re.fullmatch(r"[1-9][0-9]{0,3}", given) else 1
