import json
from dataclasses import replace

import pytest

from tbcap_tui.curation.edits import caption_edits, grid_edits, table_edits
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.paper.reading import Box, Caption, Doubt, Reading, Table
from tbcap_tui.paper.report import reading_report
from tests.support import WRONG_LINK, edit, state_of

ROWS = (("Pot", "Time"), ("Iron\ufffd", "1.5 2.5"), ("Tin", "3\ufffd"), ("Clay", "π2"))
TABLE = Table(1, ROWS, caption=0, doubts=(Doubt("stacked_text", cells=((3, 1),)),))
STATE = PageState(Reading(tables=(TABLE,), captions=(Caption("Table 1", ("Pots.",)),)))


def cells_by_kind(state):
    return {doubt.kind: doubt.cells for doubt in open_doubts(state)}


def test_every_fault_of_a_table_is_reported_with_all_of_its_cells():
    report = reading_report("page", STATE.reading)
    assert [(each["kind"], each["table"], each["cells"]) for each in report["doubt_details"]] == [
        ("unreadable_cell", 1, ((1, 0), (2, 1))),
        ("stacked_text", 1, ((3, 1),)),
        ("several_numbers", 1, ((1, 1),)),
    ]
    assert report["doubts"] == [each["text"] for each in report["doubt_details"]]


def test_a_doubt_loses_each_cell_that_is_mended_and_follows_those_that_move():
    state = grid_edits.edit_cell(STATE, 1, 2, 1, "3").state
    assert cells_by_kind(state)["unreadable_cell"] == ((1, 0),)
    state = grid_edits.delete_line(state, 1, "row", 1).state
    assert cells_by_kind(state) == {"stacked_text": ((2, 1),)}
    assert cells_by_kind(grid_edits.edit_cell(state, 1, 2, 1, "π/2").state) == {}


def test_a_dismissal_does_not_cover_a_new_fault_of_the_same_kind():
    state = dismiss(STATE, open_doubts(STATE)).state
    assert cells_by_kind(state) == {}
    assert cells_by_kind(grid_edits.edit_cell(state, 1, 2, 1, "4.5 5.5").state) == {"several_numbers": ((2, 1),)}


def test_the_queue_follows_a_dismissal_and_its_undo(project):
    doubtful, before = View(Selection(doubts="doubtful")), open_doubts(state_of(project, WRONG_LINK))
    edit(project, WRONG_LINK, dismiss, before)
    assert page_ids(project, doubtful) == []
    undo(project)
    assert (len(page_ids(project, doubtful)), open_doubts(state_of(project, WRONG_LINK))) == (1, before)


def test_choosing_the_link_ends_the_doubt_about_it(project):
    assert "rival_caption" in cells_by_kind(state_of(project, WRONG_LINK))
    assert "rival_caption" not in cells_by_kind(edit(project, WRONG_LINK, caption_edits.link, 1, 1).state)


def test_a_doubt_that_was_stored_as_words_still_shows_and_can_be_dismissed():
    state = replace(STATE, reading=READING_JSON.validate_json('{"doubts": ["check something"]}'))
    assert reading_report("page", state.reading)["doubts"] == ["check something"]
    assert open_doubts(dismiss(state, open_doubts(state)).state) == []


def two_tables(*of_table, of_caption=()):
    """The first has caption B, and the second none. Captions A and C are spare."""
    texts = ("Pans.",), ("The wellknown pots boil.", "Tins too."), ("Lids.",)
    captions = [Caption(f"Table {n}", text, Box(0, 10 * n, 9, 10 * n + 5)) for n, text in enumerate(texts)]
    captions[1] = replace(captions[1], doubts=of_caption)
    tables = (
        Table(1, ROWS[:1] * 2, box=Box(0, 100, 9, 120), caption=1, doubts=of_table),
        Table(2, ROWS[:1] * 2, box=Box(0, 130, 9, 150)),
    )
    return PageState(Reading(tables=tables, captions=tuple(captions)))


def test_a_doubt_about_a_link_outlasts_work_on_other_tables_and_on_the_text():
    state = two_tables(Doubt("far_caption"), Doubt("rival_caption", caption=2))
    state = caption_edits.edit_caption(state, 2, "Table 7", ["New."]).state
    state = caption_edits.edit_caption(state, 1, "Table 8", ["Other."]).state
    state = caption_edits.drop_caption(caption_edits.link(state, 2, 0).state, None, 2).state
    assert [(each.kind, each.caption) for each in state.table(1).doubts] == [
        ("far_caption", None),
        ("rival_caption", 1),
    ]
    without_rival = caption_edits.drop_caption(caption_edits.link(state, 2, 1).state, None, 2).state
    assert without_rival.table(1).doubts == (Doubt("far_caption"),)
    assert caption_edits.link(state, 1, 1).state.table(1).doubts == ()
    assert caption_edits.drop_caption(state, None, 1).state.table(1).doubts == ()


@pytest.mark.parametrize(
    ("sentences", "kinds"),
    [
        (["The wellknown pots boil. Tins too."], ["broken_word", "open_ended", "guessed_caption"]),
        (["The wellknown pans boil.", "Tins too."], ["broken_word", "open_ended"]),
        (["The well-known pots boil.", "Tins too."], ["open_ended"]),
        (["The wellknown pots boil."], ["broken_word"]),
    ],
)
def test_a_doubt_about_a_caption_ends_with_the_words_that_it_is_about(sentences, kinds):
    doubts = Doubt("broken_word", detail="well-known"), Doubt("open_ended"), Doubt("guessed_caption")
    edited = caption_edits.edit_caption(two_tables(of_caption=doubts), 1, "Table 9", sentences).state
    assert [doubt.kind for doubt in edited.reading.captions[1].doubts] == kinds


def test_a_new_region_answers_no_doubt_about_the_link_or_the_notes(project):
    page = page_named(project, WRONG_LINK)
    table = next(each for each in page.state.reading.tables if each.doubts)
    table = replace(table, notes=("A note.",), doubts=(*table.doubts, Doubt("unclear_in_notes"), Doubt("no_edges")))
    state = replace(page.state, reading=page.state.reading.with_table(table))
    box = table.box._replace(y1=(table.box.y0 + table.box.y1) // 2)
    resized = table_edits.resize_table(state, load_sheet(project, page.id), table.id, box).state
    assert [doubt.kind for doubt in resized.table(table.id).doubts] == ["rival_caption", "unclear_in_notes"]


@pytest.mark.parametrize("row", [1, 2])
def test_a_doubt_about_a_character_goes_with_it_into_a_merged_cell(row):
    table = replace(TABLE, doubts=(Doubt("unclear_sign", cells=((row, 0),)),))
    merged = grid_edits.merge_lines(replace(STATE, reading=STATE.reading.with_table(table)), 1, "row", 1).state
    assert cells_by_kind(merged)["unclear_sign"] == ((1, 0),)


def test_a_doubt_of_a_later_release_is_shown_and_can_be_dismissed():
    stored = json.loads(READING_JSON.dump_json(two_tables().reading))
    stored["doubts"] = [{"kind": "{smudge}", "detail": "{0}", "weight": 3}]
    stored["tables"][0]["doubts"] = [{"kind": "tilt", "cells": [[1, 1]]}]
    state = PageState(READING_JSON.validate_json(json.dumps(stored)))
    assert [words for words in reading_report("page", state.reading)["doubts"] if "later" in words] == [
        "a later release of tbcap doubts table 1 (“Table 1”) (“tilt”), first in row 2, column 2",
        "a later release of tbcap doubts the page (“{smudge}”): {0}",
    ]
    assert open_doubts(dismiss(state, open_doubts(state)).state) == []


def test_a_dismissal_holds_for_its_own_row_and_one_of_an_earlier_release_still_holds():
    rows = (("Kettle", "Lids"), ("Copper", "1"), ("Steel", "1"))
    doubt = Doubt("close_rows", cells=((1, 1), (2, 1)))
    state = PageState(
        Reading(tables=(Table(1, rows, caption=0, doubts=(doubt,)),), captions=(Caption("Table 1", ("Lids.",)),))
    )
    after = dismiss(state, [replace(doubt, table=1, cells=((1, 1),))]).state
    assert [each.cells for each in open_doubts(after)] == [((2, 1),)]
    assert open_doubts(replace(state, dismissed=("close_rows 1 1",))) == []
