"""The ontology's diagram, drawn from its Turtle. `python -m kg.site.diagram` prints it."""

import re
from functools import cache
from html import escape

from kg.lineage.picture.placing import GRAPHVIZ_LOCK
from kg.ontology import predicates
from kg.site.glossary import defined
from kg.site.links import anchor_of
from kg.store import Node
from kg.terms import Term
from kg.vocab import BKG, DCAT, FOAF, ORG, OWL, RDFS, SCHEMA, prefixed

# Values and bookkeeping: they would double the boxes and explain nothing.
_LEFT_OUT = {
    *(BKG.Placeholder, BKG.ExtraField, BKG.TopicLink, BKG.Topic, BKG.Mention, BKG.DuplicateSuggestion),
    *(BKG.Unit, BKG.Measure, BKG.Modality, BKG.ProgrammingLanguage, BKG.LicenceGrant),
}
_BORROWED = {ORG.Organization, FOAF.Person, DCAT.Catalog}
_MOST_NAMES = 2
_INK, _DERIVED = "#1d1f23", "#1d5a8c"


def ends_of(predicate: Node, strict: Term, loose: Term) -> list[Term]:
    """A predicate's domains or ranges. The ontology gives one with `rdfs:`, and several with `schema:`."""
    return predicate.objects(strict) or predicate.objects(loose)


def _drawn(term: Term) -> bool:
    return term in _BORROWED or (defined(term).is_a(OWL.Class) and term not in _LEFT_OUT)


def _arrows() -> dict[tuple[Term, Term], tuple[bool, list[str]]]:
    """For each linked pair of classes, one arrow: stated if any is, with its predicates' names."""
    found: dict[tuple[Term, Term], tuple[bool, list[str]]] = {}
    for term, stated in sorted(predicates().items(), key=lambda item: not item[1]):
        for start in filter(_drawn, ends_of(defined(term), RDFS.domain, SCHEMA.domainIncludes)):
            for end in filter(_drawn, ends_of(defined(term), RDFS.range, SCHEMA.rangeIncludes)):
                if start == end or (end, start) not in found:
                    kind, names = found.setdefault((start, end), (stated, []))
                    names += [_name(term)] if kind == stated else []
    return found


def _name(term: Term) -> str:
    return prefixed(term).removeprefix("bkg:")


def _dot() -> str:
    arrows = _arrows()
    lines = [
        'digraph{graph[rankdir=LR,bgcolor=transparent,nodesep=.16,ranksep=.2,pad=.1,fontname="Helvetica"]',
        f'node[shape=box,style=rounded,fontname="Helvetica",fontsize=12,height=.34,margin=".13,.04",color="{_INK}",fontcolor="{_INK}"]',
        'edge[fontname="Helvetica",fontsize=10,arrowsize=.6,penwidth=.8]',
    ]
    for term in dict.fromkeys(term for pair in arrows for term in pair):
        link = "" if term in _BORROWED else f',href="#{anchor_of(term)}"'
        large = ",fontsize=16,penwidth=2,height=.9" if term == BKG.Benchmark else ""
        lines.append(f'"{_name(term)}"[tooltip="{escape(_name(term))}"{link}{large}]')
    for (start, end), (stated, names) in arrows.items():
        more = [f"and {len(names) - 1} more"] if len(names) > _MOST_NAMES else []
        label = "\\n".join(names[:1] + more if more else names)
        colour, style = (_INK, "solid") if stated else (_DERIVED, "dashed")
        look = f'color="{colour}",fontcolor="{colour}",style={style}'
        lines.append(f'"{_name(start)}"->"{_name(end)}"[label=" {label} ",{look}]')
    return "\n".join([*lines, "}"])


@cache
def diagram(embedded: bool = False) -> str:
    """Embedded, it takes the page's colours and links to its terms. On its own, it has a white ground."""
    import pygraphviz

    with GRAPHVIZ_LOCK:
        svg: str = pygraphviz.AGraph(string=_dot()).draw(format="svg", prog="dot").decode()
    svg = re.sub(r'<!--.*?-->\n|<title>.*?</title>\n| id="[^"]*"', "", svg[svg.index("<svg") :])
    svg = svg.replace("Helvetica,sans-Serif", "Helvetica,Arial,sans-serif")
    opening, _, rest = svg.partition(">")
    title = "<title>The main classes of the ontology, and the predicates that link them</title>"
    if embedded:
        rest = rest.replace(_INK, "currentColor").replace(f'"{_DERIVED}"', '"var(--accent)"')
        return f'{opening} role="group">{title}{rest.replace("xlink:href", "href")}'
    rest = re.sub(r"</?a\b[^>]*>\n?", "", rest)
    return f'{opening} role="img">{title}<rect width="100%" height="100%" fill="#fff"/>{rest}'


if __name__ == "__main__":
    print(diagram(), end="")
