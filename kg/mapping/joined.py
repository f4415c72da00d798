"""The terms of a build that joins several catalogues: each keeps its licence and credit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.config import Config
from kg.mapping.catalogue import rights_statement, terms_triples
from kg.mapping.iris import Iris, part
from kg.mapping.shared import SharedNodes
from kg.mapping.stated import StatedRecord
from kg.terms import Term, Triple, digest, slug, string
from kg.vocab import BKG, DCAT, DCT, RDF, RDFS


class JoinedCatalogues:
    """`whole` has the build's settings, and `parts` those of each catalogue that it holds records of."""

    def __init__(self, whole: Config, parts: Sequence[Config], iris: Iris) -> None:
        self._whole, self._iris = whole, iris
        self._parts = {self._node(config): config for config in parts}
        self._terms_differ = len({(config.licence, config.credit) for config in (whole, *parts)}) > 1

    def _node(self, config: Config) -> Term:
        identity = digest(repr((config.title, config.description, config.licence, config.credit)))
        return part(self._iris.catalogue, f"part-{slug(_title(config))}-{identity}")

    def _is_joined(self) -> bool:
        return self._terms_differ or len(self._parts) > 1

    def settings_of_the_whole(self) -> Config:
        """The first catalogue's licence and credit are the build's only if they are those of every part."""
        return replace(self._whole, licence=None, credit=None) if self._terms_differ else self._whole

    def record_triples(self, config: Config, stated: StatedRecord) -> list[Triple]:
        if not self._is_joined():
            return []
        node = self._node(config)
        return [(stated.record, BKG.fromCatalogue, node), (node, DCAT.record, stated.record)]

    def triples(self, shared: SharedNodes) -> Iterator[Triple]:
        if not self._is_joined():
            return
        whole, parts = self._iris.catalogue, sorted(self._parts.items())
        for node, config in parts:
            yield whole, DCT.hasPart, node
            yield from ((node, RDF.type, BKG.SourceCatalogue), (node, RDFS.label, string(_title(config))))
            yield from terms_triples(node, config, shared)
        if self._terms_differ:
            licences = "; ".join(f"{_title(c)}: {c.licence or 'no licence stated'}" for _, c in parts)
            rights = f"Each record is under the terms of its own catalogue ({licences})"
            yield whole, DCT.rights, string(rights)
            yield from rights_statement(whole, rights)
            if credit := "; ".join(f"{_title(c)}: {c.credit}" for _, c in parts if c.credit):
                yield whole, BKG.credit, string(credit)


def _title(config: Config) -> str:
    return config.title or "Untitled catalogue"
