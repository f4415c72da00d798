"""Graphviz source, for those who want to restyle or lay out the picture themselves."""

from kg.lineage.formats.outline import label_lines, levels_of, nested
from kg.lineage.graph import SAME_GENERATION
from kg.lineage.picture.marks import BLUE, INK, LINES, PURPLE, TEAL
from kg.lineage.view import Entry, Fold, View

_EDGES = {
    "succeeds": f'style=solid, color="{INK}", penwidth=1.5',
    "variant_of": f'style=dashed, color="{PURPLE}", arrowhead=vee',
    "member_of": f'style=dotted, color="{BLUE}", arrowhead=diamond, penwidth=1.5',
    "sibling_of": f'style=bold, color="{TEAL}", dir=both, arrowhead=vee, arrowtail=vee',
    "alias_of": f'color="{INK}:invis:{INK}", dir=none',
}


def _quoted(*lines: str) -> str:
    # Graphviz reads entities and backslash codes even in a quoted label.
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def _node(view: View, node: Entry | Fold) -> str:
    look = ""
    if isinstance(node, Fold):
        look = ", shape=box3d, style=filled"
    elif node.placeholder:
        look = ', style="rounded,dashed"'
    elif node.id in (view.focus, view.goal):
        look = ", penwidth=2.2"
    return f"{_quoted(node.id)} [label={_quoted(*label_lines(node))}{look}];"


def dot(view: View) -> bytes:
    level = levels_of(view)
    relations = [relation for relation in LINES if any(link.relation == relation for link in view.links)]
    styles = {"succeeds": "solid", "variant_of": "dashed", "member_of": "dotted", "sibling_of": "bold"}
    key = " · ".join(f"{styles.get(name, 'double')}: {LINES[name].legend}" for name in relations)
    heading = _quoted(view.title, *view.captions, *([f"Legend. {key}"] if key else []))
    only_peers = bool(relations) and set(relations) <= set(SAME_GENERATION)
    lines = [
        "digraph lineage {",
        f'  graph [rankdir={"TB" if only_peers else "LR"}, newrank=true, fontname="Helvetica", fontsize=12,',
        f"    labelloc=t, label={heading}];",
        '  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Helvetica", fontsize=11];',
    ]
    depth = 1
    for event, own, caption in nested(view, level):
        depth -= event == "close"
        if event == "open":
            lines.append(f"{'  ' * depth}subgraph {_quoted(f'cluster_{own}')} {{")
            depth += 1
            look = f'style="rounded,filled", color="{BLUE}", fillcolor="#eef4fb", labeljust=l'
            lines.append(f"{'  ' * depth}graph [label={_quoted(caption)}, {look}];")
        else:
            lines.append("  " * depth + ("}" if event == "close" else _node(view, view.nodes[own])))
    for link in view.links:
        ends = (_quoted(link.parent), _quoted(link.child))
        lines.append(f"  {ends[0]} -> {ends[1]} [class={link.relation}, {_EDGES[link.relation]}];")
        if link.relation in SAME_GENERATION and level[link.parent] == level[link.child]:
            lines.append(f"  {{ rank=same; {ends[0]}; {ends[1]}; }}")
    return "\n".join([*lines, "}\n"]).encode()
