"""A second choice is a reading that a doubt carries. Taking it answers no other doubt, and undoes no edit."""

import pytest

from tbcap_tui.curation.edits import grid_edits
from tbcap_tui.curation.edits.rivals import after_edit
from tbcap_tui.curation.edits.second_choices import doubted_cells, has_rivals, second_choice
from tbcap_tui.curation.state import PageState
from tbcap_tui.paper.reading import Box, Doubt, Reading, Rival, Span, Table

HEADS, STEEL = ("Pot", "Size", "Time"), ("Steel", "20", "305")
JOINED = (HEADS, ("Iron Tin", "24 22", "410"), STEEL, ("Clay Glass", "30", "500"))
PARTED = (HEADS, ("Iron", "24", "410"), ("Tin", "22", ""), STEEL, ("Clay", "30", "500"), ("Glass", "", ""))
WRAP = Doubt("guessed_wrap", cells=((1, 0), (3, 0)), rival=Rival(PARTED))


def with_doubts(*doubts, rows=JOINED, spans=()):
    return PageState(Reading(tables=(Table(1, rows, spans=spans, doubts=doubts),)))


def taken(state, cell, **options):
    return second_choice(state, 1, cell, **options).take().state


@pytest.mark.parametrize(
    ("text", "other"),
    [("2×104", "2×10^{4}"), ("χ2_{ν}", "χ_{ν}^{2}"), ("62469", None), ("7×10^{6}", None), ("104^{+100}_{−1}", None)],
)
def test_no_script_is_guessed_in_a_number_that_reads_well(text, other):
    state = with_doubts(Doubt("lost_script", cells=((1, 1),)), rows=(("Pot", "Size"), ("Tin", text)))
    choice = second_choice(state, 1, (1, 1))
    assert (choice and choice.take().state.table(1).rows[1][1]) == other


def test_a_doubt_about_structure_that_carries_no_rival_offers_nothing():
    rows = (HEADS, *((name, "1.5", "2.5") for name in ("", "A", "", "", "B", "")), ("", "", "7"))
    state = with_doubts(Doubt("several_lines", cells=((1, 1),)), rows=rows)
    doubted = doubted_cells(state, 1)
    assert {kind for kinds in doubted.values() for kind in kinds} == {"several_lines", "loose_name", "stray_row"}
    assert [second_choice(state, 1, cell) for cell in doubted] == [None] * len(doubted)


def test_the_readers_rival_is_taken_a_stretch_at_a_time_or_all_at_once():
    state = with_doubts(WRAP)
    assert (second_choice(state, 1, (1, 0)).words, has_rivals(state, 1)) == ("2 rows in place of 1", False)
    first = taken(state, (1, 0))
    assert (first.table(1).rows, first.table(1).stated) == ((*PARTED[:4], JOINED[3]), False)
    assert [(doubt.kind, doubt.cells) for doubt in first.table(1).doubts] == [("guessed_wrap", ((4, 0),))]
    for last in (taken(first, (4, 0)), taken(state, (1, 0), column_too=True)):
        assert (last.table(1).rows, last.table(1).doubts) == (PARTED, ())


def test_other_doubts_follow_their_text():
    sign = Doubt("unclear_sign", cells=((2, 2),), rivals=("3O5",))
    state = taken(with_doubts(WRAP, sign, Doubt("lost_script", cells=((1, 1),)), Doubt("no_edges")), (1, 0))
    assert {doubt.kind: (doubt.cells, doubt.rivals) for doubt in state.table(1).doubts} == {
        "no_edges": ((), ()),
        "lost_script": (((1, 1), (2, 1)), ()),
        "unclear_sign": (((3, 2),), ("3O5",)),
        "guessed_wrap": (((4, 0),), ()),
    }


def test_a_rival_takes_in_an_edit_elsewhere_and_gives_way_to_one_of_its_own_rows():
    state = grid_edits.edit_cell(with_doubts(WRAP), 1, 2, 2, "350").state
    state = grid_edits.edit_cell(state, 1, 3, 2, "550").state
    assert second_choice(state, 1, (3, 0)) is None
    rows = taken(state, (1, 0), column_too=True).table(1).rows
    assert rows == (*PARTED[:3], ("Steel", "20", "350"), ("Clay Glass", "30", "550"))


def test_a_rival_with_other_columns_keeps_spans_and_edits():
    rows, spans = (("Pot", "Trial", "", "Lid Age"), ("Iron", "24", "410", "yes old")), (Span(0, 1, 1, 2),)
    rival = Rival((("Pot", "Trial", "", "Lid", "Age"), ("Iron", "24", "410", "yes", "old")), spans=spans)
    state = with_doubts(Doubt("wide_gap", cells=((1, 3),), rival=rival), rows=rows, spans=spans)
    state = grid_edits.edit_cell(state, 1, 1, 0, "Tin").state
    assert second_choice(state, 1, (1, 3)).words == "2 columns in place of 1"
    table = taken(state, (1, 3)).table(1)
    assert (table.rows, table.spans) == ((rival.rows[0], ("Tin", *rival.rows[1][1:])), spans)


@pytest.mark.parametrize(
    ("kind", "words", "is_stated"),
    [("second_grid", "2 rows in place of 1", False), ("other_rows", "the markup's 6×3 cells", True)],
)
def test_a_witnesses_rival_is_named_and_only_markup_states_a_grid(kind, words, is_stated):
    state = with_doubts(Doubt(kind, cells=((1, 0),), rival=Rival(PARTED)))
    assert second_choice(state, 1, (1, 0)).words == words
    table = second_choice(state, 1, (1, 0), column_too=True).take().state.table(1)
    assert (table.rows, table.stated, table.doubts) == (PARTED, is_stated, ())


def test_a_rival_whose_rows_are_shifted_takes_in_an_edit_without_losing_a_row():
    ours = (("a", "1"), ("b", "2"), ("c", "3"), ("d", "4"), ("e f", "5 6"))
    theirs = (("a b", "1 2"), ("c", "3"), ("d", "4"), ("e", "5"), ("f", "6"))
    edited = Rival((*ours[:2], ("c", "30"), *ours[3:]), 0)
    assert after_edit(Rival(theirs, 0), Table(1, ours, 0), edited).rows == (theirs[0], ("c", "30"), *theirs[2:])


def test_a_rival_with_more_rows_is_not_offered_once_an_edit_would_lose_them():
    rows = (("Name", "N"), ("a", "1"), ("b", "2"), ("c", "3"))
    more = Rival((*rows[:3], ("c long", "3"), ("d", "4"), ("e", "5")), 0)
    state = with_doubts(Doubt("second_region", cells=((3, 0), (3, 1)), rival=more, box=Box(0, 0, 9, 9)), rows=rows)
    state = grid_edits.edit_cell(state, 1, 3, 1, "30").state
    assert (second_choice(state, 1, (3, 0)), doubted_cells(state, 1)[3, 0]) == (None, ["second_region"])


@pytest.mark.parametrize(("text", "kinds"), [("Iron Zinc", ["guessed_wrap"]), ("Iron", None)])
def test_other_letters_do_not_answer_a_doubt_about_rows(text, kinds):
    assert doubted_cells(grid_edits.edit_cell(with_doubts(WRAP), 1, 1, 0, text).state, 1).get((1, 0)) == kinds
