"""The screens on markup, and on a page whose markup differs."""

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.status import counts
from tests.curation.twins.keyed_in import changed, jats, printed
from tests.layout.typeset import ROWS
from tests.sources.pdf.printer import picture, prose, text
from tests.support import DEMO_JATS, state_of
from tests.tui.driver import WIDE, running


async def test_the_citing_paragraphs_stand_where_the_map_would(empty_project):
    import_paths(empty_project, [DEMO_JATS])
    async with running(empty_project, "moths_0", WIDE) as app:
        assert ("§ Lamps and traps" in app.text, app.place_of("We hung four")[0] < 60) == (True, True)
        await app.press(*"TRCMXkm")
        assert app.place_of("We hung four")[0] < 2
        await app.press("escape", "t", "e", "ctrl+u", ["Lamp type"], "enter", "escape", "escape", "a")
    assert (state_of(empty_project, "moths_0").table(1).rows[0][0], counts(empty_project).accepted) == ("Lamp type", 1)


async def test_the_markup_is_taken_for_a_cell_or_for_the_table(empty_project, tmp_path):
    keyed_in = changed(1, 1, "1.6", changed(2, 2, "350"))
    import_paths(empty_project, [printed(tmp_path / "p.pdf"), jats(tmp_path / "p.xml", keyed_in)])
    async with running(empty_project) as app:
        await app.press("t")
        assert "a takes “1.6”" in app.text
        await app.press("a")
        assert app.page.state.table(1).rows == changed(1, 1, "1.6")
        await app.press("W")
        assert app.page.state.table(1).rows == keyed_in
        await app.press("escape", "u", "u")
        assert (app.page.state.table(1).rows, "W takes the other source" in app.text) == (ROWS, True)
        await app.press("W")
        assert app.page.state.table(1).rows == keyed_in


async def test_a_page_that_only_lacks_a_table_cannot_be_accepted(empty_project, tmp_path):
    pictured = prose() + text("Table 2: Frying times.", 200, 210) + picture(194, 220, 240, 64)
    import_paths(empty_project, [printed(tmp_path / "p.pdf", pictured)])
    async with running(empty_project) as app:
        await app.press("a")
        assert ("No table to accept" in app.text, counts(empty_project).accepted) == (True, 0)


async def test_the_citing_paragraphs_stay_legible_beside_a_wide_table(empty_project, tmp_path):
    import_paths(empty_project, [jats(tmp_path / "p.xml", [row * 8 for row in ROWS])])
    async with running(empty_project) as app:
        assert "The times are in" in app.text
