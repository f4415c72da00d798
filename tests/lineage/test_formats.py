import io
import json
import os
import re
import struct
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from kg.lineage import FORMATS, Options, draw, inline_svg
from kg.lineage.picture.coordinates import graphviz
from tests.lineage.samples import NAMES

SVG = "{http://www.w3.org/2000/svg}"
EXAM = {"exam", "exam_pro", "exam_ultra", "exam_law", "exam_fr", "end"}
TEXTUAL = ["text", "svg", "dot", "mermaid", "html"]


def picture(lineage, id, **options):
    return ElementTree.fromstring(draw(lineage, id, "svg", Options(**options)))


def words(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def cards(root):
    return {card.get("data-id"): card for card in root.iterfind(".//*[@data-id]")}


def legend(root):
    return words(root.find(".//*[@class='lineage-legend']"))


def data(lineage, id, **options):
    return json.loads(draw(lineage, id, "json", Options(**options)))


def test_text_is_a_tree(lineage):
    assert draw(lineage, "exam_pro", "text").decode().splitlines() == [
        "Lineage of Exam Pro",
        "3 benchmarks",
        "",
        "exam  Exam",
        "│  2020-09 · risk high · saturated",
        "└─ member, successor: exam_pro  Exam Pro  ◀",
        "   │  2024-06 · risk medium · saturation watch",
        "   └─ successor: exam_ultra  Exam Ultra",
        "         2025 · risk low · saturation open",
    ]


def test_text_tells_the_link_that_closes_a_cycle(lineage):
    text = draw(lineage, "loop_a", "text").decode()
    assert "links here form a cycle" in text and "succeeds loop_c" in text


def test_cards_say_their_facts_in_words(lineage):
    found = cards(picture(lineage, "exam"))
    assert found.keys() == EXAM
    assert words(found["exam"]) == ["Exam", "2020-09", "high", "saturated"]
    assert words(found["exam_fr"]) == ["Exam French", "2022-01", "unknown", "unknown"]
    assert words(found["end"]) == ["end", "no record"]
    assert found["end"].find(f"{SVG}rect").get("stroke-dasharray")


def test_each_relation_has_its_own_line_without_colour(lineage):
    root = picture(lineage, None)
    looks = set()
    for relation in ("member_of", "succeeds", "variant_of", "sibling_of", "alias_of"):
        path = root.find(f".//*[@class='lineage-{relation}']/{SVG}path")
        looks.add((path.get("stroke-dasharray"), path.get("d").count("M")))
    assert len(looks) == 5


def test_the_legend_holds_just_what_is_used(lineage):
    unknown = "unknown or not stated"
    assert legend(picture(lineage, "alone")) == ["Contamination risk", unknown, "Saturation", unknown]
    used = set(legend(picture(lineage, "exam_pro")))
    assert {"successor", "family member", "family", "low", "saturated"} <= used
    assert not {"variant", "mutual variants", "folded", unknown} & used


@pytest.mark.parametrize("format", TEXTUAL)
def test_a_large_family_folds_and_says_how_many(lineage, format):
    drawn = draw(lineage, "suite", format).decode()
    assert "190 more members" in drawn and "risk: 50 high, 140 low" in drawn and "Suite Two" in drawn


def test_unfolding_shows_all(lineage):
    assert len(cards(picture(lineage, "suite", unfold=True))) == 202


def test_what_is_left_out_is_said(lineage):
    assert "Exam family · 1 of 2 members" in words(picture(lineage, "exam_law"))
    assert "more lies beyond depth 1" in data(lineage, "exam", depth=1)["summary"]
    assert "beyond" not in data(lineage, "exam", depth=2)["summary"]
    assert "no lineage is recorded" in data(lineage, "alone")["summary"]
    assert "no path" in data(lineage, "selfish", to="exam")["summary"]


def test_every_id_is_shown_or_in_just_one_fold(tangled):
    folded = 0
    for id in [None, *tangled.graph]:
        view = data(tangled, id)
        hidden = [each for fold in view["folds"] for each in fold["ids"]]
        shown = [node["id"] for node in view["nodes"]]
        assert sorted(shown + hidden) == (tangled.related(id) if id else sorted(tangled.graph))
        assert view["hidden"] == len(hidden)
        assert len(shown) <= (50 if id else 230)
        folded += bool(hidden)
    assert folded > 1


def test_extras_are_added_when_asked_for(lineage):
    plain = words(cards(picture(lineage, "exam"))["exam"])
    added = {
        "datasets": ["data", "huggingface.co/datasets/example/exam"],
        "publishers": ["publisher", "Stanford University"],
        "tasks": ["task", "lm_eval: hellaswag"],
        "mentions": ["mentions", "alone"],
    }
    for name, row in added.items():
        assert words(cards(picture(lineage, "exam", add=[name]))["exam"]) == plain + row
    assert "alone" not in [node["id"] for node in data(lineage, "exam", add=["mentions"])["nodes"]]


def test_dot_reads_back_in_graphviz(lineage):
    graph = json.loads(graphviz(draw(lineage, "exam", "dot").decode(), "json0"))
    names = [each["name"] for each in graph["objects"]]
    assert {each["name"] for each in graph["objects"] if "pos" in each} == EXAM
    cluster = graph["objects"][names.index("cluster_exam")]
    assert {names[number] for number in cluster["nodes"]} == {"exam", "exam_pro", "exam_law"}
    ends = ("exam", "exam_pro")
    relations = {
        edge["class"] for edge in graph["edges"] if (names[edge["tail"]], names[edge["head"]]) == ends
    }
    assert relations == {"member_of", "succeeds"}


def test_mermaid_keeps_keywords_and_markup_out_of_its_syntax(lineage):
    assert "b_exam_ -.->|variant| b_end_" in draw(lineage, "exam", "mermaid").decode()
    source = draw(lineage, "odd", "mermaid").decode()
    for id in ("odd_quotes", "odd_markup", "odd_mermaid"):
        label = re.search(rf'b_{id}_\("(.*?)<br/>undated', source)[1]
        assert not re.search(r'["<>`%&]|direction TB', label)
        assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == NAMES[id]


def test_names_stay_text_in_svg_dot_and_json(lineage):
    assert {node["id"]: node["name"] for node in data(lineage, "odd")["nodes"]}.items() >= NAMES.items()
    ours = cards(picture(lineage, "odd"))
    theirs = words(ElementTree.fromstring(graphviz(draw(lineage, "odd", "dot").decode(), "svg")))
    for id in ("odd_quotes", "odd_markup", "odd_mermaid", "odd_arabic", "odd_chinese"):
        assert ours[id].find(f"{SVG}title").text.startswith(NAMES[id])
        assert NAMES[id] in theirs


@pytest.mark.parametrize("format", [*TEXTUAL, "json"])
def test_control_characters_are_replaced_and_reported(lineage, format):
    notes = []
    drawn = draw(lineage, "odd", format, on_note=notes.append).decode()
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e\ufffe]", drawn)
    if format == "json":
        assert notes == []
    else:
        assert [note.partition(" with ")[0] for note in notes] == [
            "odd_breaks: replaced U+000A",
            "odd_breaks: replaced U+0000, U+001B, U+202E, U+FFFE",
        ]


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_character_with_no_font_is_reported(lineage, format):
    notes = []
    draw(lineage, "odd_glyphless", format, on_note=notes.append)
    assert len(notes) == 1 and notes[0].startswith("odd_glyphless: replaced U+10FFF0 with ?")


def test_png_is_the_svg_at_print_resolution(lineage):
    png, root = draw(lineage, "exam", "png"), picture(lineage, "exam")
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">I", png[16:20])[0] == pytest.approx(2.5 * int(root.get("width")), abs=1)


def test_pdf_embeds_its_fonts_and_is_well_formed_and_repeatable(lineage):
    before = dict(os.environ)
    (pdf,) = {draw(lineage, "exam", "pdf") for _ in range(4)}
    assert pdf.count(b"/FontFile2") == 2 and os.environ == before
    (page,) = PdfReader(io.BytesIO(pdf), strict=True).pages
    assert page.mediabox.width == pytest.approx(int(picture(lineage, "exam").get("width")), abs=0.1)
    assert "ExamUltra" in "".join(page.extract_text().split())


def test_names_stay_text_in_pdf(lineage, capfd):
    (page,) = PdfReader(io.BytesIO(draw(lineage, "odd", "pdf"))).pages
    text = "".join(page.extract_text().split())
    for id in ("odd_quotes", "odd_markup"):
        assert "".join(NAMES[id].split()) in text
    assert capfd.readouterr() == ("", "")


def test_inline_svg_links_and_takes_the_pages_colours(lineage):
    markup = inline_svg(lineage, "exam", lambda id: None if id == "end" else f"../{id}/?a&b")
    root = ElementTree.fromstring(markup)
    links = {id: card.get("href") for id, card in cards(root).items()}
    assert links == {id: None if id == "end" else f"../{id}/?a&b" for id in EXAM}
    assert not re.search(r" id=|<style|#fff| color=", markup)
    assert inline_svg(lineage, "alone", str) is None


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_draws_every_oddity(lineage, format):
    drawn = {draw(lineage, id, format) for id in ("alone", "selfish", "loop_a", "twin_a", "old_name", "end")}
    assert len(drawn) == 6
