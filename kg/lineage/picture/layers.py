"""The layered layout of one group of linked benchmarks: one layer a generation.

Lines bend only in the gutters between generations, and pass a generation in a slot of their own, so no
line crosses a card. Positions are (along, across): x and y where generations run from left to right.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from kg.lineage.graph import SAME_GENERATION, Link
from kg.lineage.picture.cards import Cards
from kg.lineage.picture.coordinates import CLUSTER_MARGIN, GAP, Slot, centres
from kg.lineage.picture.marks import LINES, Point, family_frame, line
from kg.lineage.picture.pieces import Piece, grid
from kg.lineage.picture.text_metrics import shorten, width_of, write
from kg.lineage.structure import family_caption, family_nesting, generations
from kg.lineage.view import ROLES

_GUTTER = 58
_LANE = 8
_LONGEST_COLUMN = 9
_RELATIONS = list(LINES)
# Pairs of a relation and a parent.
_Parentage = tuple[tuple[str, str], ...]


@dataclass
class _Box:
    """A card, a block of cards, or with no piece the slot that lines pass through."""

    level: int
    piece: Piece | None = None
    clusters: tuple[str, ...] = ()
    length: float = 0
    breadth: float = 2
    centre: float = 0


def draw_group(cards: Cards, ids: list[str], links: list[Link]) -> Piece:
    view = cards.view
    pieces = {own: cards.card(view.nodes[own]) for own in sorted(ids, key=view.order)}
    if not links:
        return pieces[ids[0]]
    alike = _leaves_by_parents(list(pieces), links)
    for shared, (first, *others) in alike.items():
        if len(others) >= _LONGEST_COLUMN:  # One block, under the first one's id, stands for them all.
            pieces[first] = _block(cards, shared, [pieces[first], *map(pieces.pop, others)])
    layers = _Layers(cards, pieces, [link for link in links if link.child in pieces])
    for leaves in alike.values():
        layers.put_in_order([own for own in leaves if own in pieces])
    return layers.draw()


def _leaves_by_parents(ids: list[str], links: list[Link]) -> dict[_Parentage, list[str]]:
    """Children with no other links than those to their parents, by those links."""
    touching: dict[str, list[Link]] = {own: [] for own in ids}
    for link in links:
        touching[link.child].append(link)
        touching[link.parent].append(link)
    alike: dict[_Parentage, list[str]] = {}
    for own, its in touching.items():
        if all(
            link.parent != own and link.relation not in SAME_GENERATION and link.stated_by for link in its
        ):
            alike.setdefault(tuple((link.relation, link.parent) for link in its), []).append(own)
    return alike


def _block(cards: Cards, shared: _Parentage, leaves: list[Piece]) -> Piece:
    inner = grid(leaves)
    width, height = inner.width + 2 * GAP, inner.height + GAP + CLUSTER_MARGIN
    told = ", ".join(f"{ROLES[relation]} of {cards.view.nodes[parent].name}" for relation, parent in shared)
    border = 'rx="7" fill="none" stroke="currentColor" stroke-opacity=".3"'
    caption = write(GAP, 16, shorten(f"Each is a {told}", inner.width, 10), 10, faint=True)
    markup = f'<rect width="{width}" height="{height}" {border}/>{caption}{inner.at(GAP, CLUSTER_MARGIN)}'
    return Piece(width, height, markup)


class _Layers:
    def __init__(self, cards: Cards, pieces: dict[str, Piece], links: list[Link]) -> None:
        self.cards = cards
        level = generations(cards.view, list(pieces), links)
        nesting = family_nesting(cards.view, links, level)
        # Top-down puts peers side by side, and keeps a long chain from becoming a strip.
        has_peers = any(link.relation in SAME_GENERATION for link in links)
        narrow = max(Counter(level.values()).values()) <= 4
        self.top_down = narrow and not nesting and (has_peers or max(level.values()) > 4)
        self.gap = 46 if self.top_down and has_peers else 26 if has_peers or self.top_down else GAP
        self.number = {own: number for number, own in enumerate(pieces)}
        self.boxes = [
            _Box(level[own], piece, nesting.get(own, ()), *self._oriented((piece.width, piece.height)))
            for own, piece in pieces.items()
        ]
        self.pairs: dict[tuple[int, int], list[Link]] = {}
        for link in sorted(links, key=lambda link: _RELATIONS.index(link.relation)):
            ends = sorted((self.number[link.parent], self.number[link.child]), key=self._rank)
            self.pairs.setdefault((ends[0], ends[1]), []).append(link)
        self.routes: dict[tuple[int, int], list[int]] = {}
        self._place()
        self.far_children = {route[-1] for route in self.routes.values() if len(route) > 2}
        self.starts, self.ends = list[float](), list[float]()
        self.extent: list[Point] = []

    def _rank(self, number: int) -> tuple[int, int]:
        return self.boxes[number].level, number

    def _oriented(self, point: Point) -> Point:
        return (point[1], point[0]) if self.top_down else point

    def _add_slot(self, level: int, pair: tuple[int, int]) -> int:
        around = zip(*(self.boxes[number].clusters for number in pair), strict=False)
        shared = tuple(one for one, _ in takewhile(lambda both: both[0] == both[1], around))
        self.boxes.append(_Box(level, None, shared, breadth=2 + 6 * (len(self.pairs[pair]) - 1)))
        return len(self.boxes) - 1

    def _place(self) -> None:
        steps: list[tuple[int, int]] = []
        for pair in sorted(self.pairs):
            first, last = (self.boxes[number].level for number in pair)
            if first < last:
                between = [self._add_slot(level, pair) for level in range(first + 1, last)]
                self.routes[pair] = [pair[0], *between, pair[1]]
                steps += pairwise(self.routes[pair])
        # An unseen parent keeps peers level and close. One is enough for each that is not yet tied.
        tied: dict[int, int] = {}
        for first, second in sorted(self.pairs.keys() - self.routes.keys()):
            if first != second and (first not in tied or tied[first] != tied.get(second)):
                if first not in tied:
                    self.boxes.append(_Box(self.boxes[first].level - 1))
                    tied[first] = len(self.boxes) - 1
                    steps.append((tied[first], first))
                tied.setdefault(second, tied[first])
                steps.append((tied[first], second))
        slots = [Slot(box.breadth, box.clusters) for box in self.boxes]
        for box, centre in zip(self.boxes, centres(slots, steps, self.gap), strict=True):
            box.centre = centre

    def _space_generations(self) -> None:
        count = max(box.level for box in self.boxes) + 1
        lengths, spans = [0.0] * count, [0.0] * count
        for box in self.boxes:
            lengths[box.level] = max(lengths[box.level], box.length)
        fans = Counter(first for (first, _), links in self.pairs.items() for _ in links)
        for route in self.routes.values():
            for number, after in pairwise(route):
                box = self.boxes[number]
                span = abs(box.centre - self.boxes[after].centre) / 8 + 2 * fans[number]
                spans[box.level] = max(spans[box.level], span)
        nested = 2 * GAP * max(max(len(box.clusters) for box in self.boxes) - 1, 0)
        along = 0.0
        for length, span in zip(lengths, spans, strict=True):
            self.starts.append(along)
            self.ends.append(along + length)
            along += length + (44 if self.top_down else _GUTTER) + nested + min(span // 12 * 12, 96)

    def put_in_order(self, leaves: list[str]) -> None:
        """Graphviz shuffles leaves that are alike. Those of one size, with short lines, swap back."""
        by_size: dict[float, list[_Box]] = {}
        for number in map(self.number.__getitem__, leaves):
            if number not in self.far_children:
                by_size.setdefault(self.boxes[number].breadth, []).append(self.boxes[number])
        for boxes in by_size.values():
            for box, centre in zip(boxes, sorted(box.centre for box in boxes), strict=True):
                box.centre = centre

    def draw(self) -> Piece:
        self._space_generations()
        placed = []
        for box in sorted(self.boxes, key=lambda box: (box.level, box.centre)):
            if box.piece:
                x, y = self._oriented((self.starts[box.level], box.centre - box.breadth / 2))
                placed.append(box.piece.at(x, y))
                self.extent += [(x, y), (x + box.piece.width, y + box.piece.height)]
        behind = self._frames() + self._lines_between() + self._lines_within()
        xs, ys = zip(*self.extent, strict=True)
        whole = Piece(0, 0, f'<g aria-hidden="true">{behind}</g>{"".join(placed)}')
        return replace(
            whole, width=max(xs) - min(xs), height=max(ys) - min(ys), markup=whole.at(-min(xs), -min(ys))
        )

    def _frames(self) -> str:
        corners: dict[tuple[str, ...], list[Point]] = {}
        for box in self.boxes:
            if box.clusters:
                start, half = self.starts[box.level], box.breadth / 2
                found = [(start, box.centre - half), (start + box.length, box.centre + half)]
                corners.setdefault(box.clusters, []).extend(found)
        markup = ""
        for clusters in sorted(corners, key=len, reverse=True):
            xs, ys = zip(*corners[clusters], strict=True)
            left, top, right, bottom = min(xs) - GAP, min(ys) - CLUSTER_MARGIN, max(xs) + GAP, max(ys) + GAP
            corners.get(clusters[:-1], self.extent).extend([(left, top), (right, bottom)])
            name, words = family_caption(self.cards.view, clusters[-1])
            caption = shorten(name, self.cards.width - width_of(words, 10), 10) + words
            frame = family_frame(left, top, right - left, bottom - top)
            markup = frame + write(left + GAP, top + 16, caption, 10, faint=True) + markup
        return markup

    def _line(self, link: Link, start: int, points: list[Point]) -> str:
        points = [self._oriented(point) for point in points]
        forward = self.number[link.parent] == start
        return line(points if forward else points[::-1], link.relation, self.cards.sentence(link))

    def _ports(self, end: int, neighbour: int) -> dict[Link, float]:
        """Where each line meets the box at one end of its route, spread out so that none cross there."""
        meeting: dict[int, list[Link]] = {}
        for pair, route in sorted(
            self.routes.items(), key=lambda item: self.boxes[item[1][neighbour]].centre
        ):
            meeting.setdefault(route[end], []).extend(self.pairs[pair])
        ports = {}
        for number, links in meeting.items():
            box = self.boxes[number]
            step = min(_LANE * (2 if self.top_down else 1), (box.breadth - 8) / len(links))
            ports.update(
                {link: box.centre + (n - (len(links) - 1) / 2) * step for n, link in enumerate(links)}
            )
        return ports

    def _lines_between(self) -> str:
        leaving, arriving, markup = self._ports(0, 1), self._ports(-1, -2), []
        for pair, route in self.routes.items():
            first, *between, last = (self.boxes[number] for number in route)
            for lane, link in enumerate(self.pairs[pair]):
                shift = 6 * (lane - (len(self.pairs[pair]) - 1) / 2)
                across = [leaving[link], *(slot.centre + shift for slot in between), arriving[link]]
                points = [(self.starts[first.level] + first.length, across[0])]
                for level, (before, after) in enumerate(pairwise(across), first.level):
                    if points[-1][0] < self.ends[level]:
                        points += [points[-1], *[(self.ends[level], before)] * 2]
                    end = self.starts[level + 1] - 9
                    # The outer lines of a fan bend first, or they would merge and cross where they are steep.
                    offset = before - first.centre if level == first.level else shift
                    early = max(-24, min(24, offset)) * max(-1, min(1, (after - before) / 30))
                    middle = (self.ends[level] + end) / 2 + 4 - early
                    points += [(middle, before), (middle, after), (end, after)]
                points += [points[-1], *[(self.starts[last.level], across[-1])] * 2]
                self.extent += map(self._oriented, points)
                markup.append(self._line(link, pair[0], points))
        return "".join(markup)

    def _lines_within(self) -> str:
        """Peers are joined straight if nothing stands between them, and else by an arc, as is a self-link."""
        order = sorted(range(len(self.boxes)), key=lambda n: (self.boxes[n].level, self.boxes[n].centre))
        place = {number: at for at, number in enumerate(n for n in order if self.boxes[n].piece)}
        markup = []
        for pair in sorted(self.pairs.keys() - self.routes.keys()):
            numbers = sorted(pair, key=place.__getitem__)
            one, other = (self.boxes[number] for number in numbers)
            apart, start = place[numbers[1]] - place[numbers[0]], self.starts[one.level]
            for lane, link in enumerate(self.pairs[pair]):
                if apart == 1 and one.clusters == other.clusters:
                    along = start + min(one.length, other.length) / 2 + lane * _LANE
                    points = [(along, one.centre + one.breadth / 2)] * 2
                    points += [(along, other.centre - other.breadth / 2)] * 2
                else:
                    reach = self.ends[one.level] + min(26 + 8 * apart, 52) + lane * _LANE
                    near = one.centre + (one.breadth / 2 - 6 if apart else -8)
                    far = other.centre - (other.breadth / 2 - 6 if apart else -8)
                    if self.top_down and apart:
                        near, far = one.centre + one.breadth / 4, other.centre - other.breadth / 4
                    points = [
                        (start + one.length, near),
                        (reach, near),
                        (reach, far),
                        (start + other.length, far),
                    ]
                    self.extent.append(self._oriented((reach - 6, near)))
                markup.append(self._line(link, numbers[0], points))
        return "".join(markup)
