"""Finds a build's models by id or by name."""

import re
from functools import cached_property

from kg.errors import UsageError, did_you_mean
from kg.store.graph import SortedGraph
from kg.terms import Term, text_of
from kg.vocab import BKG, RDFS, SKOS

_WORD = re.compile(r"[^\W_]+")
_MOST_SUGGESTED = 3
_MOST_LISTED = 8


class ModelNames:
    def __init__(self, graph: SortedGraph, base: str) -> None:
        self._text = graph.ntriples[graph.position(f"<{base}model/") : graph.position(f"<{base}model0")]
        self._ids = {model: text_of(value) for model, value in self._statements(SKOS.notation)}
        self._others = self._subjects(BKG.sameModelAs)
        self._canonical = {other: model for model, others in self._others.items() for other in others}
        self.by_id = {model_id: model for model, model_id in self._ids.items()}

    def _statements(self, predicate: Term) -> list[tuple[Term, Term]]:
        text = self._text
        return [
            (text[text.rfind(b"\n", 0, found.start()) + 1 : found.start() + 1].decode(), found[1].decode())
            for found in re.finditer(b"> %b (.*) \\.\n" % re.escape(predicate.encode()), text)
        ]

    def ids(self, wanted: str) -> list[str]:
        """All ids of the one model that fits, with the id that stands for them first."""
        models = self.fitting(wanted)
        found = sorted({self._canonical.get(model, model) for model in models})
        if len(found) > 1:
            listed = ", ".join(self._ids[model] for model in found[:_MOST_LISTED])
            raise UsageError(f"{wanted!r} fits {len(found)} models, among them {listed}. Give one id.")
        if not found:
            alike = " or ".join(map(repr, self.with_words(wanted)[:_MOST_SUGGESTED]))
            hint = f" Did you mean {alike}?" if alike else did_you_mean(wanted, self.by_id)
            hint += " `kg query models` lists them."
            raise UsageError(f"No model has the id or name {wanted!r}.{hint}")
        return [self._ids[model] for model in (found[0], *self._others.get(found[0], ()))]

    def with_words(self, wanted: str) -> list[str]:
        """The ids that hold every word of `wanted`, the shortest first."""
        words = set(_WORD.findall(wanted.casefold()))
        found = (one for one in self.by_id if words and words.issubset(_WORD.findall(one.casefold())))
        return sorted(found, key=lambda one: (len(one), one))

    @cached_property
    def made_from(self) -> dict[Term, list[Term]]:
        """For each model: its checkpoints, its adaptations, and the models whose base it is."""
        return self._subjects(BKG.checkpointOf, BKG.adaptationOf, BKG.baseModel)

    def _subjects(self, *predicates: Term) -> dict[Term, list[Term]]:
        found: dict[Term, list[Term]] = {}
        for predicate in predicates:
            for subject, value in self._statements(predicate):
                found.setdefault(value, []).append(subject)
        return found

    def fitting(self, wanted: str) -> list[Term]:
        """An exact id wins; then an id in another case, a display name, or an id without its owner."""
        if wanted in self.by_id:
            return [self.by_id[wanted]]
        folded = wanted.casefold()
        return (
            [model for model, model_id in self._ids.items() if model_id.casefold() == folded]
            or [model for model, label in self._statements(RDFS.label) if text_of(label).casefold() == folded]
            or [model for model, model_id in self._ids.items() if model_id.casefold().endswith(f"/{folded}")]
        )
