"""A tree for the terminal."""

import unicodedata
from collections.abc import Iterator

from kg.lineage.graph import SAME_GENERATION, Link
from kg.lineage.labels import extra_rows, facts_of
from kg.lineage.structure import generations
from kg.lineage.view import PHRASES, ROLES, Entry, Fold, View

_DEEPEST_INDENT = 60


def text(view: View) -> bytes:
    blocks = [[_left_to_right(view.title), *view.captions]]
    if view.timeline:
        blocks.append(list(_by_date(view)))
    else:
        blocks += [
            list(_tree(view, *group)) for group in zip(view.groups, view.links_by_group(), strict=True)
        ]
        if view.rest:
            rows = [row for own in view.rest for row in _rows(view, own, "", "", [])]
            blocks.append(rows if view.focus else ["No lineage recorded:", *rows])
    return ("\n\n".join("\n".join(block) for block in blocks) + "\n").encode()


def _left_to_right(name: str) -> str:
    """A left-to-right mark keeps a right-to-left name from drawing in the figures after it."""
    runs_back = not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"{name}\u200e" if runs_back else name


def _rows(view: View, own: str, first: str, indent: str, remarks: list[str]) -> Iterator[str]:
    node = view.nodes[own]
    mark = "  ◀" if own in (view.focus, view.goal) and len(view.nodes) > 1 else ""
    if isinstance(node, Fold):
        yield f"{first}… {node.name} ({' · '.join(facts_of(node))})"
    elif node.placeholder:
        yield f"{first}{own} (no record){mark}"
    else:
        yield f"{first}{own}  {_left_to_right(node.name.removeprefix(f'[{own}] '))}{mark}"
        yield f"{indent}  {' · '.join(facts_of(node))}"
        if history := node.score_history:
            steps = " → ".join(f"{score.label} ({score.date})" for score in history)
            yield f"{indent}  best over time: {steps}, under {_left_to_right(history[0].conditions or '')}"
    yield from (f"{indent}  {remark}" for remark in remarks)
    yield from (f"{indent}  {caption}: {_left_to_right(value)}" for caption, value in extra_rows(node))


def _reference(view: View, own: str) -> str:
    return own if isinstance(view.nodes[own], Entry) else view.nodes[own].name


def _links_in_words(view: View, links: list[Link]) -> dict[str, list[str]]:
    """Each benchmark's links in words, one line a relation."""
    targets: dict[str, dict[str, list[str]]] = {}
    for link in links:
        ends = [(link.child, link.parent)] + [(link.parent, link.child)] * (link.relation == "sibling_of")
        for own, other in ends:
            targets.setdefault(own, {}).setdefault(link.relation, []).append(_reference(view, other))
    return {
        own: [f"{PHRASES[relation]} {', '.join(sorted(others))}" for relation, others in found.items()]
        for own, found in targets.items()
    }


def _tree(view: View, ids: list[str], links: list[Link]) -> Iterator[str]:
    """A benchmark hangs from its last parent. Its other links are told in words."""
    level = generations(view, ids, links)
    descent = [k for k in links if k.relation not in SAME_GENERATION and level[k.parent] < level[k.child]]
    above = {
        k.child: k.parent for k in sorted(descent, key=lambda k: (level[k.parent], view.order(k.parent)))
    }
    roles: dict[str, list[str]] = {}
    others = []
    for link in links:
        if above.get(link.child) == link.parent and link.relation not in SAME_GENERATION:
            roles.setdefault(link.child, []).append(ROLES[link.relation])
        else:
            others.append(link)
    remarks = _links_in_words(view, others)
    below: dict[str | None, list[str]] = {}
    for own in sorted(ids, key=view.order):
        below.setdefault(above.get(own), []).append(own)
    waiting = [(own, "", "") for own in sorted(below[None], key=level.__getitem__)[::-1]]
    while waiting:
        own, first, indent = waiting.pop()
        children = below.get(own, [])
        yield from _rows(view, own, first, indent + ("│" if children else " "), remarks.get(own, []))
        indent = indent[:_DEEPEST_INDENT]
        for child in children[::-1]:
            branch, trunk = ("└─", "   ") if child == children[-1] else ("├─", "│  ")
            role = f"{', '.join(roles[child])}: "
            if isinstance(fold := view.nodes[child], Fold) and role[:-2] in fold.name:
                role = ""
            waiting.append((child, f"{indent}{branch} {role}", indent + trunk))


def _by_date(view: View) -> Iterator[str]:
    remarks = _links_in_words(view, view.links)

    def date(own: str) -> str:
        node = view.nodes[own]
        return (node.released if isinstance(node, Entry) else min(node.dates, default=None)) or "no date"

    for own in sorted(view.nodes, key=lambda own: (date(own), view.order(own))):
        yield from _rows(view, own, f"{date(own):<12}", " " * 12, remarks.get(own, []))
