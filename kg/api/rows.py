"""The answer to a SELECT query, for Python and notebooks."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from kg.answers.frames import data_frame
from kg.phrasing import counted
from kg.queries import Answer
from kg.terms import Value

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS_SHOWN = 50
_DATE = "^^<http://www.w3.org/2001/XMLSchema#date>"


class Rows(list[dict[str, Value | None]]):
    """A list of dicts that knows its `columns`, the query's `caveat`, and `notes` on its parameters."""

    def __init__(self, answer: Answer, caveat: str | None, notes: Sequence[str]) -> None:
        super().__init__(answer.dicts())
        self.columns, self.caveat, self.notes = list(answer.variables), caveat, list(notes)
        self._days = [
            column
            for column, terms in zip(answer.variables, zip(*answer.rows, strict=True), strict=False)
            if any(terms) and all(term.endswith(_DATE) for term in terms if term)
        ]

    def to_pandas(self) -> "pd.DataFrame":
        """Whole numbers and booleans keep their type where some are missing.

        A column of whole dates becomes dates. One that holds a year or a month alone stays text.
        """
        frame = data_frame(self.columns, ([row.get(column) for column in self.columns] for row in self))
        import pandas as pd

        for column in self.columns:
            values = [row.get(column) for row in self]
            if column in self._days:
                frame[column] = pd.to_datetime(values, errors="coerce")
            elif any(value is not None for value in values):
                frame[column] = pd.array(values)
        frame.attrs.update(caveat=self.caveat, notes=self.notes)
        return frame

    def _repr_html_(self) -> str:
        def line(tag: str, values: Sequence[Value | None]) -> str:
            cells = (f"<{tag}>{escape('' if value is None else str(value))}</{tag}>" for value in values)
            return f"<tr>{''.join(cells)}</tr>"

        rows = (line("td", [row.get(column) for column in self.columns]) for row in self[:_MOST_ROWS_SHOWN])
        shown = f", of which the first {_MOST_ROWS_SHOWN} are shown" if len(self) > _MOST_ROWS_SHOWN else ""
        remarks = [f"{counted(len(self), 'row')}{shown}.", *self.notes]
        remarks += [f"Caveat: {self.caveat}"] if self.caveat else []
        below = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
        return f"<table>{line('th', self.columns)}{''.join(rows)}</table>{below}"
