"""Only text that shows is read, and all that shows is accounted for."""

import pytest

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import box, form, pdf, picture, prose, table, text

PAGE = prose() + table()
# An earlier draft of the page, a little to the side.
DRAFT = f"q 1 0 0 1 17 -3 cm {prose(words='Nobody was meant to read this draft')}{table(ROWS[::-1], caption='')} Q\n"
LAYER = {
    "objects": ["<</Type/OCG/Name(Draft)>>", form(DRAFT, keys="/OC 3 0 R")],
    "resources": "/Properties<</draft 3 0 R>>/XObject<</F 4 0 R>>",
    "catalog": "/OCProperties<</OCGs[3 0 R]/D<</OFF[3 0 R]>>>>",
}
CLEAR = {"objects": [form(DRAFT)], "resources": "/ExtGState<</clear<</ca 0/CA 0>>>>/XObject<</F 3 0 R>>"}
UNSEEN = {
    "clipped": (f"q 0 0 5 5 re W n {DRAFT} Q\n{PAGE}", {}),
    "clipped by a triangle": (f"q 0 0 m 612 0 l 612 792 l 600 10 l h W n {DRAFT} Q\n{PAGE}", {}),
    "outside its form": (f"/F Do\n{PAGE}", {"objects": [form(DRAFT, "0 0 9 9")], "resources": "/XObject<</F 3 0 R>>"}),
    "in mode 3": (f"q 3 Tr {text('99', 330, 248)} Q\n{PAGE}", {}),
    "in mode 7": (f"q 7 Tr {text('99', 330, 248)} Q\n{PAGE}", {}),
    "in a layer that is off": (f"/OC /draft BDC {DRAFT} EMC\n{PAGE}", LAYER),
    "in a form that is off": (f"/F Do\n{PAGE}", LAYER),
    "transparent": (f"q /clear gs {DRAFT} Q\n{PAGE}", CLEAR),
    "in a transparent form": (f"q /clear gs /F Do Q\n{PAGE}", CLEAR),
    "covered": (DRAFT + box(0, 0, 612, 792, 1) + PAGE, {}),
    "covered, and set again in its place": (table(caption="") + box(190, 215, 260, 80, 1) + PAGE, {}),
    "a pale, slanted watermark": (f"q .85 g {text('PROOF', 200, 300, 50, matrix='.8 .6 -.6 .8')} Q\n{PAGE}", {}),
    "a small watermark over the text": (f"{PAGE}q .8 g {text('Not for the public', 215, 268, 18)} Q\n", {}),
    "marked as a watermark": (f"{PAGE}/Artifact<</Subtype/Watermark>> BDC {text('copy', 310, 256)} EMC\n", {}),
}


def kinds(reading):
    return [doubt.kind for doubt in doubts_of(reading)]


@pytest.mark.parametrize(("content", "options"), UNSEEN.values(), ids=UNSEEN)
def test_what_does_not_show_changes_nothing(read, content, options):
    (reading,) = read(content, **options)
    assert ([each.rows for each in reading.tables], " ".join(reading.sentences), kinds(reading)) == ([ROWS], PROSE, [])


def test_a_layer_that_is_on_is_read(read):
    (reading,) = read(f"{prose()}/OC /draft BDC {table()} EMC", **LAYER | {"catalog": "/OCProperties<</OCGs[3 0 R]>>"})
    assert reading.tables[0].rows == ROWS


@pytest.mark.parametrize(("cover", "cell"), [(box(358, 239, 30, 11, 1), ""), (box(370, 239, 30, 11, 1), "21")])
def test_a_white_box_takes_just_the_characters_under_it(read, cover, cell):
    assert read(PAGE + cover)[0].tables[0].rows[1] == ("Copper", "1.5", cell)


def test_a_broad_white_stroke_hides_a_value(read):
    (reading,) = read(PAGE + "q 1 G 12 w 358 547 m 390 547 l S Q")
    assert reading.tables[0].rows == (ROWS[0], ("Copper", "1.5", ""), *ROWS[2:])


def test_a_large_grey_heading_is_no_watermark(read):
    rows = (("", *ROWS[0][1:]), *ROWS[1:])
    assert read(f"{prose()}q .7 g {text('Kettle', 200, 233, 14)} Q\n{table(rows)}")[0].tables[0].rows == ROWS


def test_a_highlight_covers_nothing(read):
    content = f"{PAGE}q /half gs {box(358, 239, 30, 11, 0.6)} Q"
    assert read(content, resources="/ExtGState<</half<</ca .4>>>>")[0].tables[0].rows == ROWS


def test_white_text_on_a_dark_ground_shows(read):
    heads = "".join(text(head, 200 + 80 * x, 232) for x, head in enumerate(ROWS[0]))
    (reading,) = read(f"{prose()}{box(194, 220, 240, 16, 0.2)}q 1 g {heads} Q\n{table([('',) * 3, *ROWS[1:]])}")
    assert reading.tables[0].rows == ROWS


@pytest.mark.parametrize("content", [f"{picture(0, 0, 612, 792)}3 Tr {PAGE}", PAGE + picture(0, 0, 612, 792)])
def test_a_scans_text_is_read_with_a_doubt_over_its_picture_or_under_it(read, content):
    (reading,) = read(content)
    assert (reading.tables[0].rows, "scanned" in kinds(reading)) == (ROWS, True)


@pytest.mark.parametrize(
    "ink",
    [
        box(273, 261, 5.5, 0.5),
        "q .5 w 273 531 m 278.5 531 l S Q",
        "300 528 m 303 537 306 537 309 528 c 306 533 303 533 300 528 c f",
        picture(300, 256, 8, 8),
    ],
    ids=["a minus as a box", "a minus as a stroke", "an outline", "a picture"],
)
def test_ink_that_no_cell_holds_is_doubted_at_its_cell(read, ink):
    (reading,) = read(PAGE + ink)
    assert [(doubt.kind, doubt.cells) for doubt in doubts_of(reading)] == [("loose_ink", ((2, 1),))]


GAP = prose() + table((ROWS[0], ("Copper", "", "212"), *ROWS[2:]))
ANNOTATION = "/Annots[<</Subtype/{}/F {}/Rect[279 541 319 553]>>]"


@pytest.mark.parametrize(
    ("content", "page_keys"),
    [
        (GAP + box(280, 245, 14, 0.5), ""),
        (GAP + box(280, 241, 40, 7, 0.3), ""),
        (PAGE + box(279, 245, 15, 0.5), ""),
        (GAP, ANNOTATION.format("FreeText", 4)),
        (PAGE, ANNOTATION.format("Stamp", 4)),
    ],
    ids=["a long dash", "a data bar", "struck out", "an annotation", "an annotation over a value"],
)
def test_what_is_drawn_in_place_of_a_value_is_doubted(read, content, page_keys):
    (reading,) = read(content, page_keys=page_keys)
    assert [(doubt.kind, doubt.cells) for doubt in doubts_of(reading)] == [("loose_ink", ((1, 1),))]


@pytest.mark.parametrize(
    ("content", "page_keys"),
    [
        (PAGE, ANNOTATION.format("Link", 4)),
        (PAGE, ANNOTATION.format("FreeText", 2)),
        ("".join(box(194 + 80 * x, 236, 80, 16, 0.9) for x in range(3)) + GAP, ""),
        (PAGE + "".join(box(300, 241 + 16 * y, 20 + 9 * y, 7) for y in range(3)), ""),
    ],
    ids=["a link", "a hidden annotation", "an empty cell of a shaded row", "bars after their values"],
)
def test_what_adds_nothing_to_the_cells_is_not_doubted(read, content, page_keys):
    assert kinds(read(content, page_keys=page_keys)[0]) == []


def test_a_picture_within_a_caption_or_a_note_is_doubted(read):
    caption = table(caption="Table 1: Salt, in     g a litre.") + picture(266, 203, 6, 8)
    note = text("Each differs at p     0.05.", 196, 295, 8) + picture(251, 289, 6, 6)
    assert kinds(read(prose() + caption + note)[0]) == ["unclear_in_notes", "unclear_in_caption"]


def test_rules_shading_and_underlines_are_no_loose_ink(read):
    walls = "".join(box(194 + 80 * x, 220, 0.5, 64) for x in range(4))
    (reading,) = read(box(194, 252, 240, 16, 0.9) + PAGE + walls + box(280, 249.5, 12.5, 0.4))
    assert (reading.tables[0].underlined, kinds(reading)) == (((1, 1),), [])


def test_a_page_whose_text_is_outlines_is_reported(read, empty_project, tmp_path):
    letter = "0 0 m 1 7 3 7 4 0 c 3 4 1 4 0 0 c 2 1 l f"
    outlines = "".join(f"q 1 0 0 1 {90 + 6 * x} {700 - 12 * y} cm {letter} Q\n" for x in range(60) for y in range(9))
    assert [kinds(reading) for reading in read(PAGE, outlines)] == [[], ["no_text"]]
    (tmp_path / "drawn.pdf").write_bytes(pdf(PAGE, outlines))
    assert "1 page prints text that cannot be read: drawn_1." in str(
        import_paths(empty_project, [tmp_path / "drawn.pdf"])
    )
