"""The `kg` program: picks the command, and turns every expected failure into a message and an exit code."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from kg.errors import KgError

# Command name to its module, which holds a function `command`.
COMMANDS = {
    "init": "init",
    "build": "build",
    "validate": "validate",
    "query": "query",
    "show": "show",
    "lineage": "lineage",
    "export": "export",
    "records": "records",
    "diff": "diff",
    "import": "import_harness",
    "site": "site",
    "serve": "serve",
    "push": "push",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"benchkg {version('benchkg')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Build, check, query and publish a knowledge graph of AI benchmarks.

    Start with: kg init demo && cd demo && kg build && kg query benchmarks
    """


def make_app(only: str | None = None) -> typer.Typer:
    """The program; with `only`, just that command, so that it starts without importing the others."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in [only] if only in COMMANDS else COMMANDS:
        module = import_module(f"kg.cli.{COMMANDS[name]}")
        app.command(name, **getattr(module, "SETTINGS", {}))(module.command)
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        try:
            make_app(arguments[0] if arguments else None)(arguments, prog_name="kg")
        except SystemExit as stop:
            sys.stdout.flush()
            return int(stop.code or 0)
    except KgError as error:
        print(f"kg: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("kg: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"kg: {error.filename or 'output'}: {error.strerror or error}.", file=sys.stderr)
    return 2


def main() -> None:
    sys.exit(run(sys.argv[1:]))
