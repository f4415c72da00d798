"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

BUILD = Path("build")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The build folder to read.")]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="The catalogue's settings. Default: kg.toml in the first PATH or its parent folder.",
    ),
]
