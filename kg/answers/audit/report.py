"""An audit's result, and its formats."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, NamedTuple

from kg.answers.audit.replacement import Replacement
from kg.answers.audit.standing import ClaimedScore
from kg.answers.flags import WEAK, Flag
from kg.answers.frames import data_frame
from kg.answers.profiles import UNKNOWN
from kg.answers.tabular import (
    check_format,
    csv_of,
    markdown_table,
    markdown_text,
    terminal_width,
    wrapped,
)
from kg.phrasing import counted
from kg.queries.table import table_of

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("text", "markdown", "csv", "json")
COLUMNS = (
    *("claim", "benchmark", "risk", "saturation", "flags", "replacement", "nearest"),
    *("model", "score", "standing", "evidence"),
)
HEADINGS = ("no.", "claim", "benchmark", "risk", "saturation", "flags")
_MOST_SCORES_SHOWN = 5


class Remark(NamedTuple):
    """One line about a claim, for people to read."""

    label: str
    text: str
    addresses: tuple[str, ...] = ()


@dataclass(frozen=True)
class AuditedClaim:
    """`benchmark` is None where no one record fits; `nearest` then holds leads, which are no answer."""

    claim: str
    benchmark: str | None = None
    name: str | None = None
    risk: str = UNKNOWN
    saturation: str = UNKNOWN
    flags: tuple[Flag, ...] = ()
    replacement: Replacement | None = None
    no_replacement: str | None = None  # why a weak claim has none
    nearest: tuple[str, ...] = ()
    model: str | None = None
    scores: tuple[ClaimedScore, ...] = ()
    sources: tuple[str, ...] = ()  # the first that the record cites

    @property
    def codes(self) -> list[str]:
        return [flag.code for flag in self.flags]

    @property
    def is_weak(self) -> bool:
        return not WEAK.isdisjoint(self.codes)


@dataclass(frozen=True)
class Audit:
    """One entry of `claims` for each claim, in the order given. `notes` say what was not read."""

    claims: tuple[AuditedClaim, ...]
    cutoff: str | None = None
    commercial: bool = False
    notes: tuple[str, ...] = ()
    stated_cutoffs: tuple[str, ...] = ()  # those that the files state for their models, if none was given

    def __str__(self) -> str:
        return self.render()

    def __iter__(self) -> Iterator[AuditedClaim]:
        return iter(self.claims)

    def __len__(self) -> int:
        return len(self.claims)

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    @property
    def summary(self) -> str:
        weak = sum(claim.is_weak for claim in self.claims)
        unknown = sum(claim.benchmark is None for claim in self.claims)
        clear = sum(not claim.flags for claim in self.claims)
        counts = {
            "weak": weak,
            "not in the catalogue": unknown,
            "with other flags": len(self.claims) - weak - unknown - clear,
            "with no flag": clear,
        }
        listed = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        cutoff = f"The training cutoff is {self.cutoff}." if self.cutoff else "No training cutoff was given."
        if self.stated_cutoffs:
            dates = ", ".join(self.stated_cutoffs)
            cutoff = f"Where a file states its model's training cutoff, that is used: {dates}."
        licences = "checked for commercial use" if self.commercial else "not checked"
        return f"{counted(len(self.claims), 'claim')}: {listed or 'none'}. {cutoff} Licences were {licences}."

    def to_pandas(self) -> "pd.DataFrame":
        """The columns of the CSV."""
        return data_frame(COLUMNS, map(_cells, self.claims))

    def render(self, format: str = "text") -> str:
        """What `kg audit --format FORMAT` prints."""
        check_format(format, FORMATS)
        if format == "json":
            return json.dumps({"summary": self.summary, **asdict(self)}, indent=1) + "\n"
        if format == "csv":
            return csv_of(COLUMNS, map(_cells, self.claims))
        return _markdown(self) if format == "markdown" else _text(self)


def remarks(audit: Audit) -> Iterator[list[Remark]]:
    """What there is to say of each claim. Evidence that an earlier claim had is not repeated."""
    first_with: dict[Flag, int] = {}
    described: set[str | None] = set()
    for number, claim in enumerate(audit.claims, 1):
        said, repeated = [], dict[int, list[str]]()
        for flag in claim.flags:
            if flag.record and (earlier := first_with.setdefault(flag, number)) != number:
                repeated.setdefault(earlier, []).append(flag.code)
            else:
                said.append(Remark(flag.code, _cited(flag)))
        said += [Remark(", ".join(codes), f"As for claim {earlier}.") for earlier, codes in repeated.items()]
        if claim.nearest:
            said.append(Remark("Nearest names", f"{', '.join(claim.nearest)}. None is taken for this claim."))
        compared = [score for score in claim.scores if score.standing]
        said += [Remark("Score", _scored(score)) for score in compared[:_MOST_SCORES_SHOWN]]
        if more := compared[_MOST_SCORES_SHOWN:]:
            said.append(Remark("Score", f"{len(more):,} more are in the CSV and the JSON."))
        if claim.benchmark not in described:
            described.add(claim.benchmark)
            said += _advice(claim)
        yield said


def table_rows(audit: Audit) -> Iterator[list[str]]:
    has_several_models = len({claim.model for claim in audit.claims} - {None}) > 1
    for number, claim in enumerate(audit.claims, 1):
        label = claim.claim + (f" [{claim.model}]" if has_several_models and claim.model else "")
        flags = " ".join(claim.codes) or "none"
        yield [str(number), label, claim.benchmark or "", claim.risk, claim.saturation, flags]


def _advice(claim: AuditedClaim) -> Iterator[Remark]:
    if replacement := claim.replacement:
        flags = f" Its own flags: {', '.join(replacement.flags)}." if replacement.flags else ""
        yield Remark("Replacement", f"{replacement.benchmark}, {replacement.reason}.{flags}")
    elif claim.no_replacement:
        yield Remark("No replacement", claim.no_replacement)
    if claim.flags and claim.sources:
        yield Remark("The record cites", "", claim.sources)


def _cited(flag: Flag) -> str:
    source = flag.record and f"(Record {flag.record}, {flag.date or 'undated'}.)"
    return " ".join(filter(None, [flag.verdict, flag.evidence, source]))


def _scored(score: ClaimedScore) -> str:
    about = ", ".join(filter(None, [score.model, score.metric]))
    return f"{score.score}{f' ({about})' if about else ''}. {score.standing}".strip()


def _cells(claim: AuditedClaim) -> list[str | None]:
    return [
        *(claim.claim, claim.benchmark, claim.risk, claim.saturation, " ".join(claim.codes)),
        claim.replacement.benchmark if claim.replacement else None,
        " ".join(claim.nearest) or None,
        claim.model,
        "; ".join(score.score for score in claim.scores) or None,
        " | ".join(_scored(score) for score in claim.scores if score.standing) or None,
        " | ".join(f"{flag.code}: {_cited(flag)}" for flag in claim.flags) or None,
    ]


def _text(audit: Audit) -> str:
    rows = list(table_rows(audit))
    blocks = [table_of(HEADINGS, rows, terminal_width()).rstrip("\n"), wrapped(audit.summary)]
    for row, said in zip(rows, remarks(audit), strict=True):
        if said:
            lines = (wrapped(f"{label}: {text}{' '.join(addresses)}", 2) for label, text, addresses in said)
            blocks.append("\n".join([wrapped(f"{row[0]}. {row[1]}"), *lines]))
    return "\n\n".join(blocks) + "\n"


def _markdown(audit: Audit) -> str:
    rows = [list(map(markdown_text, row)) for row in table_rows(audit)]
    blocks = [audit.summary, markdown_table([heading.capitalize() for heading in HEADINGS], rows)]
    for row, said in zip(rows, remarks(audit), strict=True):
        if said:
            blocks.append(f"#### {row[0]}. {row[1]}")
            blocks.append("\n".join(map(_markdown_item, said)))
    blocks += [f"Note: {markdown_text(note)}" for note in audit.notes]
    return "\n\n".join(blocks) + "\n"


def _markdown_item(remark: Remark) -> str:
    links = " ".join(f"<{address}>" for address in remark.addresses)
    return f"- **{remark.label}:** {markdown_text(remark.text)}{links}"
