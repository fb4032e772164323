"""Reads pictures for a worker, so that painting never waits for one."""

import io
import sys
import threading
from typing import TYPE_CHECKING

from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import rendered
from tbcap_tui.sources.docbank.pictures import Pictures

if TYPE_CHECKING:
    from PIL.Image import Image


class PictureLoader:
    def __init__(self, project: Project) -> None:
        self._project, self._path = project, project.pictures_path()
        # textual-image works only if it was imported before the app took the terminal.
        self.available = "textual_image.widget" in sys.modules and project.has_pictures()
        self._pictures: Pictures | None = None
        self._opened, self._in_use = False, threading.Lock()

    def load(self, page: Page, pixels: int) -> "Image | None":
        """None for a missing or unreadable picture. A bad source of pictures raises, once."""
        if data := rendered(self._project, page.id, pixels):
            return _decoded(data, ("PPM",))
        with self._in_use:
            if self._path and not self._opened:
                self._opened = True
                self._pictures = Pictures(self._path)
            return _decoded(self._pictures.read(page.name) if self._pictures else None, ("JPEG", "PNG"))


def _decoded(data: bytes | None, formats: tuple[str, ...]) -> "Image | None":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=formats).convert("RGB") if data else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
