"""A suite as a POSIX shell script. Whatever comes from a record is quoted, or is in a comment."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from kg.answers.suite.choices import Pick
from kg.harnesses.commands import RESULTS
from kg.harnesses.known import HARNESSES
from kg.phrasing import printable

_PLACEHOLDER = re.compile(r"(pretrained=|model_name=|)(MODEL|SUITE)")
_START = f"""\
#
# Usage: sh THIS_SCRIPT MODEL [OPTION]...
# Each option, such as --limit 10, goes to every command. MODEL may also be set in the environment.
# The results go to {RESULTS}/. Read them with: kg build --results {RESULTS}
"""
_SETUP = """
if [ $# -gt 0 ] && [ "${1#-}" = "$1" ]; then MODEL=$1; shift; fi
if [ -z "${MODEL:-}" ]; then echo "Usage: sh $0 MODEL [OPTION]..." >&2; exit 2; fi
undone=
not_done() { undone="$undone $1"; printf '%s: %s\\n' "$1" "$2" >&2; }
"""
_END = """
if [ -n "$undone" ]; then printf 'Not done:%s\\n' "$undone" >&2; exit 1; fi
"""


def is_ready(line: str) -> bool:
    """False for a command with a blank that the user must fill in, such as `subject=SUBJECT`."""
    return all(value != key.upper() for key, value in re.findall(r"\b([a-z_]+)=([A-Z_]+)\b", line))


def script_of(picks: Sequence[Pick], about: Iterable[str]) -> str:
    harnesses = list(dict.fromkeys(pick.harness for pick in picks if pick.harness in HARNESSES))
    usage = [f"For {harness}: {HARNESSES[harness or ''].usage}" for harness in harnesses]
    if has_several := len(harnesses) > 1:
        usage.append(f"To give one harness another MODEL, set a variable such as {_variable(harnesses[-1])}.")
    start = f"#!/bin/sh\n{_comments(about)}{_START}{_comments(usage)}{_SETUP}"
    return start + "".join(f"\n{''.join(_step(pick, has_several))}" for pick in picks) + _END


def _comments(lines: Iterable[str]) -> str:
    return "".join(f"# {printable(line)}\n" for line in lines)


def _variable(harness: str | None) -> str:
    return f"MODEL_{harness}".upper()


def _step(pick: Pick, has_several: bool) -> Iterator[str]:
    yield _comments([f"{pick.name}: {pick.why}", *pick.command_notes])
    not_done = f"not_done {shlex.quote(pick.benchmark)}"
    if pick.command is None:
        yield f"{not_done} 'no command is known to run it.'\n"
        return
    own_model = has_several and pick.harness in HARNESSES
    values = {
        "MODEL": f'"${{{_variable(pick.harness)}:-$MODEL}}"' if own_model else '"$MODEL"',
        "SUITE": "suite",
    }
    words = [
        found[1] + values[found[2]] if (found := _PLACEHOLDER.fullmatch(word)) else shlex.quote(word)
        for word in shlex.split(pick.command)
    ]
    line = f"{' '.join(words)} \"$@\" || {not_done} 'the command failed.'"
    if not is_ready(pick.command):
        yield f"{_comments([line])}{not_done} 'its command has a blank to fill in. Edit this script.'\n"
    elif pick.runs_model_code:
        refusal = (
            "'it runs code that the model writes. Set ALLOW_MODEL_CODE=1, on a machine that you can discard.'"
        )
        yield f'if [ "${{ALLOW_MODEL_CODE:-}}" = 1 ]; then\n  {line}\nelse\n  {not_done} {refusal}\nfi\n'
    else:
        yield f"{line}\n"
