from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tbcap_tui.curation.edits import caption_edits, corrections, decisions, grid_edits, table_edits
from tbcap_tui.curation.pages import load_proposal, page_named, unused_table_id
from tbcap_tui.curation.state import PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.regions import read_caption
from tbcap_tui.paper.reading import Reading, Span, Table
from tbcap_tui.tui.region_picking import BOTTOM, LEFT, RIGHT, TOP, RegionPicker
from tests.curation.random_edits import act_at_random, randoms
from tests.support import (
    NO_TABLE,
    PASSING,
    SIDE_BY_SIDE,
    SPANNING,
    TWO_COLUMNS,
    TWO_TABLES,
    edit,
    edit_region,
    sheet_of,
    state_of,
)


def links(page):
    return [table.caption for table in page.state.reading.tables]


def test_linking_a_taken_caption_swaps_and_swapping_back_is_no_edit(project):
    swapped = edit(project, TWO_TABLES, caption_edits.link, 1, 1)
    assert (links(swapped), swapped.state.corrections) == ([1, 0], ("link",))
    assert edit(project, TWO_TABLES, caption_edits.link, 1, 0).state.corrections == ()
    assert links(edit(project, TWO_TABLES, caption_edits.link, 2, None)) == [0, None]


def test_dropping_a_table_changes_the_filter_and_leaving_one_out_does_not(project):
    assert edit(project, TWO_TABLES, decisions.toggle_left_out, 2).state.verdicts()["single_table"] is False
    dropped = edit_region(project, TWO_TABLES, table_edits.drop_table, 2)
    assert (dropped.state.verdicts()["single_table"], dropped.state.left_out) == (True, ())


def test_a_table_id_is_never_reused(project):
    box = state_of(project, TWO_TABLES).table(2).box
    page = edit_region(project, TWO_TABLES, table_edits.drop_table, 2)
    page = edit_region(project, TWO_TABLES, table_edits.add_table, box, unused_table_id(project, page))
    assert ([table.id for table in page.state.reading.tables], links(page)) == ([1, 3], [0, 1])
    page = edit(project, TWO_TABLES, corrections.reset, load_proposal(project, page.id))
    assert ([table.id for table in page.state.reading.tables], unused_table_id(project, page)) == ([1, 2], 4)


@pytest.mark.parametrize(("axis", "edge"), [("row", 1), ("column", 0)])
def test_merging_takes_back_a_split(project, axis, edge):
    whole = state_of(project, PASSING).table(1)
    first, second = edit_region(project, PASSING, table_edits.split_table, 1, axis, 2, 7).state.reading.tables
    assert (first.id, first.caption, second.id, second.caption) == (1, 0, 7, None)
    assert whole.box[edge] < first.box[edge + 2] <= second.box[edge] < whole.box[edge + 2]
    reread = edit_region(project, PASSING, table_edits.resize_table, 7, second.box).state.table(7)
    assert reread.rows == second.rows
    assert edit_region(project, PASSING, table_edits.merge_tables, 7, 1).state.reading.tables[0].rows == whole.rows


def test_a_block_made_a_caption_leaves_the_body_and_comes_back(project):
    before, tokens = state_of(project, PASSING), sheet_of(project, PASSING)
    edit(project, PASSING, caption_edits.edit_body, ["Mine.", *before.reading.sentences[1:]])
    picker = RegionPicker(tokens, before.table(1).box, before.reading, None)
    picker.step(1)
    after = edit_region(project, PASSING, caption_edits.caption_from_region, 1, picker.box).state.reading
    moved = after.captions[1].sentences
    assert after.tables[0].caption == 1
    assert all(sentence in " ".join(before.reading.sentences) for sentence in moved)
    assert not any(sentence in " ".join(after.sentences) for sentence in moved)
    restored = edit_region(project, PASSING, caption_edits.drop_caption, 1).state.reading
    assert restored.sentences == ("Mine.", *before.reading.sentences[1:])


def test_a_caption_shrinks_and_grows_a_line_at_a_time(project):
    reading, tokens = state_of(project, PASSING).reading, sheet_of(project, PASSING)
    caption = reading.captions[0]
    picker = RegionPicker(tokens, caption.box, reading, reading.tables[0])
    whole = " ".join(caption.sentences)
    for edge, inward in ((BOTTOM, -1), (TOP, 1), (RIGHT, -1), (LEFT, 1)):
        picker.move(edge, inward)
        assert 0 < len(" ".join(read_caption(tokens, picker.box).sentences)) < len(whole)
        for _ in range(2 if edge in (LEFT, RIGHT) else 1):  # words do not line up, so a side may need two steps
            picker.move(edge, -inward)
        assert read_caption(tokens, picker.box) == caption
    picker.move(BOTTOM, -1)
    page = edit_region(project, PASSING, caption_edits.caption_from_region, 1, picker.box)
    assert len(page.state.reading.captions) == 1


def test_the_column_count_reorders_the_text_and_moves_the_filter(project):
    before = state_of(project, TWO_COLUMNS)
    one = edit_region(project, TWO_COLUMNS, caption_edits.set_columns, 1).state
    assert one.verdicts()["one_column"]
    assert one.reading.sentences != before.reading.sentences
    assert edit_region(project, TWO_COLUMNS, caption_edits.set_columns, 2).state == before


def test_an_overrule_stands_until_it_is_withdrawn(project):
    assert (
        edit(project, SIDE_BY_SIDE, decisions.overrule, "three_sentences").state.verdicts()["three_sentences"] is False
    )
    assert edit(project, SIDE_BY_SIDE, decisions.overrule, "three_sentences").state.overruled == {}


def test_a_region_with_no_text_is_refused(project):
    with pytest.raises(TbcapError, match="no text"):
        edit_region(project, NO_TABLE, table_edits.add_table, (0, 0, 5, 5), 1)


GRID = Table(
    1, (("Name", "Mass g", ""), ("", "dry", "wet"), ("a b", "1 2", "3")), 2, (Span(0, 0, 2, 1), Span(0, 1, 1, 2))
)


@pytest.mark.parametrize(
    ("change", "arguments", "rows", "spans", "header_rows"),
    [
        (grid_edits.edit_cell, (0, 2, " M "), "Name|Mass g|M/|dry|wet/a b|1 2|3", ((0, 0, 2, 1),), 2),
        (grid_edits.delete_line, ("row", 0), "Name|dry|wet/a b|1 2|3", (), 1),
        (grid_edits.delete_line, ("column", 1), "Name|Mass g/|wet/a b|3", ((0, 0, 2, 1),), 2),
        (grid_edits.merge_lines, ("row", 1), "Name a b|Mass g|/|dry 1 2|wet 3", GRID.spans, 2),
        (grid_edits.merge_lines, ("column", 1), "Name|Mass g/|dry wet/a b|1 2 3", ((0, 0, 2, 1),), 2),
        (grid_edits.split_line, ("row", 2, 1), "Name|Mass g|/|dry|wet/a|1|3/b|2|", GRID.spans, 2),
        (
            grid_edits.split_line,
            ("column", 1, -1),
            "Name|Mass g||/|dry||wet/a b|1|2|3",
            ((0, 0, 2, 1), (0, 1, 1, 3)),
            2,
        ),
        (grid_edits.span_next, ("column", 2, 1), "Name|Mass g|/|dry|wet/a b|1 2 3|", (*GRID.spans, (2, 1, 1, 2)), 2),
        (grid_edits.unspan, (1, 0), "Name|Mass g|/|dry|wet/a b|1 2|3", ((0, 1, 1, 2),), 2),
        (grid_edits.set_header_rows, (0,), "Name|Mass g|/|dry|wet/a b|1 2|3", GRID.spans, 0),
    ],
)
def test_grid_edits_keep_spans_and_the_header_in_step(change, arguments, rows, spans, header_rows):
    table = change(PageState(Reading(tables=(GRID,))), 1, *arguments).state.table(1)
    assert ("/".join(map("|".join, table.rows)), table.spans, table.header_rows) == (rows, spans, header_rows)


def assert_well_formed(table):
    assert len({len(row) for row in table.rows}) == 1
    assert 0 <= table.header_rows <= len(table.rows)
    covered = [(y, x) for top, left, h, w in table.spans for y in range(top, top + h) for x in range(left, left + w)]
    assert len(covered) == len(set(covered))
    assert not any(table.rows[y][x] for y, x in set(covered) - {span[:2] for span in table.spans})


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from(["row", "column"]), st.integers(0, 9), st.integers(0, 9))))
def test_only_deleting_loses_a_word(steps):
    state = PageState(Reading(tables=(GRID,)))
    for kind, axis, row, column in steps:
        table = state.table(1)
        row, column = row % len(table.rows), column % len(table.rows[0])
        index = row if axis == "row" else column
        change, *arguments = [
            (grid_edits.merge_lines, axis, index),
            (grid_edits.split_line, axis, index, 1),
            (grid_edits.split_line, axis, index, None),
            (grid_edits.span_next, axis, row, column),
            (grid_edits.unspan, row, column),
        ][kind]
        try:
            state = change(state, 1, *arguments).state
        except TbcapError:
            continue
        assert_well_formed(state.table(1))
    words = [Counter(" ".join(map(" ".join, table.rows)).split()) for table in (GRID, state.table(1))]
    assert words[0] == words[1]


@settings(max_examples=20)
@given(randoms, st.sampled_from([SPANNING, TWO_TABLES, SIDE_BY_SIDE]))
def test_any_edits_leave_a_sound_page_that_loads_as_it_was_shown(copy_of_demo, random, name):
    project = copy_of_demo()
    page = page_named(project, name)
    for _ in range(12):
        page = act_at_random(random, project, page)
        reading = page.state.reading
        ids, linked = [table.id for table in reading.tables], [link for link in links(page) if link is not None]
        assert len(set(ids)) == len(ids)
        assert set(page.state.left_out) <= set(ids)
        assert len(set(linked)) == len(linked)
        assert set(linked) <= set(range(len(reading.captions)))
        for table in reading.tables:
            assert_well_formed(table)
    assert page_named(project, name) == page
