"""What the DOT and Mermaid sources share: labels, and nodes nested in their families."""

from collections.abc import Iterator

from kg.lineage.labels import extra_rows, facts_of
from kg.lineage.picture.text_metrics import wrap
from kg.lineage.structure import family_caption, family_nesting, generations
from kg.lineage.view import Entry, Fold, View


def label_lines(node: Entry | Fold) -> list[str]:
    facts = facts_of(node)
    facts = (
        facts if isinstance(node, Fold) else [facts[0], *filter(None, [" · ".join(facts[1:3])]), *facts[3:]]
    )
    extras = [f"{caption}: {value}" for caption, value in extra_rows(node)]
    return [*wrap(node.name, 320, 12, most=5), *facts, *extras]


def levels_of(view: View) -> dict[str, int]:
    return generations(view, list(view.nodes), view.links)


def nested(view: View, level: dict[str, int]) -> Iterator[tuple[str, str, str]]:
    """`("open", head, caption)`, `("node", id, "")` and `("close", head, "")`, in the order to write them."""
    nesting = family_nesting(view, view.links, level)
    opened: list[str] = []
    for own in sorted(view.nodes, key=lambda own: (nesting.get(own, ()), level[own], view.order(own))):
        around = list(nesting.get(own, ()))
        while opened != around[: len(opened)]:
            yield "close", opened.pop(), ""
        for head in around[len(opened) :]:
            opened.append(head)
            yield "open", head, "".join(family_caption(view, head))
        yield "node", own, ""
    yield from (("close", head, "") for head in reversed(opened))
