"""Reads pictures in a thread of their own, so that painting never waits for one."""

import io
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from tbcap_tui.errors import TbcapError

if TYPE_CHECKING:
    from PIL.Image import Image

    from tbcap_tui.tui.app import TbcapApp

Shown = Callable[["Image | None"], None]


class PictureLoader:
    def __init__(self, app: "TbcapApp", path: Path | None) -> None:
        self._app, self._path = app, path
        self._wanted: SimpleQueue[tuple[str, Shown]] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    @property
    def available(self) -> bool:
        """textual-image works only if it was imported before the app took the terminal."""
        return self._path is not None and "textual_image.widget" in sys.modules

    @property
    def sharp(self) -> bool:
        """Whether the terminal draws real pictures, and not coloured half cells."""
        if not self.available or self._app.no_color:
            return False
        from textual_image import renderable

        return renderable.Image in (renderable.SixelImage, renderable.TGPImage)

    def load(self, page: str, then: Shown) -> None:
        """Calls back on the screen's thread, with None for a missing or unreadable picture."""
        self._wanted.put((page, then))
        if self._thread.ident is None:
            self._thread.start()

    def _serve(self) -> None:
        from tbcap_tui.docbank.pictures import Pictures

        try:
            pictures = Pictures(self._path) if self._path else None
        except TbcapError as error:
            pictures = None
            self._app.call_later(self._app.say, str(error), failed=True)
        while True:
            page, then = self._wanted.get()
            if self._wanted.empty():  # else the curator has moved on
                self._app.call_later(then, _decoded(pictures.read(page) if pictures else None))


def _decoded(data: bytes | None) -> "Image | None":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=("JPEG", "PNG")).convert("RGB") if data else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
