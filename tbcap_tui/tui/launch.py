"""Starts the app, after asking the terminal what it can draw, which needs the terminal to itself."""

import os
import subprocess
from importlib import import_module
from typing import Any

from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import View
from tbcap_tui.tui.app import TbcapApp
from tbcap_tui.tui.config import load_config
from tbcap_tui.tui.key_gate import keep_escapes_apart

_DRAW_KITTY_GRAPHICS = ("xterm-kitty", "xterm-ghostty")


def launch(project: Project, view: View) -> None:
    config = load_config()
    if project.has_pictures():
        prepare_pictures()
    if not any("alt+" in keys for keys in config.keymap.values()):
        keep_escapes_apart()
    app = TbcapApp(project, view, config)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def prepare_pictures() -> None:
    renderable: Any = import_module("textual_image.renderable")
    if renderable.Image is renderable.HalfcellImage and _tmux_passes_graphics_on():
        # tmux hands on what is wrapped in this way. The picture's place is plain text, so it follows the pane.
        tgp: Any = import_module("textual_image.renderable.tgp")
        tgp._TGP_MESSAGE_START, tgp._TGP_MESSAGE_END = "\x1bPtmux;\x1b\x1b_G", "\x1b\x1b\\\x1b\\"
        renderable.Image = renderable.TGPImage
    import_module("textual_image.widget")


def _tmux_passes_graphics_on() -> bool:
    """The terminal's own answer would not come back through tmux."""
    if "TMUX" not in os.environ:
        return False
    question = ["tmux", "display-message", "-p", "#{client_termname} #{allow-passthrough}"]
    try:
        answer = subprocess.run(question, capture_output=True, encoding="utf-8", timeout=2, check=False).stdout
    except (OSError, subprocess.SubprocessError):
        return False
    terminal, _, passing = answer.strip().partition(" ")
    return terminal in _DRAW_KITTY_GRAPHICS and passing in ("1", "on", "all")
