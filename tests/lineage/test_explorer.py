"""The HTML file, used in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kg.lineage import draw, inline_svg
from kg.lineage.formats import html
from tests.lineage.samples import NAMES


@pytest.fixture
def explore(visit, lineage, tmp_path):
    def open_file(id, **context):
        (tmp_path / "lineage.html").write_bytes(draw(lineage, id, "html"))
        return visit(tmp_path / "lineage.html", **context).page

    return open_file


def card(page, id):
    return page.locator(f'[data-id="{id}"]')


def focused(page):
    return page.evaluate("document.activeElement.dataset.id")


def violations(page):
    found = Axe().run(page).response["violations"]
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")]


def test_dragging_pans_and_is_no_click(explore):
    page = explore("exam")
    before = card(page, "exam").bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 120, before["y"] + 70, steps=3)
    page.mouse.up()
    after = card(page, "exam").bounding_box()
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((100, 50), abs=1)
    expect(page.locator("#details")).to_be_hidden()


def test_zoom_by_wheel_buttons_and_keys(explore):
    page = explore("exam")
    fitted = card(page, "exam").bounding_box()

    def scale():
        return card(page, "exam").bounding_box()["width"] / fitted["width"]

    page.get_by_label("Zoom in").click()
    assert scale() == pytest.approx(1.3, abs=0.01)
    page.keyboard.press("-")
    page.keyboard.press("ArrowLeft")
    assert card(page, "exam").bounding_box()["x"] == pytest.approx(fitted["x"] + 80, abs=1)
    page.keyboard.press("0")
    page.mouse.move(fitted["x"], fitted["y"])
    before = page.locator("#world").get_attribute("transform")
    page.mouse.wheel(0, -300)
    expect(page.locator("#world")).not_to_have_attribute("transform", before)
    assert scale() > 1.5
    assert card(page, "exam").bounding_box()["x"] == pytest.approx(fitted["x"], abs=2)


def test_a_click_shows_details_that_lead_on(explore):
    page = explore("exam")
    details = page.locator("#details")
    card(page, "exam_pro").click()
    for said in ("Exam Pro", "2024-06", "medium", "watch", "stated by exam and exam_pro"):
        expect(details).to_contain_text(said)
    details.get_by_role("button", name="Exam", exact=True).first.click()
    expect(details).to_contain_text("Questions from exams.")
    details.get_by_role("button", name="end").click()
    expect(details).to_contain_text("no record of its own")


def test_a_fold_opens_and_closes(explore):
    page = explore("suite")
    fold, cards = page.locator(".lineage-fold"), page.locator(".lineage-card")
    expect(cards).to_have_count(13)
    fold.click()
    expect(fold).to_have_attribute("aria-expanded", "true")
    expect(cards).to_have_count(204)  # With a copy of the card that they hang from.
    expect(page.locator("#trays .lineage-member_of")).to_have_count(1)
    expect(page.locator("#trays")).to_contain_text("Each is a member of Suite")
    card(page, "part_010").click()
    expect(page.locator("#details h2")).to_have_text("Part 010")
    page.keyboard.press("0")
    fold.click()
    expect(cards).to_have_count(13)
    fold.click()
    page.get_by_role("button", name="Close the fold").click()
    expect(cards).to_have_count(13)


def test_search_reaches_into_folds(explore):
    page = explore(None)
    page.keyboard.press("/")
    page.keyboard.type("PART 19")
    expect(page.get_by_role("status")).to_have_text("12 matches")
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(card(page, "part_199")).to_be_in_viewport(ratio=1)
    assert focused(page) == "part_199"
    page.get_by_role("searchbox").fill("nothing like it")
    expect(page.get_by_role("status")).to_have_text("No matches")


def test_keyboard_alone(explore):
    page = explore("suite")
    for _ in range(6):  # The search box, three buttons, the canvas and the first card.
        page.keyboard.press("Tab")
    assert focused(page) == "suite"
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_have_text("Suite")
    expect(page.locator("#panel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#details")).to_be_hidden()
    while not focused(page).startswith("+"):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert focused(page) == "part_010"
    expect(card(page, "part_010")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(card(page, "part_010")).to_have_count(0)
    assert focused(page).startswith("+")


def test_arrow_keys_walk_the_matches_and_scroll_the_details(explore):
    page = explore("suite")
    page.keyboard.press("/")
    page.keyboard.type("suite")
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#matches").get_by_role("button", name="Suite Two")).to_be_focused()
    for key in ("ArrowUp", "Enter", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator("#details h2")).to_have_text("Suite")
    expect(page.locator("#details h2")).not_to_be_in_viewport()


def test_search_takes_aliases_and_other_spellings(explore):
    page = explore("exam")
    for typed in ("XP-2", "exam-pro", "exampro"):
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator("#matches")).to_have_text("Exam Pro")


def test_the_panel_covers_no_card(explore):
    page = explore("exam")
    card(page, "exam").click()
    page.get_by_role("button", name="Fit").click()
    last = card(page, "exam_ultra").bounding_box()
    assert last["x"] + last["width"] < page.locator("#panel").bounding_box()["x"]


def test_a_phone_shows_the_legend_and_can_be_turned(explore):
    page = explore("exam", viewport={"width": 390, "height": 844})
    assert page.locator("#legend .narrow text").first.bounding_box()["height"] >= 10
    for width, height in ((844, 390), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        expect(card(page, "exam_ultra")).to_be_in_viewport(ratio=0.99)
        assert page.locator("#canvas").bounding_box()["height"] > height / 2
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_file_says_what_it_does_not_hold(explore, monkeypatch):
    monkeypatch.setattr(html, "_MOST_FOLDED", 50)
    page = explore("suite")
    page.locator(".lineage-fold").click()
    expect(page.locator("#trays")).to_contain_text("This file holds 50 of the 190")
    page.get_by_role("searchbox").fill("part_199")
    expect(page.get_by_role("status")).to_contain_text("140 folded benchmarks are not in this file")


def test_markup_stays_text(explore):
    page = explore("odd")
    card(page, "odd_markup").click()
    expect(page.locator("#details h2")).to_have_text(NAMES["odd_markup"])
    assert page.title() == f"Lineage of {NAMES['odd_markup']}!"
    assert page.locator("img").count() == 0


def test_the_picture_shows_without_scripts(explore):
    expect(card(explore("exam", java_script_enabled=False), "exam_ultra")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_explorer_is_accessible(explore, scheme):
    page = explore("exam", color_scheme=scheme)
    card(page, "exam").click()
    assert violations(page) == []


def test_the_inline_picture_is_accessible_and_its_links_work(visit, lineage, tmp_path):
    picture = inline_svg(lineage, "exam", lambda id: f"#{id}")
    (tmp_path / "page.html").write_text(f'<html lang="en"><title>Page</title><main>{picture}</main>', "utf-8")
    page = visit(tmp_path / "page.html").page
    assert violations(page) == []
    page.get_by_role("link", name="Exam Pro (exam_pro); 2024-06; risk medium").click()
    assert page.url.endswith("#exam_pro")
