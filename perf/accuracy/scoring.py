"""Compare the links that a build found with the labels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Tally:
    """The outcome for one kind of link. Each list holds (page id, item)."""

    right: list[tuple[str, str]] = field(default_factory=list)
    wrong: list[tuple[str, str]] = field(default_factory=list)
    missed: list[tuple[str, str]] = field(default_factory=list)
    optional: int = 0

    @property
    def precision(self) -> float | None:
        found = len(self.right) + len(self.wrong)
        return len(self.right) / found if found else None

    @property
    def recall(self) -> float | None:
        wanted = len(self.right) + len(self.missed)
        return len(self.right) / wanted if wanted else None


def score(kind: str, pages: Mapping[str, Mapping[str, Any]], found: Mapping[str, Iterable[str]]) -> Tally:
    """Count one kind of link over the labelled pages, given the names found for each page id."""
    tally = Tally()
    for page, labels in pages.items():
        wanted = _items(kind, labels)
        optional = _items(kind, labels.get("optional", {}))
        tally.optional += len(optional)
        for name in sorted(set(found.get(page, ()))):
            # An item is used up once matched, so one body split into two nodes counts once as wrong.
            if _take(name, wanted):
                tally.right.append((page, name))
            elif not _take(name, optional):
                tally.wrong.append((page, name))
        tally.missed.extend((page, names[0]) for names in wanted)
    return tally


def _items(kind: str, labels: Mapping[str, Any]) -> list[list[str]]:
    """The labelled items of a kind, each as its acceptable names."""
    if kind not in labels:
        return []
    items = [labels[kind]] if kind == "licence" else labels[kind]
    return [[item] if isinstance(item, str) else item for item in items]


def _take(name: str, items: list[list[str]]) -> bool:
    for names in items:
        if _plain(name) in map(_plain, names):
            items.remove(names)
            return True
    return False


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
