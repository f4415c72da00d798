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
from kg.pipeline import Job, check
from kg.validate import report_turtle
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
    config: ConfigOption = None,
    verbose: VerboseOption = False,
) -> None:
    """List every flaw in records, result files or an RDF file, with its place and fix. Writes nothing."""
    paths = paths or [RECORDS]
    settings = load_config(paths, config).overridden(None, fail_on, None, results or None)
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
