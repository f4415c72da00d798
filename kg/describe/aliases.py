"""Which record an alias record stands for."""

from kg.store import BuildFolder
from kg.vocab import BKG


def canonical_ids(build: BuildFolder) -> dict[str, str]:
    """Each alias record's id, with the id at the end of its chain. Records in a ring of aliases have none."""
    id_of = build.id_of
    steps = {id_of(alias): id_of(other) for alias, _, other in build.graph.triples([BKG.aliasOf])}
    ends: dict[str, str | None] = {}
    for start in steps:
        at, chain = start, set[str]()
        while at in steps and at not in chain and at not in ends:
            chain.add(at)
            at = steps[at]
        ends.update(dict.fromkeys(chain, None if at in chain else ends.get(at, at)))
    return {alias: end for alias, end in sorted(ends.items()) if end}
