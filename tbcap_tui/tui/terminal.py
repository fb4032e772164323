"""What the terminal can draw, also from behind tmux."""

import os
import subprocess
from importlib import import_module
from typing import Any

_DRAW_KITTY_GRAPHICS = ("xterm-kitty", "xterm-ghostty")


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
