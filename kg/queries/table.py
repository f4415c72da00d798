"""Rows as a table for a terminal. Nothing is ever cut, and a word such as an id is never split.

The first layout that fits is used: one line a row, with prose wrapped in its column; the same, with a rare
long word pushing the rest of its row down a line; two lines a row, where rows that start alike share their
first line; a block a row.
"""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

from kg.phrasing import printable

_GAP = 2
_INDENT = 2
_NARROWEST_PROSE = 20
# Wrapping a cell over more lines than this reads worse than a block a row does.
_MOST_LINES = 4
_SAMPLE_ROWS = 60
# Pasted into a shell, the first line of a wrapped command would run without its other options.
_NEVER_WRAPPED = "command"


def table_of(names: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> str:
    if not names:
        return "One row, with no columns.\n" if len(rows) == 1 else f"{len(rows)} rows, with no columns.\n"
    cells = [[printable(cell) for cell in row] for row in rows]
    columns = [_Column(name, [row[index] for row in cells]) for index, name in enumerate(names)]
    if _fits(columns, width):
        return _banked([columns], width)
    splits = [split for split in range(1, len(columns)) if _fits_in_two(columns, split, width)]
    if len(cells) < 2 or not splits:
        return _blocks(names, cells, width)
    split = min(reversed(splits), key=lambda split: _height(columns, split, width))
    _fits_in_two(columns, split, width)
    return _banked([columns[:split], columns[split:]], width)


class _Column:
    def __init__(self, name: str, cells: list[str]) -> None:
        self.name, self.cells = name, cells
        lengths = sorted(map(_width, cells))
        words = sorted(max(map(_unbreakable_width, cell.split()), default=0) for cell in cells)
        usual = lengths[len(cells) * 9 // 10]
        readable = max(_width(name), min(usual, _NARROWEST_PROSE), usual // _MOST_LINES)
        self.for_most_words = max(readable, words[len(cells) * 9 // 10])
        self.for_all_words = max(readable, words[-1])
        self.width = self.widest = max(_width(name), lengths[-1])
        if name == _NEVER_WRAPPED:
            self.for_most_words = self.for_all_words = self.widest


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _unbreakable_width(word: str) -> int:
    """Scripts with wide characters, such as Chinese, have no spaces and may break anywhere."""
    return 2 if _width(word) > len(word) else _width(word)


def _share_out(columns: list[_Column], width: int, all_words: bool = True) -> bool:
    """Give each column a width, if they can stand side by side."""
    for column in columns:
        column.width = column.for_all_words if all_words else column.for_most_words
    spare = width - _GAP * (len(columns) - 1) - sum(column.width for column in columns)
    if spare < 0:
        return False
    for served, column in enumerate(sorted(columns, key=lambda column: column.widest - column.width)):
        extra = min(column.widest - column.width, spare // (len(columns) - served))
        column.width += extra
        spare -= extra
    return True


def _fits(columns: list[_Column], width: int) -> bool:
    return _share_out(columns, width) or _share_out(columns, width, all_words=False)


def _fits_in_two(columns: list[_Column], split: int, width: int) -> bool:
    return _fits(columns[:split], width) and _fits(columns[split:], width - _INDENT)


def _height(columns: list[_Column], split: int, width: int) -> int:
    """The lines that the first rows take when the columns from `split` on stand under the others."""
    _fits_in_two(columns, split, width)
    return _banked([columns[:split], columns[split:]], width, _SAMPLE_ROWS).count("\n")


def _wrapped(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    lines = [""]
    for word in text.split():
        for piece in chop_cells(word, width) if _width(word) > len(word) else [word]:
            if lines[-1] and _width(lines[-1]) + 1 + _width(piece) > width:
                lines.append("")
            lines[-1] += f" {piece}" if lines[-1] else piece
    return lines


def _side_by_side(bank: list[_Column], texts: list[str], indent: int, width: int) -> list[str]:
    lines, start, top = [""], indent, 0
    for column, text in zip(bank, texts, strict=True):
        number = top
        for part in _wrapped(text, column.width) if text else []:
            place = max(0, min(start, width - _width(part)))
            while number < len(lines) and lines[number] and _width(lines[number]) + _GAP > place:
                number += 1
                top = number if part == text else top
            lines += [""] * (number + 1 - len(lines))
            lines[number] += " " * (place - _width(lines[number])) + part
            number += 1
        start += column.width + _GAP
    return lines


def _banked(banks: list[list[_Column]], width: int, most_rows: int | None = None) -> str:
    lines = []
    for level, bank in enumerate(banks):
        lines += _side_by_side(bank, [column.name for column in bank], level * _INDENT, width)
    lines.append("-" * width if banks[1:] else (" " * _GAP).join("-" * column.width for column in banks[0]))
    heading = None
    for row in range(len(banks[0][0].cells))[:most_rows]:
        upper = [column.cells[row] for column in banks[0]]
        lower = [column.cells[row] for bank in banks[1:] for column in bank]
        if upper != heading or not any(lower):
            lines += _side_by_side(banks[0], upper, 0, width)
        if any(lower):
            lines += _side_by_side(banks[1], lower, _INDENT, width)
        heading = upper if any(lower) and any(upper) else None
    return "\n".join(lines) + "\n"


def _blocks(names: Sequence[str], rows: list[list[str]], width: int) -> str:
    margin = max(map(_width, names)) + _GAP
    blocks = []
    for row in rows:
        lines = []
        for name, cell in zip(names, row, strict=True):
            room = _width(cell) if name == _NEVER_WRAPPED else max(width - margin, 10)
            for number, part in enumerate(_wrapped(cell, room) if cell else []):
                lines.append(f"{'' if number else name:<{margin}}{part}")
        blocks.append("\n".join(lines or ["(no values)"]) + "\n")
    return "\n".join(blocks)
