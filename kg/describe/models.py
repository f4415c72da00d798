"""One model: what the sources say of it under any of its ids, and its scores."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from kg.describe.scores import ScoreRow, by_benchmark, model_id, score_rows
from kg.phrasing import counted
from kg.store import BuildFolder, Node
from kg.terms import Term
from kg.vocab import BKG, DCT

_ORIGINS = {"Checkpoint of": BKG.checkpointOf, "Adapted from": BKG.adaptationOf, "Base model": BKG.baseModel}
_MOST_PARTS_LISTED = 6


class ModelProfile:
    """`ids` are the nodes of all the model's ids. The one that stands for them all is first."""

    def __init__(self, build: BuildFolder, wanted: str) -> None:
        self.ids = [build.model(one) for one in build.model_ids(wanted)]
        # A card's name for a model is better than that of a table, which may name one service of it.
        named = sorted(self.ids, key=lambda one: (one.label == model_id(one), not one.text(BKG.hubId)))
        self.name = named[0].label
        self.scores = by_benchmark(score_rows(build, [one.term for one in self.ids]))
        self.variants = build.model_variants([one.term for one in self.ids])

    def texts(self, predicate: Term) -> list[str]:
        return sorted({text for one in self.ids for text in one.texts(predicate)})

    def nodes(self, predicate: Term) -> list[Node]:
        return list({node.term: node for one in self.ids for node in one.nodes(predicate)}.values())

    @property
    def origins(self) -> dict[str, list[Node]]:
        return {label: nodes for label, link in _ORIGINS.items() if (nodes := self.nodes(link))}

    def facts(self) -> dict[str, list[str]]:
        """Values by label, in reading order. What no source states is left out."""
        found = {
            "Other ids": [model_id(one) for one in self.ids[1:]],
            "Maker": [maker.label for maker in self.nodes(BKG.provider)],
            "Hugging Face": self.texts(BKG.hubId),
            "Released": self.texts(BKG.releaseDate),
            "Cutoff": self.texts(BKG.trainingCutoff),
            **{label: list(map(model_id, nodes)) for label, nodes in self.origins.items()},
            "Made from it": list(map(model_id, self.variants)),
        }
        return {label: values for label, values in found.items() if values}

    def score_lines(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """A heading for each benchmark, with each score and its conditions. Many parts are only counted."""
        for heading, group in groupby(self.scores, _heading):
            rows = list(group)
            if len(rows) > _MOST_PARTS_LISTED and not rows[0].is_whole:
                yield heading, [(counted(len(rows), "score"), "kg query model-scores lists them")]
            else:
                yield heading, [(_number(row), f"{row.conditions} ({row.source})") for row in rows]

    def as_json(self) -> dict[str, Any]:
        return {
            "id": model_id(self.ids[0]),
            "iri": self.ids[0].iri,
            "name": self.name,
            "facts": {label.lower().replace(" ", "_"): values for label, values in self.facts().items()},
            "scores": list(map(_score_as_json, self.scores)),
        }


def _heading(row: ScoreRow) -> str:
    benchmark = row.benchmark
    if not benchmark:
        return f"{row.task} (no record)"
    risk, saturation = (benchmark.notation(link) or "unknown" for link in (BKG.risk, BKG.saturation))
    part = "" if row.is_whole else ", parts and limited runs"
    return f"{benchmark.text(DCT.identifier)}{part} (contamination risk {risk}, saturation {saturation})"


def _number(row: ScoreRow) -> str:
    return " ".join(filter(None, [row.shown, row.shown_error and f"± {row.shown_error}", row.unit]))


def _score_as_json(row: ScoreRow) -> dict[str, Any]:
    benchmark = row.benchmark
    return {
        "benchmark": benchmark.text(DCT.identifier),
        "scope": "whole" if row.is_whole else "part",
        "task": row.task,
        "score": row.written,
        "stderr": row.score.text(BKG.stderrText),
        "conditions": row.conditions,
        "risk": benchmark.notation(BKG.risk) or "unknown",
        "saturation": benchmark.notation(BKG.saturation) or "unknown",
        "date": row.date,
        "source": row.run.text(BKG.sourceFormat),
        "url": row.url,
        "iri": row.score.iri,
    }
