"""The ontology's diagram, drawn from its Turtle.

It is a tree two steps deep, from Benchmark outwards, so no lines cross and a class can stand in it twice.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kg.lineage.picture.text_metrics import FONTS, width_of
from kg.ontology import predicates
from kg.site.glossary import BORROWED_CLASSES, defined, domains, ranges
from kg.site.layout import fill
from kg.terms import Term
from kg.vocab import BKG, OWL, prefixed

# Plain values and bookkeeping: they would double the boxes and explain nothing.
_LEFT_OUT = {
    *(BKG.Placeholder, BKG.ExtraField, BKG.TopicLink, BKG.Topic, BKG.Mention, BKG.DuplicateSuggestion),
    *(BKG.Unit, BKG.Modality, BKG.ProgrammingLanguage, BKG.Rule),
}
_LABEL_WIDTH, _LABEL_SIZE = 220, 11.5


class Arrow(NamedTuple):
    end: Term
    stated: bool
    label: str


class Branch(NamedTuple):
    """An arrow from Benchmark, its first row, and the arrows that go on from its end."""

    arrow: Arrow
    row: int
    onward: list[Arrow]


def _drawn(term: Term) -> bool:
    return term in BORROWED_CLASSES or (defined(term).is_a(OWL.Class) and term not in _LEFT_OUT)


def _arrows_from(start: Term) -> list[Arrow]:
    """One for each class that it links to and each origin, in the ontology's order."""
    inverses = {other for term in predicates() for other in defined(term).objects(OWL.inverseOf)}
    names: dict[tuple[Term, bool], list[str]] = {}
    for term, stated in predicates().items():
        if start in domains(term) and term not in inverses:
            # A predicate that can link like to like, as dct:isPartOf does, links nothing else.
            for end in [start] if start in ranges(term) else filter(_drawn, ranges(term)):
                names.setdefault((end, stated), []).append(prefixed(term).removeprefix("bkg:"))
    return [Arrow(end, stated, _label(found)) for (end, stated), found in names.items()]


def _label(names: list[str]) -> str:
    labels = (", ".join(names[:count] + ["…"] * (count < len(names))) for count in range(len(names), 0, -1))
    return next((label for label in labels if width_of(label, _LABEL_SIZE) <= _LABEL_WIDTH), names[0])


def _branches() -> Iterator[Branch]:
    row, opened = 0, {BKG.Benchmark}
    for arrow in _arrows_from(BKG.Benchmark):
        onward = [] if arrow.end in opened else _arrows_from(arrow.end)
        onward = [step for step in onward if step.end not in (BKG.Benchmark, arrow.end)]
        opened.add(arrow.end)
        yield Branch(arrow, row, onward)
        row += len(onward) or 1


def diagram(embedded: bool = False) -> str:
    """Embedded, it takes the page's colours and links to its terms. On its own, it has a white ground."""
    branches = list(_branches())
    rows = branches[-1].row + (len(branches[-1].onward) or 1)
    return fill("diagram.svg", branches=branches, rows=rows, embedded=embedded, fonts=FONTS)
