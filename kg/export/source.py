"""The input of every export format: the build to write, and a list of notices about what was lost."""

import re
from dataclasses import dataclass, field

from kg.store import BuildFolder, Node
from kg.vocab import BKG, DCT

_MOST_PLACES = 10


@dataclass
class Source:
    """The build to export, whole or cut down, with the notices to show once the export is written."""

    build: BuildFolder
    valid_ids: bool = False
    whole: BuildFolder | None = None  # the build before the cut, if there was one
    notices: list[str] = field(default_factory=list)
    _replaced: dict[str, set[str]] = field(default_factory=dict)

    @property
    def about(self) -> dict[str, str]:
        """The catalogue's title, licence and credit, as far as it has them."""
        return _about(self.build.catalogue)

    def about_of(self, benchmark: Node) -> dict[str, str]:
        """The same for the catalogue that holds a benchmark's record."""
        return _about(self.build.catalogue_of(benchmark))

    def without(self, unfit: re.Pattern[str], text: str, place: str) -> str:
        """Replaces each character that the format can't hold with U+FFFD, and notes `place` for a notice."""
        if lost := unfit.findall(text):
            self._replaced.setdefault(place, set()).update(lost)
            return unfit.sub("\ufffd", text)
        return text

    def all_notices(self, title: str) -> list[str]:
        places: dict[str, list[str]] = {}
        for place, lost in self._replaced.items():
            places.setdefault(", ".join(f"U+{ord(mark):04X}" for mark in sorted(lost)), []).append(place)
        replaced = [
            f"{title} can't hold {names}, replaced by U+FFFD in {some_of(where)}."
            for names, where in places.items()
        ]
        return replaced + self.notices


def _about(catalogue: Node) -> dict[str, str]:
    wanted = {"title": DCT.title, "licence": DCT.rights, "credit": BKG.credit}
    return {key: text for key, term in wanted.items() if (text := catalogue.text(term))}


def some_of(places: list[str]) -> str:
    hidden = len(places) - _MOST_PLACES
    return ", ".join(places[:_MOST_PLACES]) + (f" and {hidden:,} more" if hidden > 0 else "")
