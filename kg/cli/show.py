import json
import shutil
import textwrap
from typing import Annotated, Literal

import typer

from kg.cli.opening import open_and_warn
from kg.cli.options import BUILD, GraphOption
from kg.describe import canonical_ids, commands, derivations, facts, with_notes
from kg.describe.facts import NOT_STATED
from kg.describe.models import ModelProfile
from kg.describe.scores import best_score, model_id
from kg.describe.shown import as_json
from kg.phrasing import counted, printable
from kg.store import BuildFolder, Node
from kg.vocab import BKG, DCT

_LABEL_WIDTH = 15
_WIDEST = 120
_LONGEST_QUOTE = 200


def command(
    name: Annotated[
        str, typer.Argument(metavar="ID", help="A benchmark's id, name or alias, or a model's id.")
    ],
    format: Annotated[
        Literal["text", "json"], typer.Option(help="json holds the whole record, and the derived links.")
    ] = "text",
    graph: GraphOption = BUILD,
) -> None:
    """Show one benchmark, with what was derived from which words, or one model, with its scores."""
    build = open_and_warn(graph)
    if format == "json":
        print(json.dumps(as_json(build, name), indent=1))
        return
    if build.means_model(name):
        _show_model(build, name)
        return
    record_id = build.find_id(name)
    benchmark = build.benchmark(record_id)
    canonical = build.benchmark(canonical_ids(build).get(record_id, record_id))
    is_alias = canonical.term != benchmark.term and canonical.is_a(BKG.Benchmark)
    if is_alias:
        _print_alias(benchmark)
        record_id, benchmark = build.id_of(canonical.term), canonical
    placeholder = benchmark.is_a(BKG.Placeholder)
    title = "a placeholder: other records name it, and it has no record" if placeholder else benchmark.label
    print(f"{record_id}: {printable(title)}\n{benchmark.iri}\n")
    for label, lines in facts(benchmark).items():
        _print_entry(label, lines)
    if build.scores_of(benchmark.term):
        _print_entry(
            "Scores", [*best_score(benchmark), f"kg query leaderboard --param benchmark={record_id}"]
        )
    for position, (ranked, notes) in enumerate(with_notes(commands(benchmark))):
        _print_entry("" if position else "Run it", [ranked.line], wrap=False)
        _print_entry("", notes, indent=2)
    _print_derivations(benchmark)


def _print_alias(alias: Node) -> None:
    """What the alias's own record states. Its silences are left out, since the canonical record follows."""
    print(f"{alias.text(DCT.identifier)}: {printable(alias.label)}, an alias\n{alias.iri}\n")
    for label, lines in facts(alias).items():
        _print_entry(label, [line for line in lines if line != NOT_STATED])
    print("\nThe benchmark's own record is")


def _show_model(build: BuildFolder, name: str) -> None:
    model = ModelProfile(build, name)
    print(f"{printable(model_id(model.ids[0]))}: {printable(model.name)}, a model\n{model.ids[0].iri}\n")
    for label, values in model.facts().items():
        _print_entry(label, [", ".join(values)])
    print(f"\n{counted(len(model.scores), 'score')}")
    for heading, lines in model.score_lines():
        print(printable(heading))
        for number, conditions in lines:
            _print_entry(f"  {number}", [conditions], indent=4)


def _print_derivations(benchmark: Node) -> None:
    rows = derivations(benchmark)
    if rows:
        print("\nDerived (corrections.yaml overrides any of these by its name)")
    explained: set[str] = set()
    for row, before in zip(rows, [None, *rows], strict=False):
        words = row.words if len(row.words) <= _LONGEST_QUOTE else f"{row.words[:_LONGEST_QUOTE]}…"
        _print_entry("" if before and before.link == row.link else row.link, [row.value])
        _print_entry("", [f'from {row.field}: "{words}"'], indent=2)
        # A rule's description is printed once, where it first applies.
        why = [
            f"rule {name}" if name in explained else f"rule {name}: {text}"
            for name, text in row.rules.items()
        ]
        _print_entry("", why, indent=2)
        explained.update(row.rules)


def _print_entry(label: str, lines: list[str], wrap: bool = True, indent: int = 0) -> None:
    """A command is never wrapped, so that it can be copied."""
    width = max(min(shutil.get_terminal_size().columns, _WIDEST) - _LABEL_WIDTH - indent, 30)
    if len(label) >= _LABEL_WIDTH + indent:
        print(label)
        label = ""
    for line in map(printable, lines):
        for piece in (
            textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) if wrap else [line]
        ):
            print(f"{label:<{_LABEL_WIDTH + indent}}{piece}")
            label = ""
