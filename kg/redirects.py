"""Following names that stand for other names."""

from collections.abc import Mapping


def chain_ends(steps: Mapping[str, str]) -> dict[str, str]:
    """Each name of `steps` with the name at the end of its chain. Those that lead into a ring have none."""
    ends: dict[str, str | None] = {}
    for start in steps:
        at, chain = start, set[str]()
        while at in steps and at not in chain and at not in ends:
            chain.add(at)
            at = steps[at]
        ends.update(dict.fromkeys(chain, None if at in chain else ends.get(at, at)))
    return {name: end for name, end in sorted(ends.items()) if end}
