"""The pages that list scores: a benchmark's leaderboard, a model, a run and a protocol."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kg.describe.models import ModelProfile
from kg.describe.scores import (
    Entry,
    Ranking,
    ScoreRow,
    by_benchmark,
    model_id,
    rankings,
    score_rows,
    source_name,
)
from kg.runs import RECORD_SOURCE
from kg.site.contents import Contents, once
from kg.site.document import Document, DocumentRenderer
from kg.site.files import Files
from kg.site.layout import render
from kg.site.links import Links
from kg.site.pages.answers import model_audit, unlinked_tasks
from kg.site.paging import Page, paged
from kg.site.plot import Dated, Plot, plot_of
from kg.terms import Term
from kg.vocab import BKG

# What a benchmark's own page shows. The rest is on its leaderboard's pages.
_MOST_RANKINGS, _MOST_LIMITED_RUNS, _MOST_ROWS = 4, 2, 10
_LEADERBOARDS_KEPT = 4


class Shown(NamedTuple):
    """Some entries of a ranking, as one table."""

    ranking: Ranking
    entries: list[Entry]
    plot: Plot | None


class Preview(NamedTuple):
    total: int
    tables: list[Shown]


@once
def _rankings(contents: Contents) -> Callable[[Term], list[Ranking]]:
    """A server is asked for one leaderboard's pages in turn, and cannot keep all leaderboards."""
    return lru_cache(_LEADERBOARDS_KEPT)(lambda term: rankings(score_rows(contents.build, [term])))


def preview(contents: Contents, benchmark: Term) -> Preview | None:
    """None where the record holds all of the scores itself, since its page lists those anyway."""
    found = _rankings(contents)(benchmark)
    sources = {entry.row.run.text(BKG.sourceFormat) for ranking in found for entry in ranking.entries}
    if sources <= {RECORD_SOURCE}:
        return None
    whole, limited = ([one for one in found if one.kind == kind] for kind in ("whole", "limited"))
    first = [*whole[:_MOST_RANKINGS], *limited[:_MOST_LIMITED_RUNS]]
    plots = ((one, plot) for one in first if (plot := _plot(one)))
    plotted, plot = next(plots, (None, None))
    tables = [Shown(one, one.entries[:_MOST_ROWS], plot if one is plotted else None) for one in first]
    return Preview(sum(len(one.entries) for one in found), tables)


def _plot(ranking: Ranking) -> Plot | None:
    dated = [
        Dated(date, row.value or 0, f"{row.model.label if row.model else 'Unnamed model'}: {row.shown}")
        for row, _, _ in (ranking.entries if ranking.kind == "whole" else ())
        if (date := row.date or row.run.text(BKG.statedRelease))
    ]
    return plot_of(dated, ranking.lower_is_better)


def leaderboard_files(contents: Contents, benchmark: Term) -> Files:
    if not contents.build.scores_of(benchmark):
        return {}
    found = _rankings(contents)(benchmark)
    places = [(index, entry) for index, ranking in enumerate(found) for entry in ranking.entries]

    def page(one: Page[tuple[int, Entry]]) -> str:
        tables = []
        for index, group in groupby(one.items, lambda place: place[0]):
            ranking, entries = found[index], [entry for _, entry in group]
            tables.append(
                Shown(ranking, entries, _plot(ranking) if entries[0] is ranking.entries[0] else None)
            )
        values = {"b": contents.graph.node(benchmark), "page": one, "tables": tables, "total": len(places)}
        return render("leaderboard.html", contents, Links(contents, one.path), None, **values)

    return paged(f"{contents.path_of(benchmark)}/leaderboard", places, page)


def model_files(contents: Contents, document: Document) -> Files:
    """None of them for a model without scores, whose page is that of any shared node."""
    folder, node = contents.path_of(document.term), document.node(document.term)
    model = ModelProfile(contents.build, model_id(node))

    def page(one: Page[ScoreRow]) -> str:
        audited = model_audit(contents, model) if one.number == 1 else []
        values = {
            "model": model,
            "node": node,
            "page": one,
            "audited": audited,
            "unlinked": unlinked_tasks(model),
        }
        return render("model.html", contents, Links(contents, one.path), folder, **values)

    return paged(folder, model.scores, page) if model.scores else {}


def run_files(contents: Contents, document: Document) -> Files:
    """The pages of a run with its scores, or the page of a protocol."""
    folder, node = contents.path_of(document.term), document.node(document.term)
    scores = (one for one in document.nodes.values() if one.is_a(BKG.Score))
    rows = by_benchmark(ScoreRow(score, score.node(BKG.protocol), node) for score in scores)

    def page(one: Page[ScoreRow]) -> str:
        links = Links(contents, one.path)
        values = {"node": node, "page": one, "total": len(rows), "source": source_name(node)}
        return render(
            "run.html", contents, links, folder, reading=DocumentRenderer(document, links), **values
        )

    return paged(folder, rows, page)


@once
def run_paths(contents: Contents) -> list[str]:
    """The path of each run and each protocol."""
    return [contents.path_of(term) for term, _, _ in contents.graph.triples([BKG.sourceFormat, BKG.taskText])]


@once
def example_values(contents: Contents) -> dict[str, str]:
    """A benchmark and two models that have scores on it, for the examples of the queries on scores."""
    for benchmark, _, _ in contents.graph.triples([BKG.bestScore]):
        for ranking in _rankings(contents)(benchmark)[:1]:
            models = list(dict.fromkeys(model_id(e.row.model) for e in ranking.entries[:_MOST_ROWS]))
            if len(models) > 1:
                return {"benchmark": contents.build.id_of(benchmark), "model": models[0], "other": models[1]}
    return {}
