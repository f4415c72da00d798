"""A suite, and its formats."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from kg.answers.frames import data_frame
from kg.answers.suite.choices import LeftOut, Pick
from kg.answers.suite.script import script_of
from kg.answers.tabular import check_format, csv_of, markdown_table, markdown_text, terminal_width, wrapped
from kg.export.bibtex import latex_text
from kg.phrasing import counted, printable
from kg.queries.table import table_of

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("text", "markdown", "latex", "csv", "json", "shell")
COLUMNS = (
    *("benchmark", "name", "category", "risk", "saturation", "flags", "why", "released", "items"),
    *("metric", "licence", "citation", "harness", "command"),
)
_PAPER_HEADINGS = ("Benchmark", "Category", "Items", "Released", "Risk", "Saturation", "Licence")


@dataclass(frozen=True)
class Suite:
    """`notes` tell of too few picks, and of given benchmarks that fail a condition. The rest is the call."""

    picks: tuple[Pick, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    topics: tuple[str, ...]
    categories: tuple[str, ...]
    harness: str | None
    commercial: bool
    cutoff: str | None
    size: int

    def __str__(self) -> str:
        return self.render()

    def __iter__(self) -> Iterator[Pick]:
        return iter(self.picks)

    def __len__(self) -> int:
        return len(self.picks)

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    @property
    def summary(self) -> str:
        conditions = [
            self.topics and f"topic {' or '.join(self.topics)}",
            self.categories and f"category {' or '.join(self.categories)}",
            self.harness and f"harness {self.harness}",
            self.commercial and "commercial use",
            self.cutoff and f"released after {self.cutoff}",
        ]
        asked = "; ".join(condition for condition in conditions if isinstance(condition, str))
        return f"A suite of {counted(len(self.picks), 'benchmark')}{f' ({asked})' if asked else ''}."

    def to_pandas(self) -> "pd.DataFrame":
        """The columns of the CSV."""
        return data_frame(COLUMNS, map(_cells, self.picks))

    def render(self, format: str = "text") -> str:
        """What `kg suite --format FORMAT` prints."""
        check_format(format, FORMATS)
        if format == "json":
            return json.dumps({"summary": self.summary, **asdict(self)}, indent=1) + "\n"
        if format == "csv":
            return csv_of(COLUMNS, map(_cells, self.picks))
        if format == "shell":
            return script_of(self.picks, [self.summary, *self.notes])
        return {"text": _text, "markdown": _markdown, "latex": _latex}[format](self)


def _codes(entry: Pick | LeftOut) -> str:
    return " ".join(flag.code for flag in entry.flags)


def _cells(pick: Pick) -> list[object]:
    return [_codes(pick) if column == "flags" else getattr(pick, column) for column in COLUMNS]


def _paper_cells(pick: Pick) -> list[str]:
    items = None if pick.items is None else f"{pick.items:,}"
    cells = [pick.name, pick.category.replace("-", " "), items, pick.released, pick.risk, pick.saturation]
    return [*(cell or "unknown" for cell in cells), pick.licence or "see its terms"]


def _text(suite: Suite) -> str:
    blocks = [wrapped(suite.summary)]
    if suite.picks:
        rows = [[p.benchmark, p.category, p.risk, p.saturation, _codes(p)] for p in suite.picks]
        headings = ["benchmark", "category", "risk", "saturation", "flags"]
        lines = ["Why each is in"]
        for pick in suite.picks:
            lines.append(wrapped(f"{pick.benchmark}: {pick.why}.", 2))
            lines += (wrapped(f"{flag.code}: {flag.verdict}", 4) for flag in pick.flags)
        blocks += [table_of(headings, rows, terminal_width()).rstrip("\n"), "\n".join(lines)]
    if suite.left_out:
        lines = [wrapped(f"{one.benchmark}: {_reasons(one)}", 2) for one in suite.left_out]
        blocks.append("\n".join(["Well known, and left out (`kg audit ID` has the evidence)", *lines]))
    return "\n\n".join([*blocks, *map(wrapped, suite.notes)]) + "\n"


def _reasons(entry: Pick | LeftOut) -> str:
    return " ".join(flag.verdict for flag in entry.flags)


def _markdown(suite: Suite) -> str:
    rows = []
    for pick in suite.picks:
        name, *others = map(markdown_text, _paper_cells(pick))
        rows.append([f"{name} [@{pick.citation}]" if pick.citation else name, *others])
    blocks = [markdown_text(suite.summary), markdown_table(_PAPER_HEADINGS, rows)]
    for title, entries in (
        ("Why each is in", [(pick.name, f"{pick.why}. {_reasons(pick)}".strip()) for pick in suite.picks]),
        ("Well known, and left out", [(one.name, _reasons(one)) for one in suite.left_out]),
    ):
        items = [f"- **{markdown_text(name.strip())}:** {markdown_text(text)}" for name, text in entries]
        blocks += [f"#### {title}", "\n".join(items)] if items else []
    return "\n\n".join([*blocks, *(f"Note: {markdown_text(note)}" for note in suite.notes)]) + "\n"


def _latex(suite: Suite) -> str:
    """A table that needs no package."""

    def text(plain: str) -> str:
        return latex_text(printable(plain).replace('"', "''"))  # LaTeX's default encoding has no such quote.

    rows = []
    for pick in suite.picks:
        name, *others = map(text, _paper_cells(pick))
        # The braces keep a bracket or a star from joining the line break before it.
        rows.append([f"{{{name}}}" + (f"~\\cite{{{pick.citation}}}" if pick.citation else ""), *others])
    lines = [
        "% The keys are those of: kg export bibtex -o benchmarks.bib",
        *(f"% {printable(note)}" for note in suite.notes),
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{2.5pt}",
        rf"\caption{{{text(suite.summary)} Risk is the risk of contamination.}}",
        r"\begin{tabular}{@{}p{0.2\linewidth}p{0.13\linewidth}rllll@{}}",
        r"\hline",
        rf"{' & '.join(_PAPER_HEADINGS)} \\ \hline",
        *(rf"\raggedright {' & '.join(row)} \\" for row in rows),
        r"\hline",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
