"""Which record each finding is about, told by its place in a file."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kg.findings import Finding


class RecordPlace(NamedTuple):
    """Where a record starts. `pointer` leads to it in a file that is an array. `id` may be unreadable."""

    file: str
    pointer: str
    line: int
    id: str | None


def records_of(findings: Iterable[Finding], places: Iterable[RecordPlace]) -> list[str | None]:
    """An id for each finding, or None where it is about no one record."""
    starts: dict[tuple[str | None, str], list[RecordPlace]] = defaultdict(list)
    for place in places:
        starts[place.file, place.pointer].append(place)

    def record_of(finding: Finding) -> str | None:
        pointer = finding.pointer or ""
        while pointer and (finding.file, pointer) not in starts:
            pointer = pointer.rpartition("/")[0]
        candidates = starts.get((finding.file, pointer), [])
        if len(candidates) == 1:
            return candidates[0].id
        passed = bisect_right(candidates, finding.line or -1, key=lambda place: place.line)
        return candidates[passed - 1].id if passed else None

    return list(map(record_of, findings))
