"""Which scores differ between two builds. Those that a record holds show as changes of that record."""

from collections import Counter
from collections.abc import Iterator

from kg.describe.scores import ScoreRow, model_id
from kg.diff.changes import Relinked, ScoreChange
from kg.diff.values import Mark, shown
from kg.phrasing import counted, printable
from kg.runs import RECORD_SOURCE
from kg.store import BuildFolder
from kg.terms import line_of, text_of
from kg.vocab import BKG, DCT, SKOS


def changed_scores(old: BuildFolder, new: BuildFolder) -> tuple[ScoreChange, ...]:
    """A run's id is a hash of its content, so only the runs that one build lacks are read."""
    old_ids, new_ids = _run_ids(old), _run_ids(new)
    before, after = _scores(old, old_ids - new_ids), _scores(new, new_ids - old_ids)
    changes = []
    for key in before.keys() | after.keys():
        was, now = (Counter(map(_written, rows.get(key, ()))) for rows in (before, after))
        if was != now:
            row = (after.get(key) or before[key])[0]
            values = (tuple(sorted(counts.elements())) for counts in (was - now, now - was))
            benchmark = row.benchmark.text(DCT.identifier)
            changes.append(ScoreChange(key[0], benchmark, row.task, row.conditions, *values))
    return tuple(sorted(changes, key=lambda c: (c.model or "", c.task, c.conditions, c.old, c.new)))


def _run_ids(build: BuildFolder) -> set[str]:
    runs = build.graph.triples([BKG.sourceFormat])
    return {run[:-1].rpartition("/")[2] for run, _, source in runs if text_of(source) != RECORD_SOURCE}


def _scores(build: BuildFolder, run_ids: set[str]) -> dict[tuple[str | None, str], list[ScoreRow]]:
    """By model and protocol."""
    found: dict[tuple[str | None, str], list[ScoreRow]] = {}
    for run_id in run_ids:
        document = "".join(map(line_of, build.graph.document(f"<{build.base}run/{run_id}>")))
        *scores, run = sorted(build.graph.nodes_in([document.encode()]), key=lambda node: node.term)
        for score in scores:
            row = ScoreRow(score, score.node(BKG.protocol), run)
            key = model_id(row.model) or None, row.protocol.iri.rpartition("/")[2]
            found.setdefault(key, []).append(row)
    return found


def _written(row: ScoreRow) -> str:
    return " ± ".join(filter(None, [row.written, row.score.text(BKG.stderrText)]))


def relinked_tasks(old: BuildFolder, new: BuildFolder) -> tuple[Relinked, ...]:
    """The tasks whose unchanged scores belong to another record than before, or to none."""
    before, after = dict(_links(old)), dict(_links(new))
    changed = {(*before[key], after[key][1]) for key in before.keys() & after if before[key] != after[key]}
    return tuple(Relinked(*one) for one in sorted(changed, key=str))


def _links(build: BuildFolder) -> Iterator[tuple[str, tuple[str, str | None]]]:
    for protocol in build.graph.nodes(f"<{build.base}protocol/"):
        benchmark = protocol.node(BKG.scoredBenchmark).text(DCT.identifier)
        is_part = benchmark and protocol.node(BKG.scope).text(SKOS.notation) == "part"
        link = f"{benchmark} (part)" if is_part else benchmark
        yield protocol.iri.rpartition("/")[2], (protocol.text(BKG.taskText) or "", link)


def score_headline(changes: tuple[ScoreChange, ...]) -> str:
    """Such as `3 scores added, 1 changed.`; empty if none differs."""
    counts = {
        "added": sum(max(len(change.new) - len(change.old), 0) for change in changes),
        "removed": sum(max(len(change.old) - len(change.new), 0) for change in changes),
        "changed": sum(min(len(change.old), len(change.new)) for change in changes),
    }
    parts = [(count, verb) for verb, count in counts.items() if count]
    words = [f"{f'{n:,}' if at else counted(n, 'score')} {verb}" for at, (n, verb) in enumerate(parts)]
    return f"{', '.join(words)}." if words else ""


def score_sentence(change: ScoreChange | Relinked, mark: Mark) -> str:
    if isinstance(change, Relinked):
        old, new = (mark(link) if link else "no record" for link in (change.old, change.new))
        return f"the scores of {shown(change.task, mark)}: {old} → {new} [derived]"
    old, new = (", ".join(mark(printable(value)) for value in values) for values in (change.old, change.new))
    what = f"{old} → {new}" if old and new else f"added {new}" if new else f"removed {old}"
    model = shown(change.model, mark) if change.model else "an unnamed model"
    return f"{model} on {shown(change.task, mark)}: {what} ({mark(printable(change.conditions))})"
