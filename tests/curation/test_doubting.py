from dataclasses import replace

from tbcap_tui.curation.edits import caption_edits, grid_edits
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.paper.reading import Caption, Doubt, Reading, Table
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
