"""Long lists, cut into pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from kg.site.files import Files
from kg.site.links import page_file

PAGE_SIZE = 100
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Page(Generic[_Item]):
    folder: str
    number: int
    last: int
    items: Sequence[_Item]

    @property
    def path(self) -> str:
        return page_file(self.folder, self.number)

    @property
    def near(self) -> list[int]:
        """The pages that this one links to."""
        return sorted({1, self.last, *range(max(1, self.number - 2), min(self.last, self.number + 2) + 1)})


def paged(folder: str, items: Sequence[_Item], make: Callable[[Page[_Item]], str]) -> Files:
    """An empty list still has its first page."""
    starts = range(0, len(items) or 1, PAGE_SIZE)

    def page(number: int) -> str:
        start = starts[number - 1]
        return make(Page(folder, number, len(starts), items[start : start + PAGE_SIZE]))

    return {page_file(folder, number): partial(page, number) for number in range(1, len(starts) + 1)}
