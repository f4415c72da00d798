import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import RECORDS
from kg.cli.reporting import wants_colour
from kg.editing.transaction import unified_diff
from kg.errors import UsageError
from kg.findings.formats import render
from kg.findings.text import visible
from kg.importing import AddReport, add
from kg.phrasing import counted
from kg.sources.file import TableOptions


def command(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SOURCE]...", help="Tables, dataset cards, Croissant files, or folders of them."
        ),
    ] = None,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="DIR", help="The folder of records. Scores go to results/ beside it."
        ),
    ] = RECORDS,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="FIELD=COLUMN", help="Read a field from this column; from none if it is empty."
        ),
    ] = None,
    constants: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="FIELD=VALUE", help="Fill a field in every row that has no value for it."
        ),
    ] = None,
    harness: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|all", help="Add the benchmarks that this harness can run."),
    ] = None,
    kind: Annotated[
        Literal["records", "scores"] | None,
        typer.Option("--as", help="What a table lists, where its columns leave a doubt."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="In a conflict, take the new value.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the change as a diff, and write nothing.")
    ] = False,
) -> None:
    """Make records from spreadsheets, dataset cards, Croissant files or a harness's tasks.

    A benchmark that the folder already has is not added again: its empty fields are filled, and each
    value that differs is reported.
    """
    options = TableOptions(_pairs("--map", columns), _pairs("--set", constants), kind)
    report = add(sources or [], output, options, harness or [], overwrite, dry_run)
    for table in report.columns:
        print(visible(f"{table.place}: a table of {table.kind}"), file=sys.stderr)
        width = max((len(heading[:40]) for heading, _ in table.columns), default=0)
        for heading, field in table.columns:
            print(visible(f"  {heading[:80]:{width}}  ->  {field or 'nowhere'}"), file=sys.stderr)
    if report.findings:
        sys.stderr.write(
            "\n" + render(report.findings, "text", verbose=True, colour=wants_colour(sys.stderr)) + "\n"
        )
    if dry_run:
        sys.stdout.writelines(f"{line}\n" for line in unified_diff(report.writes))
    _print_summary(report, output, dry_run)
    if not report.ok:
        raise typer.Exit(1)


def _pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given or []:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals or pairs.setdefault(name, value) != value:
            problem = f"gives {name} a second time" if equals else "has no ="
            raise UsageError(
                f"{flag} {text!r} {problem}. Write it once, as in {flag} dataset.license=Licence."
            )
    return pairs


def _print_summary(report: AddReport, output: Path, dry_run: bool) -> None:
    lines = []
    if report.skipped:
        more = ", …" if len(report.skipped) > 3 else ""
        lines.append(f"Skipped {counted(len(report.skipped), 'file')}: {', '.join(report.skipped[:3])}{more}")
    if report.added or report.changed or report.unchanged or not report.scores:
        changed = f"{len(report.changed):,} changed, {len(report.unchanged):,} unchanged"
        lines.append(f"{output}: {counted(len(report.added), 'record')} added, {changed}.")
    lines += [f"{path}: {counted(count, 'score')} added." for path, count in report.scores.items()]
    results = "".join(f" --results {folder}" for folder in {path.parent for path in report.scores})
    next_step = f"Next: kg build{'' if output == RECORDS else f' {output}'}{results}"
    lines.append("This was a dry run, so nothing was written." if dry_run else next_step)
    print("\n".join(map(visible, lines)), file=sys.stderr)
