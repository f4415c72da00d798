"""The catalogue's lineage as one picture for each group, so that the page can flow them to its width."""

from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from kg.lineage import Options
from kg.lineage.labels import Cleaner
from kg.lineage.picture.cards import Cards
from kg.lineage.picture.layers import draw_group
from kg.lineage.picture.legend import draw_legend
from kg.lineage.picture.pieces import Piece
from kg.lineage.picture.text_metrics import FONTS
from kg.lineage.view import Fold, select
from kg.site.contents import Contents, lineage
from kg.site.links import Links

_MARGIN = 3
_LEGEND_WIDTH = 640
# Up to this width, two pictures fit side by side with little shrinking.
_HALF_A_PAGE = 570


class Group(NamedTuple):
    """`name` is that of its benchmark with the most children."""

    name: str
    picture: Markup
    wide: bool


class Overview(NamedTuple):
    """`groups` come by their number of records. `left_out` says what a large catalogue has beyond them."""

    groups: list[Group]
    legend: Markup
    left_out: str
    unlinked: int


def overview(contents: Contents, links: Links, most: int | None = None) -> Overview:
    view = Cleaner().view(select(lineage(contents), None, Options()))
    cards, groups, left_out = Cards(view, "none", links.benchmark), [], ""
    records = {entry.id for entry in view.entries if not entry.placeholder}
    parts = zip(view.groups, view.links_by_group(), strict=True)
    for ids, edges in sorted(parts, key=lambda part: -len(records.intersection(part[0])))[:most]:
        if isinstance(fold := view.nodes[ids[0]], Fold):
            left_out = fold.name
        else:
            hub = lineage(contents).hub(own for own in ids if own in lineage(contents).facts)
            piece = draw_group(cards, ids, edges)
            groups.append(Group(view.nodes[hub].name, _svg(piece), piece.width > _HALF_A_PAGE))
    rest = (view.nodes[own] for own in view.rest)
    unlinked = sum(len(node.ids) if isinstance(node, Fold) else 1 for node in rest)
    return Overview(groups, _svg(draw_legend(view, view.entries, "none", _LEGEND_WIDTH)), left_out, unlinked)


def _svg(piece: Piece) -> Markup:
    width, height = ceil(piece.width) + 2 * _MARGIN, ceil(piece.height) + 2 * _MARGIN
    return Markup(
        f'<svg class="lineage" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{FONTS}" fill="currentColor">{piece.at(_MARGIN, _MARGIN)}</svg>'
    )
