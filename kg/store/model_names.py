"""Finds a build's models by id or by name."""

import re

from kg.errors import UsageError, did_you_mean
from kg.store.graph import SortedGraph
from kg.terms import Term, text_of
from kg.vocab import BKG, RDFS, SKOS

_MOST_LISTED = 8


class ModelNames:
    def __init__(self, graph: SortedGraph, base: str) -> None:
        self._text = graph.ntriples[graph.position(f"<{base}model/") : graph.position(f"<{base}model0")]
        self._ids = {model: text_of(value) for model, value in self._statements(SKOS.notation)}
        self._canonical = dict(self._statements(BKG.sameModelAs))
        self.by_id = {model_id: model for model, model_id in self._ids.items()}

    def _statements(self, predicate: Term) -> list[tuple[Term, Term]]:
        text = self._text
        return [
            (text[text.rfind(b"\n", 0, found.start()) + 1 : found.start() + 1].decode(), found[1].decode())
            for found in re.finditer(b"> %b (.*) \\.\n" % re.escape(predicate.encode()), text)
        ]

    def ids(self, wanted: str) -> list[str]:
        """An exact id wins; then an id in another case, a display name, or an id without its owner."""
        models = [self.by_id[wanted]] if wanted in self.by_id else self._named(wanted.casefold())
        found = sorted({self._canonical.get(model, model) for model in models})
        if len(found) > 1:
            listed = ", ".join(self._ids[model] for model in found[:_MOST_LISTED])
            raise UsageError(f"{wanted!r} fits {len(found)} models, among them {listed}. Give one id.")
        if not found:
            hint = did_you_mean(wanted, self.by_id) or " `kg query models` lists them."
            raise UsageError(f"No model has the id or name {wanted!r}.{hint}")
        others = (model for model, canonical in self._canonical.items() if canonical == found[0])
        return [self._ids[model] for model in (found[0], *others)]

    def _named(self, folded: str) -> list[Term]:
        return (
            [model for model, model_id in self._ids.items() if model_id.casefold() == folded]
            or [model for model, label in self._statements(RDFS.label) if text_of(label).casefold() == folded]
            or [model for model, model_id in self._ids.items() if model_id.casefold().endswith(f"/{folded}")]
        )
