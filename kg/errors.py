"""The exceptions that benchkg raises on purpose. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class KgError(Exception):
    """The work could not be done. The command line prints the message and exits with 2."""


class UsageError(KgError):
    """A wrong call: an unknown id, name or option value, or a missing path."""


class InputError(KgError):
    """A file that the work needs is damaged, or is not what it should be."""


class OutputError(KgError):
    """The output could not be written. What was there before is unchanged."""


class QueryError(KgError):
    """A query that is malformed, refused or could not be answered."""


def near_matches(wrong: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """The known names that are most like `wrong`, best first, whatever their case."""
    by_folded = {name.casefold(): name for name in sorted(known, reverse=True)}
    return [by_folded[match] for match in get_close_matches(wrong[:200].casefold(), by_folded, limit, 0.7)]


def did_you_mean(wrong: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space; empty if nothing is near."""
    matches = near_matches(wrong, known)
    return f" Did you mean {' or '.join(map(repr, matches))}?" if matches else ""
