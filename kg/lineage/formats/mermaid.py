"""A Mermaid flowchart, for Markdown on GitHub and elsewhere. Its lines carry their relations in words."""

import re

from kg.lineage.formats.outline import label_lines, levels_of, nested
from kg.lineage.view import ROLES, Entry, View

_ARROWS = {
    "succeeds": "==>",
    "variant_of": "-.->",
    "member_of": "-->",
    "sibling_of": "<-.->",
    "alias_of": "===",
}
_SETTINGS = '  %%{init: {"flowchart": {"wrappingWidth": 400, "nodeSpacing": 20}}}%%'
# Mermaid acts on much inside quotes: HTML, Markdown, `$$` maths, `%%` directives, `fa:` icons, and
# `direction TB` anywhere in a line.
_ACTIVE = re.compile(
    r"[^\w ,.()/+:·…'?!=-]|(?<![^\W_])_|_(?![^\W_])|:(?! )|(?<=direction)\s|^[-+]|(?<=\d)[.)](?= )"
)


def _quoted(*lines: str) -> str:
    return '"' + "<br/>".join(_ACTIVE.sub(lambda found: f"#{ord(found[0])};", line) for line in lines) + '"'


def mermaid(view: View) -> bytes:
    level = levels_of(view)
    # Ids such as `end` and `style` are keywords.
    names = {
        own: f"b_{own}_" if isinstance(node, Entry) else f"fold_{own[1:]}" for own, node in view.nodes.items()
    }
    lines = ["flowchart LR", _SETTINGS, *(f"  %% {caption}" for caption in view.captions)]
    depth = 1
    for event, own, caption in nested(view, level):
        depth -= event == "close"
        node, indent = view.nodes[own], "  " * depth
        if event == "open":
            lines.append(f"{indent}subgraph family_{names[own]}[{_quoted(caption)}]")
            depth += 1
        elif event == "close":
            lines.append(f"{indent}end")
        elif isinstance(node, Entry):
            look = ":::placeholder" if node.placeholder else ":::focus" * (own in (view.focus, view.goal))
            lines.append(f"{indent}{names[own]}({_quoted(*label_lines(node))}){look}")
        else:
            lines.append(f"{indent}{names[own]}[[{_quoted(*label_lines(node))}]]")
    for link in view.links:
        lines.append(
            f"  {names[link.parent]} {_ARROWS[link.relation]}|{ROLES[link.relation]}| {names[link.child]}"
        )
    lines += ["  classDef focus stroke-width:3px", "  classDef placeholder fill:none,stroke-dasharray:4 3"]
    return ("\n".join(lines) + "\n").encode()
