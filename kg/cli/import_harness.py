"""`kg import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.errors import UsageError

_SKIPPED_SHOWN = 5


def command(
    harness: Annotated[
        str,
        typer.Argument(
            metavar="HARNESS", help="lm_eval, inspect_evals, helm, opencompass, lighteval or mteb."
        ),
    ],
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="The harness's wheel, or a checkout of it.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The file to write. Default: harnesses/HARNESS.json in the catalogue's folder.",
        ),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(
            "--config",
            metavar="FILE",
            help="The catalogue's kg.toml. Default: the catalogue is the current folder.",
        ),
    ] = None,
) -> None:
    """Read a harness's task list into a snapshot, without running its code."""
    from kg.harnesses.importer import import_harness
    from kg.harnesses.known import HARNESSES
    from kg.harnesses.snapshot import to_bytes
    from kg.output import replace_file

    if config and not config.is_file():
        raise UsageError(f"There is no settings file at {config}. Give the catalogue's kg.toml.")
    if output and output.resolve() == source.resolve():
        raise UsageError(f"{output} is the source itself. Give another file to write.")
    snapshot, counts, skipped = import_harness(harness, source)
    target = output or (config.parent if config else Path()) / "harnesses" / f"{snapshot.harness}.json"
    with replace_file(target) as stream:
        stream.write(to_bytes(snapshot))
    if skipped:
        more = f" and {len(skipped) - _SKIPPED_SHOWN} more" if len(skipped) > _SKIPPED_SHOWN else ""
        print(f"Left out, as unreadable: {', '.join(skipped[:_SKIPPED_SHOWN])}{more}.", file=sys.stderr)
    found = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    version = snapshot.version or "(its source states no version)"
    print(f"{HARNESSES[snapshot.harness].name} {version}: {found}.")
    print(f"Wrote {target}.", file=sys.stderr)
