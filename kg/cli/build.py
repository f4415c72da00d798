import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import (
    BUILD,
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
from kg.phrasing import counted
from kg.pipeline import Job, build
from kg.workers import usable_cores


def command(
    paths: PathsArgument = None,
    results: ResultsOption = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The build folder.")] = BUILD,
    base: Annotated[str | None, typer.Option(metavar="IRI", help="What the graph's IRIs start with.")] = None,
    fail_on: FailOnOption = None,
    all_tasks: Annotated[
        bool | None,
        typer.Option("--all-tasks/--no-all-tasks", help="Add every task of every harness snapshot."),
    ] = None,
    previous: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The last published build, whose IRIs are kept alive.")
    ] = None,
    engine: EngineOption = "auto",
    config: ConfigOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Turn records and result files into a checked graph.

    A build that fails leaves the last good one in place. With --fail-on never, it builds what can be
    read and lists what it left out.
    """
    paths = paths or [RECORDS]
    settings = load_config(paths, config).overridden(base, fail_on, all_tasks, results or None)
    settings = replace(settings, previous=previous or settings.previous)
    with progress_bar() as progress:
        report = build(Job(paths, settings, engine, cores=usable_cores(), progress=progress), output)
    if report.findings:
        sys.stderr.write(render(report.findings, "text", verbose=verbose, colour=wants_colour(sys.stderr)))
    print_skipped(report, verbose)
    if not report.ok:
        print(f"The build failed, so {output} was not written.", file=sys.stderr)
        raise typer.Exit(1)
    if report.left_out:
        print(f"Left out {counted(len(report.left_out), 'record')}:", file=sys.stderr)
        for file, record_id in report.left_out:
            print(f"  {file}" + (f" ({record_id})" if record_id else ""), file=sys.stderr)
    counts = ", ".join(counted(count, name.removesuffix("s")) for name, count in report.counts.items())
    scores = f", {counted(report.scores, 'score')}" if report.scores else ""
    print(f"Built {output}: {counts}{scores}.", file=sys.stderr)
