"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

BUILD = Path("build")
RECORDS = Path("records")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The build folder to read.")]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="The catalogue's settings. Default: kg.toml in the first PATH or its parent folder.",
    ),
]
PathsArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...", help="Record files or folders. Default: records/", show_default=False
    ),
]
ResultsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--results",
        metavar="PATH",
        help="A file or folder of scores; may be repeated. Default: `results` in kg.toml.",
    ),
]
FailOnOption = Annotated[
    Literal["error", "warning", "never"] | None,
    typer.Option(help="The severity that fails the run, with exit code 1. Default: error."),
]
EngineOption = Annotated[
    Literal["auto", "pyshacl"],
    typer.Option(help="The SHACL engine: a fast one where it can be used, or the reference one."),
]
CutoffOption = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The model's training cutoff. A year or a month means its last day."),
]
CommercialOption = Annotated[
    bool, typer.Option("--commercial", help="The data's licence must plainly allow commercial use.")
]
TimeoutOption = Annotated[float, typer.Option(metavar="SECONDS", help="How long a query may run.")]
MaxQueryOption = Annotated[int, typer.Option(metavar="N", help="How long a query's text may be.")]
MaxMemoryOption = Annotated[
    int, typer.Option(metavar="N", help="How much memory a query may use, beside the graph.")
]
MaxResultOption = Annotated[int, typer.Option(metavar="N", help="How large an answer may be.")]
MaxQueriesOption = Annotated[int, typer.Option(metavar="N", help="How many queries run at once.")]
VerboseOption = Annotated[
    bool, typer.Option("--verbose", "-v", help="List every finding, and the files that were skipped.")
]
