"""Which of a model's differences are doubts."""

import pytest

from tbcap_tui.curation.edits.second_choices import second_choice
from tbcap_tui.curation.intake.inspecting import inspected_pages
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.state import PageState
from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import ROWS
from tests.sources.pdf.printer import prose, table, text
from tests.witnesses.sightings import judged_page

NAMES = (("Kettle", "Maker", "Town"), ("Copper", "Alder", "Leeds"), ("Steel", "Birch", "York"), ("Tin", "Cole", "Hull"))
GROUPED = (ROWS[0], ("", "1.5", "212"), ("Steel", "2.0", "305"), ("", "1.2", "198"))


def verdict(reading):
    found = [doubt for doubt in doubts_of(reading) if doubt.kind.startswith(("second", "unread"))]
    return [(doubt.kind, doubt.detail, doubt.cells) for doubt in found] or reading.tables[0].confirmed_by


@pytest.mark.parametrize(
    "seen",
    [
        {},
        {"rows": (0, 1, 3, 4)},  # two rows of numbers as one
        {"rows": (0, 2, 3, 4)},  # across a rule
        {"rows": (0, 1, 1.2, 2, 3, 4)},  # an empty row
        {"spans": [(1, 1, 3, 2)]},  # across a wide gap
        {"spans": [(0, 1, 1, 4)]},  # each row has a name of its own
        {"tables": [(-1.5, -9, 3, 4)]},  # a box that takes in the caption and prose
    ],
)
def test_where_the_print_shows_the_model_wrong_the_table_is_confirmed(tmp_path, seen):
    assert verdict(judged_page(tmp_path, prose() + table(), **seen)) == "model"


def test_two_rows_of_words_may_be_one_and_the_models_grid_is_the_rival(tmp_path):
    reading = judged_page(tmp_path, prose() + table(NAMES), rows=(0, 1, 3, 4))
    assert verdict(reading) == [("second_grid", "rows", tuple((y, x) for y in (1, 2) for x in range(3)))]
    assert (reading.tables[0].rows, reading.tables[0].confirmed_by) == (NAMES, "")
    assert reading.tables[0].doubts[-1].rival.rows == (
        NAMES[0],
        ("Copper Steel", "Alder Birch", "Leeds York"),
        NAMES[3],
    )


def test_a_name_that_the_model_has_beside_more_rows_is_doubted(tmp_path):
    page = prose() + table([(row[1], row[0], row[2]) for row in (*GROUPED, ROWS[1])])
    reading = judged_page(tmp_path, page, rows=range(6), spans=[(1, 1, 2, 3)])
    assert verdict(reading) == [("second_grid", "spans", ((2, 1),))]
    assert reading.tables[0].doubts[-1].rival.spans == ((1, 1, 2, 1),)


def test_a_row_that_was_left_out_is_in_the_rival(tmp_path):
    page = prose() + table() + "".join(text(cell, 200 + 80 * x, 340) for x, cell in enumerate(("Tin", "0.8", "99")))
    reading = judged_page(tmp_path, page, rows=(0, 1, 2, 3, 4, 8), tables=[(0, 0, 3, 8)])
    assert verdict(reading) == [("second_region", "Tin 0.8 99", ((3, 0), (3, 1), (3, 2)))]
    assert reading.tables[0].doubts[-1].rival.rows == (*ROWS, ("Tin", "0.8", "99"))


def test_prose_and_numbered_lines_are_no_unread_table(tmp_path):
    steps = "".join(text(f"{n}:", 200, 400 + 16 * n) + text("boil it", 230, 400 + 16 * n) for n in range(1, 4))
    assert (
        verdict(judged_page(tmp_path, prose() + table() + steps, tables=[(0, 11, 3, 15), (-2, -9, 4, -5)])) == "model"
    )


@pytest.mark.parametrize("seen", [{"columns": (0,)}, {"columns": (0, 3)}, {"rows": (0, 4), "columns": (0, 3)}])
def test_a_table_in_which_the_model_sees_no_cells_is_not_confirmed(tmp_path, seen):
    assert verdict(judged_page(tmp_path, prose() + table(), **seen)) == ""


def test_two_values_that_nearly_touch_may_be_one_number(tmp_path):
    page = prose() + table((("Kettle", "Volume"), ("Copper", "2.903 724"), ("Steel", "1.000 377"), ("Tin", "3.5")))
    cut = (("Kettle", "Volume", ""), ("Copper", "2.903", "724"), ("Steel", "1.000", "377"), ("Tin", "3.5", ""))
    reading = judged_page(tmp_path, page, columns=(0, 1, 2), read_as=cut)
    assert verdict(reading) == [("second_grid", "columns", ((1, 1), (1, 2), (2, 1), (2, 2)))]


def test_taking_the_larger_region_moves_the_tables_box(tmp_path):
    page = prose() + table() + "".join(text(cell, 200 + 80 * x, 340) for x, cell in enumerate(("Tin", "0.8", "99")))
    state = PageState(judged_page(tmp_path, page, rows=(0, 1, 2, 3, 4, 8), tables=[(0, 0, 3, 8)]))
    taken = second_choice(state, 1, (3, 0)).take().state
    assert (taken.table(1).rows[-1], taken.table(1).box.y1, open_doubts(taken)) == (("Tin", "0.8", "99"), 432, [])


def test_a_row_that_was_left_out_may_hold_an_equals_sign(tmp_path):
    page = prose() + table() + text("Tin (n = 4)", 200, 340) + text("0.8", 280, 340)
    assert verdict(judged_page(tmp_path, page, tables=[(0, 0, 3, 8)]))[0][:2] == ("second_region", "Tin (n = 4) 0.8")


def test_the_rows_of_a_larger_region_leave_the_body(tmp_path):
    page = prose() + table() + text("Tin pots with lids", 200, 340) + text("not yet known", 360, 340)
    state = PageState(judged_page(tmp_path, page, rows=(0, 1, 2, 3, 4, 8), tables=[(0, 0, 3, 8)]))
    ((_, _, source, stored),) = inspected_pages([tmp_path / "p.pdf"], [])
    taken = second_choice(state, 1, (3, 0), source.sheet(stored)).take().state
    assert ["Tin pots" in " ".join(each.reading.sentences) for each in (state, taken)] == [True, False]
