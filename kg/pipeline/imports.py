"""The builds of other catalogues that `imports` in `kg.toml` names. They are read from disk only."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from kg.config import Config
from kg.errors import InputError, KgError
from kg.findings import Note
from kg.mapping.across import Outline
from kg.mapping.iris import Iris
from kg.store import BuildFolder
from kg.terms import Term, Triple, iri
from kg.vocab import BKG, DCT

_HOW_TO_CHOOSE = (
    'To use your record in its place, add overrides = ["{0}"] to your kg.toml. To use theirs, remove '
    "your record. If they are different benchmarks, give yours another id."
)


class Imports:
    """`builds` has the build that holds each imported id, and `iris` gives those ids their own IRIs."""

    def __init__(self, base: str, catalogues: Sequence[Config]) -> None:
        self.builds: dict[str, BuildFolder] = {}
        self._catalogues: set[Term] = set()
        self._base = base
        overridden = {key for config in catalogues for key in config.overrides}
        terms: dict[str, Term] = {}
        for config in catalogues:
            for folder in config.imports:
                build = self._open(folder, config)
                for key, term in _benchmarks(build):
                    if key in overridden:
                        continue
                    if terms.setdefault(key, term) != term:
                        raise InputError(
                            f"{config.place('imports')}: the imports {self.builds[key].path} and {folder} "
                            f"both hold the id {key!r}. Import one of them, or write a record of your own "
                            f'for it and add overrides = ["{key}"].'
                        )
                    if key not in self.builds or build.benchmark(key).is_a(BKG.Benchmark):
                        self.builds[key] = build
        self.iris = Iris(base, terms, overridden)

    def _open(self, folder: Path, config: Config) -> BuildFolder:
        place = config.place("imports")
        try:
            build = BuildFolder.open(folder)
        except KgError as error:
            raise InputError(f"{place}: an import can't be read. {error}") from None
        if build.base == self._base:
            raise InputError(
                f"{place}: the import {folder} has this catalogue's own base, {build.base}, so their "
                "IRIs would mix. Import another catalogue's build, and give yours a `base` of its own."
            )
        required = {build.catalogue.term, *build.catalogue.objects(DCT.requires)}
        if iri(f"{self._base}catalogue") in required:
            raise InputError(
                f"{place}: imports run in a cycle: {folder} itself imports this catalogue ({self._base}). "
                "Remove the import from one of the two, and build that one first."
            )
        self._catalogues |= required
        return build

    def triples(self) -> list[Triple]:
        """Imports at any remove are listed, so that the next importer can tell a cycle."""
        return [(self.iris.catalogue, DCT.requires, other) for other in self._catalogues]

    def clashes(self, ids: Iterable[str]) -> Iterator[tuple[str, Note]]:
        for key in ids:
            if build := self.builds.get(key):
                message = f"The imported catalogue in {build.path} holds the id {key!r} too."
                yield key, Note("duplicate-id", "/page/id", message, _HOW_TO_CHOOSE.format(key))

    def unknown_relatives(self, outlines: Mapping[str, Outline]) -> Iterator[tuple[str, Note]]:
        for key, outline in outlines.items():
            for target, field in outline.relatives().items():
                if self.iris.is_outside(target):
                    message = f"No imported catalogue holds <{target}>, so {key} inherits no warning from it."
                    fix = "List the build of its catalogue under imports in kg.toml."
                    yield key, Note("outside-relative", f"/page/lineage/{field}", message, fix)


def _benchmarks(build: BuildFolder) -> Iterator[tuple[str, Term]]:
    """Its records, and the benchmarks that it has itself imported."""
    yield from ((key, iri(f"{build.base}benchmark/{key}")) for key in build.ids)
    for key, node in build.external.items():
        if node.objects(BKG.fromCatalogue):
            yield key, node.term
