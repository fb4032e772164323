"""What the terminal can draw and how text reaches its clipboard, also from behind tmux."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Literal, NamedTuple

from textual.app import App

_DRAW_KITTY_GRAPHICS = ("kitty", "ghostty")


class _Client(NamedTuple):
    """The terminal outside tmux that was used last, with the settings that stand between it and our pane."""

    name: str
    term: str
    features: str
    cell_width: str
    allow_passthrough: str
    set_clipboard: str
    program: str


_ASK_FOR_CLIENT = (
    "#{client_name}|#{client_termname}|#{client_termfeatures}|#{client_cell_width}"
    "|#{allow-passthrough}|#{set-clipboard}|#{client_termtype}"
)


def prepare_pictures() -> None:
    """textual-image asks the terminal, and chooses how to draw, as it is imported."""
    if _is_behind_multiplexer():
        with _without_kitty_query():
            renderable: Any = import_module("textual_image.renderable")
        graphics = graphics_through_tmux(claims_sixel=renderable.Image is renderable.SixelImage)
        images = {"kitty": renderable.TGPImage, "sixel": renderable.SixelImage, None: renderable.HalfcellImage}
        renderable.Image = images[graphics]
        if graphics == "kitty":
            _wrap_kitty_commands()
    else:
        renderable = import_module("textual_image.renderable")
    if renderable.Image is renderable.TGPImage:
        # A picture's cells name it by their exact colour, and SSH and tmux lose the variable that allows one.
        os.environ["COLORTERM"] = "truecolor"
    import_module("textual_image.widget")


def graphics_through_tmux(*, claims_sixel: bool) -> Literal["kitty", "sixel"] | None:
    """A tmux that was built with Sixel claims it whatever the terminal outside can draw."""
    client = _client()
    if client is None:
        return None
    features = client.features.split(",")
    # Under another terminal's name, tmux may round the colours that name a picture.
    is_kitty = client.term.removeprefix("xterm-") in _DRAW_KITTY_GRAPHICS or (
        client.program.startswith(_DRAW_KITTY_GRAPHICS) and "RGB" in features
    )
    if is_kitty and client.allow_passthrough in ("1", "on", "all"):
        return "kitty"
    # tmux draws plus signs too where it knows no cell size. A second tmux outside makes the same empty claim.
    draws_sixel = "sixel" in features and client.cell_width not in ("", "0") and not client.program.startswith("tmux")
    return "sixel" if claims_sixel and draws_sixel else None


def copy(app: App[Any], text: str) -> str:
    """Says what became of the text. No terminal tells whether it took it, so none is said to have."""
    app.copy_to_clipboard(text)
    if app.is_headless or not _is_behind_multiplexer():
        return "Asked the terminal to copy"
    client = _client()
    if client is None:
        return "Asked to copy, which tmux ignores without set-clipboard on"
    # tmux would obey -w even with set-clipboard off, against the wish of whoever set that.
    is_off = client.set_clipboard == "off"
    sends = not is_off and " Ms: (string)" in (_tmux("show-messages", "-T", "-t", client.name) or "")
    # Only with set-clipboard on has tmux taken what the app sent.
    options = ("-w", "-t", client.name) if sends else ()
    if client.set_clipboard != "on" and _tmux("load-buffer", *options, "-", text=text) is None:
        return "Not copied, as tmux refused it"
    if sends:
        return "Copied in tmux, and sent to the terminal"
    return f"Copied in tmux only ({'set-clipboard is off' if is_off else 'it knows no clipboard here'})"


def has_display() -> bool:
    """Whether a window that opens here would open before the curator."""
    has_one = os.name == "nt" or sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return has_one and "SSH_CONNECTION" not in os.environ


def _is_behind_multiplexer() -> bool:
    """After `ssh` or `sudo` in a pane, only the terminal's name tells."""
    return bool(os.environ.get("TMUX")) or os.environ.get("TERM", "").startswith(("tmux", "screen"))


def _client() -> _Client | None:
    answer = _tmux("display-message", "-p", _ASK_FOR_CLIENT) if os.environ.get("TMUX") else None
    fields = (answer or "").strip().split("|", len(_Client._fields) - 1)
    return _Client(*fields) if len(fields) == len(_Client._fields) else None


def _tmux(*arguments: str, text: str = "") -> str | None:
    try:
        return subprocess.run(
            ["tmux", *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=2,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


@contextmanager
def _without_kitty_query() -> Iterator[None]:
    """tmux takes the bare query for the pane's title. The answer to a wrapped one comes late, among the keys."""
    system: Any = sys
    output = system.__stdout__

    class Filtered:
        def __getattr__(self, name: str) -> Any:
            return getattr(output, name)

        def write(self, text: str) -> None:
            if "\x1b_G" not in text:
                output.write(text)

    system.__stdout__ = output and Filtered()
    try:
        yield
    finally:
        system.__stdout__ = output


def _wrap_kitty_commands() -> None:
    """tmux hands on what is wrapped in this way. The picture's place is plain text, so it follows the pane."""
    tgp: Any = import_module("textual_image.renderable.tgp")
    if not hasattr(tgp, "prepare_terminal_sequence"):  # with which newer releases wrap them
        tgp._TGP_MESSAGE_START, tgp._TGP_MESSAGE_END = "\x1bPtmux;\x1b\x1b_G", "\x1b\x1b\\\x1b\\"
