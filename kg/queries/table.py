"""Rows as a table for a terminal. Nothing is ever cut, and a word such as an id is never split.

The first layout that fits is used: one line a row, with prose wrapped in its column; two lines a row;
a block a row.
"""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

_GAP = 2
_INDENT = 2
_NARROWEST_PROSE = 20
# Wrapping a cell over more lines than this reads worse than a block a row does.
_MOST_LINES = 4
_SPACES = {"\n": " ", "\r": " ", "\t": " ", "\xa0": " ", "\u200c": "\u200c", "\u200d": "\u200d"}


def printable(text: str) -> str:
    """One line that a terminal only shows: escapes and changes of direction are spelt out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else _SPACES.get(c) or ascii(c)[1:-1] for c in text)


def table_of(names: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> str:
    if not names:
        return "One row, with no columns.\n" if len(rows) == 1 else f"{len(rows)} rows, with no columns.\n"
    cells = [[printable(cell) for cell in row] for row in rows]
    columns = [_Column(name, [row[index] for row in cells]) for index, name in enumerate(names)]
    if _share_out(columns, width):
        return _banked([columns], len(cells), width)
    if len(cells) > 3:
        for split in range(1, len(columns)):
            if _share_out(columns[:split], width) and _share_out(columns[split:], width - _INDENT):
                return _banked([columns[:split], columns[split:]], len(cells), width)
    return _blocks(names, cells, width)


class _Column:
    def __init__(self, name: str, cells: list[str]) -> None:
        self.name, self.cells = name, cells
        texts = {name, *cells}
        self.widest = max(map(_width, texts))
        longest_word = max((_width(word) for text in texts for word in text.split()), default=0)
        lengths = sorted(map(_width, cells))
        usual = lengths[len(lengths) * 9 // 10]
        self.narrowest = max(longest_word, min(usual, _NARROWEST_PROSE), usual // _MOST_LINES)
        self.width = self.widest


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _share_out(columns: list[_Column], width: int) -> bool:
    """Give each column a width, if they can stand side by side."""
    spare = width - _GAP * (len(columns) - 1) - sum(column.narrowest for column in columns)
    if spare < 0:
        return False
    for left, column in enumerate(sorted(columns, key=lambda column: column.widest - column.narrowest)):
        extra = min(column.widest - column.narrowest, spare // (len(columns) - left))
        column.width = column.narrowest + extra
        spare -= extra
    return True


def _wrapped(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    lines = [""]
    for word in text.split():
        # Scripts such as Chinese have no spaces to break at.
        for piece in [word] if _width(word) == len(word) else chop_cells(word, width):
            if lines[-1] and _width(lines[-1]) + 1 + _width(piece) > width:
                lines.append("")
            lines[-1] += f" {piece}" if lines[-1] else piece
    return lines


def _side_by_side(bank: list[_Column], texts: list[str], indent: int) -> list[str]:
    wrapped = [_wrapped(text, column.width) for column, text in zip(bank, texts, strict=True)]
    lines = []
    for number in range(max(map(len, wrapped))):
        line = " " * indent
        for column, parts in zip(bank, wrapped, strict=True):
            part = parts[number] if number < len(parts) else ""
            line += part + " " * (column.width - _width(part) + _GAP)
        lines.append(line.rstrip())
    return lines


def _banked(banks: list[list[_Column]], count: int, width: int) -> str:
    lines = []
    for level, bank in enumerate(banks):
        lines += _side_by_side(bank, [column.name for column in bank], level * _INDENT)
    if len(banks) == 1:
        lines += _side_by_side(banks[0], ["-" * column.width for column in banks[0]], 0)
    else:
        lines.append("-" * width)
    for row in range(count):
        for level, bank in enumerate(banks):
            lines += _side_by_side(bank, [column.cells[row] for column in bank], level * _INDENT)
    return "\n".join(lines) + "\n"


def _blocks(names: Sequence[str], rows: list[list[str]], width: int) -> str:
    margin = max(map(_width, names)) + _GAP
    blocks = []
    for row in rows:
        lines = []
        for name, cell in zip(names, row, strict=True):
            for number, part in enumerate(_wrapped(cell, max(width - margin, 10)) if cell else []):
                lines.append(f"{'' if number else name:<{margin}}{part}")
        blocks.append("\n".join(lines or ["(no values)"]) + "\n")
    return "\n".join(blocks)
