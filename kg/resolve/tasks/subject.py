"""Whether a task's name is about a record's benchmark, judged by the names alone."""

import re
from itertools import accumulate

from kg.harnesses.known import squashed
from kg.records.models import Page

_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_SHORTEST_STEM = 2
_LONGEST_NAME = 200


def pieces(name: str) -> list[str]:
    """`Banking77Classification` is banking, 77 and classification."""
    return [piece.casefold() for piece in _PIECE.findall(name[:_LONGEST_NAME])]


class Subject:
    """The names that a benchmark goes by: the record's own, and those of the tasks that it states."""

    def __init__(self, page: Page) -> None:
        self.id = page.id
        self.is_subset = page.page_kind == "subset"
        self.has_family = bool(page.lineage.family)
        self._wrappers = ("leaderboard", squashed(page.lineage.family or "leaderboard"))
        self._plain_id = squashed(page.id)
        self._titles = {self._plain_id, squashed(page.name.partition("(")[0])} - {""}
        names = (*self._titles, *map(squashed, page.aliases))
        self._own = {plain for plain in names if not self._is_wider(plain)}
        self._stems = set(self._own)

    def _is_wider(self, plain: str) -> bool:
        """`mmlu` is wider than `mmlu_anatomy`: what begins with it need not be about this benchmark."""
        return len(plain) < _SHORTEST_STEM or (plain != self._plain_id and self._plain_id.startswith(plain))

    def add_task(self, name: str) -> None:
        if not self._is_wider(squashed(name)):
            self._stems.add(squashed(name))

    def is_called(self, name: str) -> bool:
        return squashed(name) in self._stems

    def begins(self, name: str) -> bool:
        return not self._stems.isdisjoint(accumulate(pieces(name)))

    def is_in(self, name: str) -> bool:
        parts = pieces(name)
        return any(not self._own.isdisjoint(accumulate(parts[start:])) for start in range(len(parts)))

    def is_spread_over(self, name: str) -> bool:
        """`bbh_zeroshot_navigate` has every piece of `bbh_navigate`."""
        return set(pieces(self.id)) <= set(pieces(name))

    def is_wrapped_in(self, name: str) -> bool:
        """`leaderboard_ifeval` runs IFEval, where `kobest_boolq` only resembles BoolQ."""
        return self.is_in(name) and squashed(name).startswith(self._wrappers)

    def is_shortened_in(self, name: str) -> bool:
        """`agie_math` for `agieval`, but not `mmlu_law` for `mmlu_physics`."""
        first = name.partition("_")[0].casefold()
        return len(first) > 3 and "_" in name and self.id.startswith(first) and first not in pieces(self.id)

    def is_all_of(self, dataset: str) -> bool:
        """Whether the dataset is named for this very benchmark, not for a suite that it is part of."""
        return not self.is_subset and any(title in squashed(dataset) for title in self._titles)
