"""Seeing the print without terminal graphics, and the repairs that rest on it."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.close_ups import crop_around
from tbcap_tui.curation.edits import grid_edits, ranges, table_edits
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.pictures import PictureLoader
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.verifying.checking import checked_tables
from tbcap_tui.paper.reading import Box, Reading, Table
from tbcap_tui.tui.drawing.dots import in_dots
from tbcap_tui.tui.table.cell_table import CellTable
from tests.layout.typeset import ROWS
from tests.sources.pdf.printer import Embedded, pdf, picture, prose, table, text
from tests.sources.pdf.test_signs import GAP, shown
from tests.support import PASSING, accept, edit, edit_region, sheet_of, state_of
from tests.tui.driver import SMALL, WIDE, running

# A font whose "2" is a two, and which the curator takes for a minus, stands for one that the reader cannot tell.
TWO = Embedded("Times-Roman", {"!": ("two", 500, "2")})


def imported(project, tmp_path, *pages, **keys):
    (tmp_path / "pots.pdf").write_bytes(pdf(*pages, **keys))
    import_paths(project, [tmp_path / "pots.pdf"])
    return project


def dots(app):
    return [[sign for sign in line if "⠀" < sign <= "⣿"] for line in app.lines]


async def drawn(app, other_than=()):
    await app.until(lambda: any(dots(app)) and dots(app) != other_than)
    return dots(app)


@pytest.mark.parametrize("size", [SMALL, WIDE])
async def test_the_loupe_shows_the_print_and_follows_the_cursor(empty_project, tmp_path, size):
    async with running(imported(empty_project, tmp_path, prose() + table()), size=size) as app:
        await app.press("t")
        assert not any(dots(app))
        await app.press("l")
        first = await drawn(app)
        await app.press("down", "right")
        await drawn(app, other_than=first)
        await app.press("up", "left")
        await app.until(lambda: dots(app) == first)
        await app.press("l")
        assert not any(dots(app))


async def test_the_loupe_tells_a_minus_from_a_dash_in_a_small_terminal(empty_project, tmp_path):
    fonts = {"own": Embedded("Symbol", {"!": ("minus", 549, "−")})}
    rows = (*GAP[:2], ("Steel", "–", "240"), *GAP[3:])
    project = imported(empty_project, tmp_path, prose() + table(rows) + shown(("!", "own")), fonts=fonts)
    async with running(project) as app:
        await app.press("t", "down", "right", "l")
        minus = await drawn(app)
        await app.press("down")
        assert await drawn(app, other_than=minus)


async def test_a_long_cell_is_seen_in_parts(empty_project, tmp_path):
    rows = ((*ROWS[0][:2], "Time until it boils"), *ROWS[1:])
    async with running(imported(empty_project, tmp_path, prose() + table(rows))) as app:
        await app.press("t", "right", "right", "l")
        await app.until(lambda: "print 1/" in app.text)
        await app.press("L")
        await app.until(lambda: "print 2/" in app.text)


async def test_a_doubted_character_opens_with_the_loupe_until_it_is_put_away(empty_project, tmp_path):
    rows = (ROWS[0], ("Copper", "1.2ś0.1", "212"), *ROWS[2:])
    content = prose() + table(GAP) + shown(("1.2", "plain"), ("\\351", "plain"), ("0.1", "plain"))
    async with running(imported(empty_project, tmp_path, content)) as app:
        assert len(app.page.state.table(1).rows) == len(rows)
        await app.press("t")
        await drawn(app)
        await app.press("down")
        assert not any(dots(app))
        await app.press("up", "l", "down", "up")
        assert not any(dots(app))


async def test_the_loupe_says_where_there_is_no_picture(project):
    async with running(project, at=PASSING) as app:
        await app.press("t", "l")
        await app.until(lambda: "This page has no picture" in app.text)
        assert not app.app.session.wants_loupe


@pytest.mark.parametrize(("ground", "ink"), [(255, 0), (170, 0), (110, 0), (110, 255), (30, 255)])
def test_ink_is_what_differs_from_the_cells_ground(ground, ink):
    picture = Image.new("L", (8, 8), ground)
    ImageDraw.Draw(picture).line((0, 0, 3, 0), ink)
    assert [line.plain for line in in_dots(picture, 4, 2, *[(0, 0, 1, 1)] * 2)] == ["⠉⠉  ", "    "]


async def test_a_sign_is_corrected_wherever_its_glyph_stands_as_one_step(empty_project, tmp_path):
    first = prose() + table(GAP) + shown(("!", "own"), ("2.5", "plain"))
    caption = shown(("Table 2: Times below ", "plain"), ("!", "own"), ("20 degrees in 2 huts.", "plain"), x=200, y=210)
    second = prose() + table(GAP, caption="") + caption + shown(("2 to ", "plain"), ("!", "own"), ("12", "plain"))
    project = imported(empty_project, tmp_path, first, second, fonts={"own": TWO})
    async with running(project, at="pots_0") as app:
        await app.press("t", "down", "right", "e", "home", "delete", "−", "enter", "escape")
        assert "g corrects this “2” wherever" in app.text
        before = state_of(project, "pots_1")
        await app.press("g")
        await app.until(lambda: "2 to 212 → 2 to −12" in app.text)
        assert state_of(project, "pots_1") == before
        await app.press("enter")
        after = state_of(project, "pots_1").reading
        assert after.tables[0].rows[1] == ("Copper", "2 to −12", "212")
        assert after.captions[0].sentences == ("Times below −20 degrees in 2 huts.",)
        await app.press("u")
        assert (state_of(project, "pots_1"), state_of(project, "pots_0").table(1).rows[1][1]) == (before, "−2.5")


async def test_the_same_letter_of_another_font_stays_beside_a_corrected_one(empty_project, tmp_path):
    fonts = {"own": Embedded("Times-Roman", {"!": ("m", 778, "m")})}
    rows = (*GAP[:2], ("Steel", "", "240"), *GAP[3:])
    cells = "".join(shown((f"{n} ", "plain"), ("!", "own"), ("m", "plain"), y=y) for n, y in ((5, 248), (6, 264)))
    note = shown(("!", "own"), (" is one in a million.", "plain"), x=200, y=220 + 16 * len(rows) + 12)
    project = imported(empty_project, tmp_path, prose() + table(rows) + cells + note, fonts=fonts)
    async with running(project) as app:
        await app.press("t", "down", "right", "e", "left", "backspace", "μ", "enter", "escape", "g")
        await app.until(lambda: "6 mm → 6 μm" in app.text)
        await app.press("enter")
        reading = app.page.state.reading
        assert [row[1] for row in reading.tables[0].rows[1:3]] == ["5 μm", "6 μm"]
        assert "μ is one in a million." in " ".join(reading.tables[0].notes + reading.sentences)


async def test_only_one_corrected_character_has_a_glyph(empty_project, tmp_path):
    async with running(imported(empty_project, tmp_path, prose() + table())) as app:
        await app.press("t", "down", "e", "ctrl+u", ["Tin"], "enter", "escape", "g")
        assert "First correct one character" in app.text


async def test_a_region_grows_where_there_are_no_words_and_the_cells_stay(empty_project, tmp_path):
    project = imported(empty_project, tmp_path, prose() + table())
    typed = edit(project, "pots_0", grid_edits.edit_cell, 1, 1, 0, "Typed").state.table(1)
    async with running(project) as app:
        await app.press("R", "down", "down", "f", "right", "enter")
        grown = app.page.state.table(1)
        assert (grown.rows, grown.box) == (typed.rows, typed.box._replace(x1=typed.box.x1 + 6, y1=typed.box.y1 + 40))
        await app.press("R", "w", "k")
        assert (app.page.state.table(1).rows, app.page.state.table(1).box.y0 < typed.box.y0) == (typed.rows, True)


def test_a_table_can_be_drawn_over_a_picture(empty_project, tmp_path):
    project = imported(empty_project, tmp_path, prose() + table() + picture(100, 500, 300, 100))
    page, box = page_named(project, "pots_0"), Box(160, 630, 660, 760)
    added = table_edits.add_table(page.state, sheet_of(project, "pots_0"), box, 2, as_drawn=True).state.table(2)
    assert (added.box, added.rows, [doubt.kind for doubt in added.doubts]) == (box, (("",),), ["picture"])


def test_a_grown_region_takes_its_text_out_of_the_notes(empty_project, tmp_path):
    bottom = 220 + 16 * len(ROWS)
    notes = text("Note: mean of all pots, 1.4 kg.", 200, bottom + 11, 8) + text("Times are in s.", 200, bottom + 21, 8)
    project = imported(empty_project, tmp_path, prose() + table() + notes)
    found = state_of(project, "pots_0").table(1)
    assert len(found.notes) == 2
    box = found.box._replace(y1=round((bottom + 13) / 0.792))
    assert edit_region(project, "pots_0", table_edits.resize_table, 1, box).state.table(1).notes == ("Times are in s.",)
    assert edit_region(project, "pots_0", table_edits.resize_table, 1, found.box).state.table(1).notes == found.notes


def test_check_lists_a_record_whose_crop_cannot_hold_its_rows(empty_project, tmp_path):
    project = imported(empty_project, tmp_path, prose() + table())
    longer = Table(0, (*ROWS, ROWS[1]), 1)
    box = edit(project, "pots_0", ranges.rewrite, 1, longer).state.table(1).box
    accept(project, "pots_0")
    words = f"its region is too small for {len(longer.rows)} rows, so its crop lacks some"
    assert [found for _, found in checked_tables(project)] == [[words]]
    edit_region(project, "pots_0", table_edits.set_region, 1, box._replace(y1=box.y1 + 70))
    assert [found for _, found in checked_tables(project)] == [[]]
    record = replace(longer, box=Box(100, 100, 600, 115), continued=True)
    assert problems(PageState(Reading(tables=(record,))), record) == [words]


def test_a_crop_holds_nothing_of_a_close_caption(empty_project, tmp_path):
    project = imported(empty_project, tmp_path, prose() + table(caption="") + text("Table 1: Pygmy pots.", 200, 217))
    reading = state_of(project, "pots_0").reading
    crop = crop_around(reading.tables[0].box, sheet_of(project, "pots_0")).box
    assert reading.captions[0].box.y1 <= crop.y0 <= reading.tables[0].box.y0 < reading.tables[0].box.y1 < crop.y1


@pytest.mark.parametrize("turn", ["0 1 -1 0 792 0", "0 -1 1 0 -300 792"])
def test_a_sideways_tables_crop_is_upright(empty_project, tmp_path, turn):
    rows = (*ROWS, *ROWS[1:])
    project = imported(empty_project, tmp_path, table(rows), f"q {turn} cm {table(rows)} Q")
    pages = [page_named(project, name) for name in ("pots_0", "pots_1")]
    crops = [PictureLoader(project).crop(each, each.state.table(1), sheet_of(project, each.name)) for each in pages]
    darkest = []
    for crop in crops:  # the two rules of the header are in its upper half
        grey = crop.convert("L").resize((1, 2), Image.Resampling.BOX)
        darkest.append((crop.width > crop.height, grey.getpixel((0, 0)) < grey.getpixel((0, 1))))
    assert darkest == [(True, True)] * 2


async def test_columns_have_their_width_before_the_table_is_idle(project):
    async with running(project, at=PASSING) as app:
        await app.press("t")
        cells, table = app.app.screen.query_one(CellTable), app.page.state.table(1)
        cells.show(table, (), 100)
        assert [column.get_render_width(cells) - 2 for column in cells.ordered_columns] == [
            max(map(len, column)) for column in zip(*table.rows, strict=True)
        ]
