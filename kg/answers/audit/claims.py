"""A claim: a benchmark's name at one place in a source, with the scores that are given for it there."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.answers.names import Names
from kg.runs import Run, Score
from kg.sources.tables.score_layout import SCORE_TEXT

_BULLET = re.compile(r"(?:[-*+•]|\d{1,4}[.)])\s+")
_SEPARATOR = re.compile(r"\s*[:=,;\t]\s*|\s+[-\u2013\u2014]\s+|\s+(?=\(?\d)")
_LIST_MARK = re.compile(r"[,;](?![^()]*\))")
_LONGEST_LINE = 2000
# The name runs to the end of its clause, so that `50% on MATH level 5` is never read as MATH.
_SCORE_ON = re.compile(
    r"(?<![\w.+-])(?P<value>\d+\.\d+|\d+(?= ?%)) ?(?P<unit>%)?(?: accuracy)? on (?:the )?"
    r"(?P<name>[A-Z](?:\([^()]*\)|[^(),;:]){0,80}?)"
    r"(?=[,;:)]|[.!](?: |$)|$| (?:and|but|while|which|versus|vs|compared)\b)"
)
_BEFORE_A_GAIN = re.compile(r"\bby (?:\w+ ){0,2}$")


class Claim(NamedTuple):
    """`name` is `text` without a score that is written in it. A score comes with the run that holds it."""

    text: str
    name: str
    scores: tuple[tuple[Run, Score], ...] = ()


def claims_of_runs(runs: Iterable[Run]) -> Iterator[Claim]:
    """One claim for each task of each run."""
    for run in runs:
        by_task: dict[tuple[str, str | None, str | None], list[tuple[Run, Score]]] = {}
        for score in run.scores:
            by_task.setdefault((score.task, score.subset, score.dataset_config), []).append((run, score))
        yield from (Claim(task, task, tuple(scores)) for (task, *_), scores in by_task.items())


def claims_of_line(line: str, names: Names) -> list[Claim]:
    """A line is a name, a name with its score, several of those parted by commas, or a sentence."""
    line = line.strip()
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    whole = _with_score(line, names)
    if names.match(whole.name).benchmark or len(line) > _LONGEST_LINE:
        return [whole]
    if phrases := claims_of_prose(line):
        return phrases
    listed = [_with_score(piece.strip(), names) for piece in _LIST_MARK.split(line) if piece.strip()]
    return listed if sum(bool(names.match(claim.name).benchmark) for claim in listed) > 1 else [whole]


def claims_of_prose(text: str) -> list[Claim]:
    """Each phrase such as `86.4% on MMLU`. In `better by 2% on MMLU` the number is no score."""
    return [
        _scored(found[0], Score(found["name"], None, found["value"], found["unit"]))
        for found in _SCORE_ON.finditer(text)
        if not _BEFORE_A_GAIN.search(text[max(found.start() - 30, 0) : found.start()])
    ]


def _scored(text: str, score: Score) -> Claim:
    return Claim(text, score.task, ((Run("table", None, (score,)), score),))


def _with_score(text: str, names: Names) -> Claim:
    if len(text) > _LONGEST_LINE or names.match(text).benchmark:
        return Claim(text, text)
    for separator in _SEPARATOR.finditer(text):
        name, rest = text[: separator.start()], text[separator.end() :]
        found = SCORE_TEXT.fullmatch(rest[1:-1] if rest[0:1] + rest[-1:] == "()" else rest)
        if name and found and _is_score(found, is_set_apart=separator[0] != " " or name.endswith(")")):
            score = Score(
                name,
                None,
                found["value"].replace(",", "."),
                found["unit"],
                found["error"],
                shots=int(found["shots"]) if found["shots"] else None,
            )
            return _scored(text, score)
    return Claim(text, text)


def _is_score(found: re.Match[str], is_set_apart: bool) -> bool:
    """A number that may be a year, a version or a size stays in the name, as in `Terminal-Bench 2.1`."""
    number = found["value"]
    if not re.fullmatch(r"[-+]?\d*[.,]?\d+", number):
        return False
    if found["unit"] or found["error"] or re.fullmatch(r"(?:[1-9]\d|100)[.,]\d+|0[.,]\d\d+", number):
        return True
    return is_set_apart and not re.fullmatch(r"(?:19|20)\d\d|\d(?:\.\d)?", number)
