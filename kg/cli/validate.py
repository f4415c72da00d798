import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import (
    RECORDS,
    ConfigOption,
    EngineOption,
    FailOnOption,
    PathsArgument,
    ResultsOption,
    VerboseOption,
)
from kg.cli.progress import progress_bar
from kg.cli.reporting import print_skipped, wants_colour
from kg.config import load_config
from kg.findings.formats import render
from kg.findings.text import visible
from kg.phrasing import counted
from kg.pipeline import Job, check
from kg.validate import is_rdf_file, report_turtle
from kg.workers import usable_cores


def command(
    paths: PathsArgument = None,
    results: ResultsOption = None,
    format: Annotated[
        Literal["text", "json", "sarif", "github", "turtle"],
        typer.Option(help="How to print the findings; turtle is the SHACL report."),
    ] = "text",
    engine: EngineOption = "auto",
    shapes: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="SHACL shapes of your own, to check as well.")
    ] = None,
    fail_on: FailOnOption = None,
    fix: Annotated[
        bool, typer.Option("--fix", help="First mend the findings that have one right answer, and list them.")
    ] = False,
    config: ConfigOption = None,
    verbose: VerboseOption = False,
) -> None:
    """List every flaw in records, result files or an RDF file, with its place and fix."""
    paths = paths or [RECORDS]
    settings = load_config(paths, config).overridden(None, fail_on, None, results or None)
    if fix:
        _fix([path for path in paths if not (path.is_file() and is_rdf_file(path))])
    with progress_bar() as progress:
        checked = check(Job(paths, settings, engine, shapes or (), usable_cores(), progress))
    findings = checked.report.findings
    if format == "turtle":
        violations = [replace(found, severity=its.severity) for its, found in checked.violations.items()]
        others = [finding for finding in findings if finding not in checked.violations]
        sys.stdout.buffer.write(report_turtle(violations, others))
    else:
        sys.stdout.write(render(findings, format, verbose=verbose, colour=wants_colour(sys.stdout)))
    print_skipped(checked.report, verbose)
    if not checked.report.ok:
        raise typer.Exit(1)


def _fix(paths: list[Path]) -> None:
    from kg.editing.fixes import fix

    fixed = fix(paths) if paths else []
    for finding in fixed:
        print(
            visible(f"fixed {finding.file}:{finding.line}: {finding.message} [{finding.code}]"),
            file=sys.stderr,
        )
    print(f"Fixed {counted(len(fixed), 'finding')}.", file=sys.stderr)
