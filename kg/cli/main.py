"""The `kg` program: picks the command, and turns every expected failure into a message and an exit code."""

import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Annotated, Any, NoReturn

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
        app.command(name, **getattr(module, "SETTINGS", {}))(_with_messages(module.command))
    return app


def _with_messages(command: Callable[..., None]) -> Callable[..., None]:
    """Wraps the command itself, since Typer would swallow Ctrl-C and a closed pipe on their way out."""

    @wraps(command)
    def run(*arguments: Any, **options: Any) -> None:
        try:
            try:
                command(*arguments, **options)
            finally:
                sys.stdout.flush()
        except KgError as error:
            _stop(2, str(error))
        except KeyboardInterrupt:
            _stop(130, "interrupted.")
        except BrokenPipeError:
            _stop(141)
        except OSError as error:
            _stop(2, f"{error.filename or 'output'}: {error.strerror or error}.")
        except MemoryError:
            _stop(2, "out of memory.")

    return run


def _stop(code: int, message: str = "") -> NoReturn:
    if message:
        print(f"kg: {message}", file=sys.stderr)
    # Output that could not be written would fail again as Python exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise typer.Exit(code)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        app = make_app(sys.argv[1] if len(sys.argv) > 1 else None)
    except KeyboardInterrupt:
        sys.exit(130)
    app(prog_name="kg")
