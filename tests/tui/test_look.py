"""Snapshots, help, the palette, themes, pictures and the config file."""

import io
import os
from pathlib import Path

import pytest
from PIL import Image
from textual.theme import BUILTIN_THEMES

from tbcap_tui.curation.pictures import refer_to_pictures
from tbcap_tui.errors import TbcapError
from tbcap_tui.tui import keys
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.config import config_path, load_config
from tests.support import PASSING, SIDE_BY_SIDE, SPANNING, TWO_TABLES, WRONG_LINK, state_of, write_zip
from tests.tui.driver import SMALL, WIDE, running

SNAPSHOTS = Path(__file__).parent / "snapshots"
SCREENS = {
    "review": (WRONG_LINK, []),
    "two-tables": (SIDE_BY_SIDE, ["2"]),
    "link": (WRONG_LINK, ["l"]),
    "grid": (SPANNING, ["t"]),
    "map": (PASSING, ["m"]),
    "region": (PASSING, ["C"]),
    "view": (PASSING, ["v"]),
    "captions": (PASSING, ["a", "G"]),
}


@pytest.mark.parametrize("size", [SMALL, WIDE], ids=["small", "wide"])
@pytest.mark.parametrize("name", SCREENS)
async def test_snapshot(project, name, size):
    page, pressed = SCREENS[name]
    async with running(project, page, size) as app:
        await app.press(*pressed)
        app.app.session.desk.recount()
        app.app.session.changed(~Topic(0))
        await app.settle()
        await app.settle()
        shown = app.text + "\n"
    stored = SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt"
    if os.environ.get("TBCAP_UPDATE_SNAPSHOTS"):
        stored.write_text(shown, "utf-8")
    assert shown == stored.read_text("utf-8")


async def test_help_explains_the_focused_pane(project):
    async with running(project, size=WIDE) as app:
        await app.press("?")
        assert "three filters with their evidence" in app.text
        await app.press("escape", "tab", "?")
        assert "scroll it under" in " ".join(app.text.replace("│", "").split())


async def test_every_action_is_in_the_palette_and_runs_from_it(project):
    async with running(project, TWO_TABLES) as app:
        offered = {command.title for command in app.app.get_system_commands(app.app.screen)}
        missing = {binding.id for binding in keys.SCREENS["review"] if binding.tooltip not in offered}
        assert missing == {"versions", "reopen", "dismiss_doubt", "take_markup", "palette"}
        await app.press(":", ["Leave the table out"])
        await app.until(lambda: "leave_out" in app.text and "Accept the page" not in app.text)
        await app.press("enter")
        await app.until(lambda: state_of(project, TWO_TABLES).left_out == (1,), 20)


async def test_every_theme_draws_and_the_last_is_remembered(project):
    async with running(project) as app:
        before = app.text
        for theme in BUILTIN_THEMES:
            app.app.theme = theme
            await app.settle()
            assert app.text == before
    async with running(project) as app:
        assert app.app.theme == theme


async def test_no_colour_loses_no_mark(project, monkeypatch):
    async with running(project, size=WIDE) as app:
        coloured = app.text
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(project, size=WIDE) as app:
        assert app.text == coloured
        segments = [segment for strip in app.app.screen._compositor.render_strips() for segment in strip]
        colours = {segment.style.color.triplet for segment in segments if segment.style and segment.style.color}
        assert all(len(set(colour)) == 1 for colour in colours if colour)


async def test_a_picture_takes_the_maps_place_and_a_bad_one_leaves_it(project, tmp_path, monkeypatch):
    import textual_image.widget  # as the launch does

    jpeg = io.BytesIO()
    Image.new("RGB", (300, 400), "white").save(jpeg, "JPEG")
    members = {f"{PASSING}_ori.jpg": jpeg.getvalue(), f"{SPANNING}_ori.jpg": jpeg.getvalue()[:200]}
    refer_to_pictures(project, write_zip(tmp_path / "pictures.zip", members))
    monkeypatch.setattr("textual_image.renderable.Image", textual_image.renderable.TGPImage)
    async with running(project, PASSING) as app:
        picture = app.app.screen.query_one("PicturePane")
        await app.until(lambda: picture.display, 20)
        drawn = picture.children[0].image
        x0, y0, x1, _ = app.page.state.table(1).box
        assert drawn.getpixel(((x0 + x1) * 150 // 1000, (y0 - 3) * 400 // 1000)) != (255, 255, 255)
        for _ in ("unreadable", "missing"):
            await app.press("n")
            assert "1←A" in app.text


async def test_keys_are_rebound_in_the_config_file(project):
    config_path().write_text('theme = "textual-light"\n[keys]\naccept = "r"\nreject = "a, f2"\ngrid.delete_row = "#"\n')
    async with running(project, PASSING) as app:
        assert (app.app.theme, "r accept  a reject" in app.text) == ("textual-light", True)
        rows = len(app.page.state.table(1).rows)
        await app.press("t", "d", "#", "q", "r", "f2", "enter")
    assert [state_of(project, name).decision for name in (PASSING, SPANNING)] == ["accepted", "rejected"]
    assert len(state_of(project, PASSING).table(1).rows) == rows - 1


@pytest.mark.parametrize("key", ["W", "Y", "L"])
async def test_a_config_from_before_an_action_had_its_key_still_opens(project, key):
    config_path().write_text(f'[keys]\naccept = "{key}"\n')
    async with running(project, PASSING) as app:
        await app.press(key)
    assert state_of(project, PASSING).decision == "accepted"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[keys]\nacept = "z"', ":2: no action is called 'acept'"),
        ('[keys]\n\naccept = "r"', ":3: accept and reject both have the key r"),
        ('[keys]\naccept = "control-z"', ":2: 'control-z' is not a key"),
        ('theme = "plaid"', ":1: no such theme"),
        ("[keys\n", "line 1"),
        ("colour = 1", ":1: unknown setting"),
    ],
)
def test_a_bad_config_file_is_named_with_its_line(text, message):
    config_path().write_text(text)
    with pytest.raises(TbcapError, match=f"config.toml.*{message}"):
        load_config()
