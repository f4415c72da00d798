"""The rows of a LaTeX `tabular`, as a paper's source has them."""

import re

from kg.sources.tables.sheets import Row, Sheet

_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
TABULAR = re.compile(r"\\begin\{tabular[x*]?\}(.*?)(?:\\end\{tabular[x*]?\}|\Z)", re.S)
_LAYOUT = re.compile(rf"\A(?:\s*\[\w*\])?(?:{_GROUP})+")
_COMMENT = re.compile(r"(?<!\\)%.*")
_ROW_END = re.compile(r"\\\\(?:\[[^\]]*\])?")
_SPAN = re.compile(rf"\\multicolumn\{{(\d{{1,2}})\}}{_GROUP}")
# Commands whose arguments are no part of a cell's text.
_DROPPED = re.compile(
    rf"\\(?:cite\w*|ref|label|footnote\w*|tnote|textsuperscript|c\w*(?:rule|line)|\w*color|href)"
    rf"(?:\(\w*\)|\[[^\]]*\])*{_GROUP}|\\multirow{_GROUP}(?:{_GROUP}|\*)|\$\^[^$]*\$"
)
_SIGNS = {
    r"\pm": "±",
    r"\diamond": "◇",
    r"\tau": "τ",
    "~": " ",
    r"\%": "%",
    r"\&": "&",
    r"\_": "_",
    r"\#": "#",
}
_MARKUP = re.compile(r"\\[a-zA-Z]+|\\.|[{}$~]")


def tabular_sheet(body: str, line: int) -> Sheet:
    """`body` follows `\\begin{tabular}` on this line. A cell that spans columns is repeated in each."""
    rows: list[Row] = []
    for text in _ROW_END.split(_LAYOUT.sub("", _COMMENT.sub("", body))):
        cells = []
        for cell in re.split(r"(?<!\\)&", text):
            plain = _MARKUP.sub(lambda mark: _SIGNS.get(mark[0], ""), _DROPPED.sub("", _SPAN.sub("", cell)))
            cells += [" ".join(plain.split())] * (int(span[1]) if (span := _SPAN.search(cell)) else 1)
        if any(cells):
            rows.append(Row(len(rows) + 1, line + len(rows), cells))
    return Sheet(None, rows)
