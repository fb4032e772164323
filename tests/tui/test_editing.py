"""Corrections, made from the keyboard."""

import pytest
from textual.events import MouseMove

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import edit_body, edit_caption
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts
from tbcap_tui.logs import log_path
from tests.layout import typeset
from tests.support import (
    HOSTILE,
    NO_TABLE,
    PAGES,
    PASSING,
    TWO_COLUMNS,
    TWO_TABLES,
    WRONG_LINK,
    edit,
    record,
    records,
    state_of,
    write_records,
    write_zip,
)
from tests.tui.driver import WIDE, running


async def test_a_captions_words_label_and_breaks(project):
    async with running(project, PASSING) as app:
        await app.press("c", "f7", ["One. Two."], "left", "left", "left", "left", "enter", "escape")
        assert "Not saved yet" in app.text
        await app.press("tab", ["Tab. 9"], "ctrl+s")
        assert "edited" in app.text
    caption = state_of(project, PASSING).reading.captions[0]
    assert (caption.label, caption.sentences) == ("Tab. 9", ("One.", "Two."))


async def test_typed_text_outlives_a_refused_save(project):
    async with running(project, PASSING) as app:
        await app.press("b", "f7", ["My only sentence."])
        with Project.open(project.path, "second") as other:
            edit(other, PASSING, decisions.flag, "")
        await app.press("ctrl+s")
        assert "second has just changed" in app.text
        await app.press("ctrl+s")
        assert "✗ 1 sentence" in app.text
    assert state_of(project, PASSING).reading.sentences == ("My only sentence.",)


async def test_the_grid_editor(project):
    before = state_of(project, PASSING).table(1)
    async with running(project, PASSING) as app:
        await app.press("t", "down", "enter", "ctrl+u", ["left right"], "enter", "escape", "up", "S")
        assert app.page.state.table(1).rows[1][:2] == ("left", "right")
        await app.press("M", "s")
        assert [row[0] for row in app.page.state.table(1).rows[1:3]] == ["left", "right"]
        await app.press("m", "h", "I", ">", "v", "<", "d", "D")
        table = app.page.state.table(1)
        assert (len(table.rows), len(table.rows[0])) == (len(before.rows) - 1, len(before.rows[0]))
        await app.press(*"u" * 12)
        assert app.page.state.table(1) == before
        await app.press("down", "-")
        assert "✗ 2 tables" in app.text
        await app.press("M")
    assert state_of(project, PASSING).table(1).rows == before.rows


async def test_a_dropped_table_is_added_again_from_its_region(project):
    before = state_of(project, PASSING).table(1)
    async with running(project, PASSING) as app:
        await app.press("X")
        assert counts(project).pending == 9
        await app.press("T")
        for _ in range(len(before.rows)):
            if f"{len(before.rows)} rows × {len(before.rows[0])} columns" not in app.text:
                await app.press("down")
        await app.press("enter")
    added = state_of(project, PASSING).table(2)
    assert (added.rows, added.caption) == (before.rows, 0)


async def test_a_table_is_added_with_the_mouse_on_a_page_outside_the_queue(project):
    async with running(project, NO_TABLE, WIDE) as app:
        await app.press("T", "-", "-")
        await app.pilot.mouse_down(offset=(2, 12))
        await app.pilot._post_mouse_events([MouseMove], offset=(40, 16), button=1)
        await app.pilot.mouse_up(offset=(40, 16))
        await app.press("enter", "a")
    assert [each["id"] for each in records(project)] == [f"{NO_TABLE}#1"]


async def test_regions_resize_a_table_and_shrink_a_caption(project):
    before = state_of(project, PASSING).reading
    async with running(project, PASSING) as app:
        await app.press("R", "up", "enter", "C", "up", "enter")
        after = app.page.state.reading
        assert after.tables[0].rows == before.tables[0].rows[:-1]
        assert len(" ".join(after.captions[0].sentences)) < len(" ".join(before.captions[0].sentences))
        await app.press("Z")
        assert (app.page.state.reading, app.page.state.corrections) == (before, ())


async def test_one_key_edits_work_from_the_menu_too(project):
    async with running(project, TWO_TABLES) as app:
        await app.press("]", "e", "x", "N", "1", "d")
        assert "left out, continued" in app.text
        assert len(app.page.state.reading.captions) == 1
    async with running(project, TWO_COLUMNS) as app:
        await app.press("k")
        assert "✓ 1 column" in app.text


async def test_imported_records_take_text_edits_only(empty_project, tmp_path):
    odd = record("a", rows=[["x"], ["y", "z"]], header_rows=5), record("b", rows=[], caption=[]), record("c", rows=[[]])
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *odd)])
    async with running(empty_project) as app:
        await app.press(
            "T", "m", "k", "t", "right", "e", ["new"], "enter", "q", "n", "t", "e", "d", "q", "n", "t", "d", "q"
        )
    assert [each["rows"] for each in records(empty_project)] == [[["x", "new"], ["y", "z"]], [], [[]]]


SHOWN = "[kg] [/b] ␛[31m 表格"


@pytest.mark.parametrize(
    "keys", [[], ["t"], ["t", "e"], ["c"], ["b"], ["l"], ["f"], ["h"], ["j"], ["r"], ["m"], ["a", "G"]], ids="".join
)
async def test_markup_and_escapes_stay_text(empty_project, tmp_path, keys):
    name = HOSTILE.replace("/", "")
    page = f"{HOSTILE.replace(' ', chr(160))}\t100\t125\t400\t135\t0\t0\t0\tF\tparagraph\r\n".encode() + PAGES[PASSING]
    import_paths(empty_project, [write_zip(tmp_path / "z.zip", {f"{name}.txt": page})])
    edit(empty_project, name, edit_cell, 1, 0, 0, HOSTILE)
    edit(empty_project, name, edit_caption, 1, HOSTILE, [HOSTILE])
    edit(empty_project, name, edit_body, [HOSTILE])
    edit(empty_project, name, decisions.flag, HOSTILE)
    before = state_of(empty_project, name)
    async with running(empty_project, size=WIDE) as app:
        await app.press(*keys)
        assert "\x1b" not in app.text
        assert SHOWN in " ".join(app.text.split())
        assert {strip.cell_length for strip in app.app.screen._compositor.render_strips()} == {WIDE[0]}
        if keys in (["t", "e"], ["c"], ["b"], ["f"]):
            await app.press("ctrl+s" if keys[-1] in "bc" else "enter")
            assert app.page.state == before


async def test_the_grid_opens_on_the_cell_that_a_doubt_names(project, tmp_path):
    rows = [("Trial", "Time"), *((f"T{number}", "1.5") for number in range(38)), ("Last", "(cid:4000)")]
    tokens = typeset.caption("Table 1: Times.", 85) + typeset.table(100, rows)
    import_paths(project, [write_zip(tmp_path / "long.zip", {"long.txt": typeset.page_bytes(tokens)})])
    async with running(project, "long") as app:
        await app.press("t")
        await app.until(lambda: "Last" in app.text, 20)
        await app.press("e", "ctrl+u", ["2.5"], "enter")
    assert state_of(project, "long").table(1).rows[-1] == ("Last", "2.5")


async def test_a_long_cell_is_shown_whole_where_there_is_room(project):
    text = "the desired output value for the link that leaves the unit"
    edit(project, PASSING, edit_cell, 1, 1, 0, text)
    async with running(project, PASSING, (200, 45)) as app:
        assert text in app.text


async def test_a_doubt_is_dismissed_with_two_keys_and_undo_brings_it_back(project):
    async with running(project, WRONG_LINK) as app:
        await app.press("z", "z")
        assert "check the link" not in " ".join(app.text.split())
        await app.press("u")
        assert "about as near" in app.text


async def test_an_unexpected_error_names_the_log_and_the_review_goes_on(project, monkeypatch, logged_errors):
    monkeypatch.setattr(decisions, "accept", lambda *_: 1 / 0)
    async with running(project, size=(200, 24)) as app:
        await app.press("a")
        assert str(log_path()) in app.text
        await app.press("r", "r")
        assert "Rejected" in app.text
    logged_errors.clear()
