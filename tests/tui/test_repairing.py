"""The table screen's repairs."""

import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import Paste

from tbcap_tui.curation.edits import grid_edits, ranges
from tbcap_tui.curation.edits.table_text import as_text, from_pasted, from_text
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Reading, Span, Table
from tbcap_tui.tui.config import config_path, load_config
from tests.layout import typeset
from tests.support import DEMO_PDF, PASSING, TWO_TABLES, edit, records, state_of, write_zip
from tests.tui.driver import running

POWERS = (("Jar", "Cells"), ("Red oak", "104"), ("Ash", "105"), ("Old elm", "106"))


@pytest.fixture
def jars(empty_project, tmp_path):
    page = typeset.page_bytes([*typeset.caption("Table 1: Jars.", 185), *typeset.table(200, POWERS)])
    import_paths(empty_project, [write_zip(tmp_path / "z.zip", {"jars_0.txt": page})])
    return empty_project


def rows(app):
    return app.page.state.table(1).rows


async def test_doubts_are_marked_and_one_key_takes_the_second_choice_for_the_column(jars):
    async with running(jars) as app:
        await app.press("t")
        assert (app.text.count("?10"), "a takes “10^{4}”" in app.text, "source 104" in app.text) == (3, True, True)
        await app.press("n", "A")
        assert [row[1] for row in rows(app)] == ["Cells", "10^{4}", "10^{5}", "10^{6}"]
        await app.press("u")
        assert rows(app) == POWERS


async def test_editing_goes_on_down_and_right_and_an_edit_can_be_repeated(jars):
    async with running(jars) as app:
        await app.press("t", "left", "e", "s", "tab", "0", "enter", "ctrl+u", ["n/a"], "enter", "escape", ".")
        assert rows(app)[1:] == (("Red oaks", "1040"), ("Ash", "n/a"), ("Old elm", "n/a"))


async def test_a_range_is_raised_marked_shifted_and_cleared(jars):
    async with running(jars) as app:
        await app.press("t", "shift+down", "^", "b")
        assert ([row[1] for row in rows(app)[1:]], app.page.state.table(1).bold) == (
            ["10^{4}", "10^{5}", "106"],
            ((1, 1), (2, 1)),
        )
        await app.press("[")
        assert rows(app)[2] == ("Ash 10^{5}", "")
        await app.press("x", "/", ["elm"], "tab", ["yew"], "escape", "up", "/", ["elm"], "tab", ["yew"])
        assert "Old elm → Old yew" in app.text
        await app.press("enter")
        assert rows(app)[1:] == (("", ""), ("", ""), ("Old yew", "106"))


async def test_a_border_is_added_and_moved_on_the_source(jars):
    async with running(jars) as app:
        await app.press("t", "left", "c")
        assert rows(app)[1::2] == (("Red", "oak", "104"), ("Old", "elm", "106"))
        await app.press("u", "(")
        assert rows(app)[1:3] == (("Red", "oak 104"), ("Ash", "105"))
        await app.press(")")
        assert rows(app) == POWERS


@pytest.mark.parametrize(
    "text",
    [
        "Pot\tx^{2}\r\nTin & lead\t1,200\r\n",
        'Pot,x^{2}\nTin & lead,"1,200"\n',
        "| Pot | x^{2} |\n|---|--:|\n| Tin & lead | **1,200** |",
        r"\begin{tabular}{@{}lr}\toprule Pot & $x^2$ \\ \midrule "
        r"Tin \& lead & \textbf{1,200} \\ \bottomrule\end{tabular}",
    ],
)
async def test_a_pasted_table_replaces_the_whole(jars, text):
    async with running(jars) as app:
        await app.press("t", "ctrl+a")
        app.app.post_message(Paste(text))
        await app.settle()
        assert rows(app) == (("Pot", "x^{2}"), ("Tin & lead", "1,200"))


async def test_the_curators_editor_gets_the_table_and_a_bad_text_is_kept(jars, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    script.write_text(
        "import sys; t = open(sys.argv[1]).read(); "
        "open(sys.argv[1], 'w').write(t.replace('!\\t!', '?') if '!' in t else t.replace('105', '!\\t!'))"
    )
    monkeypatch.setenv("VISUAL", f"{sys.executable} {script}")
    async with running(jars) as app:
        await app.press("t", "E")
        assert ("Line 4: 3 cells" in app.text, rows(app)) == (True, POWERS)
        await app.press("E")
        assert rows(app)[2] == ("Ash", "?")


async def test_without_an_editor_the_text_opens_in_the_app(jars, monkeypatch):
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    async with running(jars) as app:
        await app.press("t", "E", "f7", ["Both"], "tab", "<", "enter", "a", "tab", "b", "ctrl+s")
        assert (rows(app), app.page.state.table(1).spans) == ((("Both", ""), ("a", "b")), ((0, 0, 1, 2),))


@given(
    st.lists(st.lists(st.text("a<^-\\tn\t\n", max_size=4), min_size=2, max_size=2), min_size=2, max_size=4),
    st.integers(0, 2),
)
def test_any_cells_come_back_from_their_text(cells, header_rows):
    table = Table(0, (("x", ""), *map(tuple, cells)), header_rows, (Span(0, 0, 1, 2),))
    assert from_text(as_text(table)) == table


def test_a_paste_grows_the_table_and_a_cell_under_a_span_is_its_own(jars):
    state = ranges.paste(state_of(jars, "jars_0"), 1, Span(3, 1), from_pasted("7\t8\n9\t10")).state
    assert state.table(1).rows[3:] == (("Old elm", "7", "8"), ("", "9", "10"))
    state = grid_edits.edit_cell(ranges.span(state, 1, Span(0, 0, 1, 3)).state, 1, 0, 2, "Own").state
    assert (state.table(1).rows[0], state.table(1).spans) == (("Jar Cells", "", "Own"), ((0, 0, 1, 2),))


async def test_sub_tables_share_a_caption_and_have_notes_of_their_own(project):
    async with running(project, TWO_TABLES) as app:
        await app.press("2", "l", "1", "B", "f7", ["A note."], "tab", ["(b) Neap"], "ctrl+s", "a")
    first, second = records(project)
    assert (second["caption"], second["sub_caption"], second["notes"]) == (first["caption"], "(b) Neap", ["A note."])


async def test_a_doubted_table_is_shown_before_its_page_is_accepted(project):
    edit(project, TWO_TABLES, grid_edits.edit_cell, 2, 1, 1, "1\ufffd")
    async with running(project, TWO_TABLES) as app:
        await app.press("a")
        assert (app.page.status, "Cells of table 2" in app.text) == ("pending", True)
        await app.press("a")
    assert state_of(project, TWO_TABLES).decision == "accepted"


async def test_over_ssh_the_crop_is_written_to_a_file(empty_project, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "x")
    import_paths(empty_project, [DEMO_PDF])
    async with running(empty_project) as app:
        await app.press("t", "o")
        await app.background_done()
        assert Path(app.app.session.message.split()[-1]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("typed", "other"), [("50%", "50 pots"), ("C++", "C"), ("±", "+"), ("格", "表"), ("テスト", "テ")]
)
def test_search_finds_symbols_and_text_inside_a_word(project, typed, other):
    edit(project, PASSING, grid_edits.edit_cell, 1, 1, 1, other)
    before = set(page_ids(project, View(Selection(search=typed))))
    page = edit(project, PASSING, grid_edits.edit_cell, 1, 1, 1, "50% C++ ± 表格のテストです")
    assert set(page_ids(project, View(Selection(search=typed)))) - before == {page.id}


def test_key_names_are_those_that_a_terminal_sends():
    config_path().write_text('[keys]\nclose = "esc"\ngrid.header = "n"\n')
    assert load_config().keymap == {"close": "escape", "grid.header": "n", "grid.next_doubt": ""}
    for key in ("shift+a", "ctrl+i"):
        config_path().write_text(f'[keys]\naccept = "{key}"\n')
        with pytest.raises(TbcapError, match=":2: a terminal cannot send"):
            load_config()


@pytest.mark.parametrize(
    ("text", "spans", "axis", "cells"),
    [
        ("Oak (2021)0.84", [Span(0, 0, 1, 2)], "column", [["Oak (2021)", "0.84"], ["x", "y"]]),
        ("Red oak", [], "row", [["Red", ""], ["oak x", "y"]]),
        ("v2.1 1.5", [], "column", [["v2.1", "1.5"], ["x", "y"]]),
    ],
)
def test_a_last_word_is_pushed_into_the_next_cell(text, spans, axis, cells):
    state = PageState(Reading(tables=(Table(1, ((text, ""), ("x", "y")), 1, tuple(spans)),)))
    pushed = grid_edits.push_word(state, 1, axis, 0, 0).state.table(1)
    assert ([*map(list, pushed.rows)], pushed.spans) == (cells, ())


async def test_a_border_under_a_spanning_cell_doubles_no_text(jars):
    edit(jars, "jars_0", grid_edits.span_next, 1, "column", 0, 0)
    async with running(jars) as app:
        await app.press("t", "ctrl+home", "home", "9")
        assert rows(app)[:2] == (("Jar Cells", ""), POWERS[1])
        assert "a take" not in app.text
