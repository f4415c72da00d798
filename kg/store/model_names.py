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
        found = self.standing_for(self.fitting(wanted))
        if len(found) > 1:
            listed = ", ".join(found[:_MOST_LISTED])
            raise UsageError(f"{wanted!r} fits {len(found)} models, among them {listed}. Give one id.")
        if not found:
            alike = " or ".join(map(repr, self.with_words(wanted)[:_MOST_SUGGESTED]))
            hint = f" Did you mean {alike}?" if alike else did_you_mean(wanted, self.by_id)
            hint += " `kg query models` lists them."
            raise UsageError(f"No model has the id or name {wanted!r}.{hint}")
        return [found[0], *(self._ids[model] for model in self._others.get(self.by_id[found[0]], ()))]

    def standing_for(self, models: list[Term]) -> list[str]:
        """One id for each distinct model among these."""
        return [self._ids[one] for one in sorted({self._canonical.get(model, model) for model in models})]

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
        """An exact id wins."""
        return [self.by_id[wanted]] if wanted in self.by_id else self.by_spelling.get(wanted.casefold(), [])

    @cached_property
    def by_spelling(self) -> dict[str, list[Term]]:
        """The models that a case-folded text names: as an id, else as a name, else as an id with no owner."""
        ids = self._ids.items()
        endings = [(model, text[at + 1 :]) for model, text in ids for at, c in enumerate(text) if c == "/"]
        names = [(model, text_of(label)) for model, label in self._statements(RDFS.label)]
        found: dict[str, list[Term]] = {}
        for spellings in (endings, names, ids):
            stronger: dict[str, list[Term]] = {}
            for model, text in spellings:
                stronger.setdefault(text.casefold(), []).append(model)
            found |= stronger
        return found
