"""A benchmark's commands in the order of their rank, each with what is said beside it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.store import Node
from kg.vocab import BKG, SKOS

_SCOPE_NOTES = {
    "part": "It runs only a part of the benchmark.",
    "variant": "It runs a variant or a side task, whose items may differ from the benchmark's.",
}
NO_WHOLE_COMMAND = "No command is known to run the whole benchmark."


class RunCommand(NamedTuple):
    """`scope` is whole, variant or part; a build by release 1.0 has none, and no notes."""

    line: str
    harness: str
    task: str
    scope: str | None = None
    runs_model_code: bool | None = None
    # What MODEL and SUITE stand for in the harness.
    usage: str | None = None
    notes: tuple[str, ...] = ()
    # What the record says of the task, in its own words.
    remarks: tuple[str, ...] = ()


def commands(benchmark: Node, harness: str | None = None) -> list[RunCommand]:
    """With `harness`, only those that run a task which the record lists for that harness."""

    def is_wanted(claim: Node) -> bool:
        return harness is None or claim.notation(BKG.harness) == harness

    if ranked := benchmark.in_order(BKG.runCommand, BKG.rank):
        return [
            _command(one) for one in ranked if not harness or any(map(is_wanted, one.nodes(BKG.forClaim)))
        ]
    unranked = {
        line: RunCommand(line, claim.notation(BKG.harness) or "", claim.text(BKG.taskName) or "")
        for claim in filter(is_wanted, benchmark.nodes(BKG.taskClaim))
        for line in claim.texts(BKG.command)
    }
    return list(unranked.values())


def _command(node: Node) -> RunCommand:
    harness, scope = node.node(BKG.harness), node.notation(BKG.commandScope) or ""
    scope_notes = [_SCOPE_NOTES[scope]] if scope in _SCOPE_NOTES else []
    return RunCommand(
        node.text(BKG.commandLine) or "",
        harness.text(SKOS.notation) or "",
        node.text(BKG.selectedTask) or "",
        scope,
        node.value(BKG.runsModelCode) is True,
        harness.text(BKG.usage),
        (*scope_notes, *node.texts(BKG.commandNote)),
        tuple(node.texts(BKG.recordRemark)),
    )


def with_notes(ranked: Sequence[RunCommand]) -> Iterator[tuple[RunCommand, list[str]]]:
    """Each command and its sentences. A harness's usage and a record's remark are given once."""
    said: set[str] = set()
    for command in ranked:
        lacking = [NO_WHOLE_COMMAND] if command is ranked[0] and command.scope in _SCOPE_NOTES else []
        shared = [command.usage, *(f"The record says: {remark}" for remark in command.remarks)]
        new = [sentence for sentence in shared if sentence and sentence not in said]
        said.update(new)
        yield command, [*lacking, *command.notes, *new]
