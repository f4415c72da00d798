"""The `kg` program: picks the command, and turns every expected failure into a message and an exit code."""

import atexit
import gc
import io
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from kg.errors import KgError

# At Python's 700, the cycle collector walks the same records and triples again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# Command name to its module, which holds a function `command`.
COMMANDS = {
    "init": "init",
    "add": "add",
    "rename": "rename",
    "build": "build",
    "validate": "validate",
    "query": "query",
    "show": "show",
    "search": "search",
    "audit": "audit",
    "suite": "suite",
    "lineage": "lineage",
    "export": "export",
    "records": "records",
    "diff": "diff",
    "import": "import_harness",
    "site": "site",
    "serve": "serve",
    "push": "push",
    "mcp": "mcp",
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


class _Command(TyperCommand):
    """Refuses an option that takes one value and is given twice. The parser alone would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(values[option.name or ""], str):
                ctx.fail(f"{option.opts[0]} is given {times} times, and takes one value. Keep one.")
        return super().parse_args(ctx, args)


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
        app.command(name, **{"cls": _Command, **getattr(module, "SETTINGS", {})})(
            _with_messages(module.command)
        )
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
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or Python would walk and free every object just before it ends.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        # With PYTHONUNBUFFERED, Python ignores a write that a full disk cuts short. A buffer reports it.
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        app = make_app(sys.argv[1] if len(sys.argv) > 1 else None)
    except KeyboardInterrupt:
        sys.exit(130)
    app(prog_name="kg")
