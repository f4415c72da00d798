"""A benchmark's relatives at any remove, such as its ancestors or its successors."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

Step = Callable[[str], Sequence[str]]
Rank = tuple[int, ...]


def relatives(start: str, step: Step) -> Iterator[tuple[str, int]]:
    """The ids that `step` leads to, each once and with its distance, the nearest first."""
    seen, queue = {start}, [(start, 0)]
    for record_id, distance in queue:
        for other in step(record_id):
            if other not in seen:
                seen.add(other)
                queue.append((other, distance + 1))
                yield queue[-1]


class _Ranked(NamedTuple):
    rank: Rank
    distance: int
    id: str


class BestRelatives:
    """The `most` relatives of least rank, and of those the nearest. A rank of None rules one out.

    Each answer is made from those of the next benchmarks, so a long chain is walked only once.
    """

    def __init__(self, step: Step, rank: Callable[[str], Rank | None], most: int = 1) -> None:
        self._step, self._rank, self._most = step, rank, most
        self._best: dict[str, list[_Ranked]] = {}

    def of(self, start: str) -> list[str]:
        stack, entered = [start], set[str]()
        while stack:
            if (record_id := stack[-1]) in self._best:
                stack.pop()
            elif record_id in entered:
                self._best[record_id] = self._choose(record_id)
            else:
                entered.add(record_id)
                stack += (other for other in self._step(record_id) if other not in entered)
        return [one.id for one in self._best[start]]

    def _choose(self, record_id: str) -> list[_Ranked]:
        direct = self._step(record_id)
        further = [one._replace(distance=one.distance + 1) for d in direct for one in self._best.get(d, ())]
        is_circular = any(d not in self._best for d in direct) or any(one.id == record_id for one in further)
        unranked = relatives(record_id, self._step) if is_circular else ((other, 1) for other in direct)
        found = [
            _Ranked(r, distance, one) for one, distance in unranked if (r := self._rank(one)) is not None
        ]
        nearest: dict[str, _Ranked] = {}
        for one in sorted(found if is_circular else found + further, key=lambda one: one[:2]):
            nearest.setdefault(one.id, one)
        return list(nearest.values())[: self._most]
