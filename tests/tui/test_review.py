"""Deciding, moving about, and the queue."""

import pytest

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import link
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts, status
from tbcap_tui.curation.team.merging import merge
from tests.support import (
    DEMO_ZIP,
    FEW_SENTENCES,
    LONG,
    NO_TABLE,
    PASSING,
    SPANNING,
    TWO_COLUMNS,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    edit,
    new_project,
    records,
    state_of,
    write_many_papers,
)
from tests.tui.driver import WIDE, running


async def test_a_wrong_link_costs_two_keys_and_a_right_page_one(project):
    async with running(project) as app:
        assert app.page.name == WRONG_LINK
        await app.press("l", "b", "a", "a")
        assert "Accepted 0000.00001 p2." in app.text
        assert app.page.name == SPANNING
    assert [(each["page"], each["label"], each["edited"]) for each in records(project)] == [
        (PASSING, "Table 1", False),
        (WRONG_LINK, "Table 4", True),
    ]


async def test_keys_typed_ahead_land_on_their_pages(project):
    async with running(project, PASSING) as app:
        await app.press(
            "a", "r", "o", ["a rare reason"], "enter", "f", ["ask again"], "enter", "s", "2", "l", "a", "a", "r", "4"
        )
    assert state_of(project, PASSING).decision == "accepted"
    assert state_of(project, SPANNING).reason == "a rare reason"
    assert (state_of(project, FEW_SENTENCES).note, state_of(project, FEW_SENTENCES).decision) == (
        "ask again",
        "pending",
    )
    assert [table.caption for table in state_of(project, TWO_TABLES).reading.tables] == [1, 0]
    assert state_of(project, TWO_COLUMNS).reason == "bad grid"
    assert counts(project)[1:4] == (6, 2, 2)


async def test_a_failed_filter_warns_and_can_be_overruled(project):
    async with running(project, TWO_COLUMNS) as app:
        assert "✗ 2 columns" in app.text
        await app.press("a")
        assert "though it fails: one column" in app.text
        await app.press("backspace", "o", "1")
        assert "✓* 2 columns" in app.text


async def test_the_app_reopens_where_it_was_left_and_undo_goes_to_its_page(project):
    async with running(project, PASSING) as app:
        await app.press("a", "n", "n", "p")
    async with running(project) as app:
        assert app.page.name == FEW_SENTENCES
        await app.press("u")
        assert (app.page.name, app.page.status) == (PASSING, "pending")
        assert "Undid accept on 0000.00001 p2" in app.text
        await app.press("U", "O", "h")
        assert [line.split("first: ")[1].strip(" │") for line in app.lines if "first: " in line] == [
            "reopen",
            "redo accept",
            "undo accept",
            "accept",
        ]


async def test_a_page_that_someone_just_changed_is_shown_and_not_overwritten(project):
    async with running(project, PASSING) as app:
        with Project.open(project.path, "second") as other:
            edit(other, PASSING, decisions.reject, "second")
        await app.press("a")
        assert "Not saved: second has just changed" in app.text
        assert "rejected by second" in app.text


async def test_search_view_and_jump(project):
    async with running(project) as app:
        await app.press("/", ["no such words"], "enter")
        assert "No page in this view holds that" in app.text
        await app.press("ctrl+u", ["starter"], "enter")
        assert app.page.paper == "0000.00002"
        await app.press("escape", "v", "down", "f", "down", "down", "down", "down", ["0000.00001"], "enter")
        assert (app.page.name, len(app.app.session.desk.ids)) == (FEW_SENTENCES, 2)
        await app.press("j", ["tides p1"], "enter")
        assert app.page.name == NO_TABLE
        assert "outside the view" in app.text
        await app.press("y")
        assert app.app.clipboard == "https://arxiv.org/pdf/0000.00001#page=1"
    async with running(project) as app:
        assert "view: failing, paper 0000.00001" in app.text


async def test_a_bulk_accept_is_confirmed_audited_and_undone(project):
    async with running(project) as app:
        await app.press("f", "enter", "A")
        assert "Accept 9 pending pages" in app.text
        await app.press("enter")
        assert counts(project).accepted == 0
        await app.press("A", "y", "u")
        assert counts(project).accepted == 0
        await app.press("U", "K", "r", "r", *"a" * 8)
        assert "9 of 9 pages drawn from bulk accepts checked, 1" in " ".join(app.text.split())
        await app.press("S", "end")
        assert "Error rate 11.1%" in " ".join(app.text.replace("│", "").split())


async def test_a_large_bulk_reject_waits_in_a_dialog(tmp_path):
    with new_project(tmp_path / "p.db", sources=[write_many_papers(tmp_path / "z.zip", 55)]) as project:
        async with running(project) as app:
            await app.press("D", "y")
            await app.background_done()
            assert "Rejected 110 pages." in app.text
        assert status(project)["rejected_by_rule"] == 110


async def test_an_empty_project_says_what_to_do_then_imports_and_exports(empty_project, tmp_path):
    target = tmp_path / "out.jsonl"
    target.write_text("older")
    async with running(empty_project) as app:
        assert "Press i to import" in app.text
        await app.press(*"arlgtemnpuhyjS", "escape", "escape", "i", [str(DEMO_ZIP)], "enter")
        await app.background_done()
        assert "Imported 12 pages." in app.text
        await app.press("a", "w", [str(target)], "enter")
        assert (target.read_text(), "exists" in app.text) == ("older", True)
        await app.press("enter")
        await app.background_done()
        assert "Wrote 1 table. Left out 11 tables" in " ".join(app.text.split())
    assert target.read_text("utf-8").count("\n") == 1


async def test_a_conflict_shows_both_versions_and_a_digit_picks(project, copy_of_demo):
    other = copy_of_demo("second")
    edit(other, WRONG_LINK, link, 1, 1)
    for each in (project, other):
        accept(each, WRONG_LINK)
    merge(project, other.path)
    async with running(project, WRONG_LINK) as app:
        await app.press("a")
        assert any("≠ table 1 ← Table 3" in line and "≠ table 1 ← Table 4" in line for line in app.lines)
        await app.press("2")
    assert [each["label"] for each in records(project)] == ["Table 4"]


async def test_the_mouse_opens_pages_selects_tables_and_presses_keys(project):
    async with running(project, size=WIDE) as app:
        for text in ("0000.00001 p5", "2←B", "a accept"):
            await app.pilot.click(offset=app.place_of(text))
            await app.settle()
            if text == "2←B":
                assert app.app.session.desk.table_id == 2
    assert state_of(project, TWO_TABLES).decision == "accepted"


async def test_a_long_table_scrolls_under_its_header(project):
    rows = state_of(project, LONG).table(1).rows
    async with running(project, LONG) as app:
        assert "more rows" in app.text
        await app.press("tab", "end")
        await app.until(lambda: rows[-1][0] in app.text and rows[-8][0] in app.text, 10)
        assert (" │ ".join(rows[0]) in app.text, f"{rows[1][0]} " in app.text) == (True, False)
        assert "more rows" not in app.text


@pytest.mark.parametrize("size", [(20, 5), (1, 1), (300, 100)])
async def test_any_size_of_terminal_works(project, size):
    async with running(project, TWO_TABLES, size) as app:
        await app.press("m", "-", "-", "q", "C", "q", "t", "q", "?", "q", "a", "G", "q")
    assert state_of(project, TWO_TABLES).decision == "accepted"
