"""Pictures and copying behind tmux, judged by the bytes that reach the terminal outside."""

import base64
import os
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from tbcap_tui.tui import terminal
from tests.terminal import spawn

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no tmux")

DRAW = """
from tbcap_tui.tui.terminal import prepare_pictures
prepare_pictures()
from PIL import Image
from rich.console import Console
from textual_image import renderable
Console().print(renderable.Image(Image.new("RGB", (8, 8)), 2, 1))
print(renderable.Image.__module__, "END")
input()
"""
COPY = """
import asyncio
from textual.app import App
from tbcap_tui.tui.terminal import copy
class Copying(App):
    async def on_mount(self):
        await asyncio.sleep(2)  # tmux drops what a pane sends while a change of screen waits to be drawn
        said = copy(self, "a\\t−1\\nb")
        await asyncio.sleep(1)
        self.exit(said)
print(Copying().run(), "END")
input()
"""
COPIED = "a\t−1\nb"


@pytest.fixture
def in_tmux(tmp_path):
    """Runs a program in a tmux of its own. Gives what reached the terminal, and a way to ask that tmux."""
    if not (shutil.which("tmux") and shutil.which("tic")):
        pytest.skip("needs tmux and tic")
    (tmp_path / "kitty").write_text("xterm-kitty|as much of Kitty as matters,\n\tTc, use=xterm-256color,\n")
    subprocess.run(["tic", "-x", "-o", tmp_path, tmp_path / "kitty"], check=True)
    clients = []
    with TemporaryDirectory() as folder:  # a socket's path must be short
        tmux = ["tmux", "-u", "-S", f"{folder}/socket", "-f", tmp_path / "conf"]

        def ask(*question):
            return subprocess.run([*tmux, *question], capture_output=True, encoding="utf-8").stdout

        def run(program, setting, term="xterm-256color"):
            (tmp_path / "conf").write_text(f"set -g {setting}\n")
            command = [*tmux, "new", sys.executable, "-c", program]
            clients.append(client := spawn(command, TERM=term, TERMINFO=str(tmp_path), TMUX="", COLORTERM=""))
            client.expect("END")
            return client.before, ask

        yield run
        ask("kill-server")
    for client in clients:
        client.close()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a `tmux` on the path that describes a client, and refuses all else."""

    def describe(term="xterm-256color", features="", cell_width=10, passthrough="off", program=""):
        answer = f"/dev/pts/9|{term}|{features}|{cell_width}|{passthrough}|external|{program}"
        (tmp_path / "tmux").write_text(f"#!/bin/sh\n[ $1 = display-message ] && echo '{answer}'\n")
        (tmp_path / "tmux").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TMUX", f"{tmp_path}/socket,1,0")
    return describe


def test_kitty_gets_its_commands_unwrapped_and_the_colour_that_names_the_picture(in_tmux):
    seen, _ = in_tmux(DRAW, "allow-passthrough on", "xterm-kitty")
    number = int(seen.partition("\x1b_Gi=")[2].partition(",")[0])
    assert ";iVBOR" in seen  # how a PNG starts
    assert "tmux;" not in seen
    assert f"38;2;{number >> 16 & 255};{number >> 8 & 255};{number & 255}m" in seen


def test_a_plain_terminal_gets_no_graphics_and_the_pane_keeps_its_title(in_tmux):
    seen, ask = in_tmux('print("\\x1b]2;mine\\a", flush=True)' + DRAW, "allow-passthrough on")
    assert "halfcell" in seen
    assert "\x1b_G" not in seen
    assert ask("display-message", "-p", "#{pane_title}") == "mine\n"


@pytest.mark.parametrize(
    ("setting", "term", "sent", "words"),
    [
        ("external", "xterm-256color", 1, "Copied in tmux, and sent to the terminal"),
        ("on", "xterm-256color", 1, "Copied in tmux, and sent to the terminal"),
        ("off", "xterm-256color", 0, "Copied in tmux only (set-clipboard is off)"),
        ("external", "vt100", 0, "Copied in tmux only (it knows no clipboard here)"),
    ],
)
def test_copying_goes_as_far_as_tmux_allows_and_says_so(in_tmux, setting, term, sent, words):
    seen, ask = in_tmux(COPY, f"set-clipboard {setting}", term)
    assert seen.count(base64.b64encode(COPIED.encode()).decode()) == sent
    assert words in ask("capture-pane", "-p")
    assert (ask("show-buffer"), ask("list-buffers").count("\n")) == (COPIED, 1)


@pytest.mark.parametrize(
    ("client", "graphics"),
    [
        ({}, None),
        ({"features": "clipboard,sixel,title"}, "sixel"),
        ({"features": "sixel", "cell_width": 0}, None),
        ({"features": "sixel", "program": "tmux 3.6a"}, None),
        ({"term": "xterm-kitty"}, None),
        ({"term": "xterm-kitty", "passthrough": "on"}, "kitty"),
        ({"program": "ghostty 1.1.3", "passthrough": "all", "features": "RGB"}, "kitty"),
        ({"program": "kitty(0.35.2)", "passthrough": "on"}, None),
    ],
)
def test_a_tmux_that_claims_sixel_is_asked_about_the_terminal_outside(stand_in, client, graphics):
    stand_in(**client)
    assert terminal.graphics_through_tmux(claims_sixel=True) == graphics


def test_sixel_needs_a_tmux_that_was_built_with_it_and_answers(stand_in):
    assert terminal.graphics_through_tmux(claims_sixel=True) is None
    stand_in(features="sixel")
    assert terminal.graphics_through_tmux(claims_sixel=False) is None


def test_a_tmux_out_of_reach_is_not_believed_or_given_a_title():
    app = spawn([sys.executable, "-c", DRAW], TERM="tmux-256color", TMUX="")
    seen = ""
    while app.expect_exact(["END", "\x1b[c"]):
        seen += app.before
        app.send("\x1b[?1;2;4c")
    seen += app.before
    app.close()
    assert "halfcell" in seen
    assert "\x1b_G" not in seen


def test_no_copy_is_claimed_that_nobody_confirmed(stand_in, monkeypatch):
    app = SimpleNamespace(is_headless=False, copy_to_clipboard=lambda _: None)
    assert terminal.copy(app, COPIED) == "Asked to copy, which tmux ignores without set-clipboard on"
    stand_in()
    assert terminal.copy(app, COPIED) == "Not copied, as tmux refused it"
    monkeypatch.delenv("TMUX")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert terminal.copy(app, COPIED) == "Asked the terminal to copy"
