"""Which record an alias record stands for."""

from kg.redirects import chain_ends
from kg.store import BuildFolder
from kg.vocab import BKG


def canonical_ids(build: BuildFolder) -> dict[str, str]:
    """Each alias record's id, with the id at the end of its chain. Records in a ring of aliases have none."""
    id_of = build.id_of
    return chain_ends({id_of(alias): id_of(other) for alias, _, other in build.graph.triples([BKG.aliasOf])})
