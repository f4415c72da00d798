"""The SVG as Chromium lays it out."""

import pytest

from kg.lineage import Lineage, Options, draw
from kg.store import BuildFolder

MEASURE = """markup => {
  document.body.innerHTML = markup;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b, slack) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const holds = (a, b) => b.left >= a.left - 1 && b.right <= a.right + 1 && b.top >= a.top - 1
    && b.bottom <= a.bottom + 1;
  const flaws = [], whole = box(document.querySelector("svg"));
  const texts = all("text").map((text) => [text.textContent, box(text)]);
  const cards = all(".lineage-card").map((card) => [card.dataset.id, box(card.querySelector("rect")), card]);
  const frames = all(".lineage-family").map(box);
  for (const [boxes, slack] of [[texts, 3], [cards, 0]]) {
    boxes.forEach(([name, one], place) => {
      if (!holds(whole, one)) flaws.push(`${name} leaves the picture`);
      for (const [second, other] of boxes.slice(0, place)) {
        if (meet(one, other, slack)) flaws.push(`${name} overlaps ${second}`);
      }
    });
  }
  for (const [id, outline, card] of cards) {
    if (!all("text", card).every((text) => holds(outline, box(text)))) flaws.push(`text leaves ${id}`);
    if (frames.some((frame) => meet(frame, outline, 1) && !holds(frame, outline))) flaws.push(`${id} is cut`);
  }
  for (const path of all("[aria-hidden] > g > path:first-of-type")) {
    const matrix = path.getScreenCTM(), length = path.getTotalLength();
    for (let step = 1; step < 16; step++) {
      const { x, y } = path.getPointAtLength((length * step) / 16).matrixTransform(matrix);
      const spot = { left: x - 3, right: x + 3, top: y - 3, bottom: y + 3 };
      const hit = cards.find(([, outline]) => holds(outline, spot));
      if (hit) flaws.push(`a line crosses ${hit[0]}`);
      if (!holds(whole, { left: x, right: x, top: y, bottom: y })) flaws.push("a line leaves the picture");
    }
  }
  const inFrame = (outline) => frames.some((frame) => holds(frame, outline));
  return {
    flaws,
    aspect: whole.width / whole.height,
    cards: Object.fromEntries(cards.map(([id, b]) => [id, { ...b.toJSON(), framed: inFrame(b) }])),
    marks: all("[aria-hidden] > circle").map((mark) => box(mark).toJSON()),
  };
}"""


@pytest.fixture
def measure(visit):
    page = visit("about:blank").page
    return lambda lineage, id, **options: page.evaluate(
        MEASURE, draw(lineage, id, "svg", Options(**options)).decode()
    )


def test_parents_come_first_and_families_hold_their_members(measure, lineage):
    cards = measure(lineage, "exam")["cards"]
    assert cards["exam"]["right"] < cards["exam_pro"]["left"]
    assert cards["exam_pro"]["right"] < cards["exam_ultra"]["left"]
    assert {id for id, card in cards.items() if card["framed"]} == {"exam", "exam_pro", "exam_law"}


def test_mutual_variants_stand_side_by_side(measure, lineage):
    cards = measure(lineage, "twin_a")["cards"]
    assert len(cards) == 3 and len({card["top"] for card in cards.values()}) == 1


def test_the_timeline_is_to_scale(measure, lineage):
    seen = measure(lineage, "exam", timeline=True)

    def x(id):
        row = seen["cards"][id]
        return next(mark["x"] for mark in seen["marks"] if row["top"] < mark["y"] < row["bottom"])

    # From 2020-09, it is 16 months to 2022-01 and 45 to 2024-06.
    assert (x("exam_fr") - x("exam")) / (x("exam_pro") - x("exam")) == pytest.approx(16 / 45, abs=0.01)


@pytest.mark.parametrize(
    "options",
    [{}, {"timeline": True}, {"unfold": True}, {"add": ["datasets", "publishers", "tasks", "mentions"]}],
    ids=lambda options: "".join(options),
)
def test_nothing_overlaps(measure, lineage, options):
    for id in (None, "exam", "suite", "odd", "twin_a", "loop_a", "selfish", "old_name", "alone"):
        assert measure(lineage, id, **options)["flaws"] == [], id


def test_nothing_overlaps_in_random_tangles(measure, tangled):
    for id in [None, *sorted(tangled.graph)[::6]]:
        assert measure(tangled, id)["flaws"] == [], id
    assert measure(tangled, None, timeline=True)["flaws"] == []


def test_large_pictures_keep_a_page_like_shape(measure, lineage, tangled):
    for seen in (measure(lineage, "suite"), measure(lineage, "suite", unfold=True), measure(tangled, None)):
        assert 0.7 < seen["aspect"] < 2.2


def test_nothing_overlaps_in_the_real_catalogue(measure, catalogue_build):
    real = Lineage.of(BuildFolder.open(catalogue_build))
    for id in (None, "mmlu", "swe_bench", "mimic_bhc", "humaneval", "medtext"):
        for options in ({}, {"timeline": True, "add": ["publishers", "tasks"]}):
            assert measure(real, id, **options)["flaws"] == [], id
